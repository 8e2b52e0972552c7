import type { Outcome, Report } from "tdlab";
import type { Evaluation } from "./protocol.ts";

const MAX_DIAGNOSTICS = 200;
const MAX_MESSAGE_LENGTH = 20_000;

/** As much of an outcome as the page can show. */
export function summarize({ diagnostics, ok }: Outcome, milliseconds: number): Evaluation {
  const counts = { error: 0, warning: 0, note: 0 };
  for (const { severity } of diagnostics) counts[severity]++;
  // A flood of warnings must not push the errors out.
  let roomForOthers = MAX_DIAGNOSTICS - counts.error;
  const kept = diagnostics.filter(({ severity }) => severity === "error" || roomForOthers-- > 0);
  return { ok, diagnostics: kept.slice(0, MAX_DIAGNOSTICS).map(shorten), counts, milliseconds };
}

/** A `dump` can print megabytes, which would take the page seconds to lay out. */
function shorten(report: Report): Report {
  const { message } = report;
  return message.length > MAX_MESSAGE_LENGTH
    ? { ...report, message: `${message.slice(0, MAX_MESSAGE_LENGTH)}…` }
    : report;
}
