import { useState } from "preact/hooks";
import type { Evaluated, LoweredCall, SlotKind } from "tdlab";
import { LocationLink } from "../../ui/LocationLink.tsx";
import { plural } from "../../ui/plural.ts";

const PAGE = 100;
const SLOTS: Record<SlotKind, string> = { variable: "variable", return: "return slot", temporary: "temporary" };

/** Each call with its evaluation kind and slot, in order of evaluation. */
export function Calls({ calls }: { calls: LoweredCall[] }) {
  const [count, setCount] = useState(PAGE);
  if (calls.length === 0) return <p class="empty">No builtin is called.</p>;
  return (
    <ul class="builtins-list" data-testid="calls">
      {calls.slice(0, count).map((call, index) => (
        <li key={index}>
          <div class="row">
            <b class="mono">{call.name}</b>
            <LocationLink place={call.location} />
            <span class="spacer" />
            <span class="hint">record {call.record.name}</span>
            <LocationLink place={call.record.location} />
          </div>
          <div>
            <Kind evaluated={call.evaluated} /> <code>{call.builtin}</code> gives <code>{call.result}</code>{" "}
            <Destination evaluated={call.evaluated} />
          </div>
        </li>
      ))}
      {calls.length > count && (
        <li>
          <button type="button" class="button" onClick={() => setCount(count + PAGE)}>
            Show more of the {plural(calls.length, "call")}
          </button>
        </li>
      )}
    </ul>
  );
}

export function Kind({ evaluated }: { evaluated: Evaluated }) {
  return <span class={`builtins-kind ${evaluated.kind}`}>{evaluated.kind}</span>;
}

export function Destination({ evaluated }: { evaluated: Evaluated }) {
  if (evaluated.kind === "void") return null;
  return evaluated.kind === "scalar" ? (
    <span>
      as <code>{evaluated.value}</code>
    </span>
  ) : (
    <span>
      in the {SLOTS[evaluated.slot]} <code>{evaluated.address}</code>, since {evaluated.reason}
    </span>
  );
}
