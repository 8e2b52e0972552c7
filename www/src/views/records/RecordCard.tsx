import { useMemo, useRef, useState } from "preact/hooks";
import type { DescribedField, ListedRecord } from "tdlab";
import { useQuery, useSession } from "../../session/hooks.ts";
import { LocationLink } from "../../ui/LocationLink.tsx";
import { plural } from "../../ui/plural.ts";
import { Refusal } from "../common/controls.tsx";
import { go, showClass } from "../common/navigation.ts";
import { Value } from "../common/Value.tsx";
import { Story } from "./Story.tsx";

const FIELDS_AT_A_TIME = 300;
const LINE_HEIGHT = 20;

interface FieldsProps {
  name: string;
  /** Given in a list. Without it the card stands alone, and is always open. */
  row?: ListedRecord;
  /** The `record.field` whose story is shown. */
  story: string;
  hideDefaults: boolean;
}

interface RecordCardProps extends FieldsProps {
  isOpen?: boolean;
  onToggle?(name: string, isOpen: boolean): void;
}

export function RecordCard({ isOpen = true, onToggle, ...props }: RecordCardProps) {
  return (
    <article class="record" onKeyDown={moveFocus}>
      {props.row && <Heading row={props.row} isOpen={isOpen} onToggle={onToggle} />}
      {isOpen && <Fields {...props} />}
    </article>
  );
}

/** A record is one stop for the Tab key. Up and down go by lines, left and right through everything. */
function moveFocus(event: KeyboardEvent) {
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  const target = event.target as HTMLElement;
  if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
  const stops = /Up|Down/.test(event.key) ? ".record-name, .field-name, button:focus" : "button";
  const buttons = [...(target.closest(".view-scroller")?.querySelectorAll<HTMLElement>(stops) ?? [])];
  buttons[buttons.indexOf(target) + step]?.focus();
  event.preventDefault();
}

function Heading({ row, isOpen, onToggle }: Pick<RecordCardProps, "isOpen" | "onToggle"> & { row: ListedRecord }) {
  const session = useSession();
  const title = (
    <>
      <span class="syntax-keyword">def</span> <span class="syntax-definition">{row.name}</span>
    </>
  );
  return (
    <div class="record-heading" data-empty={row.fieldCount === 0}>
      <span class="record-title">
        {onToggle ? (
          <button type="button" class="record-name" aria-expanded={isOpen} onClick={() => onToggle(row.name, !isOpen)}>
            {title}
          </button>
        ) : (
          title
        )}
        {row.parents.map((parent, index) => (
          <span key={parent}>
            {index ? ", " : " : "}
            <button
              type="button"
              class="name-link syntax-type"
              tabIndex={onToggle ? -1 : 0}
              onClick={() => showClass(session, parent)}
            >
              {parent}
            </button>
          </span>
        ))}
      </span>{" "}
      <LocationLink place={row.location} />
    </div>
  );
}

function Fields({ name, row, story, hideDefaults }: FieldsProps) {
  const [most, setMost] = useState(FIELDS_AT_A_TIME);
  const { value, error } = useQuery("describeRecord", name, most);
  if (!value) {
    if (error && !row) return <Refusal message={error} />;
    return <div style={{ height: `${Math.min(row?.fieldCount ?? 0, hideDefaults ? 8 : most) * LINE_HEIGHT}px` }} />;
  }
  const { record, fields } = value;
  const isTold = (field: DescribedField) => story === `${record.name}.${field.name}`;
  const shown = fields.filter((field) => !hideDefaults || !field.isDefault || isTold(field));
  return (
    <>
      {!row && <Heading row={record} />}
      <div class="record-fields">
        {shown.map((field) => (
          <Field key={field.name} record={record.name} field={field} isTold={isTold(field)} />
        ))}
        {shown.length < fields.length && (
          <div class="record-note hint">{plural(fields.length - shown.length, "field")} left at the default</div>
        )}
        {fields.length < record.fieldCount && (
          <button type="button" class="record-note name-link" onClick={() => setMost(most + FIELDS_AT_A_TIME)}>
            Show more of the {plural(record.fieldCount, "field")}
          </button>
        )}
      </div>
    </>
  );
}

function Field({ record, field, isTold }: { record: string; field: DescribedField; isTold: boolean }) {
  const session = useSession();
  const line = useRef<HTMLDivElement>(null);
  function tell(name: string) {
    const buttons = [...(line.current?.parentElement?.querySelectorAll<HTMLElement>(".field-name") ?? [])];
    buttons.find((button) => button.textContent === name)?.focus({ preventScroll: true });
    go(session, "records", { "records.story": name && `${record}.${name}` });
  }
  function onClick(event: MouseEvent) {
    const button = (event.target as Element).closest("button");
    const isSelecting = !button && getSelection()?.isCollapsed === false;
    if (!isSelecting && !button?.matches(".name-link")) tell(isTold ? "" : field.name);
  }
  // Every keystroke brings all fields anew, and few of them change.
  return useMemo(
    () => (
      <>
        {/* biome-ignore lint/a11y: the whole line takes a click, and its button takes the keys */}
        <div class="field-line" ref={line} onClick={onClick}>
          <span class="syntax-type">{field.type}</span>{" "}
          <button type="button" class="field-name" tabIndex={-1} aria-expanded={isTold}>
            {field.name}
          </button>
          {" = "}
          <Value parts={field.value} tabIndex={-1} />
          {";\n"}
        </div>
        {isTold && <Story record={record} field={field.name} onField={tell} />}
      </>
    ),
    [record, JSON.stringify(field), isTold],
  );
}
