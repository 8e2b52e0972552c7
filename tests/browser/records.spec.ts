import { readFileSync } from "node:fs";
import { expect, expectAccessible, test } from "./support/test.ts";

const OPS = `class Unit;
def ALU : Unit;
class Op<bits<4> opcode, int size> {
  int Size = size;
  bit Pure = 0;
  Unit RunsOn = ALU;
  bits<4> rd;
  bits<8> Inst = {opcode, rd};
}
class Wide<bits<4> opcode> : Op<opcode, 16>;
multiclass Both<bits<4> opcode> {
  def rr : Op<opcode, 2>;
  def ri : Wide<opcode> { let Size = 4; }
}
defm ADD : Both<0b0101>;
defm SUB : Both<0b0110>;
def Jump : Wide<0>;`;

const card = (playground, name: string) => playground.records.getByRole("article").filter({ hasText: `def ${name} ` });
const names = (playground) => playground.records.getByRole("button", { name: /^def / });
const selection = (page) => page.evaluate(() => getSelection().toString());

test("a field's story strikes out what was overridden, and each step leads to its source", async ({
  playground,
  page,
  newProfile,
}) => {
  await playground.openFiles({ "main.td": OPS });
  await card(playground, "ADDri").getByText("int Size = 4;").click();
  const story = page.getByRole("region", { name: "Where ADDri.Size came from" });
  await expect(story).toContainText(/Size = size → 16.*overridden.*argument size of class Op.*Size = 4.*in the def/);
  await expect(story.locator("s")).toHaveText("Size = size");
  await story.getByText("How ADDri was made").click();
  await expect(story.getByText("copied from multiclass Both")).toBeVisible();
  await expectAccessible(page);

  await story.getByRole("button", { name: "main.td:10" }).click();
  await expect.poll(() => selection(page)).toBe("16");

  const other = await newProfile();
  await other.open(await playground.share());
  await expect(other.page.getByRole("region", { name: "Where ADDri.Size came from" })).toBeVisible();
});

test("the records are reached by keyboard", async ({ playground, page }) => {
  await playground.openFiles({ "main.td": OPS });
  await expect(card(playground, "ADDrr")).toContainText("Size");
  await playground.button("def ADDrr").focus();
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByRole("region", { name: "Where ADDrr.Size came from" })).toBeVisible();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(playground.records).toHaveText(/^def ALU : Unit/);
  await expectAccessible(page);
  await expect(playground.button("← All records")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(playground.records).toContainText("def SUBri");
  await expect(playground.records).toBeFocused();
});

test("the cursor shows the records that its statement made", async ({ playground, page }) => {
  await playground.openFiles({ "main.td": OPS });
  const made = page.getByTestId("made");
  await playground.source.getByText("SUB").click();
  await expect(made).toHaveText(/This defm made 2 records\s*SUBrr\s*SUBri/);
  await expect(card(playground, "SUBrr")).toBeInViewport();
  await playground.source.getByText("multiclass").click();
  await expect(made).toContainText("This multiclass made 4 records");
  await playground.source.getByText("rr").click();
  await expect(made).toHaveText(/This def made 2 records\s*ADDrr\s*SUBrr/);
  await expect(playground.records.locator("[data-made=true]")).toHaveText([/def ADDrr/, /def SUBrr/]);
});

test("the list filters by name, class and value, and hides defaults", async ({ playground, page }) => {
  await playground.openFiles({ "main.td": OPS });
  await page.getByLabel("Filter by class").fill("Wide");
  await expect(names(playground)).toHaveText(["def ADDri", "def SUBri", "def Jump"]);
  await page.getByLabel("Filter by field value").fill("Size = 4");
  await expect(names(playground)).toHaveText(["def ADDri", "def SUBri"]);
  await page.getByLabel("Filter by name").fill("sub");
  await expect(names(playground)).toHaveText(["def SUBri"]);
  await expect(playground.records).toContainText("bit Pure = 0;");
  await page.getByLabel("Hide defaults").check();
  await expect(playground.records).toContainText("int Size = 4;");
  await expect(playground.records).not.toContainText("Pure");
  await page.getByLabel("Filter by class").fill("Wyde");
  await expect(playground.records).toContainText("There is no class Wyde; did you mean Wide?");
});

test("the headers' records come on request, after the user's", async ({ playground, page }) => {
  await playground.openFiles({ "main.td": 'include "llvm/CodeGen/ValueTypes.td"\ndef Mine { ValueType T = i32; }' });
  await expect(names(playground)).toHaveText(["def Mine"]);
  await page.getByLabel("Include headers").check();
  await expect(names(playground).nth(5)).toBeVisible();
  await expect(names(playground).first()).toHaveText("def Mine");
  await card(playground, "Mine").getByRole("button", { name: "i32" }).click();
  await expect(playground.records).toContainText("int Size = 32;");
});

