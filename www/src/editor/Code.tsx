import type { Language } from "@codemirror/language";
import { highlightCode } from "@lezer/highlight";
import type { ComponentChild } from "preact";
import { useMemo } from "preact/hooks";
import { highlighter } from "./highlighter.ts";
import { tablegen } from "./tablegen.ts";

/** Longer text is shown plain, since colouring it would hold up the page. */
const MAX_HIGHLIGHTED_LENGTH = 20_000;

/** A block of highlighted text that is not an editor. */
export function Code({ text, language = tablegen }: { text: string; language?: Language }) {
  return useMemo(
    () => <pre class="code">{text.length > MAX_HIGHLIGHTED_LENGTH ? text : highlight(text, language)}</pre>,
    [text, language],
  );
}

export function highlight(text: string, language: Language = tablegen): ComponentChild[] {
  const parts: ComponentChild[] = [];
  const addText = (part: string, classes: string) => parts.push(classes ? <span class={classes}>{part}</span> : part);
  highlightCode(text, language.parser.parse(text), highlighter, addText, () => parts.push("\n"));
  return parts;
}
