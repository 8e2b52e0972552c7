import { execFileSync } from "node:child_process";
import { REPOSITORY } from "./server.ts";
import { test } from "./test.ts";

/** Builds a site that offers the back ends of an LLVM tree, and returns its folder. */
export function siteWithBackEnds(tree: string): string {
  const [packs, dist] = ["packs", "dist"].map((name) => test.info().outputPath(name));
  const options = { cwd: REPOSITORY, env: { ...process.env, LLVM_SRC: tree, TDLAB_PACKS: packs }, stdio: "pipe" };
  execFileSync("cargo", ["xtask", "packs", packs], options);
  execFileSync("npx", ["vite", "build", "www", "--outDir", dist], options);
  return dist;
}
