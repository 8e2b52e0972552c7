import { readFileSync } from "node:fs";
import { expect, test } from "./support/test.ts";

const ON_TARGET = 'include "llvm/Target/Target.td"\ndef Acc : Register<"acc">;\n';

test("a source on Target.td is evaluated, broken, shared and opened elsewhere", async ({ playground, newProfile }) => {
  await playground.open();
  await playground.write(ON_TARGET);
  await expect(playground.records).toContainText("Acc");
  await expect(playground.records).not.toContainText("int_memcpy");

  await playground.page.keyboard.type("def Flags : Registr;");
  await expect(playground.problems).toContainText("Registr");
  await expect(playground.problems).toContainText("main.td:3");
  await expect(playground.source.locator(".cm-lintRange-error")).toHaveText("Registr");

  const other = await newProfile();
  await other.open(await playground.share());
  await expect(other.source).toContainText("def Flags : Registr;");
  await expect(other.problems).toContainText("Registr");
  await expect(other.records).toContainText("Acc");
});

test("a pack is fetched only when it is first included", async ({ playground, site }) => {
  const packs = () => [...new Set(site.requests)].filter((path) => path.endsWith(".pack"));
  await playground.open();
  await expect(playground.records).toContainText("ADDrr");
  expect(packs()).toEqual([]);

  await playground.write(ON_TARGET);
  await expect(playground.records).toContainText("Acc");
  expect(packs()).toEqual([expect.stringMatching(/^\/packs\/llvm-/)]);
  expect(await (await fetch(`${site.url}packs/LICENSE.txt`)).text()).toContain("LLVM Exceptions");
});

test("a newer edit supersedes an evaluation that is waiting", async ({ playground, context }) => {
  await context.route("**/*.pack", () => {});
  await playground.open();
  await playground.write(ON_TARGET);
  await expect(playground.page.getByRole("progressbar")).toBeVisible();
  await playground.write("def Newer;");
  await expect(playground.records).toContainText("Newer");
});

test("a newer edit supersedes a long evaluation", async ({ playground }) => {
  await playground.open();
  await playground.write("foreach a = 0...999 in foreach b = 0...999 in def R#a#_#b { list<int> L = !range(b); }");
  await playground.write("def Newer;");
  await expect(playground.records).toContainText("Newer");
});

test("a problem leads to its place, in a header too, which is read-only", async ({ playground, page }) => {
  await playground.openFiles({ "main.td": 'def i32;\ninclude "llvm/CodeGen/ValueTypes.td"\n' });
  await playground.problems
    .getByRole("button", { name: /^ValueTypes\.td:\d+$/ })
    .first()
    .click();
  await expect(playground.tab("ValueTypes.td")).toHaveAttribute("aria-selected", "true");
  await expect(playground.source).toBeFocused();
  await expect(playground.source).toContainText("def i32");
  await page.keyboard.type("scribble");
  await expect(playground.source).not.toContainText("scribble");

  await playground.button("Close this file").click();
  await expect(playground.source).toContainText('include "llvm/CodeGen/ValueTypes.td"');
});

test("files in tabs can be added, renamed, evaluated and removed", async ({ playground, page }) => {
  await playground.openFiles({ "main.td": 'include "regs.td"\ndef Main;' });
  await expect(playground.problems).toContainText("regs.td");
  await playground.addFile("other.td", "def FromOther;");

  await playground.button("File actions").click();
  await page.getByLabel("File name").fill("main.td");
  await playground.button("Rename").click();
  await expect(page.getByText("There is already a file named main.td.")).toBeVisible();
  await page.getByLabel("File name").fill("regs.td");
  await playground.button("Rename").click();
  await expect(playground.records).toContainText("FromOther");
  await expect(playground.problems).toHaveText("No problems");

  await playground.button("File actions").click();
  await playground.button("Evaluate this file").click();
  await expect(playground.records).not.toContainText("Main");

  await playground.tab("main.td").click();
  await playground.button("File actions").click();
  page.once("dialog", (dialog) => dialog.accept());
  await playground.button("Remove").click();
  await expect(playground.tab("main.td")).toBeHidden();
  await expect(playground.source).toHaveText("def FromOther;");
});

