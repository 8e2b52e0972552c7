import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, expectAccessible, test } from "./support/test.ts";

const TOY = "llvm/lib/Target/Toy";
const CHECKOUT = {
  "llvm/include/llvm/IR/Intrinsics.td": "class Intrinsic;",
  "llvm/include/llvm/Target/Target.td": 'include "llvm/IR/Intrinsics.td"\nclass OwnInstruction<int n> { int N = n; }',
  "llvm/include/llvm/Unrelated.td": "def Unrelated;",
  [`${TOY}/Toy.td`]: 'include "llvm/Target/Target.td"\ninclude "ToyInstrInfo.td"\n',
  [`${TOY}/ToyInstrInfo.td`]: 'include "ToyFormats.td"\ndef ToyAdd : Format<1>;\n',
  [`${TOY}/ToyFormats.td`]: "class Format<int n> : OwnInstruction<n>;\n",
};

async function chooseFile(playground, filter: string) {
  await playground.page.getByLabel("Filter the files").fill(filter);
  await playground.page.keyboard.press("Enter");
}

async function openFragment(playground, folder: string) {
  await playground.open();
  await playground.drop(folder);
  await chooseFile(playground, "toy instrinfo");
  await playground.button(/^Toy\.td \(recommended\)/).click();
  await expect(playground.records).toContainText("ToyAdd");
}

test("a fragment is evaluated through its root, with the checkout's own headers", async ({
  playground,
  page,
  folderOf,
  site,
}) => {
  await page.addInitScript(() => {
    const { arrayBuffer } = File.prototype;
    window.namesRead = [];
    File.prototype.arrayBuffer = function () {
      window.namesRead.push(this.name);
      return arrayBuffer.call(this);
    };
  });
  await playground.open();
  await playground.drop(folderOf("checkout", CHECKOUT));
  await expect(page.getByLabel("Filter the files")).toBeFocused();
  await expectAccessible(page);
  await chooseFile(playground, "toy instrinfo");
  const recommended = playground.button(/^Toy\.td \(recommended\)/);
  await expect(recommended).toContainText(`-I llvm/include -I ${TOY}`);
  await recommended.click();

  await expect(playground.records).toContainText("ToyAdd");
  await expect(playground.problems).toHaveText("No problems");
  expect(await page.evaluate(() => window.namesRead)).not.toContain("Unrelated.td");

  await playground.write('include "llvm/CodeGen/ValueTypes.td"');
  await expect(playground.problems).toContainText("ValueTypes.td");
  expect(site.requests.filter((path) => path.endsWith(".pack"))).toEqual([]);
});

test("a folder without headers, chosen in a file input, uses the packs", async ({ playground, page, folderOf }) => {
  await page.addInitScript(() => delete window.showDirectoryPicker);
  await playground.open();
  await playground.button("Open").click();
  const chooser = page.waitForEvent("filechooser");
  await playground.button(/^Open a folder/).click();
  const ops = '\uFEFFinclude "llvm/CodeGen/ValueTypes.td"\r\ndef Op { ValueType T = i32; }\r\n';
  await (await chooser).setFiles(folderOf("dialect", { "Ops.td": ops }));
  await playground.button("Ops.td").click();
  await expect(playground.records).toContainText("Op");
  await expect(playground.problems).toHaveText("No problems");
});

test("a folder from the browser's picker opens", async ({ playground, page }) => {
  await playground.open();
  await page.evaluate(async () => {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("picked", { create: true });
    const inner = await folder.getDirectoryHandle("lib", { create: true });
    const file = await (await inner.getFileHandle("A.td", { create: true })).createWritable();
    await file.write("def Picked;");
    await file.close();
    window.showDirectoryPicker = async () => folder;
  });
  await playground.button("Open").click();
  await playground.button(/^Open a folder/).click();
  await playground.button("lib/A.td").click();
  await expect(playground.records).toContainText("Picked");
});

