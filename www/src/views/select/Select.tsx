import { useLayoutEffect, useState } from "preact/hooks";
import type { SelectionRequest } from "tdlab";
import { Editor } from "../../editor/Editor.tsx";
import { useInputFile, useQuery, useSession } from "../../session/hooks.ts";
import { ProblemList } from "../../ui/ProblemList.tsx";
import { Tabs } from "../../ui/Tabs.tsx";
import { Refusal } from "../common/controls.tsx";
import { Explanation } from "./Explanation.tsx";
import { Listing } from "./Listing.tsx";
import { mir } from "./mir.ts";
import { Skipped } from "./Skipped.tsx";
import { Subtarget, useSubtarget } from "./Subtarget.tsx";
import "./select.css";

const FIRST_MIR = "# Paste generic MIR here, as printed by\n# llc -global-isel -stop-before=instruction-select\n";
const FIRST_HOOKS = "# Answers for the C++ in patterns, one a line: NAME SUBJECT = ANSWER\n";
const TABS = [
  { id: "mir", label: "Generic MIR" },
  { id: "hooks", label: "Hooks" },
  { id: "skipped", label: "Skipped patterns" },
];

export default function Select() {
  const session = useSession();
  const pathOf = (ending: string) =>
    session.project.value.files.find(({ path }) => path.endsWith(ending))?.path ?? `input${ending}`;
  const [mirPath, hooksPath] = [pathOf(".mir"), pathOf(".hooks")];
  useInputFile(mirPath, FIRST_MIR);
  useInputFile(hooksPath, FIRST_HOOKS);
  const isReady = session.file(mirPath) && session.file(hooksPath);
  return isReady ? <Selector mirPath={mirPath} hooksPath={hooksPath} /> : null;
}

function Selector({ mirPath, hooksPath }: { mirPath: string; hooksPath: string }) {
  const session = useSession();
  const subtarget = useSubtarget();
  const request: SelectionRequest = { mir: mirPath, hooks: hooksPath, ...subtarget.options };
  const { value: selection, error } = useQuery("select", request);
  const [tab, setTab] = useState("mir");
  const [cursorLine, setCursorLine] = useState<number>();
  const [explainedLine, setExplainedLine] = useState<number>();
  const [steppedLine, setSteppedLine] = useState<number>();

  const revealed = session.revealing.value?.file;
  useLayoutEffect(() => {
    if (revealed === mirPath || revealed === hooksPath) setTab(revealed === mirPath ? "mir" : "hooks");
  }, [revealed, mirPath, hooksPath]);

  function onCursor({ line }: { line: number }) {
    setCursorLine(line);
    if (explainedLine) setExplainedLine(line);
  }

  async function answer(functionName: string, line: string) {
    const textNow = () => session.file(hooksPath)?.text ?? "";
    const before = textNow();
    const after = await session.call("withHookAnswer", before, functionName, line);
    if (textNow() === before) session.setFile(hooksPath, after);
    else await answer(functionName, line);
  }

  const path = tab === "mir" ? mirPath : hooksPath;
  const diagnostics = selection?.outcome.diagnostics;
  const litLine = explainedLine && (steppedLine ?? explainedLine);
  return (
    <div class="select" data-testid="select">
      <div class="bar">
        <Tabs label="Selection inputs" tabs={TABS} selected={tab} onSelect={setTab} />
      </div>
      {tab === "skipped" ? (
        <Skipped />
      ) : (
        <>
          <div class="select-input">
            <Editor
              path={path}
              text={session.file(path)?.text ?? ""}
              label={tab === "mir" ? "Generic MIR" : "Hook answers"}
              extensions={mir}
              diagnostics={diagnostics}
              highlightedLines={tab === "mir" && litLine ? [litLine] : []}
              onCursor={tab === "mir" ? onCursor : undefined}
            />
          </div>
          <section class="select-output" aria-label="Selected MIR" data-testid="selected">
            <Refusal message={error} />
            {!error && !selection && <p class="empty">Importing the patterns…</p>}
            {selection?.rules === 0 && (
              <p class="empty">
                These records hold no GlobalISel patterns. The example “Instruction selection” is a target to start
                from.
              </p>
            )}
            {selection && selection.rules > 0 && (
              <Subtarget selection={selection} subtarget={subtarget}>
                {tab === "mir" && cursorLine && !explainedLine && (
                  <button type="button" class="button" onClick={() => setExplainedLine(cursorLine)}>
                    Explain line {cursorLine}
                  </button>
                )}
              </Subtarget>
            )}
            {diagnostics && diagnostics.length > 0 && <ProblemList diagnostics={diagnostics.slice(0, 50)} />}
            {selection && selection.rules > 0 && (
              <Listing
                functions={selection.functions}
                explainedLine={explainedLine}
                onExplain={setExplainedLine}
                onAnswer={answer}
              >
                {explainedLine && (
                  <Explanation
                    request={request}
                    line={explainedLine}
                    onStep={setSteppedLine}
                    onClose={() => setExplainedLine(undefined)}
                  />
                )}
              </Listing>
            )}
          </section>
        </>
      )}
    </div>
  );
}
