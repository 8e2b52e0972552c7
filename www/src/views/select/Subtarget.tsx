import type { ComponentChildren } from "preact";
import type { Selection } from "tdlab";
import { useOption } from "../../session/hooks.ts";

const names = (list: string) => list.split(",").filter(Boolean);
const POINTER_WIDTHS = [16, 32, 64, 128];

/** The switches, which are kept with the project. Each starts as "not given". */
export function useSubtarget() {
  const [holding, setHolding] = useOption("select.predicates", "");
  const [absent, setAbsent] = useOption("select.absentPredicates", "");
  const [mode, setMode] = useOption("select.mode", "");
  const [pointerBits, setPointerBits] = useOption("select.pointerBits", 0);
  const [pointersAsScalars, setPointersAsScalars] = useOption("select.pointersAsScalars", false);
  const options = {
    predicates: names(holding),
    absentPredicates: names(absent),
    hwMode: mode || undefined,
    pointerBits: POINTER_WIDTHS.find((bits) => bits === pointerBits),
    pointersAsScalars,
  };

  function setPredicate(name: string, holds: boolean | null) {
    const edited = (list: string[], has: boolean) => [
      ...list.filter((other) => other !== name),
      ...(has ? [name] : []),
    ];
    setHolding(edited(options.predicates, holds === true).join());
    setAbsent(edited(options.absentPredicates, holds === false).join());
  }

  return { options, setPredicate, setMode, setPointerBits, setPointersAsScalars };
}

interface SubtargetProps {
  selection: Selection;
  subtarget: ReturnType<typeof useSubtarget>;
  children: ComponentChildren;
}

export function Subtarget({ selection, subtarget, children }: SubtargetProps) {
  const { options } = subtarget;
  return (
    <div class="row subtarget">
      {selection.modes.length > 1 && (
        <Choice label="Mode" values={selection.modes} value={options.hwMode} onChange={subtarget.setMode} />
      )}
      <Choice
        label="Pointer bits"
        values={POINTER_WIDTHS.map(String)}
        value={options.pointerBits?.toString()}
        onChange={(bits) => subtarget.setPointerBits(Number(bits))}
      />
      <label title="Let a pointer match the scalar of its width, which LLVM does not">
        <input
          type="checkbox"
          checked={options.pointersAsScalars}
          onChange={({ currentTarget }) => subtarget.setPointersAsScalars(currentTarget.checked)}
        />
        Pointers as scalars
      </label>
      {selection.predicates.map(({ name, holds, condition }) => (
        <fieldset
          key={name}
          class={holds === null ? "predicate open" : "predicate"}
          aria-label={name}
          title={condition}
        >
          {name}
          {[true, false].map((value) => (
            <button
              key={value}
              type="button"
              aria-pressed={holds === value}
              onClick={() => subtarget.setPredicate(name, holds === value ? null : value)}
            >
              {value ? "yes" : "no"}
            </button>
          ))}
        </fieldset>
      ))}
      {children}
    </div>
  );
}

function Choice(props: { label: string; values: string[]; value?: string; onChange(value: string): void }) {
  const value = props.values.find((value) => value === props.value) ?? "";
  return (
    <label>
      {props.label}
      <select class="input" value={value} onChange={({ currentTarget }) => props.onChange(currentTarget.value)}>
        <option value="">not given</option>
        {props.values.map((value) => (
          <option key={value}>{value}</option>
        ))}
      </select>
    </label>
  );
}
