import { useMemo, useState } from "preact/hooks";
import type { Report } from "tdlab";
import { Editor } from "../../editor/Editor.tsx";
import { llvmIr } from "../../editor/llvm-ir.ts";
import { useOption, useQuery, useSession } from "../../session/hooks.ts";
import { ProblemList } from "../../ui/ProblemList.tsx";
import { plural } from "../../ui/plural.ts";
import { Tabs } from "../../ui/Tabs.tsx";
import { Refusal } from "../common/controls.tsx";
import { InputFiles } from "../common/InputFiles.tsx";
import { Finder } from "./Finder.tsx";
import { Match } from "./Match.tsx";
import "./intrinsics.css";

const DEFAULT_FILE = "input.ll";
const STARTER = `; Put the cursor on a declaration or a call to see how it is matched.
declare i32 @llvm.ctpop.i32(i32)

define i32 @bits(i32 %x) {
  %n = call i32 @llvm.ctpop.i32(i32 %x)
  ret i32 %n
}
`;
const INCLUDE = 'include "llvm/IR/Intrinsics.td"';
const MAX_PROBLEMS = 200;
const PANELS = [
  { id: "match", label: "Match" },
  { id: "problems", label: "All problems" },
  { id: "find", label: "Find" },
];

export default function Intrinsics() {
  return (
    <div class="intrinsics" data-testid="intrinsics">
      <InputFiles option="intrinsics.file" label="IR files" starter={{ path: DEFAULT_FILE, text: STARTER }}>
        {(path, text) => <Checker path={path} text={text} />}
      </InputFiles>
    </div>
  );
}

function Checker({ path, text }: { path: string; text: string }) {
  const session = useSession();
  const [panel, setPanel] = useOption("intrinsics.panel", "match");
  const [cursor, setCursor] = useState<{ path: string; line: number }>();
  const { value: outcome, error } = useQuery("checkIr", path);
  const hasIntrinsics = useQuery("searchIntrinsics", "", 0, 0).value !== null;
  const inIr = useMemo(() => (hasIntrinsics && outcome?.diagnostics) || [], [hasIntrinsics, outcome]);
  const line = cursor?.path === path ? cursor.line : (inIr[0]?.line ?? 1);
  const match = useQuery("explainIr", path, line).value;
  // Asked last, since it reads every record. Nobody can act on a warning in LLVM's own headers.
  const definitions = useQuery("checkIntrinsics").value?.diagnostics ?? [];
  const inRecords = definitions.filter(({ severity, file }) => severity === "error" || session.file(file));
  const problems = hasIntrinsics ? [...inRecords, ...inIr] : [];
  const squiggles = useMemo(() => inIr.slice(0, MAX_PROBLEMS), [inIr]);

  const shown = PANELS.find(({ id }) => id === panel) ?? PANELS[0];
  return (
    <>
      <div class="intrinsics-editor">
        <Editor
          path={path}
          text={text}
          label={`LLVM IR of ${path}`}
          extensions={llvmIr}
          diagnostics={squiggles}
          highlightedLines={match && shown?.id === "match" ? [match.location.line] : undefined}
          onCursor={({ line }) => setCursor({ path, line })}
        />
      </div>
      <div class="bar">
        <Tabs label="Intrinsic tools" tabs={PANELS} selected={shown?.id} onSelect={setPanel} />
        <span class="spacer" />
        {outcome && hasIntrinsics && <Tally problems={problems} />}
      </div>
      <div class="intrinsics-panel" role="tabpanel" aria-label={shown?.label} tabIndex={0}>
        {error ? (
          <Refusal message={error} />
        ) : !hasIntrinsics ? (
          <NoIntrinsics />
        ) : shown?.id === "find" ? (
          <Finder />
        ) : shown?.id === "problems" ? (
          outcome && <AllProblems problems={problems} />
        ) : (
          match !== undefined && <Match match={match} line={line} problems={inIr} />
        )}
      </div>
    </>
  );
}

function Tally({ problems }: { problems: Report[] }) {
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const warnings = problems.length - errors;
  const parts = [errors && plural(errors, "error"), warnings && plural(warnings, "warning")].filter(Boolean);
  return (
    <span role="status" class={`intrinsics-tally ${errors ? "fails" : warnings ? "misnamed" : "matches"}`}>
      {parts.join(", ") || "No problems"}
    </span>
  );
}

function AllProblems({ problems }: { problems: Report[] }) {
  if (problems.length === 0) return <p class="empty">The definitions are sound, and the IR matches them.</p>;
  const hidden = problems.length - MAX_PROBLEMS;
  return (
    <div class="intrinsics-problems">
      <ProblemList diagnostics={problems.slice(0, MAX_PROBLEMS)} />
      {hidden > 0 && <p class="empty hint">{plural(hidden, "more problem")} not shown</p>}
    </div>
  );
}

function NoIntrinsics() {
  const session = useSession();
  const main = session.file(session.project.value.main);
  const include = () => {
    if (main) session.setFile(main.path, `${INCLUDE}${/\r?\n/.exec(main.text)?.[0] ?? "\n"}${main.text}`);
  };
  return (
    <div class="empty stack">
      <p>IR is checked against the intrinsics in your records, and these define none.</p>
      {main && !main.text.includes(INCLUDE) && (
        <p>
          <button type="button" class="button" onClick={include}>
            Include LLVM’s Intrinsics.td
          </button>
        </p>
      )}
    </div>
  );
}
