import { useOption, useQuery } from "../../session/hooks.ts";
import { plural } from "../../ui/plural.ts";
import { Refusal, Scroller } from "../common/controls.tsx";
import { Diagram } from "../common/Diagram.tsx";
import { FilterBar, useFilter } from "../common/FilterBar.tsx";
import { Pager, usePageStart } from "../common/Pager.tsx";
import { RecordLink } from "../common/Value.tsx";

const DIAGRAMS = 20;

export default function Encodings() {
  const { filter } = useFilter();
  const [field, setField] = useOption("encoding.field", "");
  const [start, setStart] = usePageStart([filter, field]);
  const { value: page, error } = useQuery("encodings", filter, field, start, DIAGRAMS);
  return (
    <div class="view-frame">
      <FilterBar summary={page && plural(page.total, "record")}>
        {page?.field && (
          <label class="view-option">
            Field
            <select class="input" value={page.field} onChange={(event) => setField(event.currentTarget.value)}>
              {page.fields.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
        )}
      </FilterBar>
      <Scroller label="Encodings">
        <Refusal message={error} />
        {page?.total === 0 && <Refusal message="The `bits` fields of the records that match are drawn here." />}
        <div class="cards">
          {page?.encodings.map((encoding) => (
            <article key={encoding.record} class="card">
              <h2>
                <RecordLink name={encoding.record} /> <span class="hint">{plural(encoding.width, "bit")}</span>
              </h2>
              <Diagram encoding={encoding} />
            </article>
          ))}
        </div>
      </Scroller>
      {page && <Pager start={start} size={DIAGRAMS} total={page.total} onChange={setStart} />}
    </div>
  );
}
