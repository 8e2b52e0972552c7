import { expect, test } from "./support/test.ts";

const GOAL = 50;
const EDITS = 21;

for (const [example, anchor] of [
  ["vector-builtins", "vld2q"],
  ["x86-builtins", "llvm.x86"],
]) {
  test(`an edit to the C of ${example}`, async ({ playground, page }) => {
    await playground.open(`example/${example}`);
    const ir = page.getByTestId("ir");
    await expect(ir).toContainText(anchor);
    await page.getByRole("textbox", { name: "C source" }).press("ControlOrMeta+End");

    const times: number[] = [];
    for (let edit = 0; edit < EDITS; edit++) {
      // From the input event to the end of the frame that shows the new function.
      const timer = await ir.evaluateHandle(
        (listing, name) => ({
          elapsed: new Promise<number>((resolve) => {
            let start = 0;
            addEventListener("beforeinput", (event) => (start = event.timeStamp), { once: true, capture: true });
            new MutationObserver((_, observer) => {
              if (!listing.textContent.includes(name)) return;
              observer.disconnect();
              requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
            }).observe(listing, { subtree: true, childList: true, characterData: true });
          }),
        }),
        `@added${edit}(`,
      );
      await page.keyboard.insertText(`int added${edit}(void) { return ${edit}; }`);
      times.push(await timer.evaluate(({ elapsed }) => elapsed));
      await page.keyboard.press("Enter");
    }
    times.sort((a, b) => a - b);
    const [median, worst] = [times[EDITS >> 1], times[EDITS - 1]].map((time) => time.toFixed(1));
    console.log(`C edit to IR, ${example}: median ${median} ms, worst ${worst} ms (goal ${GOAL} ms)`);
    expect(times[EDITS >> 1]).toBeLessThan(GOAL);
  });
}
