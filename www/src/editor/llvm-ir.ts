import { StreamLanguage, type StringStream } from "@codemirror/language";

const TYPE = /^(?:i\d+|half|b?float|double|x86_(?:fp80|amx|mmx)|(?:ppc_)?fp128|ptr|void|label|metadata|token)$/;
const CONSTANT = /^(?:[-+]?\d.*|[us]0x.+|true|false|null|none|undef|poison|zeroinitializer)$/;
const PLAIN = /^(?:x|vscale|\.\.\.)$/;

function token(stream: StringStream): string | null {
  if (stream.eatSpace()) return null;
  if (stream.match(/^;.*/)) return "comment";
  if (stream.match(/^@(?:"[^"]*"?|[-\w$.]+)/)) return "variableName.definition";
  if (stream.match(/^%(?:"[^"]*"?|[-\w$.]+)/)) return "variableName";
  if (stream.match(/^c?"[^"]*"?/)) return "string";
  if (stream.match(/^[!#][-\w$.]+/)) return "operatorKeyword";
  if (!stream.match(/^[-+\w$.]+/)) {
    stream.next();
    return null;
  }
  const word = stream.current();
  if (stream.eat(":")) return "labelName";
  if (TYPE.test(word)) return "typeName";
  if (CONSTANT.test(word)) return "number";
  return PLAIN.test(word) ? null : "keyword";
}

/** Colours only: the core decides what the text means. */
export const llvmIr = StreamLanguage.define({
  name: "llvm-ir",
  token,
  languageData: { commentTokens: { line: ";" } },
});
