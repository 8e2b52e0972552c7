import { StreamLanguage } from "@codemirror/language";

const TOKENS: [RegExp, string | null][] = [
  [/^(?:[;#].*|\/\*.*?\*\/)/, "comment"],
  [/^"[^"]*"?/, "string"],
  [/^(?:---|\.\.\.|\[[\w.$]+\]$)/, "meta"],
  [/^%?bb\.[\w.-]+/, "labelName"],
  [/^[%$@!][\w.$-]+/, null],
  [/^(?::\w+|[spi]\d+\b)/, "typeName"],
  [/^-?\d[\w.+-]*/, "number"],
  [/^[A-Z]\w*/, "keyword"],
  [/^(?:[\w.-]+|.)/, null],
];

/** Colours MIR and hook files: the core decides what the text means. */
export const mir = StreamLanguage.define({
  name: "mir",
  token(stream) {
    const found = TOKENS.find(([pattern]) => stream.match(pattern));
    if (!found) stream.next();
    return found?.[1] ?? null;
  },
});
