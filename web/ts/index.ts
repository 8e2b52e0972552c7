import initialize, { initSync, type ReadFile, Workspace } from "./core.js";

export type * from "./core.js";

export interface WorkspaceOptions {
  /** Where `include` looks, as with `-I`. */
  includeDirs?: string[];
  /** The macros that are defined, as with `-D`. */
  defines?: string[];
  /** The LLVM release whose language applies: 22 (the default), 23 or 24. */
  llvmVersion?: number;
  warnUnusedTemplateArgs?: boolean;
  /** Supplies any file that was not given to `setFile`. */
  readFile?: ReadFile;
}

let loading: Promise<unknown> | undefined;

export async function createWorkspace(options: WorkspaceOptions = {}): Promise<Workspace> {
  loading ??= loadCore().catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  await loading;
  const { readFile = () => undefined, ...settings } = options;
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  return new Workspace(Object.fromEntries(given), readFile);
}

async function loadCore(): Promise<void> {
  const url = new URL("./core_bg.wasm", import.meta.url);
  // Node cannot fetch a file, and takes 15 ms to set up fetch at all. Bundlers would follow an import of node:fs.
  if (url.protocol === "file:") initSync({ module: process.getBuiltinModule("node:fs").readFileSync(url) });
  else await initialize({ module_or_path: url });
}
