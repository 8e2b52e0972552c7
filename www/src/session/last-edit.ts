import { signal } from "@preact/signals";
import type { ProjectFile } from "../project/project.ts";

/** The rest, in milliseconds, after which typing counts as a new edit. */
const PAUSE = 1500;

/** Remembers the files as they were before the last edit. An edit goes on for as long as the files have errors. */
export class LastEdit {
  readonly before = signal<ProjectFile[] | undefined>(undefined);
  /** Later edits add to this one. */
  readonly isHeld = signal(false);
  private lastKeystroke = Number.NEGATIVE_INFINITY;

  /** Call just before one of `files` changes. */
  note(files: ProjectFile[], areSound: boolean): void {
    const now = performance.now();
    const isNew = areSound && !this.isHeld.peek() && now - this.lastKeystroke > PAUSE;
    if (isNew || !this.before.peek()) this.before.value = files;
    this.lastKeystroke = now;
  }
}
