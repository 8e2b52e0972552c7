import type { RootProposal } from "tdlab";
import type { Folder } from "../../project/folder.ts";
import { defaultPacks } from "../../project/packs.ts";
import { newProject, singleFileProject } from "../../project/project.ts";
import { Session } from "../../session/session.ts";
import { openFolderProject } from "../navigation.ts";

/** Asks in a workspace of its own, which need not wait for the open project to be evaluated. */
export async function proposeRoots(folder: Folder, path: string): Promise<RootProposal[]> {
  const scratch = new Session({ ...singleFileProject(""), packs: {} }, folder);
  try {
    return await scratch.call("proposeRoots", path, folder.sources());
  } finally {
    scratch.close();
  }
}

/** Opens `path` in a tab: of `session` if that has the folder, else of a new project. A proposal changes the root. */
export async function openInFolder(session: Session, folder: Folder, path: string, proposal?: RootProposal) {
  const file = await folder.readAsFile(path);
  if (!file) throw new Error(`${path} is no longer in the folder.`);
  const isOpen = session.folder.value === folder;
  const project = isOpen ? session.project.value : newProject({ files: [], folder: folder.name });
  const changes = {
    files: isOpen && session.file(path) ? project.files : [...project.files, file],
    active: path,
    ...(proposal && {
      main: proposal.root,
      settings: { ...project.settings, includeDirs: proposal.includeDirs },
      packs: proposal.hasOwnHeaders ? {} : defaultPacks(),
    }),
  };
  if (isOpen) session.update(changes);
  else openFolderProject({ ...project, ...changes }, folder);
}
