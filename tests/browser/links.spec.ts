import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { linkTo } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";

/** Links as each format's first release made them. Add to these, and never change one. */
const frozen = JSON.parse(readFileSync(new URL("frozen-links.json", import.meta.url), "utf8"));

for (const { name, fragment, tabs, records } of frozen) {
  test(`the frozen link “${name}” opens`, async ({ playground }) => {
    await playground.open(fragment);
    for (const tab of tabs) await expect(playground.tab(tab)).toBeVisible();
    for (const record of records) await expect(playground.records).toContainText(record);
    await expect(playground.problems).toHaveText("No problems");
  });
}

test("a link holds the files, the settings and the open tab", async ({ playground, newProfile }) => {
  await playground.openFiles({ "main.td": '#ifdef ON\ninclude "lib/more.td"\n#endif\n' });
  await playground.addFile("lib/more.td", 'def "Größe";');
  await playground.button("Settings").click();
  await playground.page.getByLabel("Macros").fill("ON");
  await playground.page.keyboard.press("Escape");

  const other = await newProfile();
  await other.open(await playground.share());
  await expect(other.tab("more.td")).toHaveAttribute("aria-selected", "true");
  await expect(other.records).toContainText("Größe");
});

test("a link to a pack version that is gone opens on the nearest, with a notice", async ({ playground }) => {
  const main = 'include "llvm/CodeGen/ValueTypes.td"\ndef Mine { ValueType T = i32; }';
  await playground.openFiles({ "main.td": main }, { packs: { llvm: "21.1.0" } });
  await expect(playground.records).toContainText("Mine");
  await expect(playground.notices).toContainText(/made with LLVM headers 21\.1\.0\. It uses \w/);
});

test("a link full of files and unknown packs opens, with one notice", async ({ playground, page }) => {
  const names = Array.from({ length: 20_000 }, (_, index) => `n${index}`);
  const each = (value: string) => Object.fromEntries(names.map((name) => [name, value]));
  await playground.openFiles({ "main.td": "def Opened;", ...each("") }, { packs: each("1"), active: "n19998" });
  await expect(playground.records).toContainText("Opened");
  await expect(playground.notices).toHaveText([/“n0” and 19,999 others/]);
  expect(await page.locator("[role=tab]").count()).toBeLessThan(600);
  await playground.tab("n19998").press("ArrowRight");
  await expect(playground.tab("n19999")).toBeFocused();
  await expect(playground.source).toHaveAccessibleName(/n19999/);
});

const good = linkTo({ files: [{ path: "main.td", text: "def FromLink;" }] });
const refused = {
  "cut short": [good.slice(0, -6), "damaged"],
  "with a changed letter": [good.slice(0, 30) + (good[30] === "A" ? "B" : "A") + good.slice(31), "damaged"],
  "of the wrong shape": [linkTo({ files: "def A;" }), "damaged"],
  "that is no link": ["%%%", "damaged"],
  "that is too long": [`v1/${"A".repeat(300_000)}`, "too large"],
  "that inflates too far": [linkTo({ files: [{ path: "main.td", text: " ".repeat(50_000_000) }] }), "too large"],
  "of a later format": ["v999/AAAA", "newer version"],
  "to an unknown example": ["example/nothing", "no example named “nothing”"],
};

for (const [kind, [fragment, message]] of Object.entries(refused)) {
  test(`a link ${kind} says so, and shows the saved work`, async ({ playground }) => {
    await playground.open();
    await playground.write("def Saved;");
    await playground.open(fragment);
    await expect(playground.notices).toContainText(message);
    await expect(playground.source).toHaveText("def Saved;");
  });
}

test("Share refuses a source that is too large for a link", async ({ playground, page }) => {
  await playground.open();
  await playground.write(
    randomBytes(300_000)
      .toString("base64")
      .replace(/.{100}/g, "// $&\n"),
  );
  await playground.button("Share").click();
  await expect(page.getByRole("dialog", { name: "Share" })).toContainText("too large for a link");
  expect(page.url()).not.toContain("#");
});
