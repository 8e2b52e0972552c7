import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { CandidateRule, SelectionRequest, TableStep } from "tdlab";
import { highlight } from "../../editor/Code.tsx";
import { useQuery, useSession } from "../../session/hooks.ts";
import { Icon } from "../../ui/Icon.tsx";
import { LocationLink } from "../../ui/LocationLink.tsx";
import { Prose } from "../../ui/Prose.tsx";
import { plural } from "../../ui/plural.ts";
import { Tabs } from "../../ui/Tabs.tsx";
import { mir } from "./mir.ts";

const TABS = [
  { id: "rules", label: "Rules" },
  { id: "steps", label: "Match table" },
];
const OUTCOMES = { applies: "applies", fails: "fails", undecided: "undecided", outranked: "not reached" };
const MARKS = { holds: "yes", fails: "no", unknown: "?" };

interface ExplanationProps {
  request: SelectionRequest;
  line: number;
  /** Tells which line of the input the current step looks at. */
  onStep(line: number | undefined): void;
  onClose(): void;
}

export function Explanation({ request, line, onStep, onClose }: ExplanationProps) {
  const cursor = useSession().cursor.value;
  const [tab, setTab] = useState("rules");
  const [whyNot, setWhyNot] = useState("");
  const [allRules, setAllRules] = useState(false);
  const query = { line, whyNot: whyNot.trim() || undefined, allRules, steps: tab === "steps" };
  const { value: explanation, error } = useQuery("explainSelection", request, query);
  const summary = explanation === null ? `Line ${line} holds no instruction to explain.` : explanation?.summary;
  const panel = useRef<HTMLElement>(null);
  const isFilled = explanation !== undefined;
  // Following the cursor must not scroll the editor away.
  useLayoutEffect(() => {
    const opener = panel.current?.parentElement?.querySelector(".instruction:focus");
    if (isFilled && opener)
      for (const element of [panel.current, opener]) element?.scrollIntoView({ block: "nearest" });
  }, [isFilled, line]);
  return (
    <section ref={panel} class="explanation stack" aria-label={`Explanation of line ${line}`}>
      <header>
        <div>
          {explanation && <div class="mono">{highlight(explanation.instruction, mir)}</div>}
          <Prose text={error ?? summary ?? ""} />
        </div>
        <button type="button" class="button quiet" aria-label="Close the explanation" onClick={onClose}>
          <Icon name="close" />
        </button>
      </header>
      {explanation && explanation.state !== "kept" && (
        <>
          <Tabs label="Explanation" tabs={TABS} selected={tab} onSelect={setTab} />
          {tab === "steps" ? (
            <Steps steps={explanation.steps} onStep={onStep} />
          ) : (
            <>
              <div class="row">
                <input
                  class="input"
                  type="search"
                  aria-label="Why not this pattern?"
                  placeholder="Why not…? An instruction, a pattern or file:line"
                  value={whyNot}
                  onInput={({ currentTarget }) => setWhyNot(currentTarget.value)}
                />
                {cursor && (
                  <button type="button" class="button" onClick={() => setWhyNot(`${cursor.file}:${cursor.line}`)}>
                    Pattern at the cursor
                  </button>
                )}
              </div>
              {explanation.remarks.map((remark) => (
                <p key={remark}>
                  <Prose text={remark} />
                </p>
              ))}
              {explanation.candidates.map((candidate) => (
                <Candidate key={candidate.number} candidate={candidate} />
              ))}
              {explanation.omitted > 0 && (
                <p class="row hint">
                  {plural(explanation.omitted, "more rule")} not listed.
                  {!allRules && (
                    <button type="button" class="button" onClick={() => setAllRules(true)}>
                      List those for other types
                    </button>
                  )}
                </p>
              )}
            </>
          )}
        </>
      )}
    </section>
  );
}

function Candidate({ candidate: { number, text, pattern, outcome, reasons, advice } }: { candidate: CandidateRule }) {
  return (
    <div class="candidate">
      <div class="row">
        <b>Rule {number}</b>
        <span class={`tag ${outcome}`}>{OUTCOMES[outcome]}</span>
        <LocationLink place={pattern.location} />
      </div>
      <div class="mono rule">{text}</div>
      {reasons.length > 0 && (
        <ul>
          {reasons.map((reason, index) => (
            <li key={index}>
              <Prose text={reason} />
            </li>
          ))}
        </ul>
      )}
      {advice && (
        <p class="advice">
          <Prose text={advice} />
        </p>
      )}
    </div>
  );
}

function Steps({ steps, onStep }: { steps: TableStep[]; onStep: ExplanationProps["onStep"] }) {
  const [wanted, setWanted] = useState(0);
  const list = useRef<HTMLOListElement>(null);
  const last = steps.length - 1;
  const at = Math.min(wanted, last);
  const line = steps[at]?.inputLine;
  useLayoutEffect(() => {
    onStep(line);
    return () => onStep(undefined);
  }, [onStep, line]);
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [at]);

  const move = (label: string, to: number) => (
    <button type="button" class="button" disabled={to === at || to < 0 || to > last} onClick={() => setWanted(to)}>
      {label}
    </button>
  );
  return (
    <>
      <div class="row">
        {move("Back", at - 1)}
        {move("Step", at + 1)}
        {move("To the end", last)}
        <span class="hint" role="status">
          Step {at + 1} of {steps.length}
        </span>
      </div>
      <ol class="steps" ref={list} aria-label="Steps" tabIndex={0}>
        {steps.slice(0, at + 1).map(({ depth, text, outcome, pattern }, index) => (
          <li key={index} aria-current={index === at ? "step" : undefined}>
            <span class={`mark ${outcome ?? ""}`}>{outcome && MARKS[outcome]}</span>
            <span style={{ paddingLeft: `${depth * 0.5}rem` }}>{text}</span>
            {pattern && <LocationLink place={pattern.location} />}
          </li>
        ))}
      </ol>
    </>
  );
}
