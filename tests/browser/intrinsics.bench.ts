import { median, timeToPaint } from "./support/paint.ts";
import { expect, test } from "./support/test.ts";

const GOAL_MILLISECONDS = 50;
const EDITS = 21;
const FUNCTIONS = 200;

const body = (index: number) => `define <4 x i32> @f${index}(<4 x i32> %x) {
  %a = call <4 x i32> @llvm.ctpop.v4i32(<4 x i32> %x)
  %b = call <4 x i32> @llvm.ctlz.v4i32(<4 x i32> %a, i1 false)
  ret <4 x i32> %b
}
`;
const MODULE = `${Array.from({ length: FUNCTIONS }, (_, index) => body(index)).join("")}declare i8 @llvm.ctpop.i8(i8)`;

test("an edit to the IR is rechecked", async ({ playground, page }) => {
  const files = { "main.td": 'include "llvm/IR/Intrinsics.td"', "input.ll": MODULE };
  await playground.openFiles(files, { view: "intrinsics" });
  const view = page.getByTestId("intrinsics");
  await expect(view.getByRole("status")).toHaveText("No problems");
  await view.getByRole("textbox").press("ControlOrMeta+End");
  await page.keyboard.press("ArrowLeft");

  const times: number[] = [];
  for (let edit = 0; edit < EDITS; edit++) {
    const [key, verdict] = edit % 2 ? ["Backspace", "No problems"] : ["0", "1 error"];
    times.push(await timeToPaint(page, ".intrinsics-tally", verdict, () => page.keyboard.press(key)));
  }
  const figure = `${MODULE.split("\n").length} lines of IR: ${median(times).toFixed(1)} ms`;
  console.log(`recheck after an edit to ${figure} (goal ${GOAL_MILLISECONDS} ms)`);
  expect(median(times)).toBeLessThan(GOAL_MILLISECONDS);
});
