// `tdlab/records`: the same package without the three checkers, at half the download.

import initialize, { initSync, Workspace } from "./lean.js";
import { creator } from "./loader.js";

export type * from "./lean.js";
export type { WorkspaceOptions } from "./loader.js";

export const createWorkspace = creator(
  { initialize, initSync, Workspace },
  () => new URL("./lean_bg.wasm", import.meta.url),
);
