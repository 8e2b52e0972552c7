import { StreamLanguage, type StringStream } from "@codemirror/language";

const words = (list: string) => new Set(list.split(" "));
const KEYWORDS = words(
  "assert class def defm defset deftype defvar dump else field foreach if in include let multiclass then",
);
const TYPES = words("bit bits code dag int list string");
const DEFINERS = words("class def defm multiclass");

interface State {
  commentDepth: number;
  inCode: boolean;
  /** The last token was a keyword that a new name follows. */
  defining: boolean;
}

function blockComment(stream: StringStream, state: State): string {
  while (state.commentDepth > 0 && !stream.eol()) {
    if (stream.match("*/")) state.commentDepth--;
    else if (stream.match("/*")) state.commentDepth++;
    else stream.next();
  }
  return "comment";
}

function codeLiteral(stream: StringStream, state: State): string {
  state.inCode = !stream.match(/^.*?\}\]/);
  if (state.inCode) stream.skipToEnd();
  return "string";
}

function token(stream: StringStream, state: State): string | null {
  if (state.commentDepth > 0) return blockComment(stream, state);
  if (state.inCode) return codeLiteral(stream, state);
  if (stream.eatSpace()) return null;
  const { defining } = state;
  state.defining = false;

  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match("/*")) {
    state.commentDepth = 1;
    return blockComment(stream, state);
  }
  if (stream.match("[{")) return codeLiteral(stream, state);
  if (stream.match(/^"(?:[^"\\]|\\.)*"?/)) return "string";
  if (stream.match(/^#(?:define|ifdef|ifndef|else|endif)\b/)) return "meta";
  if (stream.match(/^![a-z]\w*/)) return "operatorKeyword";
  if (stream.match(/^\$\w+/)) return "labelName";
  if (stream.match(/^(?:(?:0x[\da-fA-F]+|0b[01]+|\d+|true|false)\b|\?)/)) return "number";
  if (!stream.match(/^\w+/)) {
    stream.next();
    return null;
  }
  const word = stream.current();
  state.defining = DEFINERS.has(word);
  if (KEYWORDS.has(word)) return "keyword";
  if (TYPES.has(word)) return "typeName";
  return defining ? "variableName.definition" : "variableName";
}

/** Colours only: the core decides what the text means. */
export const tablegen = StreamLanguage.define<State>({
  name: "tablegen",
  startState: () => ({ commentDepth: 0, inCode: false, defining: false }),
  token,
  languageData: {
    commentTokens: { line: "//", block: { open: "/*", close: "*/" } },
  },
});
