import { expect, expectAccessible, test } from "./support/test.ts";

const WITH_PROBLEMS = 'class C<int unused>;\ndef A : C<1> { string S = "s"; }\ndef B : Missing; // note\ndump "hello";';

test("axe finds nothing serious in any view or menu, in either theme", async ({ playground, page }) => {
  await playground.openFiles({ "main.td": WITH_PROBLEMS, "other.td": "" }, { packs: { gone: "1" } });
  for (const view of await page.getByRole("tablist", { name: "Views" }).getByRole("tab").all()) {
    await view.click();
    await expect(page.locator(".view")).not.toBeEmpty();
    await expectAccessible(page);
  }
  for (const menu of ["Examples", "Open", "Settings", "File actions", "Share"]) {
    await playground.button(menu).click();
    await expect(page.getByRole("dialog", { name: menu })).not.toBeEmpty();
    await expectAccessible(page);
    await page.keyboard.press("Escape");
  }
});

test("the theme follows the system until one is chosen, which is remembered", async ({ playground, page }) => {
  const isDark = () =>
    page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]) < 128);
  await page.emulateMedia({ colorScheme: "dark" });
  await playground.open();
  expect(await isDark()).toBe(true);
  await playground.button("Switch theme").click();
  expect(await isDark()).toBe(false);
  await playground.open();
  expect(await isDark()).toBe(false);
});

test("the page fits a phone", async ({ playground, page }) => {
  await page.setViewportSize({ width: 340, height: 700 });
  await playground.open();
  await expect(playground.records).toContainText("ADDrr");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
  await expect(playground.source).toBeInViewport();
  await expect(playground.records).toBeInViewport();
  for (const menu of ["Examples", "Open", "Settings", "Share"]) {
    await playground.button(menu).click();
    await expect(page.getByRole("dialog", { name: menu })).toBeInViewport({ ratio: 0.99 });
    await page.keyboard.press("Escape");
  }
});

test("the page works by keyboard alone", async ({ playground, page }) => {
  const tabTo = async (target, key = "Tab") => {
    const isFocused = () => target.evaluate((element) => element === document.activeElement);
    for (let presses = 0; presses < 40 && !(await isFocused()); presses++) await page.keyboard.press(key);
    await expect(target).toBeFocused();
  };
  await playground.openFiles({ "main.td": 'include "other.td"', "other.td": "" });
  await tabTo(playground.tab("main.td"));
  await page.keyboard.press("ArrowRight");
  await expect(playground.source).toHaveAccessibleName(/other\.td/);
  await tabTo(playground.source);
  await page.keyboard.type("def A : Missing;");
  await expect(playground.problems).toContainText(/Missing.*other\.td:1/);
  await playground.evaluated();

  await tabTo(playground.problems.getByRole("button").first());
  await page.keyboard.press("Enter");
  await expect(playground.source).toBeFocused();
  expect(await page.evaluate(() => getSelection().toString())).toBe("Missing");

  const divider = page.getByRole("separator", { name: "Width of the editor" });
  await tabTo(divider);
  await page.keyboard.press("ArrowRight");
  await expect(divider).toHaveAttribute("aria-valuenow", "52");

  await page.keyboard.press("ControlOrMeta+s");
  await playground.sharedFragment();
  await page.keyboard.press("Escape");

  await tabTo(playground.button("Examples"), "Shift+Tab");
  await page.keyboard.press("Enter");
  await tabTo(page.getByRole("link", { name: "Late !cast" }));
  await page.keyboard.press("Enter");
  await expect(playground.records).toContainText("LOAD_32");
});
