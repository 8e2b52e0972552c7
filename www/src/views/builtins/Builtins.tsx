import { useState } from "preact/hooks";
import { Editor } from "../../editor/Editor.tsx";
import { withFile } from "../../project/project.ts";
import { useOption, useQuery, useSession } from "../../session/hooks.ts";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { ProblemList } from "../../ui/ProblemList.tsx";
import { Tabs } from "../../ui/Tabs.tsx";
import { Refusal } from "../common/controls.tsx";
import { InputFiles } from "../common/InputFiles.tsx";
import { Calls } from "./Calls.tsx";
import { c } from "./c.ts";
import { Listing } from "./Listing.tsx";
import { Search } from "./Search.tsx";
import "./builtins.css";

const STARTER = { path: "input.c", text: "// Write a function that calls a builtin, or pick one under Find.\n" };
/** What the Intrinsics view checks. */
const IR_INPUT = "input.ll";
const MAX_PROBLEMS = 100;

const TABS = [
  { id: "ir", label: "IR" },
  { id: "calls", label: "Calls" },
  { id: "find", label: "Find" },
];

export default function Builtins() {
  return (
    <div class="builtins">
      <InputFiles option="builtins.file" label="C files" starter={STARTER}>
        {(path, text) => <Lowerer key={path} path={path} text={text} />}
      </InputFiles>
    </div>
  );
}

function Lowerer({ path, text }: { path: string; text: string }) {
  const session = useSession();
  const { value: lowering, error } = useQuery("lower", path);
  const [tab, setTab] = useOption("builtins.tab", "ir");
  const [cursorLine, setCursorLine] = useState<number>();
  const [pointedLine, setPointedLine] = useState<number>();
  const hasFunctions = lowering?.lines.some((line) => line !== null);

  function tryExample(example: string) {
    const before = `${text.trimEnd()}\n\n`.trimStart();
    const whole = text.includes(example) ? text : before + example;
    session.setFile(path, whole);
    setTab("ir");
    // The call is on the line above the closing brace.
    const line = whole.slice(0, whole.indexOf(example) + example.length).split("\n").length - 2;
    session.reveal({ file: path, line, column: 3 });
  }

  function check(ir: string) {
    const old = session.file(IR_INPUT);
    const wouldLoseEdits = old && !old.pristine && old.text !== ir;
    if (wouldLoseEdits && !confirm("Replace the IR that you edited in the Intrinsics view?")) return;
    const { files, options } = session.project.peek();
    session.update({
      files: withFile(files, { path: IR_INPUT, text: ir, pristine: true }),
      options: { ...options, "intrinsics.file": IR_INPUT },
      view: "intrinsics",
    });
  }

  return (
    <>
      <div class="builtins-input">
        <Editor
          path={path}
          text={text}
          label="C source"
          extensions={c}
          diagnostics={lowering?.diagnostics}
          highlightedLines={pointedLine === undefined ? [] : [pointedLine]}
          onCursor={({ line }) => setCursorLine(line)}
        />
        {lowering && lowering.diagnostics.length > 0 && (
          <section class="problems" aria-label="Problems in the C">
            <ProblemList diagnostics={lowering.diagnostics.slice(0, MAX_PROBLEMS)} />
          </section>
        )}
      </div>
      <div class="bar builtins-tools">
        <Tabs label="Lowering" tabs={TABS} selected={tab} onSelect={setTab} />
        <span class="spacer" />
        {lowering && hasFunctions && (
          <>
            <span class="builtins-copy">
              <CopyButton text={lowering.ir} label="Copy IR" />
            </span>
            <button type="button" class="button" onClick={() => check(lowering.ir)}>
              Open in Intrinsics
            </button>
          </>
        )}
      </div>
      <div class="builtins-output" role="tabpanel" aria-label={TABS.find(({ id }) => id === tab)?.label} tabIndex={0}>
        {tab === "find" ? (
          <Search onTry={tryExample} />
        ) : !lowering ? (
          <Refusal message={error ?? "Reading the intrinsics…"} />
        ) : !hasFunctions ? (
          <p class="empty">The IR of each function without an error appears here.</p>
        ) : tab === "calls" ? (
          <Calls calls={lowering.calls} />
        ) : (
          <Listing lowering={lowering} file={path} cursorLine={cursorLine} onPoint={setPointedLine} />
        )}
      </div>
    </>
  );
}
