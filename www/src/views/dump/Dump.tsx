import { useState } from "preact/hooks";
import { Code } from "../../editor/Code.tsx";
import { messageOf } from "../../errors.ts";
import { useOption, useQuery, useSession } from "../../session/hooks.ts";
import { copy } from "../../ui/CopyButton.tsx";
import { download } from "../../ui/download.ts";
import { Choice, Refusal, Scroller } from "../common/controls.tsx";

const FORMATS = { text: "Text", json: "JSON" };
const MOST_COPIED_BYTES = 50_000_000;

export default function Dump() {
  const session = useSession();
  const [format, setFormat] = useOption("dump.format", "text");
  const isJson = format === "json";
  const { value: preview, error } = useQuery("previewDump", isJson);
  const [note, setNote] = useState({ preview, text: "" });

  async function withWhole(use: (bytes: Uint8Array) => Promise<string>) {
    setNote({ preview, text: "Preparing…" });
    const text = await session
      .call(isJson ? "dumpJson" : "printRecords")
      .then(use)
      .catch(messageOf);
    setNote({ preview, text });
  }
  async function copyAll(bytes: Uint8Array) {
    if (bytes.length > MOST_COPIED_BYTES) return "Too large to copy: save it instead.";
    return (await copy(new TextDecoder().decode(bytes))) ? "Copied" : "The browser did not allow copying.";
  }
  async function save(bytes: Uint8Array) {
    download(isJson ? "records.json" : "records.txt", bytes);
    return "";
  }

  return (
    <div class="view-frame">
      <div class="view-toolbar">
        <Choice label="Format" choices={FORMATS} value={format} onChange={setFormat} />
        <span class="hint spacer" aria-live="polite">
          {note.preview === preview && note.text}
        </span>
        <div class="row">
          <button type="button" class="button" onClick={() => withWhole(copyAll)}>
            Copy all
          </button>
          <button type="button" class="button" onClick={() => withWhole(save)}>
            Save
          </button>
        </div>
      </div>
      <Scroller label="Dump">
        <Refusal message={error} />
        <div class="cards">{preview && <Code text={preview.text} />}</div>
      </Scroller>
      {preview?.isWhole === false && (
        <div class="view-footer hint">This is only the start. Copy or save it for the whole.</div>
      )}
    </div>
  );
}
