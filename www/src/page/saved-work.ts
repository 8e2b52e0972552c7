import * as v from "valibot";
import { FORMAT, type Project, parseProject } from "../project/project.ts";

const PREFIX = "tdlab:work:";
const Stored = v.object({ format: v.literal(FORMAT), savedAt: v.number(), project: v.unknown() });

export interface SavedWork {
  id: string;
  savedAt: number;
  project: Project;
}

/** Work that this release cannot read is left where it is. */
export function loadWork(id: string): SavedWork | undefined {
  try {
    const { savedAt, project } = v.parse(Stored, JSON.parse(localStorage.getItem(PREFIX + id) ?? ""));
    return { id, savedAt, project: parseProject(project) };
  } catch {
    return undefined;
  }
}

/** Newest first. Empty if the browser denies storage. */
export function listWork(): SavedWork[] {
  try {
    const ids = Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
    return ids.flatMap((id) => loadWork(id) ?? []).sort((a, b) => b.savedAt - a.savedAt);
  } catch {
    return [];
  }
}

export const deleteWork = (id: string): void => localStorage.removeItem(PREFIX + id);

/**
 * Where one tab saves one project. A tab writes only to an entry whose lock it holds, or to a new one, so neither a
 * second tab nor a link can overwrite anything.
 */
export class WorkSlot {
  private id: string | undefined;
  private release = () => {};

  /** Continues an entry, unless another tab has it open. Browsers offer locks only over HTTPS. */
  async claim(id: string): Promise<void> {
    if (await this.lock(id)) this.id = id;
  }

  /** Returns the entry's id. Throws if the browser has no room or denies storage. */
  save(project: Project): string {
    if (!this.id) {
      this.id = crypto.getRandomValues(new BigUint64Array(1)).join();
      this.lock(this.id);
    }
    localStorage.setItem(PREFIX + this.id, JSON.stringify({ format: FORMAT, savedAt: Date.now(), project }));
    return this.id;
  }

  close(): void {
    this.release();
  }

  private lock(id: string): Promise<boolean> {
    const held = new Promise<void>((release) => {
      this.release = release;
    });
    return new Promise<boolean>((resolve) => {
      const hold = (lock: Lock | null) => {
        resolve(lock !== null);
        return lock && held;
      };
      navigator.locks.request(PREFIX + id, { ifAvailable: true }, hold).catch(() => resolve(false));
    }).catch(() => false);
  }
}