test("each tab keeps its own undo history", async ({ playground }) => {
  await playground.openFiles({ "main.td": "def Before;", "other.td": "def Other;" });
  await playground.write("def After;");
  await playground.tab("other.td").click();
  await expect(playground.source).toHaveText("def Other;");
  await playground.tab("main.td").click();
  await expect(playground.source).toHaveText("def After;");
  await playground.source.press("ControlOrMeta+z");
  await expect(playground.records).toContainText("Before");
});

test("settings give include folders, macros and the language version", async ({ playground, page }) => {
  await playground.openFiles({
    "main.td": 'include "inner.td"\n#ifdef WIDE\ndef Wide;\n#endif\n',
    "lib/inner.td": "def Inner { list<int> L = !sort(x, [2, 1], x); }",
  });
  await playground.button("Settings").click();
  await page.getByLabel("Include folders").fill("lib");
  await expect(playground.records).toContainText("Inner");
  await expect(playground.problems).toContainText("warning");

  await page.getByLabel("Language version").selectOption("LLVM 23");
  await expect(playground.problems).toHaveText("No problems");

  await page.getByLabel("Macros").fill("not a name");
  await expect(playground.problems).toContainText("not a name");
  await page.getByLabel("Macros").fill("WIDE");
  await expect(playground.records).toContainText("Wide");
});

test("a byte-order mark, CRLF and any script keep errors in place and survive editing", async ({
  playground,
  page,
}) => {
  const text = '\uFEFF// 寄存器\r\ndef A {\tstring S = "😀é"; int I = missing; }\r\n';
  await playground.openFiles({ "main.td": text });
  await expect(playground.source.locator(".cm-lintRange-error")).toHaveText("missing");

  await playground.source.press("ControlOrMeta+End");
  await page.keyboard.type("def B;\n");
  await playground.button("Open").click();
  const download = page.waitForEvent("download");
  await playground.button(/^Download/).click();
  expect(readFileSync(await (await download).path(), "utf8")).toBe(`${text}def B;\r\n`);
});

test("a flood of diagnostics is capped, and keeps its errors", async ({ playground }) => {
  await playground.openFiles({ "main.td": 'foreach i = 1...300 in dump "note " # i;\ndef A : Missing;' });
  await expect(playground.problems).toContainText("Missing");
  await expect(playground.problems).toContainText("not shown");
  expect(await playground.problems.getByRole("listitem").count()).toBeLessThanOrEqual(200);
});

test("names in a message read as code, and the user's backquotes stay", async ({ playground, page }) => {
  await playground.openFiles({ "main.td": 'def A : Missing;\ndump "a `b` c";\nassert 0, "an odd ` here";' });
  await expect(playground.problems.locator("code").first()).toHaveText("Missing");
  await expect(playground.problems).not.toContainText("`Missing");
  await expect(playground.problems).toContainText("a `b` c");
  await expect(playground.problems).toContainText("an odd ` here");
  await playground.source.getByText("Missing").hover();
  await expect(page.locator(".cm-diagnostic code")).toHaveText("Missing");
});

test("markup in sources, messages and names stays text", async ({ playground, page }) => {
  const markup = "<img src=x id=injected>";
  await playground.openFiles({ "main.td": `def "${markup}";\ndump "${markup}";`, [`${markup}.td`]: "" });
  await expect(playground.records).toContainText(markup);
  await expect(playground.problems).toContainText(markup);
  await expect(playground.tab(`${markup}.td`)).toBeVisible();
  for (const view of await page.getByRole("tablist", { name: "Views" }).getByRole("tab").all()) {
    await view.click();
    await expect(page.getByRole("tabpanel", { name: await view.innerText(), exact: true })).not.toBeEmpty();
    await expect(page.locator("#injected")).toHaveCount(0);
  }
  const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toMatch(/'unsafe-/);
});
