import { useLayoutEffect, useRef } from "preact/hooks";
import type { ClassNode } from "tdlab";
import { useOption, useQuery, useSession } from "../../session/hooks.ts";
import { LocationLink } from "../../ui/LocationLink.tsx";
import { plural } from "../../ui/plural.ts";
import { NameInput, Refusal, Scroller } from "../common/controls.tsx";
import { go } from "../common/navigation.ts";
import "./classes.css";

/** In pixels. Names are in a fixed-width font, so their lengths give the widths of the columns. */
const SIZE = { character: 7.9, padding: 24, height: 44, columnGap: 44, rowGap: 10 };
const LONGEST_NAME = 36;
const SHORTEST_NAME = 11;

export default function Classes() {
  const session = useSession();
  const [focus, setFocus] = useOption("classes.focus", "");
  const { value: graph, error } = useQuery("classGraph", focus);
  const focused = graph?.nodes.find(({ name }) => name === focus);
  const list = (view: string, { isOwn }: ClassNode) =>
    go(session, view, {
      "filter.class": focus,
      "filter.name": "",
      "filter.field": "",
      "records.only": "",
      ...(isOwn ? {} : { "filter.headers": true }),
    });
  return (
    <div class="view-frame">
      <div class="view-toolbar">
        <div class="view-inputs">
          <NameInput
            label="Class"
            placeholder="Your classes, or name one"
            suggest="suggestClasses"
            value={focus}
            onChange={setFocus}
          />
        </div>
        {focused && (
          <div class="row">
            <button type="button" class="button" onClick={() => list("records", focused)}>
              List its records
            </button>
            <button type="button" class="button" onClick={() => list("table", focused)}>
              As a table
            </button>
            <LocationLink place={focused.location} />
          </div>
        )}
      </div>
      <Scroller label="Class hierarchy">
        <Refusal message={error} />
        {graph?.nodes.length === 0 && <p class="empty">The classes that your files define or use appear here.</p>}
        {graph && graph.nodes.length > 0 && <Graph nodes={graph.nodes} focused={focused} onChoose={setFocus} />}
      </Scroller>
      {graph && graph.omitted > 0 && (
        <div class="view-footer hint">
          {graph.omitted.toLocaleString("en")} more are not drawn. Choose a class to see those around it.
        </div>
      )}
    </div>
  );
}

function Graph({
  nodes,
  focused,
  onChoose,
}: {
  nodes: ClassNode[];
  focused?: ClassNode;
  onChoose(name: string): void;
}) {
  const widths: number[] = [];
  for (const { name, column } of nodes) {
    const length = Math.min(Math.max(name.length, SHORTEST_NAME), LONGEST_NAME);
    widths[column] = Math.max(widths[column] ?? 0, length * SIZE.character + SIZE.padding);
  }
  const leftOf = (column: number) => widths.slice(0, column).reduce((sum, width) => sum + width + SIZE.columnGap, 0);
  const box = ({ column, row }: ClassNode) => ({
    left: leftOf(column),
    top: row * (SIZE.height + SIZE.rowGap),
    width: widths[column] ?? 0,
  });
  const parentsOf = (node: ClassNode) => node.parents.flatMap((index) => nodes[index] ?? []);
  function edge(child: ClassNode, parent: ClassNode) {
    const [from, to] = [box(parent), box(child)];
    const [x, y1, y2] = [from.left + from.width, from.top + SIZE.height / 2, to.top + SIZE.height / 2];
    const bend = SIZE.columnGap / 2;
    // A long edge runs in the gap below its parent's row, clear of the classes in between.
    const y = child.column > parent.column + 1 ? y1 + (SIZE.height + SIZE.rowGap) / 2 : y1;
    const lead = y === y1 ? "" : `C${x + bend} ${y1} ${x + bend} ${y} ${x + 2 * bend} ${y}H${to.left - 2 * bend}`;
    return `M${x} ${y1}${lead}C${to.left - bend} ${y} ${to.left - bend} ${y2} ${to.left} ${y2}m-5 -3l5 3l-5 3`;
  }

  const current = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const scroller = current.current?.closest(".view-scroller");
    if (focused && scroller)
      scroller.scrollTo(box(focused).left - scroller.clientWidth / 3, box(focused).top - scroller.clientHeight / 2);
  }, [focused?.name]);

  const width = leftOf(widths.length) - SIZE.columnGap;
  const height = Math.max(...nodes.map((node) => box(node).top)) + SIZE.height + SIZE.rowGap;
  return (
    <div class="class-graph">
      <svg width={width} height={height} aria-hidden="true">
        {nodes.flatMap((node) =>
          parentsOf(node).map((parent) => (
            <path d={edge(node, parent)} data-near={node === focused || parent === focused} />
          )),
        )}
      </svg>
      {nodes
        .toSorted((a, b) => a.row - b.row || a.column - b.column)
        .map((node) => {
          const { left, top, width } = box(node);
          const parents = parentsOf(node).map(({ name }) => name);
          return (
            <button
              key={node.name}
              type="button"
              title={node.name}
              aria-pressed={node === focused}
              data-own={node.isOwn}
              ref={node === focused ? current : undefined}
              style={{ translate: `${left}px ${top}px`, width: `${width}px`, height: `${SIZE.height}px` }}
              onClick={() => onChoose(node === focused ? "" : node.name)}
            >
              <span class="class-name">{node.name}</span> <span class="hint">{plural(node.records, "record")}</span>
              {parents.length > 0 && <span class="visually-hidden">, derives from {parents.join(", ")}</span>}
            </button>
          );
        })}
    </div>
  );
}
