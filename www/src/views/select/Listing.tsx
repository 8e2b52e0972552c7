import { type ComponentChildren, Fragment } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { SelectedFunction, SelectedLine } from "tdlab";
import { highlight } from "../../editor/Code.tsx";
import { LocationLink } from "../../ui/LocationLink.tsx";
import { plural } from "../../ui/plural.ts";
import { mir } from "./mir.ts";
import { Question } from "./Question.tsx";

const PAGE = 300;

interface ListingProps {
  functions: SelectedFunction[];
  explainedLine: number | undefined;
  onExplain(line: number | undefined): void;
  onAnswer(functionName: string, line: string): void;
  /** The explanation, which goes under the line that it is about. */
  children: ComponentChildren;
}

export function Listing({ functions, explainedLine, onExplain, onAnswer, children }: ListingProps) {
  const [count, setCount] = useState(PAGE);
  let room = count;
  const shown = functions.flatMap((one) => {
    if (room <= 0) return [];
    const lines = one.lines.slice(0, room);
    room -= Math.max(one.lines.length, 1);
    return [{ ...one, lines }];
  });
  // An erased instruction has no line here, so it is explained where it stood.
  const anchor = shown
    .flatMap(({ lines }) => lines)
    .findLast(({ inputLine }) => inputLine !== null && inputLine <= (explainedLine ?? 0));

  if (functions.length === 0) return <p class="empty">The functions of the generic MIR appear here, selected.</p>;
  return (
    <>
      {!anchor && children}
      {shown.map(({ name, hasErrors, unselected, lines, questions }, index) => (
        <article key={index} class="selected-function">
          <h2>
            <span class="mono">{name}</span>
            <span class={`tag ${hasErrors ? "fails" : unselected ? "undecided" : "applies"}`}>
              {hasErrors ? "has errors" : unselected ? `${plural(unselected, "instruction")} not selected` : "selected"}
            </span>
          </h2>
          {lines.map((line, index) => (
            <Fragment key={index}>
              <Line line={line} isExplained={line.inputLine === explainedLine} onExplain={onExplain} />
              {line.state === "undecided" &&
                questions
                  .filter(({ inputLine }) => inputLine === line.inputLine)
                  .map((question) => (
                    <Question
                      key={`${question.name} ${question.subject}`}
                      question={question}
                      onAnswer={(answer) => onAnswer(name, answer)}
                    />
                  ))}
              {line === anchor && children}
            </Fragment>
          ))}
        </article>
      ))}
      {(room < 0 || shown.length < functions.length) && (
        <button type="button" class="button more" onClick={() => setCount(count * 2)}>
          Show more lines
        </button>
      )}
      <p class="hint">
        Choose an instruction to see why. In llc, the target’s C++ takes what is left over, and may also pre-empt a
        pattern.
      </p>
    </>
  );
}

function Line(props: { line: SelectedLine; isExplained: boolean; onExplain(line: number | undefined): void }) {
  const { text, inputLine, state, pattern, needs } = props.line;
  const code = useMemo(() => highlight(text.trim(), mir), [text]);
  if (inputLine === null) return <div class={`mir-line ${text.startsWith(" ") ? "preamble" : "label"}`}>{code}</div>;
  return (
    <div class={`mir-line ${state}`}>
      <button
        type="button"
        class="instruction"
        aria-expanded={props.isExplained}
        onClick={() => props.onExplain(props.isExplained ? undefined : inputLine)}
      >
        {code}
      </button>
      {state === "noRule" && <span class="hint">left to the target’s C++</span>}
      {needs && <span class="hint">needs {needs}</span>}
      {pattern && <LocationLink place={pattern.location} />}
    </div>
  );
}
