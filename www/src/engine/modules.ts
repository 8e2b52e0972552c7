import { createWorkspace as createFull, type Workspace } from "tdlab";
import { createWorkspace as createLean, type Workspace as LeanWorkspace, type WorkspaceOptions } from "tdlab/records";
import { MissingAssetError, messageOf } from "../errors.ts";

/** A workspace that may lack the checkers. */
export type AnyWorkspace = LeanWorkspace & Partial<Workspace>;

/** The first records need only the lean module. The full one takes over for good once it is wanted. */
let create: typeof createLean = createLean;

export async function createWorkspace(options: WorkspaceOptions): Promise<AnyWorkspace> {
  await load(create);
  return create(options);
}

export async function loadCheckers(): Promise<void> {
  await load(createFull);
  create = createFull;
}

/** Loads a wasm module by itself, so that its absence can be told from an error in the settings. */
async function load(createProbe: typeof createLean): Promise<void> {
  const probe = await createProbe().catch((error: unknown) => {
    throw new MissingAssetError(`The evaluator could not be loaded: ${messageOf(error)}`);
  });
  probe.free();
}
