import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ProjectFile } from "../project/project.ts";
import { useSession } from "../session/hooks.ts";
import { Popover } from "../ui/Popover.tsx";
import { viewWithInput } from "../views/registry.ts";

export function AddFile() {
  const session = useSession();
  const add = (path: string) => {
    session.setFile(path, "");
    session.reveal({ file: path, line: 1, column: 1 });
  };
  return (
    <Popover label="Add a file" icon="plus" iconOnly>
      {(close) => <NameForm action="Add" initial="" onSubmit={add} close={close} />}
    </Popover>
  );
}

export function FileActions({ file }: { file: ProjectFile }) {
  const session = useSession();
  const { files, main } = session.project.value;
  const isMain = file.path === main;
  const rename = (path: string) =>
    session.update({
      files: files.map((other) => (other === file ? { path, text: file.text } : other)),
      main: isMain ? path : main,
      active: path,
    });
  const remove = () => {
    const isLost = file.text !== "" && !file.pristine;
    if (isLost && !confirm(`Remove ${file.path}? What you wrote in it will be lost.`)) return;
    session.update({ files: files.filter((other) => other !== file), active: undefined });
  };
  return (
    <Popover label="File actions" icon="more" iconOnly>
      {(close) => {
        const thenClose = (action: () => void) => () => {
          close();
          action();
        };
        return (
          <div class="stack">
            <NameForm action="Rename" initial={file.path} onSubmit={rename} close={close} />
            {isMain ? (
              <p class="hint">This is the file that is evaluated.</p>
            ) : (
              <div class="row">
                <button type="button" class="button" onClick={thenClose(() => session.update({ main: file.path }))}>
                  Evaluate this file
                </button>
                <button type="button" class="button" onClick={thenClose(remove)}>
                  Remove
                </button>
              </div>
            )}
          </div>
        );
      }}
    </Popover>
  );
}

interface NameFormProps {
  action: string;
  initial: string;
  onSubmit(path: string): void;
  close(): void;
}

function NameForm({ action, initial, onSubmit, close }: NameFormProps) {
  const session = useSession();
  const input = useRef<HTMLInputElement>(null);
  const [error, setError] = useState<string>();
  useLayoutEffect(() => {
    // The panel cannot take the focus until the browser has shown it.
    const frame = requestAnimationFrame(() => input.current?.focus());
    return () => cancelAnimationFrame(frame);
  }, []);

  function objection(path: string): string | undefined {
    if (path.split("/").some((part) => ["", ".", ".."].includes(part))) return "Give a name such as Registers.td.";
    if (session.file(path)) return `There is already a file named ${path}.`;
    const view = viewWithInput(path);
    return view && `The ${view.title} view edits files of that kind.`;
  }

  function submit(event: Event) {
    event.preventDefault();
    const path = input.current?.value.trim() ?? "";
    const isUnchanged = path !== "" && path === initial;
    const refusal = isUnchanged ? undefined : objection(path);
    if (refusal) return setError(refusal);
    close();
    if (!isUnchanged) onSubmit(path);
  }

  return (
    <form class="field" onSubmit={submit}>
      <div class="row">
        <input
          ref={input}
          class="input mono spacer"
          aria-label="File name"
          placeholder="Registers.td"
          defaultValue={initial}
          spellcheck={false}
          autocapitalize="off"
        />
        <button type="submit" class="button">
          {action}
        </button>
      </div>
      {error && (
        <span class="error-text" role="alert">
          {error}
        </span>
      )}
    </form>
  );
}
