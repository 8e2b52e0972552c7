import type { Page } from "@playwright/test";
import { checkout, linkToBackEnd } from "./support/checkout.ts";
import { median, timeToPaint } from "./support/paint.ts";
import type { Playground } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";

const EDITS = 21;
const shown = (time: number) => `${time.toFixed(1)} ms`;

const timeKey = (page: Page, key: string, text: string) =>
  timeToPaint(page, "[data-testid=selected]", text, () => page.keyboard.press(key));

/** A function of `count` chained multiplications. */
function chain(count: number, bank: string, register: string) {
  const lines = Array.from({ length: count }, (_, at) => `    %${at + 1}:${bank}(s32) = G_MUL %${at}, %0\n`);
  const start = `name: chain${count}\nbody: |\n  bb.0:\n    %0:${bank}(s32) = COPY ${register}\n`;
  return `${start}${lines.join("")}    ${register} = COPY %${count}\n`;
}

/** Writes the MIR, and gives the times of edits to its function's name. */
async function timeMirEdits(playground: Playground, count: number, bank: string, register: string) {
  const { page } = playground;
  const [output, editor] = [page.getByTestId("selected"), page.locator(".select-input .cm-content")];
  await editor.press("ControlOrMeta+a");
  await editor.evaluate(
    (element, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    chain(count, bank, register),
  );
  await expect(output.locator("h2")).toHaveText(`chain${count}selected`);
  await editor.press("ControlOrMeta+Home");
  await editor.press("End");
  const times: number[] = [];
  for (let edit = 1; edit <= EDITS; edit++) times.push(await timeKey(page, "x", `${count}${"x".repeat(edit)}`));
  return times;
}

test("a pattern edit in the gallery's target", async ({ playground, page }) => {
  await playground.open("example/selector");
  const output = page.getByTestId("selected");
  await expect(output).toContainText("SW %11, %2, 0");
  await playground.source.locator(".cm-line", { hasText: "(SW GPR" }).click();
  for (const key of ["End", "ArrowLeft", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  const times: number[] = [];
  for (let edit = 1; edit <= EDITS; edit++) {
    await page.keyboard.press("Shift+ArrowLeft");
    times.push(await timeKey(page, `${edit % 10}`, `SW %11, %2, ${edit % 10}`));
  }
  const figure = `median ${shown(median(times))}, worst ${shown(Math.max(...times))}`;
  console.log(`pattern edit to painted selection: ${figure} (goal: at most 100 ms)`);
});

test("a function ten times as long", async ({ playground }) => {
  await playground.open("example/selector");
  const small = median(await timeMirEdits(playground, 1_000, "gprb", "$r0"));
  const large = median(await timeMirEdits(playground, 10_000, "gprb", "$r0"));
  const figure = `${shown(large)} against ${shown(small)}, ${(large / small).toFixed(1)} times`;
  console.log(`selecting 10,000 instructions against 1,000: ${figure} (goal: about 10 times at most)`);
});

test("AArch64", async ({ page, serve }) => {
  const { playground, link } = await linkToBackEnd(page, serve, checkout(), "AArch64");
  const start = performance.now();
  await link.click();
  await expect(playground.source).toContainText("AArch64");
  await playground.evaluated();
  const evaluated = performance.now();
  await playground.tab("Select").click();
  await expect(page.getByLabel("Pointers as scalars")).toBeVisible();
  const [loading, importing] = [evaluated - start, performance.now() - evaluated];
  const edit = median(await timeMirEdits(playground, 10, "gpr", "$w0"));
  await expect(page.getByTestId("selected")).toContainText("MADDWrrr");
  console.log(`AArch64 loads in ${shown(loading)}, imports in ${shown(importing)} and selects (goal: it selects)`);
  console.log(
    `MIR edit to painted selection on AArch64: median ${shown(edit)} (goal: no import, so far less than one)`,
  );
});
