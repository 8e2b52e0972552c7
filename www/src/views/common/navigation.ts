import type { OptionValue } from "../../project/project.ts";
import type { Session } from "../../session/session.ts";

/** Opens a view with some options changed. An empty text puts an option back to its default. */
export function go(session: Session, view: string, changes: Record<string, OptionValue>): void {
  const options = Object.entries({ ...session.project.peek().options, ...changes });
  session.update({ view, options: Object.fromEntries(options.filter(([, value]) => value !== "")) });
}

export const showRecord = (session: Session, name: string) => go(session, "records", { "records.only": name });

export const showClass = (session: Session, name: string) => go(session, "classes", { "classes.focus": name });

export const startComparing = (session: Session, name: string) =>
  go(session, "diff", { "diff.mode": "records", "diff.left": name });
