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
  const tally = view.getByRole("status");
  await expect(tally).toHaveText("No problems");
  await view.getByRole("textbox").press("ControlOrMeta+End");
  await page.keyboard.press("ArrowLeft");

  // From the key going down until the page shows the new verdict.
  const recorded = await tally.evaluateHandle((element) => {
    const times: number[] = [];
    let pressed = 0;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
    const observer = new MutationObserver(() => times.push(performance.now() - pressed));
    observer.observe(element, { characterData: true, childList: true, subtree: true });
    return times;
  });
  for (let edit = 0; edit < EDITS; edit++) {
    await page.keyboard.press(edit % 2 ? "Backspace" : "0");
    await expect(tally).toHaveText(edit % 2 ? "No problems" : "1 error");
  }
  const times = (await recorded.jsonValue()).sort((a, b) => a - b);
  expect(times).toHaveLength(EDITS);
  const median = times[EDITS >> 1] ?? Number.NaN;
  const lines = MODULE.split("\n").length;
  console.log(`recheck after an edit to ${lines} lines of IR: ${median.toFixed(1)} ms (goal ${GOAL_MILLISECONDS} ms)`);
  expect(median).toBeLessThan(GOAL_MILLISECONDS);
});
