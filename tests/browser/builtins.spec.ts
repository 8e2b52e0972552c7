import type { Playground } from "./support/playground.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

async function openExample(playground: Playground) {
  await playground.open("example/vector-builtins");
  const { page } = playground;
  const ir = page.getByTestId("ir");
  await expect(ir).toContainText("@llvm.arm.mve.vld2q.v8i16.p0");
  return {
    ir,
    c: page.getByRole("textbox", { name: "C source" }),
    problems: page.getByRole("region", { name: "Problems in the C" }),
  };
}

test("lines are linked both ways, and to their records", async ({ playground, page }) => {
  const { c, ir } = await openExample(playground);
  await c.getByText("vshrq").click();
  await expect(ir.locator(".highlighted-line").filter({ hasText: "ashr <8 x i16>" })).toContainText("vshrq_n_s16");
  await expect(ir.locator(".highlighted-line").filter({ hasText: "vhadd" })).toHaveCount(0);

  const block = ir.locator(".builtins-block", { hasText: "vhaddq_s16" });
  await block.hover();
  await expect(c.locator(".highlighted-line")).toContainText("vhaddq(");
  await block.getByRole("button", { name: "Show line 9 of the C" }).click();
  await expect(c).toBeFocused();
  await expect(block).toHaveClass(/highlighted-line/);
  await expectAccessible(page);

  await block.getByRole("button", { name: /^main\.td:/ }).click();
  await expect.poll(() => page.evaluate(() => String(getSelection()))).toBe("vhaddq");
  await ir
    .getByRole("button", { name: /^IntrinsicsARM\.td:/ })
    .first()
    .click();
  await expect(playground.source).toContainText("int_arm_mve_vld2q");
});

test("each call shows its evaluation kind and slot", async ({ playground, page }) => {
  await openExample(playground);
  await playground.tab("Calls").click();
  const calls = page.getByTestId("calls").getByRole("listitem");
  await expect(calls.nth(0)).toContainText("aggregate vld2q_s16 gives int16x8x2_t in the temporary %tmp");
  await expect(calls.nth(1)).toContainText("in the variable %frames");
  await expect(calls.nth(2)).toContainText("scalar vhaddq_s16");
  await expectAccessible(page);
});

test("a builtin added to the description can be found and tried", async ({ playground, page }) => {
  const { c, ir } = await openExample(playground);
  await playground.source.press("ControlOrMeta+End");
  await page.keyboard.insertText(
    "let params = [u8] in def vtriple : Intrinsic<Vector, (args Vector:$a), (add $a, (add $a, $a))>;",
  );
  for (let round = 0; round < 2; round++) {
    await playground.tab("Find").click();
    await page.getByRole("searchbox", { name: "Find a builtin" }).fill("u8 trip");
    await expect(page.getByTestId("builtins")).toContainText("uint8x16_t vtriple_u8(uint8x16_t a)");
    await expectAccessible(page);
    await playground.button("Try vtriple_u8").click();
    await expect(ir.locator(".highlighted-line").first()).toContainText("add <16 x i8> %a, %a");
    await expect(c.getByText("try_vtriple_u8")).toHaveCount(1);
  }
});

test("a bad function gets its error, and the others their IR", async ({ playground, page }) => {
  const { c, ir, problems } = await openExample(playground);
  await playground.write(`void f(int16x8_t v) { vshrq(v, 17); }\nvoid g(void) { <img src=x> }\nvoid good(void) {}`, c);
  await expect(problems).toContainText("must be a constant from 1 to 16, not 17");
  await expect(problems).toContainText("< is outside the C that tdlab lowers");
  await expect(ir).toContainText("@good");
  await expectAccessible(page);

  await playground.write(`void deep(int16x8_t v) { ${"vsubq(v, ".repeat(250)}v${")".repeat(250)}; }`, c);
  await expect(ir).toContainText("vsubq_s16");
});

test("a long module is shown a page at a time, which follows the cursor", async ({ playground }) => {
  const { c, ir } = await openExample(playground);
  await playground.write(Array.from({ length: 400 }, (_, n) => `int f${n}(void) { return ${n}; }`).join("\n"), c);
  await expect(ir.locator(".highlighted-line")).toContainText("@f399");
  await expect(ir.locator(".highlighted-line")).toBeInViewport();
  await playground.button("Earlier lines").click();
  await expect(ir).not.toContainText("@f399");
});

test("the IR opens in the Intrinsics view, and replaces edits there only with consent", async ({
  playground,
  page,
}) => {
  await openExample(playground);
  await playground.button("Open in Intrinsics").click();
  await expect(playground.tab("Intrinsics")).toHaveAttribute("aria-selected", "true");
  const editor = page.locator(".view .cm-content").first();
  await expect(editor).toContainText("@left_channel");
  await expect(page.locator(".view")).toContainText("int_arm_mve_vld2q");

  await playground.open(await playground.share());
  await expect(page.locator(".view")).toContainText("int_arm_mve_vld2q");

  await playground.write("; mine", editor);
  await playground.tab("Builtins").click();
  page.once("dialog", (dialog) => dialog.dismiss());
  await playground.button("Open in Intrinsics").click();
  await playground.tab("Intrinsics").click();
  await expect(editor).toHaveText("; mine");
});

test("records without builtins say so, and the view fits a phone", async ({ playground, page }) => {
  await page.setViewportSize({ width: 340, height: 700 });
  await playground.openFiles({ "main.td": "def A;" }, { view: "builtins" });
  await playground.tab("Find").click();
  await expect(page.locator(".view")).toContainText("These records describe no builtins");
  await openExample(playground);
  expect(await page.locator(".view").evaluate((view) => view.scrollWidth)).toBe(340);
});
