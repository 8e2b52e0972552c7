import { useState } from "preact/hooks";
import { Code } from "../../editor/Code.tsx";
import { useOption, useQuery } from "../../session/hooks.ts";
import { LocationLink } from "../../ui/LocationLink.tsx";
import { Prose } from "../../ui/Prose.tsx";
import { plural } from "../../ui/plural.ts";
import { Refusal, TextInput } from "../common/controls.tsx";
import { c } from "./c.ts";

const PAGE = 30;

/** The builtins that the records describe. `onTry` gets a C function that calls one. */
export function Search({ onTry }: { onTry(example: string): void }) {
  const [query, setQuery] = useOption("builtins.query", "");
  const [count, setCount] = useState(PAGE);
  const { value: page, error } = useQuery("findBuiltins", query, count);
  return (
    <>
      <div class="builtins-search row">
        <TextInput
          label="Find a builtin"
          placeholder="Parts of a builtin's name"
          value={query}
          onChange={(text) => {
            setQuery(text);
            setCount(PAGE);
          }}
        />
        <span class="hint" role="status">
          {page && plural(page.total, "builtin")}
        </span>
      </div>
      <Refusal message={error} />
      {page?.total === 0 && !query.trim() && (
        <p class="empty">
          These records describe no builtins. Include <code>llvm/IR/Intrinsics.td</code>, open Clang's{" "}
          <code>arm_mve.td</code> from a checkout, or start from an example.
        </p>
      )}
      <ul class="builtins-list" data-testid="builtins">
        {page?.builtins.map(({ name, polymorphicName, record, declaration, problem, immediates, example }, index) => (
          <li key={index}>
            <div class="row">
              <b class="mono">{name}</b>
              <span class="spacer" />
              <LocationLink place={record.location} />
              {example && (
                <button type="button" class="button" aria-label={`Try ${name}`} onClick={() => onTry(example)}>
                  Try
                </button>
              )}
            </div>
            {declaration && <Code text={declaration} language={c} />}
            <div class="hint">
              {[polymorphicName && `polymorphic as ${polymorphicName}`, ...immediates].filter(Boolean).join("; ")}
            </div>
            {problem && (
              <div class="hint">
                <Prose text={problem} />
              </div>
            )}
          </li>
        ))}
        {page && page.total > count && (
          <li>
            <button type="button" class="button" onClick={() => setCount(count + PAGE)}>
              Show more
            </button>
          </li>
        )}
      </ul>
    </>
  );
}
