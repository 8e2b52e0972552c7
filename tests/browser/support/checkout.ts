import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import type { Page } from "@playwright/test";
import { Playground } from "./playground.ts";
import { REPOSITORY } from "./server.ts";
import { test } from "./test.ts";

/** The folder that LLVM_SRC names. Without one, the test is skipped. */
export function checkout(): string {
  test.skip(!process.env.LLVM_SRC, "LLVM_SRC must name a checkout of llvm-project");
  return resolve(REPOSITORY, process.env.LLVM_SRC);
}

/** Builds and opens a site that offers the back ends of an LLVM tree, and finds one of them in its menu. */
export async function linkToBackEnd(page: Page, serve, tree: string, name: string) {
  test.slow();
  const [packs, dist] = ["packs", "dist"].map((name) => test.info().outputPath(name));
  const options = { cwd: REPOSITORY, env: { ...process.env, LLVM_SRC: tree, TDLAB_PACKS: packs }, stdio: "pipe" };
  execFileSync("cargo", ["xtask", "packs", packs], options);
  execFileSync("npx", ["vite", "build", "www", "--outDir", dist], options);

  const site = await serve(dist);
  const playground = new Playground(page, site.url);
  await playground.open();
  await playground.button("Examples").click();
  return { site, playground, link: page.getByRole("link", { name, exact: true }) };
}
