import { median, timeToPaint } from "./support/paint.ts";
import { expect, test } from "./support/test.ts";

const GOAL = 50;
const EDITS = 21;

for (const [example, anchor] of [
  ["vector-builtins", "vld2q"],
  ["x86-builtins", "llvm.x86"],
]) {
  test(`an edit to the C of ${example}`, async ({ playground, page }) => {
    await playground.open(`example/${example}`);
    await expect(page.getByTestId("ir")).toContainText(anchor);
    await page.getByRole("textbox", { name: "C source" }).press("ControlOrMeta+End");

    const times: number[] = [];
    for (let edit = 0; edit < EDITS; edit++) {
      const type = () => page.keyboard.insertText(`int added${edit}(void) { return ${edit}; }`);
      times.push(await timeToPaint(page, "[data-testid=ir]", `@added${edit}(`, type));
      await page.keyboard.press("Enter");
    }
    const figure = `median ${median(times).toFixed(1)} ms, worst ${Math.max(...times).toFixed(1)} ms`;
    console.log(`C edit to IR, ${example}: ${figure} (goal ${GOAL} ms)`);
    expect(median(times)).toBeLessThan(GOAL);
  });
}
