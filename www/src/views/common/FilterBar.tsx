import type { ComponentChildren } from "preact";
import type { RecordFilter } from "tdlab";
import { useOption } from "../../session/hooks.ts";
import { Checkbox, NameInput, TextInput } from "./controls.tsx";

/** The filter that the list, the table and the encodings share. */
export function useFilter() {
  const [name, setName] = useOption("filter.name", "");
  const [className, setClass] = useOption("filter.class", "");
  const [field, setField] = useOption("filter.field", "");
  const [includeHeaders, setHeaders] = useOption("filter.headers", false);
  const filter: RecordFilter = { name, class: className, field, includeHeaders };
  return { filter, isNarrowed: Boolean(name || className || field), setName, setClass, setField, setHeaders };
}

interface FilterBarProps {
  summary?: ComponentChildren;
  /** More controls, for the second row. */
  children?: ComponentChildren;
}

export function FilterBar({ summary, children }: FilterBarProps) {
  const { filter, setName, setClass, setField, setHeaders } = useFilter();
  return (
    <div class="view-toolbar">
      <div class="view-inputs">
        <TextInput label="Filter by name" placeholder="Name" value={filter.name} onChange={setName} />
        <NameInput
          label="Filter by class"
          placeholder="Class"
          suggest="suggestClasses"
          value={filter.class}
          onChange={setClass}
        />
        <TextInput label="Filter by field value" placeholder="Field = value" value={filter.field} onChange={setField} />
      </div>
      <div class="view-options">
        <Checkbox label="Include headers" value={filter.includeHeaders} onChange={setHeaders} />
        {children}
        <span class="hint view-summary">{summary}</span>
      </div>
    </div>
  );
}
