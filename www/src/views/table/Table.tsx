import { useOption, useQuery, useSession } from "../../session/hooks.ts";
import { plural } from "../../ui/plural.ts";
import { Checkbox, Refusal, Scroller } from "../common/controls.tsx";
import { FilterBar, useFilter } from "../common/FilterBar.tsx";
import { go } from "../common/navigation.ts";
import { Pager, usePageStart } from "../common/Pager.tsx";
import { RecordLink, Value } from "../common/Value.tsx";
import "./table.css";

const ROWS = 30;

export default function Table() {
  const session = useSession();
  const { filter } = useFilter();
  const [sortBy] = useOption("table.sortBy", "");
  const [descending] = useOption("table.descending", false);
  const [allColumns, setAllColumns] = useOption("table.allColumns", false);
  const request = { filter, sortBy, descending, allColumns };
  const [start, setStart] = usePageStart(request);
  const { value: table, error } = useQuery("classTable", request, start, ROWS);
  const direction = descending ? "descending" : "ascending";
  const sort = (column: string) =>
    go(session, "table", { "table.sortBy": column, "table.descending": column === sortBy && !descending });

  return (
    <div class="view-frame">
      <FilterBar summary={table?.class && plural(table.total, "record")}>
        <Checkbox label="Constant columns" value={allColumns} onChange={setAllColumns} />
      </FilterBar>
      <Scroller label="Table of records">
        <Refusal message={error} />
        {table?.total === 0 && <p class="empty">No record of a class matches. Name a class, or include the headers.</p>}
        {table && table.total > 0 && (
          <table class="grid class-table">
            <thead>
              <tr>
                {["NAME", ...table.columns].map((column, index) => (
                  <th key={column} scope="col" aria-sort={column === sortBy ? direction : undefined}>
                    <button type="button" onClick={() => sort(column)}>
                      {index ? column : <span class="syntax-type">{table.class}</span>}
                    </button>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {table.rows.map(({ name, cells }) => (
                <tr key={name}>
                  <th scope="row">
                    <RecordLink name={name} />
                  </th>
                  {cells.map((parts) => (
                    <td>
                      <Value parts={parts} />
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        )}
        {table && table.total > 0 && table.hiddenColumns > 0 && (
          <p class="hint table-note">Not shown: {plural(table.hiddenColumns, "more field")} of this class.</p>
        )}
      </Scroller>
      {table && <Pager start={start} size={ROWS} total={table.total} onChange={setStart} />}
    </div>
  );
}
