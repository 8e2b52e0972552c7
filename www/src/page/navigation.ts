import { effect, signal } from "@preact/signals";
import { messageOf } from "../errors.ts";
import { exampleProject, examples } from "../project/examples.ts";
import type { Folder } from "../project/folder.ts";
import { decodeLink, NewerLinkError } from "../project/link.ts";
import { isEdited, type Project, singleFileProject } from "../project/project.ts";
import { Session } from "../session/session.ts";
import { updateSiteOnce } from "./offline.ts";
import { listWork, loadWork, type SavedWork, WorkSlot } from "./saved-work.ts";

const NOT_SAVED = "Your work could not be saved in this browser. Download it, or delete older work under Open.";

/** What the page shows. Each entry of the browser's history is a link, or names saved work in its state. */
export const currentSession = signal<Session | undefined>(undefined);

let closeCurrent = () => {};
let latestVisit = 0;

/** Opens what the address and the history entry name, or else the latest work, or else the first example. */
export async function followAddress(): Promise<void> {
  const visit = ++latestVisit;
  const { project, work, notice } = await resolveAddress();
  if (visit !== latestVisit) return;
  const slot = new WorkSlot();
  if (work) await slot.claim(work.id);
  if (visit !== latestVisit) return slot.close();
  if (work) history.replaceState({ work: work.id }, "");
  const session = new Session(project);
  if (notice) session.notify(notice);
  show(session, slot, work !== undefined);
}

export function openWork(id: string): void {
  if (history.state?.work === id) return;
  history.pushState({ work: id }, "", addressWithoutLink());
  followAddress();
}

export function openFolderProject(project: Project, folder: Folder): void {
  latestVisit++;
  history.pushState(null, "", addressWithoutLink());
  const session = new Session(project, folder);
  const slot = new WorkSlot();
  show(session, slot, true);
  save(session, slot);
}

/** Puts a link in the address bar, where it stays until the next change. */
export function showLink(fragment: string): void {
  history.replaceState(history.state, "", `#${fragment}`);
}

async function resolveAddress(): Promise<{ project: Project; work?: SavedWork; notice?: string }> {
  const own = history.state?.work ? loadWork(history.state.work) : undefined;
  let notice: string | undefined;
  if (!own && location.hash) {
    try {
      return { project: await decodeLink(location.hash) };
    } catch (error) {
      if (error instanceof NewerLinkError) await updateSiteOnce();
      notice = messageOf(error);
    }
  }
  const work = own ?? listWork()[0];
  return { project: work?.project ?? exampleProject(examples[0]?.id) ?? singleFileProject(""), work, notice };
}

/** A link or an example becomes saved work when it is first edited. Looking around it saves nothing. */
function show(session: Session, slot: WorkSlot, isWork: boolean): void {
  closeCurrent();
  const opened = session.project.peek();
  const stopSaving = effect(() => {
    const project = session.project.value;
    if (project !== opened && (isWork || isEdited(project, opened))) save(session, slot);
  });
  closeCurrent = () => {
    stopSaving();
    slot.close();
    session.close();
  };
  currentSession.value = session;
}

function save(session: Session, slot: WorkSlot): void {
  let work: string;
  try {
    work = slot.save(session.project.peek());
  } catch {
    session.notify(NOT_SAVED);
    return;
  }
  // Browsers limit how often a page may do this.
  if (history.state?.work !== work || location.hash) history.replaceState({ work }, "", addressWithoutLink());
}

const addressWithoutLink = () => location.pathname + location.search;
