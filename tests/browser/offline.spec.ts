import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Playground } from "./support/playground.ts";
import { SITE } from "./support/server.ts";
import { expect, test } from "./support/test.ts";

test.use({ serviceWorkers: "allow" });

const ON_HEADERS = 'include "llvm/CodeGen/ValueTypes.td"\ndef Mine { ValueType T = i32; }';

const cached = (page) => page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

/** A copy of the site that has been visited and cached, and that the test may then change. */
async function visitCopy(page, serve) {
  const folder = test.info().outputPath("site");
  cpSync(SITE, folder, { recursive: true });
  const playground = new Playground(page, (await serve(folder)).url);
  await playground.open();
  await cached(page);
  return { folder, playground };
}

/** Publishes a new release, in which the LLVM pack has another name and the page another title. */
function release(folder: string) {
  const edit = (path, change) => writeFileSync(join(folder, path), change(readFileSync(join(folder, path), "utf8")));
  const pack = readdirSync(join(folder, "packs")).find((name) => name.startsWith("llvm-"));
  renameSync(join(folder, "packs", pack), join(folder, "packs/llvm-next.pack"));
  for (const name of readdirSync(join(folder, "assets")).filter((name) => name.endsWith(".js"))) {
    edit(`assets/${name}`, (text) => text.replaceAll(pack, "llvm-next.pack"));
  }
  edit("index.html", (text) => text.replace(/<title>.*<\/title>/, "<title>Next release</title>"));
  edit("sw.js", (text) => text.replace(/revision:("\w+"|null)/g, 'revision:"next"'));
}

test("after one visit the site works offline, with the packs used so far", async ({ playground, page, site }) => {
  await playground.openFiles({ "main.td": ON_HEADERS });
  await cached(page);
  await expect.poll(() => page.evaluate(async () => (await (await caches.open("tdlab-packs")).keys()).length)).toBe(1);
  site.close();

  await playground.open();
  await playground.write(ON_HEADERS.replace("Mine", "Offline"));
  await expect(playground.records).toContainText("Offline");

  await playground.write('include "mlir/IR/OpBase.td"');
  await expect(playground.problems).toContainText("MLIR headers” could not be downloaded");
  await playground.write("def StillWorks;");
  await expect(playground.records).toContainText("StillWorks");
});

test("a link in a newer format makes a cached site update itself", async ({ page, serve }) => {
  const { folder, playground } = await visitCopy(page, serve);
  release(folder);
  await page.goto(`${playground.url}#v2/AAAA`, { waitUntil: "commit" });
  await expect(page).toHaveTitle("Next release");
  await expect(playground.notices).toContainText("newer version");
});

test("a missing asset makes a cached site update itself, and keeps the work", async ({ page, serve }) => {
  const { folder, playground } = await visitCopy(page, serve);
  release(folder);
  await playground.write(ON_HEADERS);
  await expect(page).toHaveTitle("Next release");
  await expect(playground.records).toContainText("Mine");
});

test("an asset that stays missing reloads the page only once", async ({ page, serve }) => {
  const { folder, playground } = await visitCopy(page, serve);
  rmSync(join(folder, "packs"), { recursive: true });
  const reloaded = page.waitForEvent("load");
  await playground.write(ON_HEADERS);
  await reloaded;
  let laterLoads = 0;
  page.on("load", () => laterLoads++);
  await expect(playground.problems).toContainText("could not be downloaded");
  await playground.write("def Afterwards;");
  await expect(playground.records).toContainText("Afterwards");
  expect(laterLoads).toBe(0);
});
