import type { ReadFile } from "./core.js";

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

/** What wasm-bindgen writes for one module. */
interface Glue<W> {
  initialize(source: { module_or_path: URL }): Promise<unknown>;
  initSync(source: { module: BufferSource }): unknown;
  Workspace: new (settings: never, readFile: ReadFile) => W;
}

/** Makes a `createWorkspace` that loads its module when it is first called. */
export function creator<W>(glue: Glue<W>, url: () => URL): (options?: WorkspaceOptions) => Promise<W> {
  let loading: Promise<void> | undefined;
  return async (options = {}) => {
    loading ??= load(glue, url()).catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
    await loading;
    const { readFile = () => undefined, ...settings } = options;
    const given = Object.entries(settings).filter(([, value]) => value !== undefined);
    return new glue.Workspace(Object.fromEntries(given) as never, readFile);
  };
}

async function load(glue: Glue<unknown>, url: URL): Promise<void> {
  // Node cannot fetch a file, and takes 15 ms to set up fetch at all. Bundlers would follow an import of node:fs.
  if (url.protocol === "file:") glue.initSync({ module: process.getBuiltinModule("node:fs").readFileSync(url) });
  else await glue.initialize({ module_or_path: url });
}
