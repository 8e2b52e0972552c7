import type { ComponentChildren } from "preact";
import type { Evaluation } from "../engine/protocol.ts";
import { useSession } from "../session/hooks.ts";
import { plural } from "../ui/plural.ts";

export function StatusBar({ children }: { children: ComponentChildren }) {
  const session = useSession();
  const status = session.status.value;
  const evaluation = session.evaluation.value;
  const activity = status.kind === "running" && (status.activity ?? (!evaluation && "Starting"));
  return (
    <div class="status-bar" data-testid="status" data-state={status.kind}>
      <span role="status">{status.kind === "failed" ? "Stopped" : evaluation && verdict(evaluation)}</span>
      {activity && <progress aria-label="Evaluating" />}
      <span class="status-detail">{activity || (evaluation && `${Math.ceil(evaluation.milliseconds)} ms`)}</span>
      {children}
    </div>
  );
}

function verdict({ counts }: Evaluation): string {
  const found = (["error", "warning"] as const).filter((severity) => counts[severity] > 0);
  return found.map((severity) => plural(counts[severity], severity)).join(", ") || "Evaluated";
}
