import { useLayoutEffect, useRef } from "preact/hooks";
import type { StoryStep } from "tdlab";
import { useQuery, useSession } from "../../session/hooks.ts";
import { LocationLink } from "../../ui/LocationLink.tsx";
import { Prose } from "../../ui/Prose.tsx";
import { Refusal } from "../common/controls.tsx";
import { Diagram } from "../common/Diagram.tsx";
import { startComparing } from "../common/navigation.ts";
import "./story.css";

interface StoryProps {
  record: string;
  field: string;
  /** Turns to another field of the record. */
  onField(field: string): void;
}

export function Story({ record, field, onField }: StoryProps) {
  const session = useSession();
  const { value: story, error } = useQuery("explainField", record, field);
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (section.current) bringIntoView(section.current);
  }, [story === undefined]);
  if (!story) return <Refusal message={error} />;
  return (
    <section class="story" ref={section} aria-label={`Where ${record}.${field} came from`}>
      {story.encoding && <Diagram encoding={story.encoding} />}
      <ol class="story-writes">
        {story.writes.map(({ step, isOverridden, inputs }) => (
          <li data-overridden={isOverridden}>
            <Step step={step} isOverridden={isOverridden} />
            {inputs.length > 0 && <Steps steps={inputs} onField={onField} />}
          </li>
        ))}
      </ol>
      {!story.isWhole && <p class="hint">There are more steps than can be listed.</p>}
      <details>
        <summary>How {record} was made</summary>
        <Steps steps={story.origin} />
        <button type="button" class="name-link" onClick={() => startComparing(session, record)}>
          Compare it with another record
        </button>
      </details>
    </section>
  );
}

/** Shows what fits of a story that was just asked for. `scrollIntoView` would move an embed's page too. */
function bringIntoView(story: HTMLElement) {
  const [scroller, line] = [story.closest(".view-scroller"), story.previousElementSibling];
  if (!scroller || !line?.matches(":focus-within")) return;
  const view = scroller.getBoundingClientRect();
  const hidden = Math.max(0, story.getBoundingClientRect().bottom - view.bottom);
  scroller.scrollTop += Math.min(hidden, line.getBoundingClientRect().top - view.top);
}

function Steps({ steps, onField }: { steps: StoryStep[]; onField?(field: string): void }) {
  return (
    <ol class="story-inputs">
      {steps.map((step) => (
        <li>
          <Step step={step} onField={onField} />
        </li>
      ))}
    </ol>
  );
}

function Step({
  step,
  isOverridden,
  onField,
}: {
  step: StoryStep;
  isOverridden?: boolean;
  onField?(field: string): void;
}) {
  const { description, source, value, field, location } = step;
  const words = <Prose text={description} />;
  return (
    <div class="story-step">
      <span class="story-source">
        {isOverridden ? <s>{source}</s> : source}
        {value !== null && <span class="story-value"> → {value}</span>}
      </span>
      <LocationLink place={location} />
      <span class="story-words hint">
        {field === null ? (
          words
        ) : (
          <button type="button" class="name-link" onClick={() => onField?.(field)}>
            {words}
          </button>
        )}
        {isOverridden && ", then overridden"}
      </span>
    </div>
  );
}
