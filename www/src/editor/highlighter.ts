import { tagHighlighter, tags } from "@lezer/highlight";

/** The classes that editor.css colours, for every language. */
export const highlighter = tagHighlighter([
  { tag: tags.comment, class: "syntax-comment" },
  { tag: [tags.keyword, tags.meta], class: "syntax-keyword" },
  { tag: tags.operatorKeyword, class: "syntax-operator" },
  { tag: tags.typeName, class: "syntax-type" },
  { tag: tags.string, class: "syntax-string" },
  { tag: [tags.number, tags.atom, tags.bool], class: "syntax-number" },
  { tag: [tags.labelName, tags.special(tags.variableName)], class: "syntax-label" },
  { tag: tags.definition(tags.variableName), class: "syntax-definition" },
]);
