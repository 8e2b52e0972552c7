import { strToU8, zipSync } from "fflate";
import { useState } from "preact/hooks";
import { baseName, editedFiles, type Project } from "../project/project.ts";
import { useSession } from "../session/hooks.ts";
import { download } from "../ui/download.ts";
import { Icon } from "../ui/Icon.tsx";
import { Popover } from "../ui/Popover.tsx";
import { chooseFolder } from "./folders/opening.ts";
import { openWork } from "./navigation.ts";
import { deleteWork, listWork } from "./saved-work.ts";

export function OpenMenu() {
  return (
    <Popover label="Open" icon="folder">
      {(close) => <Choices close={close} />}
    </Popover>
  );
}

function Choices({ close }: { close(): void }) {
  const session = useSession();
  const project = session.project.value;
  const edited = editedFiles(project);
  const [saved, setSaved] = useState(listWork);

  const item = (title: string, hint: string, action: () => void) => (
    <button
      type="button"
      class="menu-item"
      onClick={() => {
        close();
        action();
      }}
    >
      {title}
      <span class="hint">{hint}</span>
    </button>
  );
  const remove = (id: string, title: string) => {
    if (!confirm(`Delete “${title}”? This cannot be undone.`)) return;
    deleteWork(id);
    setSaved(listWork());
  };

  return (
    <div class="menu">
      {item("New", "Start from an empty file", () => location.assign("#new"))}
      {item("Open a folder…", "Or drop one on the page. Nothing leaves your browser", () => chooseFolder(session))}
      {edited.length > 0 && item("Download", "Save the files that you wrote or edited", () => downloadFiles(edited))}
      {saved.length > 0 && <h2>Saved in this browser</h2>}
      {saved.map(({ id, savedAt, project }) => {
        const title = titleOf(project);
        const time = new Date(savedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
        return (
          <div key={id} class="row">
            {item(title, time, () => openWork(id))}
            <button type="button" class="button quiet" aria-label={`Delete ${title}`} onClick={() => remove(id, title)}>
              <Icon name="close" />
            </button>
          </div>
        );
      })}
    </div>
  );
}

/** The folder, or else the first words of the main file. */
function titleOf({ folder, main, files }: Project): string {
  if (folder) return `${folder}: ${baseName(main)}`;
  const text = files.find(({ path }) => path === main)?.text ?? "";
  return /[^\s/].{0,59}/u.exec(text)?.[0] ?? baseName(main);
}

/** One file as itself, and several as a ZIP archive that keeps their paths. */
function downloadFiles(files: Project["files"]): void {
  const [only, ...others] = files;
  if (only && others.length === 0) download(baseName(only.path), only.text);
  else download("tdlab.zip", zipSync(Object.fromEntries(files.map(({ path, text }) => [path, strToU8(text)]))));
}
