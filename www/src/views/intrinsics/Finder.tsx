import { useId, useState } from "preact/hooks";
import type { IntrinsicOverload } from "tdlab";
import { useOption, useQuery } from "../../session/hooks.ts";
import { Prose } from "../../ui/Prose.tsx";
import { plural } from "../../ui/plural.ts";
import { Declaration, RecordLink } from "./parts.tsx";

const PAGE = 30;

/** A search over all intrinsics. The one that is chosen opens to make its declaration. */
export function Finder() {
  const [query, setQuery] = useOption("intrinsics.search", "");
  const [chosen, choose] = useOption("intrinsics.chosen", "");
  const [count, setCount] = useState(PAGE);
  const page = useQuery("searchIntrinsics", query, 0, count).value;
  return (
    <div class="intrinsics-card stack">
      <div class="row">
        <input
          type="search"
          class="input spacer"
          aria-label="Search the intrinsics"
          placeholder="Words of a name, such as masked load"
          autocapitalize="off"
          spellcheck={false}
          value={query}
          onInput={(event) => {
            setQuery(event.currentTarget.value);
            setCount(PAGE);
          }}
        />
        <span class="hint">{page && plural(page.total, "intrinsic")}</span>
      </div>
      <ul class="intrinsics-found">
        {page?.intrinsics.map(({ name, signature }) => (
          <li key={name}>
            <button type="button" aria-expanded={name === chosen} onClick={() => choose(name === chosen ? "" : name)}>
              <span class="mono">{name}</span>
              <span class="hint">{signature ?? "The definition is faulty."}</span>
            </button>
            {name === chosen && <Declarer name={name} />}
          </li>
        ))}
      </ul>
      {page && page.total > count && (
        <button type="button" class="button" onClick={() => setCount(count + PAGE)}>
          Show more
        </button>
      )}
    </div>
  );
}

function Declarer({ name }: { name: string }) {
  const [types, setTypes] = useState<string[]>([]);
  const [isOpaque, setOpaque] = useState(false);
  // An edit to the record may take overloads away, and what was typed for them must not get in the way.
  const [overloadCount, setOverloadCount] = useState(0);
  const declared = useQuery("declareIntrinsic", name, types.slice(0, overloadCount), isOpaque).value;
  if (!declared) return null;
  const { intrinsic, overloads, rules, hasPointees, declaration, problem } = declared;
  if (overloads.length !== overloadCount) setOverloadCount(overloads.length);
  const setType = (at: number, type: string) =>
    setTypes(overloads.map((_, index) => (index === at ? type : (types[index] ?? ""))));
  return (
    <div class="intrinsics-declarer stack">
      {overloads.map((overload, index) => (
        <OverloadField key={index} overload={overload} value={types[index]} onInput={(type) => setType(index, type)} />
      ))}
      {hasPointees && (
        <label class="row">
          <input type="checkbox" checked={isOpaque} onChange={(event) => setOpaque(event.currentTarget.checked)} />
          Opaque pointers
        </label>
      )}
      {declaration && <Declaration text={declaration} />}
      {problem && (
        <p class="error-text" role="alert">
          <Prose text={problem} />
        </p>
      )}
      {rules.length > 0 && <p class="hint">In a call, {rules.join("; ")}.</p>}
      <RecordLink intrinsic={intrinsic} />
    </div>
  );
}

interface OverloadFieldProps {
  overload: IntrinsicOverload;
  value: string | undefined;
  onInput(type: string): void;
}

function OverloadField({ overload: { operand, accepts, samples }, value, onInput }: OverloadFieldProps) {
  const list = useId();
  return (
    <label class="field">
      <span class="hint">
        Type of {operand}: {accepts}
      </span>
      <input
        class="input mono"
        list={list}
        placeholder={samples[0]}
        autocapitalize="off"
        spellcheck={false}
        value={value ?? ""}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      <datalist id={list}>
        {samples.map((sample) => (
          <option key={sample} value={sample} />
        ))}
      </datalist>
    </label>
  );
}
