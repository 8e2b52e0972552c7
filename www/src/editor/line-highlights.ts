import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

export const setHighlightedLines = StateEffect.define<readonly number[]>();

const highlighted = Decoration.line({ class: "highlighted-line" });

export const lineHighlights = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(decorations, { effects, changes, newDoc }) {
    const lines = effects.find((effect) => effect.is(setHighlightedLines))?.value as number[] | undefined;
    if (!lines) return decorations.map(changes);
    const present = lines.filter((line) => line >= 1 && line <= newDoc.lines);
    return Decoration.set(
      present.map((line) => highlighted.range(newDoc.line(line).from)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});
