import type { Page } from "@playwright/test";
import { createWorkspace } from "../../web/pkg/index.js";
import type { Playground } from "./support/playground.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

const SHAPES = `// A shape with <b>sides</b>.
class Shape<int sides> {
  int Angles = !mul(sides, 180);
  list<string> Tags = [];
}
def Triangle : Shape<3>;
def Square : Shape<4>;
`;

const options = (page: Page) => page.getByRole("listbox", { name: "Completions" }).getByRole("option");

async function moveTo({ source, page }: Playground, line: number, column: number) {
  await source.press("ControlOrMeta+Home");
  for (let down = 1; down < line; down++) await page.keyboard.press("ArrowDown");
  for (let right = 1; right < column; right++) await page.keyboard.press("ArrowRight");
}

/** Types at the end of the text, and opens the list, for which completion must have loaded. */
async function completeAfter({ source, page }: Playground, text: string) {
  await source.press("ControlOrMeta+End");
  await page.keyboard.insertText(text);
  await expect(source).toHaveAttribute("aria-autocomplete", "list");
  await page.keyboard.press("Control+Space");
}

/** The list ignores keys for a moment after it opens, so that it cannot take an Enter by surprise. */
async function accept(page: Page, label: string) {
  await options(page).filter({ hasText: label }).first().click();
}

test("hover gives the type, the comment as text and the values", async ({ playground, page }) => {
  await playground.openFiles({ "main.td": SHAPES });
  const card = page.getByTestId("hover");
  await playground.source.getByText("!mul").hover();
  await expect(card).toContainText("!mul(int a, int b, ...) → int");
  await expect(card.getByRole("listitem")).toHaveText(["540in Triangle", "720in Square"]);
  await expectAccessible(page);

  await page.mouse.move(0, 0);
  await expect(card).toBeHidden();
  await moveTo(playground, 6, 17);
  await page.keyboard.press("ControlOrMeta+i");
  await expect(card).toContainText("class Shape<int sides>A shape with <b>sides</b>.");
  await page.keyboard.press("Escape");
  await expect(card).toBeHidden();
});

test("F12 and a click go to definitions, in a header too", async ({ playground, page }) => {
  await playground.openFiles({ "main.td": 'include "llvm/Target/Target.td"\ndef R0 : Register<"r0">;\ndef Bad : ;\n' });
  await moveTo(playground, 2, 12);
  await page.keyboard.press("F12");
  await expect(playground.source).toHaveAccessibleName("TableGen source of llvm/Target/Target.td");
  await expect.poll(() => page.evaluate(() => getSelection()?.toString())).toBe("Register");

  await playground.tab("main.td").click();
  await playground.source.getByText('"llvm/Target/Target.td"').click({ modifiers: ["ControlOrMeta"] });
  await expect(playground.source).toHaveAccessibleName("TableGen source of llvm/Target/Target.td");
});

test("completion offers classes, fields and operators in a broken file", async ({ playground, page }) => {
  await playground.openFiles({ "main.td": SHAPES });
  await completeAfter(playground, "def Hexagon : Sh");
  await expect(options(page)).toHaveText(["Shapeclass"]);
  await expect(page.locator(".cm-completionInfo")).toContainText("A shape with <b>sides</b>.");
  await expectAccessible(page);
  await accept(page, "Shape");

  await page.keyboard.type("<6> { let ");
  await expect(options(page)).toHaveText(["Anglesfield", "Tagsfield"]);
  await accept(page, "Angles");
  await page.keyboard.type(" = !logt");
  await expect(page.locator(".cm-completionInfo")).toContainText("!logtwo(int value) → int");
  await accept(page, "!logtwo");
  await page.keyboard.type("(Square.A");
  await expect(options(page)).toHaveText(["Anglesfield", "Tagsfield"]);
  await accept(page, "Angles");
  await page.keyboard.type("); }");
  await expect(playground.records).toContainText("Hexagon");
  await expect(playground.source).toContainText("def Hexagon : Shape<6> { let Angles = !logtwo(Square.Angles); }");
});

test("completion walks into a header pack", async ({ playground, page }) => {
  await playground.openFiles({ "main.td": "", "other.td": "" });
  await completeAfter(playground, 'include "');
  await expect(options(page).filter({ hasText: "other.td" })).toBeVisible();
  await accept(page, "llvm/");
  await accept(page, "CodeGen/");
  await accept(page, "ValueTypes.td");
  await expect(playground.source).toHaveText('include "llvm/CodeGen/ValueTypes.td"');
});

test("a lint is a problem and a squiggle, with both places", async ({ playground, page }) => {
  const nested = 'let Tags = ["flat"] in {\n  let Tags = ["round"] in def Circle : Shape<0>;\n}\n';
  await playground.openFiles({ "main.td": SHAPES + nested });
  await expect(playground.problems).toContainText('drops ["flat"]');
  await expect(playground.problems.getByRole("button", { name: /^main\.td/ })).toHaveText(["main.td:9", "main.td:8"]);
  await expect(page.locator(".cm-lintRange-warning").first()).toBeVisible();
});

test("the keyboard describes a name under a squiggle, wherever the pointer was", async ({ playground, page }) => {
  await playground.openFiles({ "main.td": `${SHAPES}let Angles = 1 in def Odd : Shape<5> { let Angles = 2; }` });
  await playground.source.getByText("!mul").hover();
  await expect(page.getByTestId("hover")).toBeVisible();
  await page.mouse.move(0, 0);
  await expect(page.getByTestId("hover")).toBeHidden();
  await moveTo(playground, 8, 6);
  await page.keyboard.press("ControlOrMeta+i");
  await expect(page.getByTestId("hover")).toContainText("int Angles2in Odd");
});

test("the package offers the services, and lints only on request", async () => {
  const workspace = await createWorkspace();
  workspace.setFile("a.td", `${SHAPES}let Angles = 1 in def Odd : Shape<5> { let Angles = 2; }`);
  expect(workspace.evaluate("a.td").diagnostics).toEqual([]);
  expect(workspace.lint().diagnostics).toMatchObject([{ severity: "warning", line: 8, notes: [{ column: 44 }] }]);
  expect(workspace.hover("a.td", 3, 21)).toMatchObject({
    kind: "argument",
    signature: "int sides",
    values: [{ value: "3", records: ["Triangle"], recordCount: 1 }, { value: "4" }, { value: "5" }],
  });
  expect(workspace.hover("a.td", 1, 5)).toBeNull();
  expect(workspace.definitions("a.td", 6, 16)).toEqual([
    { file: "a.td", line: 2, column: 7, endLine: 2, endColumn: 12 },
  ]);
  expect(workspace.complete("a.td", 6, 18)?.items).toMatchObject([{ label: "Shape", kind: "class" }]);
});
