import type { IrMatch, MatchStep, MatchVerdict, Report } from "tdlab";
import { ProblemList } from "../../ui/ProblemList.tsx";
import { Prose } from "../../ui/Prose.tsx";
import { Declaration, RecordLink } from "./parts.tsx";

const VERDICTS: Record<MatchVerdict, string> = {
  matches: "Types match",
  misnamed: "Wrong name",
  mismatch: "No match",
  unchecked: "Not checked",
};
const MAX_PROBLEMS = 10;

interface MatchProps {
  match: IrMatch | null;
  /** Where the cursor is. */
  line: number;
  problems: Report[];
}

/** The declaration or call at the cursor, operand by operand. */
export function Match({ match, line, problems }: MatchProps) {
  const isInMatch = (report: Report) =>
    match !== null && report.line >= match.location.line && report.line <= match.location.endLine;
  // The steps already say what is wrong with a type or a name.
  const isShownAsSteps = match?.verdict === "mismatch" || match?.verdict === "misnamed";
  const here = problems.filter((report) =>
    isInMatch(report) ? !isShownAsSteps || match.isCall : report.line === line,
  );
  return (
    <div data-testid="match">
      {here.length > 0 && (
        <div class="intrinsics-problems">
          <ProblemList diagnostics={here.slice(0, MAX_PROBLEMS)} />
        </div>
      )}
      {match ? <Steps match={match} /> : <p class="empty">Declare or call an intrinsic to see how it is matched.</p>}
    </div>
  );
}

function Steps({ match }: { match: IrMatch }) {
  const { name, verdict, intrinsic, steps, correction } = match;
  return (
    <div class="intrinsics-card stack">
      <div class="row">
        <span class={`intrinsics-verdict ${verdict}`}>{VERDICTS[verdict]}</span>
        <h2 class="mono">@{name}</h2>
        {intrinsic && <RecordLink intrinsic={intrinsic} />}
      </div>
      {steps.length > 0 && (
        <table class="intrinsics-steps">
          <thead>
            <tr>
              <th scope="col">Operand</th>
              <th scope="col">In the record</th>
              <th scope="col">In the IR</th>
              <th scope="col">Outcome</th>
            </tr>
          </thead>
          <tbody>
            {steps.map((step, index) => (
              <Step key={index} step={step} />
            ))}
          </tbody>
        </table>
      )}
      {correction && (
        <div class="field">
          <span class="hint">{verdict === "misnamed" ? "LLVM renames it to" : "This would match"}</span>
          <Declaration text={correction} />
        </div>
      )}
    </div>
  );
}

function Step({ step }: { step: MatchStep }) {
  return (
    <tr class={step.state}>
      <th scope="row">{step.operand}</th>
      <td class="mono">
        <span>{step.definition ?? "—"}</span>
      </td>
      <td class="mono">
        <span>{step.found ?? "—"}</span>
      </td>
      <td>
        <Prose text={step.reason} />
      </td>
    </tr>
  );
}
