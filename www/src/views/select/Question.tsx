import { useState } from "preact/hooks";
import type { HookQuestion } from "tdlab";
import { LocationLink } from "../../ui/LocationLink.tsx";

/** A hook that decides the outcome, with its C++ and a way to answer for it. */
export function Question({ question, onAnswer }: { question: HookQuestion; onAnswer(line: string): void }) {
  const { name, subject, reply, code, location } = question;
  const [operands, setOperands] = useState("");
  const answer = (text: string) => onAnswer(`${name} ${subject} = ${text}`);
  const isYesOrNo = reply === "yesOrNo";
  const verb = { yesOrNo: "accept", operandsOrNo: "make of", operands: "render for" }[reply];

  function onSubmit(event: Event) {
    event.preventDefault();
    answer(isYesOrNo ? "yes" : operands.trim());
  }

  return (
    <form class="question stack" aria-label={`${name} ${subject}`} onSubmit={onSubmit}>
      <p class="row">
        <span>
          {isYesOrNo ? "Does" : "What does"} <b class="mono">{name}</b> {verb} <b class="mono">{subject}</b>?
        </span>
        <LocationLink place={location} />
      </p>
      <pre class="code">{isYesOrNo ? code.trim() : `C++ function: ${code}`}</pre>
      <div class="row">
        {!isYesOrNo && (
          <input
            class="input mono"
            aria-label="Operands"
            placeholder={reply === "operands" ? "operands, such as 8" : `operands, such as ${subject}, 0`}
            required
            value={operands}
            onInput={({ currentTarget }) => setOperands(currentTarget.value)}
          />
        )}
        <button type="submit" class="button">
          {isYesOrNo ? "Yes" : "Answer"}
        </button>
        {reply !== "operands" && (
          <button type="button" class="button" onClick={() => answer("no")}>
            {isYesOrNo ? "No" : "It does not match"}
          </button>
        )}
      </div>
    </form>
  );
}
