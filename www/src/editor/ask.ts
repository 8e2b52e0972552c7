import type { EditorView } from "@codemirror/view";
import { positionAt } from "./positions.ts";

/**
 * Asks the worker about an offset. There is no answer if the text has changed meanwhile, or if the evaluation failed,
 * which the list of problems explains.
 */
export async function ask<T>(
  view: EditorView,
  offset: number,
  question: (line: number, column: number) => Promise<T>,
): Promise<T | undefined> {
  const { doc } = view.state;
  const { line, column } = positionAt(doc, offset);
  const answer = await question(line, column).catch(() => undefined);
  return view.state.doc === doc ? answer : undefined;
}
