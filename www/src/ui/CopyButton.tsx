import { useState } from "preact/hooks";

/** Says whether the browser allowed it. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export function CopyButton({ text, label = "Copy" }: { text: string; label?: string }) {
  const [last, setLast] = useState<{ text: string; copied: boolean }>();
  const onClick = async () => setLast({ text, copied: await copy(text) });
  return (
    <button type="button" class="button" aria-live="polite" onClick={onClick}>
      {last?.text !== text ? label : last.copied ? "Copied" : "Not allowed"}
    </button>
  );
}