test("200,000 records are drawn a few at a time, to the last", async ({ playground, page }) => {
  await playground.openFiles({ "main.td": "class C<int n> { int N = n; }\nforeach i = 0...199999 in def R#i : C<i>;" });
  await expect(playground.records).toContainText("int N = 0;");
  await expect(page.getByText("200,000 records", { exact: true })).toBeVisible();
  await expect(async () => {
    await playground.records.evaluate((list) => list.scrollTo(0, list.scrollHeight));
    await expect(playground.button("def R199999")).toBeInViewport({ timeout: 2000 });
  }).toPass();
  expect(await names(playground).count()).toBeLessThan(60);
  await playground.button("def R199999").click();
  await expect(playground.records).toContainText("int N = 199999;");
  await page.getByLabel("Filter by field value").fill("N = 123456");
  await expect(names(playground)).toHaveText(["def R123456"]);
});

test("a class is a table that sorts and pages", async ({ playground, page }) => {
  const more = "foreach i = 1...40 in def X#i : Op<0, !add(i, 100)>;";
  await playground.openFiles({ "main.td": OPS + more }, { view: "table" });
  await expect(page.getByRole("columnheader")).toHaveText(["Op", "Size", "Inst"]);
  await playground.button("Size").click();
  await expect(page.getByRole("rowheader").nth(1)).toHaveText("SUBrr");
  await playground.button("Size").click();
  await expect(page.getByRole("rowheader").first()).toHaveText("X40");
  await expectAccessible(page);
  await playground.button("Next").click();
  await expect(page.getByRole("rowheader").first()).toHaveText("X10");
  await playground.button("X10").click();
  await expect(playground.records).toContainText("int Size = 110;");
});

test("a bits field is drawn with its operands", async ({ playground, page }) => {
  await playground.openFiles({ "main.td": OPS }, { view: "encoding" });
  const runs = page.getByRole("list", { name: "The bits of SUBrr" }).getByRole("listitem");
  await expect(runs).toHaveText(["7 to 4: 0110", "3 to 0: rd"]);
  await expectAccessible(page);
  await page.getByRole("combobox", { name: "Field", exact: true }).selectOption("rd");
  await expect(runs).toHaveText(["3 to 0: ????"]);
});

test("the hierarchy leads from a record's class to its other records", async ({ playground, page }) => {
  await playground.openFiles({ "main.td": OPS });
  await card(playground, "Jump").getByRole("button", { name: "Wide" }).click();
  const classes = page.getByRole("region", { name: "Class hierarchy" }).getByRole("button");
  await expect(classes).toHaveText(["Op 5 records", "Wide 3 records, derives from Op"]);
  await expectAccessible(page);
  await playground.button("List its records").click();
  await expect(names(playground)).toHaveText(["def ADDri", "def SUBri", "def Jump"]);
});

test("the last edit's changes are there when the view is opened after it", async ({ playground, page }) => {
  await playground.openFiles({ "main.td": OPS });
  await playground.write(OPS.replace("Size = 4", "Size = 6").replace("Jump", "Branch"));
  await playground.tab("Diff").click();
  const changed = page.getByRole("region", { name: "Records changed" });
  await expect(changed.getByRole("row")).toHaveText([/^ADDri/, /^Size\s*4\s*6$/, /^SUBri/, /^Size\s*4\s*6$/]);
  await expect(page.getByRole("region", { name: "Records added" })).toContainText("Branch");
  await expect(page.getByRole("region", { name: "Records removed" })).toContainText("Jump");
  await expectAccessible(page);
  await playground.tab("Records").click();
  await expect(card(playground, "ADDri")).toContainText("int Size = 6;");
});

test("two records stand side by side", async ({ playground, page }) => {
  await playground.openFiles({ "main.td": OPS }, { view: "diff" });
  await playground.button("Two records").click();
  await page.getByLabel("First record").fill("ADDrr");
  await page.getByLabel("Second record").fill("ADDri");
  await expect(page.getByRole("rowheader")).toHaveText(["(classes)", "Size"]);
  await page.getByLabel("Equal fields too").check();
  await expect(page.getByRole("rowheader")).toHaveCount(6);
  await expectAccessible(page);
});

test("the dump and the JSON are copied and saved whole", async ({ playground, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await playground.openFiles({ "main.td": "foreach i = 1000...5000 in def R#i { int N = i; }" }, { view: "dump" });
  await expect(page.getByText("This is only the start")).toBeVisible();
  await playground.button("Copy all").click();
  await expect(page.getByText("Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("def R5000 {\n  int N = 5000;\n}");
  await playground.button("JSON").click();
  const [download] = await Promise.all([page.waitForEvent("download"), playground.button("Save").click()]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8")).R5000.N).toBe(5000);
});

test("markup stays text in every way of looking", async ({ playground, page }) => {
  const markup = "<img src=x id=injected>";
  const source = `class C<string s> { string S = s; bits<2> B = 1; }\ndef "${markup}" : C<"${markup}">;\ndef D : C<"">;`;
  const options = { "records.story": `${markup}.S`, "diff.mode": "records", "diff.left": markup, "diff.right": "D" };
  await playground.openFiles({ "main.td": source }, { options });
  await expect(page.locator(".story")).toContainText(markup);
  for (const view of ["Table", "Encoding", "Diff", "Dump", "Records"]) {
    await playground.tab(view).click();
    await expect(page.getByRole("tabpanel", { name: view, exact: true })).toContainText(markup);
    await expect(page.locator("#injected")).toHaveCount(0);
  }
});
