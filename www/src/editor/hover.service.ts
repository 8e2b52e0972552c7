import { Prec } from "@codemirror/state";
import { activateHover, closeHoverTooltips, EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { ask } from "./ask.ts";
import { hoverCard } from "./HoverCard.tsx";
import { rangeOf } from "./positions.ts";
import type { EditorService } from "./services.ts";

/** Describes what is under the pointer, or after Ctrl+I or ⌘I what is at the cursor. */
const hover: EditorService = (session, path) => {
  const tooltip = hoverTooltip(
    async (view, offset, side) => {
      const character = Math.max(side < 0 ? offset - 1 : offset, 0);
      const found = await ask(view, character, (line, column) => session.call("hover", path, line, column));
      if (!found) return null;
      // An expression may span many lines, and the card belongs beside the pointer.
      const line = view.state.doc.lineAt(offset);
      const { from, to } = rangeOf(view.state.doc, found.range);
      return { pos: Math.max(from, line.from), end: Math.min(to, line.to), create: () => hoverCard(session, found) };
    },
    { hideOnChange: true },
  );

  function show(view: EditorView): boolean {
    const { head } = view.state.selection.main;
    const endsWord = /^\w\W?$/.test(view.state.sliceDoc(Math.max(head - 1, 0), head + 1)) && head > 0;
    activateHover(view, head, endsWord ? -1 : 1, { until: ({ docChanged, selection }) => docChanged || !!selection });
    return true;
  }

  function hide(view: EditorView): boolean {
    if (view.state.field(tooltip.active).length === 0) return false;
    view.dispatch({ effects: closeHoverTooltips });
    return true;
  }

  return [
    tooltip,
    Prec.high(
      keymap.of([
        { key: "Mod-i", run: show },
        { key: "Escape", run: hide },
      ]),
    ),
    EditorView.theme({ ".cm-tooltip-hover": { overflow: "auto" } }),
  ];
};

export default hover;
