import type { Text } from "@codemirror/state";
import type { Place } from "../session/session.ts";

/** Lines and columns count from 1. They are clamped, since the text may have changed since they were worked out. */
function offsetAt(doc: Text, line: number, column: number): number {
  const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return Math.min(from + Math.max(column, 1) - 1, to);
}

export function rangeOf(doc: Text, place: Place): { from: number; to: number } {
  const from = offsetAt(doc, place.line, place.column);
  return { from, to: Math.max(from, offsetAt(doc, place.endLine ?? place.line, place.endColumn ?? place.column)) };
}

export function positionAt(doc: Text, offset: number): { line: number; column: number } {
  const { number, from } = doc.lineAt(offset);
  return { line: number, column: offset - from + 1 };
}
