import { useState } from "preact/hooks";
import { useQuery } from "../../session/hooks.ts";
import { LocationLink } from "../../ui/LocationLink.tsx";
import { Prose } from "../../ui/Prose.tsx";
import { plural } from "../../ui/plural.ts";
import { Refusal } from "../common/controls.tsx";

const PAGE = 100;

export function Skipped() {
  const [count, setCount] = useState(PAGE);
  const { value: page, error } = useQuery("skippedPatterns", 0, count);
  if (!page?.total) return <Refusal message={error ?? (page && "No pattern is skipped.")} />;
  return (
    <section class="select-output" aria-label="Skipped patterns">
      <p class="hint">GlobalISel does not import these, so they select nothing.</p>
      <ul class="skipped">
        {page.patterns.map(({ pattern, location, reason, culprit, isError, isPartial }, index) => (
          <li key={index}>
            <div class="row">
              <span class="mono">{pattern}</span>
              {isError && <span class="tag fails">malformed</span>}
              {isPartial && <span class="tag">in part</span>}
              <LocationLink place={location} />
            </div>
            <div class="row">
              <span>
                <Prose text={reason} />
              </span>
              {culprit && <LocationLink place={culprit} />}
            </div>
          </li>
        ))}
      </ul>
      {page.total > count && (
        <button type="button" class="button more" onClick={() => setCount(count * 2)}>
          Show more of the {plural(page.total, "pattern")}
        </button>
      )}
    </section>
  );
}
