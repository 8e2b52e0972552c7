import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import "./tabs.css";

/** A link can hold tens of thousands of files. The tabs that are drawn move with the selected one. */
const MOST_ON_EACH_SIDE = 250;

export interface Tab {
  id: string;
  label: ComponentChildren;
  title?: string;
}

interface TabsProps {
  label: string;
  tabs: Tab[];
  selected: string | undefined;
  onSelect(id: string): void;
}

/** A row of tabs: one stop for the Tab key, with the arrow keys, Home and End inside it. */
export function Tabs({ label, tabs: all, selected, onSelect }: TabsProps) {
  const first = Math.max(0, all.findIndex(({ id }) => id === selected) - MOST_ON_EACH_SIDE);
  const tabs = all.slice(first, first + 2 * MOST_ON_EACH_SIDE + 1);
  const list = useRef<HTMLDivElement>(null);
  const index = tabs.findIndex(({ id }) => id === selected);
  const element = (at: number) => list.current?.children[at] as HTMLElement | undefined;

  // scrollIntoView would also scroll the page around an embed.
  useEffect(() => {
    const tab = element(index);
    if (tab && list.current)
      list.current.scrollLeft = tab.offsetLeft - (list.current.clientWidth - tab.offsetWidth) / 2;
  }, [first, index]);

  function onKeyDown(event: KeyboardEvent) {
    const moves: Record<string, number> = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 };
    const next = ((moves[event.key] ?? Number.NaN) + tabs.length) % tabs.length;
    const tab = tabs[next];
    if (!tab) return;
    event.preventDefault();
    onSelect(tab.id);
    element(next)?.focus();
  }

  return (
    <div class="tabs" role="tablist" aria-label={label} ref={list} onKeyDown={onKeyDown}>
      {tabs.map((tab, at) => (
        <button
          key={tab.id}
          type="button"
          role="tab"
          title={tab.title}
          aria-selected={at === index}
          tabIndex={at === Math.max(index, 0) ? 0 : -1}
          onClick={() => onSelect(tab.id)}
        >
          {tab.label}
        </button>
      ))}
    </div>
  );
}
