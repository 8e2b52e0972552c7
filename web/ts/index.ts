import initialize, { initSync, Workspace } from "./core.js";
import { creator } from "./loader.js";

export type * from "./core.js";
export type { WorkspaceOptions } from "./loader.js";

export const createWorkspace = creator(
  { initialize, initSync, Workspace },
  () => new URL("./core_bg.wasm", import.meta.url),
);