test("reloading takes changes from disk and keeps edits, which can be downloaded", async ({
  playground,
  page,
  folderOf,
}) => {
  const folder = folderOf("checkout", CHECKOUT);
  await openFragment(playground, folder);
  writeFileSync(join(folder, TOY, "ToyInstrInfo.td"), 'include "ToyFormats.td"\ndef ToySub : Format<2>;\n');
  await playground.button("Reload from disk").click();
  await expect(playground.records).toContainText("ToySub");

  const edits = {
    [`${TOY}/ToyInstrInfo.td`]: 'include "ToyFormats.td"\ndef ToyMul : Format<3>;',
    [`${TOY}/ToyFormats.td`]: "class Format<int n> : NewBase<n>;",
  };
  await playground.write(edits[`${TOY}/ToyInstrInfo.td`]);
  await playground.button("Go to file…").click();
  await chooseFile(playground, "formats");
  await expect(playground.source).toContainText("class Format");
  await playground.write(edits[`${TOY}/ToyFormats.td`]);
  await expect(playground.problems).toContainText("NewBase");
  writeFileSync(join(folder, "llvm/include/llvm/Target/Target.td"), "class NewBase<int n> { int N = n; }");
  await playground.button("Reload from disk").click();
  await expect(playground.problems).toHaveText("No problems");
  await expect(playground.records).toContainText("ToyMul");

  await playground.button("Open").click();
  const download = page.waitForEvent("download");
  await playground.button(/^Download/).click();
  const archive = Object.entries(unzipSync(readFileSync(await (await download).path())));
  expect(Object.fromEntries(archive.map(([path, bytes]) => [path, strFromU8(bytes)]))).toEqual(edits);
});

test("edits outlast the page, which asks for the folder again", async ({ playground, page, folderOf }) => {
  const folder = folderOf("checkout", CHECKOUT);
  await openFragment(playground, folder);
  await playground.write("def Edited : OwnInstruction<4>;");
  await page.reload();
  await expect(page.getByRole("region", { name: "Folder" })).toContainText("from the folder checkout");
  await playground.drop(folder);
  await expect(playground.records).toContainText("Edited");
});

test("Share lists the folder's files before it makes a link", async ({ playground, page, folderOf, newProfile }) => {
  await openFragment(playground, folderOf("checkout", CHECKOUT));
  await playground.write('include "llvm/Unrelated.td"\ndef NoLongerIncluded;');
  await expect(playground.records).toContainText("NoLongerIncluded");
  await playground.write(CHECKOUT[`${TOY}/ToyInstrInfo.td`]);
  await expect(playground.records).toContainText("ToyAdd");
  await playground.button("Share").click();
  const listed = page.getByRole("list", { name: "Files in the link" }).getByRole("listitem");
  const needed = Object.keys(CHECKOUT).filter((path) => !path.includes("Unrelated"));
  await expect(listed).toHaveCount(needed.length);
  expect((await listed.allTextContents()).sort()).toEqual(needed.sort());
  expect(page.url()).not.toContain("#");

  await page.getByRole("checkbox", { name: /^Add the files/ }).uncheck();
  await expect(listed).toHaveText([`${TOY}/ToyInstrInfo.td`]);
  await page.getByRole("checkbox", { name: /^Add the files/ }).check();
  await playground.button("Make the link").click();

  const other = await newProfile();
  await other.open(await playground.sharedFragment());
  await expect(other.records).toContainText("ToyAdd");
  await expect(other.problems).toHaveText("No problems");
});

test("a folder with no TableGen says so", async ({ playground, folderOf }) => {
  await playground.open();
  await playground.drop(folderOf("photos", { "notes.txt": "" }));
  await expect(playground.notices).toContainText("photos holds no .td files");
});

test("a checkout too large for a link can be shared without its unopened files", async ({
  playground,
  page,
  folderOf,
}) => {
  const large = `class Intrinsic; // ${randomBytes(300_000).toString("base64")}`;
  await openFragment(playground, folderOf("checkout", { ...CHECKOUT, "llvm/include/llvm/IR/Intrinsics.td": large }));
  await playground.button("Share").click();
  await playground.button("Make the link").click();
  await expect(page.getByRole("dialog", { name: "Share" })).toContainText("too large for a link");
  await page.getByRole("checkbox", { name: /^Add the files/ }).uncheck();
  await playground.button("Make the link").click();

  await playground.open(await playground.sharedFragment());
  await expect(playground.source).toContainText("def ToyAdd");
  await expect(playground.button("Choose the folder")).toBeVisible();
});

test("a file past the size limit is refused", async ({ playground, page, folderOf }) => {
  await playground.open();
  await playground.drop(folderOf("huge", { "Huge.td": " ".repeat(16_000_001) }));
  await playground.button("Huge.td").click();
  await expect(page.getByRole("dialog")).toContainText("Huge.td is larger than 16 MB");
});
