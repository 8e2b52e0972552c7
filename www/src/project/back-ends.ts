import { type Pack, packs, versionsOf } from "./packs.ts";
import { newProject, type Project } from "./project.ts";

/** The back ends of the tree that `LLVM_SRC` named when the site was built. */
export const backEnds = packs.filter((pack): pack is Pack & { root: string } => pack.root !== null);

export function backEndProject(name: string): Project | undefined {
  const backEnd = backEnds.find(({ title }) => title === name);
  if (!backEnd) return undefined;
  return newProject({
    files: [],
    main: backEnd.root,
    settings: { includeDirs: ["llvm/include", `llvm/lib/Target/${name}`, "llvm/lib/Target"] },
    packs: versionsOf(packs.filter((pack) => pack === backEnd || pack.id === "tree-headers")),
  });
}
