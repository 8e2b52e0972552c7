import type { Page } from "@playwright/test";
import { createWorkspace } from "../../web/pkg/index.js";
import { exampleFile } from "./support/gallery.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

const PRELUDE = exampleFile("opaque-pointers", "prelude.td");
const records = (parameter: string) =>
  `include "prelude.td"\ndef int_twice : Intrinsic<[llvm_anyint_ty], [${parameter}]>;`;
const SAME = records("LLVMMatchType<0>");

function parts(page: Page) {
  const view = page.getByTestId("intrinsics");
  return {
    view,
    ir: view.getByRole("textbox", { name: /^LLVM IR of/ }),
    tally: view.getByRole("status"),
    match: view.getByTestId("match"),
    declaration: view.getByTestId("declaration"),
  };
}

test("an edit to the IR or to the record changes the verdict", async ({ playground, page }) => {
  const { ir, tally, match, declaration } = parts(page);
  const files = { "main.td": SAME, "prelude.td": PRELUDE, "input.ll": "declare i8 @llvm.twice.i8(i8)" };
  await playground.openFiles(files, { view: "intrinsics" });
  await expect(match).toContainText("binds overload 0 to i8");
  await expect(tally).toHaveText("No problems");

  await playground.write("declare i8 @llvm.twice.i8(i16)", ir);
  await expect(match.getByRole("row", { name: "parameter 1" })).toContainText("is i16, but must be i8");
  await expect(declaration).toContainText("declare i8 @llvm.twice.i8(i8)");
  await expect(tally).toHaveText("1 error");
  await expectAccessible(page);

  await playground.write(records("llvm_i16_ty"));
  await expect(tally).toHaveText("No problems");
  await playground.write(records("LLVMMatchType<1>"));
  await expect(playground.problems).toContainText("refers to overloaded type 1");
  await expect(match).toContainText("its definition is faulty");
});

test("the match follows the cursor, and a problem leads to its line", async ({ playground, page }) => {
  const { view, ir, match } = parts(page);
  const input = 'declare i8 @llvm.twice.i8(i8)\ndeclare i1 @llvm.twice(i1)\ndeclare void @"llvm.<b>x</b>"()';
  await playground.openFiles({ "main.td": SAME, "prelude.td": PRELUDE, "input.ll": input }, { view: "intrinsics" });
  await expect(match).toContainText("Wrong name");
  await ir.press("ControlOrMeta+End");
  await expect(match.getByRole("heading")).toHaveText("@llvm.<b>x</b>");
  await playground.tab("All problems").click();
  await view.getByRole("button", { name: "the name is" }).click();
  await expect(ir).toBeFocused();
  await playground.tab("Match").click();
  await expect(match.getByRole("heading")).toHaveText("@llvm.twice");
});

test("LLVM's intrinsics can be included, searched and declared", async ({ playground, page }) => {
  const { view, tally, declaration } = parts(page);
  await playground.openFiles({ "main.td": "def Mine;" }, { view: "intrinsics" });
  await playground.button("Include LLVM’s Intrinsics.td").click();
  await expect(tally).toHaveText("No problems");
  await expect(playground.source).toContainText("def Mine;");

  await playground.tab("Find").click();
  await view.getByRole("searchbox").fill("masked gather");
  await view.getByRole("button", { name: /^llvm\.masked\.gather/ }).click();
  await expect(declaration).toContainText("@llvm.masked.gather.v4i32.v4p0(");
  await view.getByLabel("Type of the result").fill("<2 x half>");
  await expect(declaration).toContainText("declare <2 x half> @llvm.masked.gather.v2f16.v2p0(<2 x ptr>,");
  await expectAccessible(page);
  await view.getByLabel("Type of the result").fill("i8");
  await expect(view.getByRole("alert")).toContainText("must be a vector");
});

test("the opaque-pointer example shows both kinds of pointer, on a phone too", async ({ playground, page }) => {
  const { match } = parts(page);
  await page.setViewportSize({ width: 340, height: 700 });
  await playground.open("example/opaque-pointers");
  await expect(match).toContainText("No match");
  await playground.tab("typed.ll").click();
  await expect(match).toContainText("Types match");
  expect(await page.locator(".view").evaluate((view) => view.scrollWidth - view.clientWidth)).toBe(0);
});

test("the package checks, explains, searches and declares", async () => {
  const readFile = (path: string) =>
    path === "in.ll" ? new TextEncoder().encode("declare i8 @llvm.twice.i8(i1)") : undefined;
  const workspace = await createWorkspace({ readFile });
  workspace.setFile("prelude.td", PRELUDE);
  workspace.setFile("main.td", SAME);
  workspace.evaluate("main.td");
  expect(workspace.checkIntrinsics()).toEqual({ ok: true, diagnostics: [] });
  expect(workspace.checkIr("in.ll")).toMatchObject({ ok: false, diagnostics: [{ file: "in.ll", column: 27 }] });
  expect(workspace.explainIr("in.ll", 1)).toMatchObject({ verdict: "mismatch", overloads: ["i8"] });
  expect(workspace.searchIntrinsics("twi", 0, 5)).toMatchObject({ total: 1, intrinsics: [{ record: "int_twice" }] });
  expect(workspace.declareIntrinsic("llvm.twice", ["i64"])?.declaration).toBe("declare i64 @llvm.twice.i64(i64)");
  expect(workspace.declareIntrinsic("llvm.thrice")).toBeNull();
});
