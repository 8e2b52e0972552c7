import { StreamLanguage, type StringStream } from "@codemirror/language";

const KEYWORD = /^(?:const|return|typedef|__attribute__)\b/;
const TYPE = /^(?:void|char|short|int|long|signed|unsigned|float|double|_Float16|__fp16|__bf16|\w+_t)\b/;

interface State {
  inComment: boolean;
}

function token(stream: StringStream, state: State): string | null {
  if (state.inComment || stream.match("/*")) {
    state.inComment = !stream.match(/^.*?\*\//);
    if (state.inComment) stream.skipToEnd();
    return "comment";
  }
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match(/^#\s*\w*/)) return "meta";
  if (stream.match(/^\.?\d[\w.]*/)) return "number";
  if (stream.match(KEYWORD)) return "keyword";
  if (stream.match(TYPE)) return "typeName";
  if (stream.match(/^\w+/)) return stream.peek() === "(" ? "variableName.definition" : "variableName";
  stream.next();
  return null;
}

/** Colours only: the core decides what the text means. */
export const c = StreamLanguage.define<State>({
  name: "c",
  startState: () => ({ inComment: false }),
  token,
  languageData: { commentTokens: { line: "//", block: { open: "/*", close: "*/" } } },
});
