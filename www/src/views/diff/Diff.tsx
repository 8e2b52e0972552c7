import type { ComponentChildren } from "preact";
import type { EarlierFile, RecordComparison, ValuePart } from "tdlab";
import type { ProjectFile } from "../../project/project.ts";
import { useOption, useQuery, useSession } from "../../session/hooks.ts";
import { plural } from "../../ui/plural.ts";
import { Checkbox, Choice, NameInput, Refusal, Scroller } from "../common/controls.tsx";
import { RecordLink, Value } from "../common/Value.tsx";
import "./diff.css";

const MODES = { edit: "Last edit", records: "Two records" };

export default function Diff() {
  const [mode, setMode] = useOption("diff.mode", "edit");
  const [left, setLeft] = useOption("diff.left", "");
  const [right, setRight] = useOption("diff.right", "");
  const [keepsEqual, setKeepsEqual] = useOption("diff.equalFields", false);
  const { before, isHeld } = useSession().lastEdit;
  const hold = (value: boolean) => {
    isHeld.value = value;
  };
  return (
    <div class="view-frame">
      <div class="view-toolbar">
        <Choice label="What to compare" choices={MODES} value={mode} onChange={setMode} />
        {mode === "records" ? (
          <>
            <Checkbox label="Equal fields too" value={keepsEqual} onChange={setKeepsEqual} />
            <div class="view-inputs">
              <NameInput label="First record" suggest="suggestRecords" value={left} onChange={setLeft} />
              <NameInput label="Second record" suggest="suggestRecords" value={right} onChange={setRight} />
            </div>
          </>
        ) : (
          <Checkbox label="Add up further edits" value={isHeld.value} onChange={hold} />
        )}
      </div>
      <Scroller label="Differences">
        {mode === "records" ? (
          left && right ? (
            <TwoRecords left={left.trim()} right={right.trim()} keepsEqual={keepsEqual} />
          ) : (
            <p class="empty">Name two records to see them side by side.</p>
          )
        ) : before.value ? (
          <Changes before={before.value} />
        ) : (
          <p class="empty">Edit a file, and the records that change appear here.</p>
        )}
      </Scroller>
    </div>
  );
}

function TwoRecords({ left, right, keepsEqual }: { left: string; right: string; keepsEqual: boolean }) {
  const { value, error } = useQuery("compareRecords", left, right, keepsEqual);
  if (!value) return <Refusal message={error} />;
  if (value.fields.length === 0) return <p class="empty">These records have the same classes and fields.</p>;
  return <Sides comparison={value} left={<RecordLink name={left} />} right={<RecordLink name={right} />} />;
}

/** The files of `before` that are otherwise now. A folder's file that was only opened has not changed. */
function earlierFiles(before: ProjectFile[], now: ProjectFile[]): EarlierFile[] {
  const textIn = (files: ProjectFile[], path: string) => files.find((file) => file.path === path)?.text ?? null;
  const paths = new Set([...before, ...now.filter(({ pristine }) => !pristine)].map(({ path }) => path));
  return [...paths]
    .map((path) => ({ path, text: textIn(before, path) }))
    .filter(({ path, text }) => text !== textIn(now, path));
}

function Changes({ before }: { before: ProjectFile[] }) {
  const { value, error } = useQuery("changesSince", earlierFiles(before, useSession().project.value.files));
  if (!value) return <Refusal message={error} />;
  if (value.records.length === 0) return <p class="empty">The last edit changed no record.</p>;
  const ofKind = (wanted: string) => value.records.filter(({ kind }) => kind === wanted);
  return (
    <div class="cards">
      {(["changed", "added", "removed"] as const).map(
        (kind) =>
          value[kind] > 0 && (
            <section key={kind} class="changes" data-kind={kind} aria-label={`Records ${kind}`}>
              <h2>
                {plural(value[kind], "record")} {kind}
              </h2>
              {ofKind(kind).map(({ name, comparison }) =>
                comparison ? (
                  <div key={name} class="card changed-record">
                    <Sides comparison={comparison} corner={<RecordLink name={name} />} left="Before" right="After" />
                  </div>
                ) : (
                  <span key={name} class="changed-name">
                    {kind === "added" ? <RecordLink name={name} /> : name}
                  </span>
                ),
              )}
              {value[kind] > ofKind(kind).length && (
                <span class="hint">and {(value[kind] - ofKind(kind).length).toLocaleString("en")} more</span>
              )}
            </section>
          ),
      )}
    </div>
  );
}

interface SidesProps {
  comparison: RecordComparison;
  corner?: ComponentChildren;
  left: ComponentChildren;
  right: ComponentChildren;
}

function Sides({ comparison, corner = "Field", left, right }: SidesProps) {
  const cell = (parts: ValuePart[] | null) => (
    <td>{parts ? <Value parts={parts} /> : <span class="hint">none</span>}</td>
  );
  return (
    <table class="grid sides">
      <thead>
        <tr>
          <th scope="col">{corner}</th>
          <th scope="col">{left}</th>
          <th scope="col">{right}</th>
        </tr>
      </thead>
      <tbody>
        {comparison.fields.map((field) => (
          <tr key={field.name} data-differs={field.differs}>
            <th scope="row">{field.name}</th>
            {cell(field.left)}
            {cell(field.right)}
          </tr>
        ))}
      </tbody>
      {comparison.omitted > 0 && <caption class="hint">Not shown: {plural(comparison.omitted, "more field")}.</caption>}
    </table>
  );
}
