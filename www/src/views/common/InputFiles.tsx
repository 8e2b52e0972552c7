import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { baseName } from "../../project/project.ts";
import { useInputFile, useOption, useSession } from "../../session/hooks.ts";
import { Tabs } from "../../ui/Tabs.tsx";

interface InputFilesProps {
  /** The option that remembers the chosen file. */
  option: string;
  label: string;
  /** Added to a project that has no file with its ending. */
  starter: { path: string; text: string };
  children(path: string, text: string): ComponentChildren;
}

/** One of the project's files that a view edits, under tabs if there are several. */
export function InputFiles({ option, label, starter, children }: InputFilesProps) {
  const session = useSession();
  const [chosen, choose] = useOption(option, starter.path);
  const ending = starter.path.slice(starter.path.lastIndexOf("."));
  const paths = session.project.value.files.map(({ path }) => path).filter((path) => path.endsWith(ending));
  const path = paths.includes(chosen) ? chosen : (paths[0] ?? starter.path);
  const text = useInputFile(path, starter.text);

  const revealed = session.revealing.value?.file;
  useEffect(() => {
    if (revealed && paths.includes(revealed)) choose(revealed);
  }, [revealed]);

  const tabs = paths.map((id) => ({ id, title: id, label: baseName(id) }));
  return (
    <>
      {paths.length > 1 && (
        <div class="bar">
          <Tabs label={label} tabs={tabs} selected={path} onSelect={choose} />
        </div>
      )}
      {paths.includes(path) && children(path, text)}
    </>
  );
}
