import { Prec, StateEffect, StateField } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, showTooltip, type Tooltip } from "@codemirror/view";
import type { Hover } from "tdlab";
import { ask } from "./ask.ts";
import { hoverCard } from "./HoverCard.tsx";
import { rangeOf } from "./positions.ts";
import type { EditorService } from "./services.ts";

const setCursorCard = StateEffect.define<Tooltip | null>();

/** The card that the keyboard asks for. CodeMirror's own hover would move it to where the pointer last was. */
const cursorCard = StateField.define<Tooltip | null>({
  create: () => null,
  update(card, { effects, docChanged, selection }) {
    for (const effect of effects) if (effect.is(setCursorCard)) return effect.value;
    return docChanged || selection ? null : card;
  },
  provide: (field) => showTooltip.from(field),
});

const theme = EditorView.theme({
  ".cm-tooltip-hover, .cm-tooltip.hover-card": { overflow: "auto" },
  ".cm-tooltip-hover .cm-tooltip-section:not(:first-child)": { borderTop: "1px solid var(--border)" },
});

/** Describes what is under the pointer, or after Ctrl+I or ⌘I what is at the cursor. */
const hover: EditorService = (session, path) => {
  const describe = (view: EditorView, offset: number) =>
    ask(view, Math.max(offset, 0), (line, column) => session.call("hover", path, line, column));

  function card(view: EditorView, offset: number, found: Hover): Tooltip {
    // An expression may span many lines, and the card belongs beside the place that was asked about.
    const line = view.state.doc.lineAt(offset);
    const { from, to } = rangeOf(view.state.doc, found.range);
    return { pos: Math.max(from, line.from), end: Math.min(to, line.to), create: () => hoverCard(session, found) };
  }

  async function showAtCursor(view: EditorView): Promise<void> {
    const { head } = view.state.selection.main;
    const endsWord = head > 0 && /^\w\W?$/.test(view.state.sliceDoc(head - 1, head + 1));
    const found = await describe(view, endsWord ? head - 1 : head);
    if (view.state.selection.main.head !== head) return;
    const spoken = found && [found.signature, found.documentation ?? "", ...found.values.map(({ value }) => value)];
    view.dispatch({
      effects: [
        setCursorCard.of(found ? card(view, head, found) : null),
        EditorView.announce.of(spoken?.join(". ") ?? "Nothing to describe here."),
      ],
    });
  }

  function show(view: EditorView): boolean {
    showAtCursor(view);
    return true;
  }

  function hide(view: EditorView): boolean {
    const isShown = view.state.field(cursorCard) !== null;
    if (isShown) view.dispatch({ effects: setCursorCard.of(null) });
    return isShown;
  }

  return [
    hoverTooltip(
      async (view, offset, side) => {
        const found = await describe(view, side < 0 ? offset - 1 : offset);
        return found && !view.state.field(cursorCard) ? card(view, offset, found) : null;
      },
      { hideOnChange: true },
    ),
    cursorCard,
    Prec.high(
      keymap.of([
        { key: "Mod-i", run: show },
        { key: "Escape", run: hide },
      ]),
    ),
    theme,
  ];
};

export default hover;
