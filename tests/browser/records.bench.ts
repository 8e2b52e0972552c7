import { checkout, linkToBackEnd } from "./support/checkout.ts";
import { timeToPaint } from "./support/paint.ts";
import { expect, test } from "./support/test.ts";

const GOAL = "goal: at most 50 ms";
const KEYSTROKES = 100;

test("keystroke to painted records", async ({ playground, page }) => {
  const source = `include "llvm/Target/Target.td"
foreach i = 0...7 in def R#i : Register<"r" # i>;
def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 7)>;
def ADD : Instruction { let OutOperandList = (outs GPR:$rd); let InOperandList = (ins GPR:$a, GPR:$b); }
def Typed { string Text = "<>"; }`;
  await playground.openFiles({ "main.td": source });
  await playground.source.press("ControlOrMeta+End");
  for (const _ of '>"; }') await page.keyboard.press("ArrowLeft");
  await expect(playground.records.getByText('"<>"')).toBeInViewport();

  const times: number[] = [];
  for (let typed = 1; typed <= KEYSTROKES; typed++) {
    const text = `"<${"x".repeat(typed)}>"`;
    times.push(await timeToPaint(page, "[data-testid=records]", text, () => page.keyboard.press("x")));
  }
  const p95 = times.sort((a, b) => a - b)[Math.ceil(0.95 * KEYSTROKES) - 1];
  console.log(`keystroke to painted records, 95th percentile, with Target.td: ${p95.toFixed(1)} ms (${GOAL})`);
});

test("the longest task while RISCV is loaded, scrolled and filtered", async ({ page, serve }) => {
  const { playground, link } = await linkToBackEnd(page, serve, checkout(), "RISCV");
  await link.hover();
  // From here on the page is searched by CSS, since a search by role is itself a long task.
  const [list, summary] = [playground.records, page.locator(".view-summary")];
  const input = (label: string) => page.locator(`[aria-label="Filter by ${label}"]`);

  // The trace has the length of every task, where a PerformanceObserver tells only of those over 50 ms.
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["toplevel", "__metadata"] });
  await page.mouse.down();
  await page.mouse.up();
  await list.locator("button", { hasText: /Show \d+,\d+ records from headers/ }).click();
  await expect(summary).toHaveText(/\d+,\d+ records/);
  await list.hover();
  for (const distance of [120, 1_000, 150_000]) {
    for (let turn = 0; turn < 30; turn++) {
      await page.mouse.wheel(0, distance);
      await page.waitForTimeout(30);
    }
  }
  for (const [label, text] of Object.entries({ class: "Instruction", name: "ADD", "field value": "Size = 2" })) {
    const before = await summary.textContent();
    await input(label).pressSequentially(text, { delay: 80 });
    await expect(summary).not.toHaveText(before);
  }
  await list.locator(".record-name", { hasText: /def C_ADDI$/ }).click();
  await expect(list).toContainText("int Size = 2;");

  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString());
  const threadOf = ({ pid, tid }) => `${pid} ${tid}`;
  const mainThreads = traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(threadOf);
  const tasks = traceEvents.filter((event) => event.dur && mainThreads.includes(threadOf(event)));
  expect(tasks.length).toBeGreaterThan(0);
  const longest = (key: string) => (tasks.reduce((most, task) => Math.max(most, task[key] ?? 0), 0) / 1000).toFixed(1);
  const figure = `${longest("dur")} ms, or ${longest("tdur")} ms of processor time`;
  console.log(`longest main-thread task while RISCV is loaded, scrolled and filtered: ${figure} (${GOAL})`);
});
