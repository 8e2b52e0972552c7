import type { Extension } from "@codemirror/state";
import type { Session } from "../session/session.ts";
import { tablegen } from "./tablegen.ts";

/** The default export of a `*.service.ts` file in or under this folder: a feature of every TableGen editor. */
export type EditorService = (session: Session, path: string) => Extension;

const services = Object.values(
  import.meta.glob<EditorService>("./**/*.service.ts", { eager: true, import: "default" }),
);

export const tablegenExtensions: EditorService = (session, path) => [
  tablegen,
  services.map((service) => service(session, path)),
];
