import type { ComponentChildren } from "preact";
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { MadeRecords, RecordPage } from "tdlab";
import { useQuery, useSession } from "../../session/hooks.ts";
import { plural } from "../../ui/plural.ts";
import { Refusal } from "../common/controls.tsx";
import { FilterBar, useFilter } from "../common/FilterBar.tsx";
import { RecordLink } from "../common/Value.tsx";
import { RecordCard } from "./RecordCard.tsx";
import { useVirtualizer } from "./virtualizer.ts";

/** Names are fetched in steps of this many, with a step to spare on each side. */
const STEP = 50;
/** The user's own records start with their fields shown, up to this many. */
const MOST_OPEN = 1000;
/** A list of no more lines is drawn whole, so that the browser's own search finds everything. */
const MOST_LINES_DRAWN_WHOLE = 600;
const HEIGHTS = { closed: 36, open: 200 };

interface RecordListProps {
  isCovered: boolean;
  story: string;
  hideDefaults: boolean;
  controls: ComponentChildren;
}

export function RecordList({ isCovered, story, hideDefaults, controls }: RecordListProps) {
  const { filter, isNarrowed, setHeaders } = useFilter();
  const { scroller, virtualizer, setRows } = useVirtualizer();
  const start = Math.max(0, Math.floor((virtualizer.range?.startIndex ?? 0) / STEP) - 1) * STEP;
  const { value: page, error } = useQuery("listRecords", filter, start, 4 * STEP);
  const { file = "", line = 0, column = 0 } = useSession().cursor.value ?? {};
  const made = useQuery("recordsMadeAt", file, line, column, filter).value ?? undefined;

  const [toggled, setToggled] = useState(new Map<string, boolean>());
  const toggle = useCallback(
    (name: string, isOpen: boolean) => setToggled((old) => new Map(old).set(name, isOpen)),
    [],
  );
  const openCount = page?.total === 1 ? 1 : Math.min(page?.own ?? 0, MOST_OPEN);
  const isOpen = (name: string, index: number) =>
    toggled.get(name) ?? (index < openCount || story.startsWith(`${name}.`));
  const lines = page?.records.reduce((sum, row, index) => sum + 4 + (isOpen(row.name, index) ? row.fieldCount : 0), 0);
  const isShort = page && page.total === page.records.length && (lines ?? 0) <= MOST_LINES_DRAWN_WHOLE;
  setRows({
    count: page?.total ?? 0,
    overscan: isShort ? page.total : 3,
    estimateSize: (index) => (index < openCount ? HEIGHTS.open : HEIGHTS.closed),
  });

  useLayoutEffect(() => scroller.current?.scrollTo({ top: 0 }), [JSON.stringify(filter)]);

  const isMade = (index: number) => made?.rows.some(([first, end]) => first <= index && index < end) ?? false;
  const firstMade = made?.keyword === "class" ? undefined : made?.rows[0]?.[0];
  const isCursorFromList = useRef(false);
  useLayoutEffect(() => {
    const { startIndex = 0, endIndex = 0 } = virtualizer.range ?? {};
    const isInView = made?.rows.some(([first, end]) => first <= endIndex && startIndex < end);
    // A link in the list moves the cursor too, and must not pull the list from under the pointer.
    if (firstMade !== undefined && !isInView && !isCursorFromList.current)
      virtualizer.scrollToIndex(firstMade, { align: "start" });
  }, [firstMade]);
  useLayoutEffect(() => {
    isCursorFromList.current = false;
  }, [made]);

  useLayoutEffect(() => {
    if (!isCovered) return;
    return () => queueMicrotask(() => scroller.current?.focus({ preventScroll: true }));
  }, [isCovered]);

  const items = virtualizer.getVirtualItems();
  return (
    <div class="view-frame" inert={isCovered}>
      <FilterBar summary={page && plural(page.total, "record")}>{controls}</FilterBar>
      <section
        class="view-scroller record-list"
        aria-label="List of records"
        data-testid={isCovered ? undefined : "records"}
        tabIndex={0}
        ref={scroller}
        onClickCapture={({ target }) => {
          isCursorFromList.current = (target as Element).matches(".location");
        }}
      >
        <Refusal message={error} />
        {page?.total === 0 && <Empty page={page} isNarrowed={isNarrowed} showHeaders={() => setHeaders(true)} />}
        <div style={{ minHeight: `${virtualizer.getTotalSize()}px`, paddingTop: `${items[0]?.start ?? 0}px` }}>
          {items.map(({ index, size }) => {
            const row = page?.records[index - page.start];
            if (!row) return <div key={`absent ${index}`} style={{ height: `${size}px` }} />;
            return (
              <div
                key={index}
                class="record-slot"
                data-index={index}
                data-made={isMade(index)}
                ref={virtualizer.measureElement}
              >
                <RecordCard
                  name={row.name}
                  row={row}
                  isOpen={isOpen(row.name, index)}
                  onToggle={toggle}
                  story={story}
                  hideDefaults={hideDefaults}
                />
              </div>
            );
          })}
        </div>
      </section>
      <Made made={made} />
    </div>
  );
}

function Empty({ page, isNarrowed, showHeaders }: { page: RecordPage; isNarrowed: boolean; showHeaders(): void }) {
  const noMatch = page.inHeaders ? "None of your records matches." : "No record matches.";
  return (
    <div class="empty">
      <p>{isNarrowed ? noMatch : "The records that your files define appear here."}</p>
      {page.inHeaders > 0 && (
        <button type="button" class="button" onClick={showHeaders}>
          Show {plural(page.inHeaders, "record")} from headers
        </button>
      )}
    </div>
  );
}

function Made({ made }: { made: MadeRecords | undefined }) {
  return (
    <div class="view-footer made" data-testid="made">
      {made ? (
        <>
          <span class="hint">
            This <code>{made.keyword}</code> {made.keyword === "class" ? "has" : "made"} {plural(made.total, "record")}
          </span>
          {made.names.map((name) => (
            <RecordLink key={name} name={name} />
          ))}
          {made.total > made.names.length && "…"}
        </>
      ) : (
        <span class="hint">Choose a field to see where its value came from.</span>
      )}
    </div>
  );
}
