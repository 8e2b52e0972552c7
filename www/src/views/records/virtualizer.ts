import { elementScroll, observeElementOffset, observeElementRect, Virtualizer } from "@tanstack/virtual-core";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Rows {
  count: number;
  /** How many rows to draw beyond those in view. */
  overscan: number;
  estimateSize(index: number): number;
}

/** Draws only the rows near the view of `scroller`. `setRows` must be called in each render. */
export function useVirtualizer() {
  const scroller = useRef<HTMLElement>(null);
  const [, setRenders] = useState(0);
  const [plumbing] = useState(() => ({
    getScrollElement: () => scroller.current,
    scrollToFn: elementScroll,
    observeElementRect,
    observeElementOffset,
    onChange: () => setRenders((count) => count + 1),
  }));
  const [virtualizer] = useState(
    () => new Virtualizer<HTMLElement, HTMLElement>({ ...plumbing, count: 0, estimateSize: () => 0 }),
  );
  useLayoutEffect(() => virtualizer._didMount(), [virtualizer]);
  useLayoutEffect(() => virtualizer._willUpdate());
  return { scroller, virtualizer, setRows: (rows: Rows) => virtualizer.setOptions({ ...plumbing, ...rows }) };
}
