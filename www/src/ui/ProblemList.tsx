import type { Report } from "tdlab";
import { useSession } from "../session/hooks.ts";
import { Icon } from "./Icon.tsx";
import { LocationLink } from "./LocationLink.tsx";
import { Prose } from "./Prose.tsx";
import "./problem-list.css";

/** Diagnostics with their notes. Choosing one shows its place. */
export function ProblemList({ diagnostics }: { diagnostics: readonly Report[] }) {
  const session = useSession();
  return (
    <ul class="problem-list">
      {diagnostics.map((report, index) => (
        <li key={index} class={`problem ${report.severity}`}>
          <Icon name={report.severity} />
          <button type="button" class="problem-message" onClick={() => session.reveal(report)}>
            <b>{report.severity}:</b> <Message report={report} />
          </button>
          <LocationLink place={report} />
          {report.notes.map((note, index) => (
            <div key={index} class="problem-note">
              <span>
                <Prose text={note.message} />
              </span>
              <LocationLink place={note} />
            </div>
          ))}
        </li>
      ))}
    </ul>
  );
}

/** A note by itself is what the user's `dump` printed. */
export function Message({ report: { severity, message } }: { report: Report }) {
  return severity === "note" ? message : <Prose text={message} />;
}
