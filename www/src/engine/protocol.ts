import type { Outcome, Workspace } from "tdlab";
import type { Pack } from "../project/packs.ts";
import type { Project } from "../project/project.ts";

/** What a workspace is made from. When any of it changes, evaluation starts afresh. */
export interface Environment {
  settings: Project["settings"];
  packs: Pack[];
  /** Counts the times that a folder was opened or reloaded; 0 if there is none. */
  folderRevision: number;
}

export interface Job {
  id: number;
  environment: Environment;
  files: Project["files"];
  main: string;
  /** A new workspace should have the checkers from the start, since gaining them means evaluating again. */
  wantsCheckers: boolean;
}

export interface Evaluation extends Outcome {
  /** Counted before `diagnostics` was capped. */
  counts: Record<"error" | "warning" | "note", number>;
  milliseconds: number;
}

export type Status =
  | { kind: "running"; activity?: string }
  | { kind: "done"; evaluation: Evaluation }
  | { kind: "failed"; message: string; missingAsset?: boolean };

/** The methods of the npm package's `Workspace` that the page may call. The worker does the editing and evaluating. */
export type Method = Exclude<Extract<keyof Workspace, string>, "free" | "setFile" | "removeFile" | "step" | "evaluate">;
export type Arguments<M extends Method> = Parameters<Workspace[M]>;
export type Result<M extends Method> = ReturnType<Workspace[M]>;

export type Request =
  | { kind: "job"; job: Job }
  | { kind: "call"; id: number; method: Method; args: unknown[] }
  | { kind: "folderFile"; id: number; bytes?: Uint8Array; error?: string }
  | { kind: "close" };

export type Reply =
  | { kind: "status"; job: number; status: Status }
  | { kind: "result"; id: number; value?: unknown; error?: string }
  | { kind: "readFolder"; id: number; path: string }
  | { kind: "usedPack"; id: string }
  | { kind: "crashed"; message: string };

/** The embeds of a page share one worker, each on a channel of its own. */
export type OnChannel<Message> = Message & { channel: number };
