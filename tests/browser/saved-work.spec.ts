import { Playground } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";

test("work survives a reload and a later visit", async ({ playground, page }) => {
  await playground.open();
  await playground.write("def Kept;");
  await page.reload();
  await expect(playground.records).toContainText("Kept");
  await playground.open();
  await expect(playground.source).toHaveText("def Kept;");
});

test("edits after Share survive a reload", async ({ playground, page }) => {
  await playground.open();
  await playground.write("def Shared;");
  await playground.share();
  await page.keyboard.press("Escape");
  await playground.write("def Later;");
  await expect(page).not.toHaveURL(/#/);
  await page.reload();
  await expect(playground.source).toHaveText("def Later;");
});

test("a link, even an edited one, leaves saved work alone", async ({ playground, page }) => {
  await playground.open();
  await playground.write("def Mine;");
  await playground.openFiles({ "main.td": "def Theirs;" });
  for (const view of await page.getByRole("tablist", { name: "Views" }).getByRole("tab").all()) {
    await view.click();
    await expect(page.locator(".view")).not.toBeEmpty();
  }
  await playground.open();
  await expect(playground.source).toHaveText("def Mine;");

  await playground.openFiles({ "main.td": "def Theirs;" });
  await playground.write("def Edited;");
  await expect(page).not.toHaveURL(/#/);
  await page.reload();
  await expect(playground.source).toHaveText("def Edited;");
  await playground.button("Open").click();
  await playground.button(/^def Mine;/).click();
  await expect(playground.source).toHaveText("def Mine;");
  await page.goBack();
  await expect(playground.source).toHaveText("def Edited;");
});

test("two tabs each keep their own work", async ({ playground, context, site }) => {
  await playground.open();
  await playground.write("def First;");
  const second = new Playground(await context.newPage(), site.url);
  await second.open();
  await expect(second.source).toHaveText("def First;");
  await second.write("def Second;");

  await playground.page.reload();
  await expect(playground.source).toHaveText("def First;");
  await second.page.reload();
  await expect(second.source).toHaveText("def Second;");
});

test("a crashed worker is replaced, and the work goes on", async ({ playground, page }) => {
  await playground.openFiles({ "main.td": "def Before;" });
  const replacement = page.waitForEvent("worker");
  await page.workers()[0].evaluate(() => void setTimeout(() => reportError(new Error("out of memory"))));
  await replacement;
  await playground.source.press("End");
  await page.keyboard.type(" def After;");
  await expect(playground.records).toContainText("After");
  await expect(playground.records).toContainText("Before");
});

test("a worker that is stuck is replaced on the next edit", async ({ playground, page }) => {
  await playground.open();
  const stuck = page.waitForEvent("console", (message) => message.text() === "stuck");
  await page.workers()[0].evaluate(() => {
    setTimeout(() => {
      console.log("stuck");
      for (;;);
    });
  });
  await stuck;
  await playground.write("def Unstuck;");
  await expect(playground.records).toContainText("Unstuck");
});

test("work saved by the first release opens", async ({ playground, page }) => {
  const saved = { format: 1, savedAt: 1, project: { files: [{ path: "main.td", text: "def Old;" }] } };
  await page.addInitScript(
    (text) => location.origin !== "null" && localStorage.setItem("tdlab:work:1", text),
    JSON.stringify(saved),
  );
  await playground.open();
  await expect(playground.records).toContainText("Old");
});

test("full storage is reported, and editing goes on", async ({ playground, page }) => {
  await playground.open();
  await page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`filler${size}`, "x".repeat(size));
      } catch {}
    }
  });
  await playground.write("def Unsaved;");
  await expect(playground.notices).toContainText("could not be saved");
  await expect(playground.records).toContainText("Unsaved");
});

test("an input that keeps crashing the worker is reported, and can be edited", async ({ playground, context }) => {
  // No known input traps, so the worker is given a trap on the path by which text enters wasm.
  const trap = `const { encodeInto } = TextEncoder.prototype;
    TextEncoder.prototype.encodeInto = function (text, bytes) {
      if (text.includes("☠")) throw new WebAssembly.RuntimeError("unreachable");
      return encodeInto.call(this, text, bytes);
    };`;
  await context.route("**/worker-*.js", async (route) => {
    await route.fulfill({ contentType: "text/javascript", body: trap + (await (await route.fetch()).text()) });
  });
  await playground.open();
  await playground.write("def A; // ☠");
  await expect(playground.problems).toContainText("The evaluator crashed on this input (unreachable)");
  await expect(playground.source).toHaveText("def A; // ☠");
  await playground.write("def Recovered;");
  await expect(playground.records).toContainText("Recovered");
});
