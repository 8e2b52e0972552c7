import type { ValuePart } from "tdlab";
import { useSession } from "../../session/hooks.ts";
import { showRecord } from "./navigation.ts";
import "./common.css";

const CLASSES = { number: "syntax-number", string: "syntax-string" };

/** A value as the dump prints it, with each record in it a link. */
export function Value({ parts, tabIndex }: { parts: ValuePart[]; tabIndex?: number }) {
  return (
    <>
      {parts.map(({ kind, text }) => {
        if (kind === "record") return <RecordLink name={text} tabIndex={tabIndex} />;
        return kind === "plain" ? text : <span class={CLASSES[kind]}>{text}</span>;
      })}
    </>
  );
}

export function RecordLink({ name, tabIndex }: { name: string; tabIndex?: number }) {
  const session = useSession();
  return (
    <button type="button" class="name-link" tabIndex={tabIndex} onClick={() => showRecord(session, name)}>
      {name || '""'}
    </button>
  );
}
