// The manual's examples for the npm package and for links. Where one names a file of LLVM's, the gallery's stands in.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createWorkspace } from "../../web/pkg/index.js";
import { EXAMPLES, exampleFile } from "./support/gallery.ts";
import { blocks, blocksOf, EXAMPLE_SITE } from "./support/manual.ts";
import { REPOSITORY } from "./support/server.ts";
import { expect, test } from "./support/test.ts";

/** Runs a piece of JavaScript that uses the names in `given`, and gives the values of the names in `wanted`. */
function run(code: string, given: object, wanted: string) {
  const AsyncFunction = (async () => {}).constructor;
  return AsyncFunction(...Object.keys(given), `${code}\nreturn { ${wanted} };`)(...Object.values(given));
}

/** A workspace with LLVM's headers and an example of the gallery, whose main file goes by the name `main`. */
async function workspaceOn(example: string, main: string) {
  const headers = execFileSync("cargo", ["xtask", "headers"], { cwd: REPOSITORY, encoding: "utf8" });
  const workspace = await createWorkspace({
    includeDirs: [join(EXAMPLES, example), ...headers.trim().split(":")],
    readFile: (path) => (path.startsWith("/") && existsSync(path) ? readFileSync(path) : undefined),
  });
  workspace.setFile(main, exampleFile(example, "main.td"));
  return workspace;
}

test("no example is without a test", () => {
  // cli/tests/docs.rs runs these. Shell commands need a checkout of LLVM or are this suite itself, and text is output.
  const needsNone = ({ words }) => words.includes(" ") || ["console", "sh", "text"].includes(words);
  const pages = ["../README.md", ...readdirSync(join(REPOSITORY, "docs")).filter((name) => name.endsWith(".md"))];
  const languages = (page: string) => blocks(page).flatMap((block) => (needsNone(block) ? [] : block.words));
  const others = pages.map((page) => [page, languages(page).join(" ")]).filter(([, found]) => found);
  // Each of these is run here, in embeds.spec.ts or in install.spec.ts.
  expect(Object.fromEntries(others)).toEqual({
    "builtins.md": "c llvm js",
    "intrinsics.md": "tablegen",
    "links-and-embeds.md": "js html html python rst html markdown markdown",
    "npm.md": "js js",
    "selector.md": "js",
  });
});

test("files that arrive later", async () => {
  const files = { "main.td": 'include "late.td"', "late.td": "def Late;" };
  const download = async (path: string) => new TextEncoder().encode(files[path]);
  const { ok, workspace } = await run(blocksOf("npm.md", "js")[1], { createWorkspace, download }, "ok, workspace");
  expect([ok, workspace.record("Late")]).toEqual([true, expect.stringContaining("def Late")]);
});

test("lowering a builtin", async () => {
  const [[code], [source], [shown]] = ["js", "c", "llvm"].map((language) => blocksOf("builtins.md", language));
  const workspace = await workspaceOn("vector-builtins", "arm_mve.td");
  const { ok, ir, builtins } = await run(code, { workspace, source }, "ok, ir, builtins");
  expect(ok).toBe(true);
  expect(ir).toContain(shown.split("…")[0]);
  expect(builtins).toMatchObject([{ name: "vld2q_u16" }]);
});

test("overloading on a pointee", async () => {
  const workspace = await workspaceOn("opaque-pointers", "main.td");
  workspace.setFile("main.td", `include "prelude.td"\n${blocksOf("intrinsics.md", "tablegen")[0]}`);
  expect(workspace.evaluate("main.td").ok).toBe(true);
  const lines = workspace.checkIntrinsics().diagnostics.map(({ line }) => line);
  expect(new Set(lines)).toEqual(new Set([2]));
});

test("selecting and explaining", async () => {
  const given = { workspace: await workspaceOn("selector", "Toy.td"), text: exampleFile("selector", "input.mir") };
  const [code] = blocksOf("selector.md", "js");
  const { outcome, summary, candidates } = await run(code, given, "outcome, summary, candidates");
  expect(outcome.ok).toBe(true);
  const shown = blocksOf("selector.md", "text").find((text) => text.startsWith("input.mir"));
  for (const line of [summary, candidates[0].text, candidates[0].reasons[0]]) expect(shown).toContain(line);
});

test("making a link", async ({ playground, page }) => {
  const [input] = blocksOf("links-and-embeds.md", "js");
  const link = execFileSync("node", ["--input-type=module"], { input, encoding: "utf8" });
  await page.goto(link.replace(EXAMPLE_SITE, playground.url));
  await expect(page.getByRole("region", { name: "Dump" })).toContainText("int Value = 42;");
});
