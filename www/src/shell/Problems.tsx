import { useComputed } from "@preact/signals";
import { useSession } from "../session/hooks.ts";
import { ProblemList } from "../ui/ProblemList.tsx";
import { Prose } from "../ui/Prose.tsx";
import { plural } from "../ui/plural.ts";

export function Problems() {
  const session = useSession();
  // Progress changes the status many times a second, and need not redraw the list.
  const failure = useComputed(() => (session.status.value.kind === "failed" ? session.status.value.message : "")).value;
  const { diagnostics = [], counts = {} } = session.evaluation.value ?? {};
  const hidden = Object.values<number>(counts).reduce((sum, count) => sum + count, 0) - diagnostics.length;
  return (
    <section class="problems" aria-label="Problems" data-testid="problems">
      {failure ? (
        <div class="problems-summary row">
          <span class="error-text">
            <Prose text={failure} />
          </span>
          <button type="button" class="button" onClick={() => session.retry()}>
            Try again
          </button>
        </div>
      ) : diagnostics.length > 0 ? (
        <ProblemList diagnostics={diagnostics} />
      ) : (
        <div class="problems-summary hint">{session.evaluation.value ? "No problems" : "Evaluating…"}</div>
      )}
      {hidden > 0 && <div class="problems-summary hint">{plural(hidden, "more problem")} not shown</div>}
    </section>
  );
}
