import { useState } from "preact/hooks";

/** The start of a page, which goes back to 0 when `subject` changes. */
export function usePageStart(subject: unknown): [number, (start: number) => void] {
  const key = JSON.stringify(subject);
  const [page, setPage] = useState({ key, start: 0 });
  return [page.key === key ? page.start : 0, (start) => setPage({ key, start })];
}

export function Pager(props: { start: number; size: number; total: number; onChange(start: number): void }) {
  const { start, size, total, onChange } = props;
  if (total <= size && start === 0) return null;
  const [first, last, all] = [start + 1, start + size, total].map((n) => Math.min(n, total).toLocaleString("en"));
  const lastStart = Math.max(0, Math.ceil(total / size) - 1) * size;
  return (
    <div class="view-footer">
      <span class="hint spacer" aria-live="polite">
        {first}–{last} of {all}
      </span>
      <button
        type="button"
        class="button"
        disabled={start === 0}
        onClick={() => onChange(Math.min(start - size, lastStart))}
      >
        Previous
      </button>
      <button type="button" class="button" disabled={start >= lastStart} onClick={() => onChange(start + size)}>
        Next
      </button>
    </div>
  );
}
