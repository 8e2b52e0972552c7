import { signal } from "@preact/signals";
import { messageOf } from "../../errors.ts";
import { Folder } from "../../project/folder.ts";
import type { ProjectFile } from "../../project/project.ts";
import type { Session } from "../../session/session.ts";

declare global {
  interface Window {
    showDirectoryPicker?(): Promise<FileSystemDirectoryHandle>;
  }
}

export const isListing = signal(false);
/** The folder in which the visitor is choosing a file. */
export const browsing = signal<Folder | undefined>(undefined);

export const chooseFolder = (session: Session): Promise<void> => open(session, pick, awaitsFolder(session));

/** Reads the folder again. Tabs that were edited here keep their edits. */
export const reloadFolder = (session: Session): Promise<void> =>
  open(session, session.folder.value?.reopen ?? pick, true);

/** The handlers that let a folder be dropped on an element. They capture, to come before the editor's own. */
export function dropTarget(session: Session) {
  return {
    onDragOverCapture(event: DragEvent) {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    },
    onDropCapture(event: DragEvent) {
      const entry = event.dataTransfer?.items[0]?.webkitGetAsEntry();
      if (!entry) return;
      event.preventDefault();
      event.stopPropagation();
      if (entry.isFile) session.notify(`Drop the folder that holds ${entry.name}, so that its includes can be found.`);
      else open(session, () => Folder.fromDrop(entry as FileSystemDirectoryEntry), awaitsFolder(session));
    },
  };
}

/** A browser forgets a folder when the page is closed, so saved work and links know only its name. */
const awaitsFolder = (session: Session) => session.project.value.folder !== undefined && !session.folder.value;

async function open(session: Session, list: () => Promise<Folder | undefined>, mayResume: boolean): Promise<void> {
  isListing.value = true;
  try {
    const folder = await list();
    if (!folder) return;
    if (mayResume && folder.name === session.project.value.folder) await attach(session, folder);
    else if (folder.sources().length > 0) browsing.value = folder;
    else session.notify(`The folder ${folder.name} holds no .td files.`);
  } catch (error) {
    const isCancelled = error instanceof DOMException && error.name === "AbortError";
    if (!isCancelled) session.notify(`The folder could not be read: ${messageOf(error)}`);
  } finally {
    isListing.value = false;
  }
}

async function attach(session: Session, folder: Folder): Promise<void> {
  const pristine = session.project.value.files.filter((file) => file.pristine);
  const reread = await Promise.all(pristine.map(({ path }) => folder.readAsFile(path)));
  const refresh = (file: ProjectFile) =>
    file.pristine ? (reread.find((fresh) => fresh?.path === file.path) ?? []) : file;
  session.update({ folder: folder.name, files: session.project.value.files.flatMap(refresh) });
  session.setFolder(folder);
}

async function pick(): Promise<Folder | undefined> {
  if (window.showDirectoryPicker) return Folder.fromHandle(await window.showDirectoryPicker());
  const input = Object.assign(document.createElement("input"), { type: "file", webkitdirectory: true });
  await new Promise((resolve) => {
    input.onchange = input.oncancel = resolve;
    input.click();
  });
  return input.files?.length ? Folder.fromInput([...input.files]) : undefined;
}
