import type { Page } from "@playwright/test";
import { exampleFile } from "./support/gallery.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

const [PATTERNS, MIR] = ["main.td", "input.mir"].map((name) => exampleFile("selector", name));

const partsOf = (page: Page) => ({
  output: page.getByTestId("selected"),
  mir: page.getByRole("textbox", { name: "Generic MIR" }),
  hooks: page.getByRole("textbox", { name: "Hook answers" }),
  explanation: page.getByRole("region", { name: /^Explanation of line/ }),
});

test.beforeEach(({ playground }) => playground.open("example/selector"));

test("editing a pattern or the MIR changes the selection, which links to its patterns", async ({
  playground,
  page,
}) => {
  const { output, mir } = partsOf(page);
  await expect(output).toContainText("ADDI %7, 100");
  await playground.write(PATTERNS.replace("isInt<12>", "isInt<6>"));
  await expect(output).toContainText("%8:gpr = LI 100");
  await playground.write(MIR.replace("i32 100", "i32 -7"), mir);
  const line = output.locator(".mir-line", { hasText: "ADDI %7, -7" });
  await line.getByRole("button", { name: "main.td:9" }).click();
  await expect(playground.source).toBeFocused();
  await expect(page.getByTestId("source").locator(".cm-activeLineGutter")).toHaveText("9");
});

test("a predicate can hold, not hold, or be asked for", async ({ page }) => {
  const { output } = partsOf(page);
  const no = page.getByRole("group", { name: "HasMulAdd" }).getByRole("button", { name: "no" });
  await no.click();
  await expect(output).toContainText("%6:gpr = MUL %5, %1");
  await no.click();
  await expect(output).toContainText("needs --predicates HasMulAdd");
});

test("a hook is answered in place, and the answer travels with the link", async ({ playground, page }) => {
  const { output, hooks } = partsOf(page);
  await playground.tab("Hooks").click();
  await playground.write("# none", hooks);
  const [predicate, renderer] = ["lowMask %10", "renderMaskWidth %10"].map((name) => page.getByRole("form", { name }));
  await expect(predicate).toContainText("has_single_bit");
  await expectAccessible(page);
  await renderer.getByLabel("Operands").fill("5");
  await page.keyboard.press("Enter");
  await predicate.getByRole("button", { name: "Yes" }).click();
  await expect(hooks).toContainText("lowMask %10 = yes");
  await playground.open(await playground.share());
  await expect(output).toContainText("KEEP %9, 5");
});

test("a miss on a pointer is explained, and the switch mends it", async ({ playground, page }) => {
  const { output, explanation } = partsOf(page);
  await playground.write(PATTERNS.replace(/^def : Pat<\(Ptr \(load.*/m, ""));
  const line = output.locator(".mir-line", { hasText: "G_LOAD %0" });
  await expect(line).toContainText("left to the target’s C++");
  await line.getByRole("button").click();
  await expect(explanation).toContainText("%2 must be s32, but it is p0");
  await expect(explanation).toContainText("PtrValueType");
  await expectAccessible(page);
  await page.getByLabel("Pointers as scalars").check();
  await expect(explanation).toContainText("selects it as LW");
});

test("one can ask why not a pattern, and step through the table", async ({ playground, page }) => {
  const { output, explanation, mir } = partsOf(page);
  await output.getByRole("button", { name: "ADDI" }).click();
  await page.getByLabel("Why not this pattern?").fill("ADD");
  await expect(explanation).toContainText("comes first, with complexity");
  await playground.source.press("ControlOrMeta+End");
  await playground.button("Pattern at the cursor").click();
  await expect(explanation).toContainText(/is skipped: .*toy_twice/);

  await playground.tab("Match table").click();
  const step = explanation.locator("[aria-current=step]");
  await expect(step).toContainText("switch on the opcode");
  await playground.button("Step").click();
  await expect(step).toContainText("must have 3 operands");
  await playground.button("To the end").click();
  await expect(step).toContainText("simm12 must accept %8");
  await expect(mir.locator(".highlighted-line")).toContainText("G_CONSTANT i32 100");
  await expectAccessible(page);

  await mir.getByText("G_MUL").click();
  await expect(explanation).toContainText("folded into the instruction on line 11");
});

test("skipped patterns are listed with their reasons", async ({ playground, page }) => {
  await playground.tab("Skipped patterns").click();
  await expect(page.getByRole("region", { name: "Skipped patterns" })).toContainText("toy_twice");
  await expectAccessible(page);
});

test("malformed MIR is located, stays text, and spares the other functions", async ({ playground, page }) => {
  const { output, mir } = partsOf(page);
  await playground.write(`name: <img>\nbody: |\n  bb.0:\n    RETT\n---\n${MIR}`, mir);
  await expect(output).toContainText("did you mean RET?");
  await expect(output.getByRole("heading", { name: "<img>" })).toContainText("has errors");
  await expect(output).toContainText("MADD");
  await playground.tab("Hooks").click();
  await output.getByRole("button", { name: "input.mir:4" }).click();
  await expect(mir).toBeFocused();
});

test("an explanation fits a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const { output, explanation } = partsOf(page);
  await output.getByRole("button", { name: "MADD" }).click();
  await expect(explanation).toContainText("applies");
  expect(await page.locator(".view").evaluate((view) => view.scrollWidth - view.clientWidth)).toBe(0);
});
