import { useEffect, useMemo } from "preact/hooks";
import { Editor } from "../editor/Editor.tsx";
import { tablegenExtensions } from "../editor/services.ts";
import { baseName, type ProjectFile, withFile } from "../project/project.ts";
import { useSession } from "../session/hooks.ts";
import { Icon } from "../ui/Icon.tsx";
import { Tabs } from "../ui/Tabs.tsx";
import { viewWithInput } from "../views/registry.ts";
import { AddFile, FileActions } from "./FileActions.tsx";

/** The TableGen files, in tabs, with one more tab for a file that is only being read. */
export function SourcePane() {
  const session = useSession();
  const { files, main, active = main } = session.project.value;
  const evaluation = session.evaluation.value;
  const preview = session.preview.value;
  const own = files.filter(({ path }) => !viewWithInput(path));
  const visitor = preview && !session.file(preview.path) ? preview : undefined;
  const open = visitor ? [...own, visitor] : own;
  const find = (wanted: string) => open.find(({ path }) => path === wanted);
  const shown = find(active) ?? find(main) ?? open[0];
  const readOnly = shown !== undefined && shown === visitor;

  // A link or saved work holds only the name of a file that was being read.
  const absent = shown?.path === active ? undefined : active;
  useEffect(() => {
    if (absent !== undefined && evaluation) session.show(absent);
  }, [session, absent, evaluation === undefined, session.folder.value]);

  const path = shown?.path;
  const extensions = useMemo(() => (path ? tablegenExtensions(session, path) : []), [session, path]);
  const tabs = open.map((file) => ({
    id: file.path,
    title: file.path === main ? `${file.path} (the file that is evaluated)` : file.path,
    label: (
      <>
        {file === visitor ? <Icon name="lock" /> : open.length > 1 && file.path === main && <Icon name="play" />}
        {baseName(file.path)}
      </>
    ),
  }));

  return (
    <>
      <div class="bar">
        {shown && <Tabs label="Files" tabs={tabs} selected={path} onSelect={(id) => session.update({ active: id })} />}
        <AddFile />
        <span class="spacer" />
        {shown && !readOnly && <FileActions file={shown} />}
      </div>
      {shown && readOnly && <PreviewBar file={shown} />}
      <div class="source" role="tabpanel" aria-label={path ?? "Source"} data-testid="source">
        {shown && (
          <Editor
            path={shown.path}
            text={shown.text}
            label={`TableGen source of ${shown.path}`}
            readOnly={readOnly}
            extensions={extensions}
            diagnostics={evaluation?.diagnostics}
            onCursor={(position) => {
              session.cursor.value = { file: shown.path, ...position };
            }}
          />
        )}
      </div>
    </>
  );
}

function PreviewBar({ file }: { file: ProjectFile }) {
  const session = useSession();
  const edit = () => session.update({ files: withFile(session.project.value.files, file) });
  const close = () => {
    session.update({ active: undefined });
    session.preview.value = undefined;
  };
  return (
    <div class="bar preview-bar">
      <span class="hint spacer">Read-only: {file.path}</span>
      <button type="button" class="button quiet" onClick={edit}>
        Edit a copy
      </button>
      {file.path !== session.project.value.main && (
        <button type="button" class="button quiet" aria-label="Close this file" onClick={close}>
          <Icon name="close" />
        </button>
      )}
    </div>
  );
}
