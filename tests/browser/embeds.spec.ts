import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { blocksOf, EXAMPLE_SITE, manualPage } from "./support/manual.ts";
import { linkTo, Playground, Workbench } from "./support/playground.ts";
import { test as base, expect, expectAccessible } from "./support/test.ts";

const SOURCE = "class A<int n> { int N = n; }\ndef Embedded : A<1>;";
const ESCAPED = SOURCE.replaceAll("<", "&lt;");

const test = base.extend<{ visit(body: string, scriptAttributes?: string): Promise<void> }>({
  /** Opens a page of another origin that loads embed.js. */
  visit: async ({ page, site, serve, folderOf }, use) =>
    use(async (body, scriptAttributes = "") => {
      const head = `<meta charset="utf-8"><title>Docs</title><script ${scriptAttributes} src="${site.url}embed.js"></script>`;
      const html = `<!doctype html><html lang="en"><head>${head}</head><body>${body}</body></html>`;
      await page.goto((await serve(folderOf("docs", { "index.html": html }))).url);
    }),
});

const embedAt = (page, index = 0) => new Workbench(page.locator("td-playground").nth(index));

for (const attributes of ["", 'type="module"']) {
  test(`embeds from <script ${attributes}> share a worker and stay apart`, async ({ page, visit }) => {
    const files = [{ path: "main.td", text: 'include "llvm/CodeGen/ValueTypes.td"\ndef Stated { ValueType T = i8; }' }];
    await page.setViewportSize({ width: 1000, height: 1500 });
    await visit(
      `<td-playground><pre>${ESCAPED}</pre></td-playground>
       <td-playground><textarea>${SOURCE.replace("Embedded", "InTextarea")}</textarea></td-playground>
       <td-playground state="#${linkTo({ files })}"></td-playground>`,
      attributes,
    );
    for (const [index, name] of ["Embedded", "InTextarea", "Stated"].entries()) {
      await expect(embedAt(page, index).records).toContainText(name);
    }
    await expect(embedAt(page, 1).records).not.toContainText("Embedded");
    expect(page.workers()).toHaveLength(1);
  });
}

test("an embed can be edited, opened in the playground and reset", async ({ page, visit, context, site }) => {
  await visit(`<td-playground><pre>${ESCAPED}</pre></td-playground>`);
  const embed = embedAt(page);
  await embed.write("def Edited;");
  await expect(embed.records).toContainText("Edited");
  await expectAccessible(page);

  const opened = context.waitForEvent("page");
  await page.getByRole("link", { name: "Open in playground" }).click();
  await expect(new Playground(await opened, site.url).source).toHaveText("def Edited;");

  await embed.button("Reset").click();
  await expect(embed.records).toContainText("Embedded");
});

test("an embed starts when it is scrolled into view", async ({ page, visit, site }) => {
  await visit(`<div style="height: 5000px"></div><td-playground><pre>${ESCAPED}</pre></td-playground>`);
  await page.waitForFunction(() => customElements.get("td-playground"));
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  expect(site.requests.filter((path) => /worker|\.wasm|\.css/.test(path))).toEqual([]);
  await page.locator("td-playground").scrollIntoViewIfNeeded();
  await expect(embedAt(page).records).toContainText("Embedded");
});

test("source that HTML has mangled, or a damaged state, gets an error", async ({ page, visit }) => {
  await visit(`<td-playground>${SOURCE}</td-playground>
    <td-playground><pre>${SOURCE}</pre></td-playground>
    <td-playground state="v1/AAAA"></td-playground>`);
  await expect(embedAt(page, 0).problems).toContainText("inside one <pre> or <textarea>");
  await expect(embedAt(page, 1).problems).toContainText("Write < as &lt;");
  await expect(embedAt(page, 2).problems).toContainText("damaged");
});

test("Share's snippets work on another site, and keep markup as text", async ({ playground, page, visit, browser }) => {
  const text = `${SOURCE}\n// </pre></td-playground><img id="injected"> &lt;`;
  await playground.openFiles({ "main.td": text });
  await playground.share();
  const element = await page.getByLabel("Embed with a script").inputValue();
  const iframe = await page.getByLabel("Embed in an iframe").inputValue();

  await visit(element + iframe);
  await expect(embedAt(page).records).toContainText("Embedded");
  await expect(page.frameLocator("iframe").getByTestId("records")).toContainText("Embedded");
  await expect(page.locator("#injected")).toHaveCount(0);

  const withoutScripts = await browser.newPage({ javaScriptEnabled: false });
  await withoutScripts.goto(page.url());
  await expect(withoutScripts.locator("td-playground pre")).toBeVisible();
  expect(await withoutScripts.locator("td-playground pre").textContent()).toBe(text);
  await withoutScripts.close();
});

test("the manual's element and iframe are live", async ({ page, site, serve, folderOf }) => {
  const [element, iframe] = blocksOf("links-and-embeds.md", "html");
  const html = `<!doctype html>${element}${iframe}`.replaceAll(EXAMPLE_SITE, site.url);
  await page.goto((await serve(folderOf("docs", { "index.html": html }))).url);
  await expect(embedAt(page).records).toContainText("int Number = 7;");
  await expect(page.frameLocator("iframe").getByTestId("records")).toContainText("ADDrr");
});

/** The files of a recipe, taken from the manual: the code blocks under its heading, each after its name. */
function recipe(heading: string, siteUrl: string): Record<string, string> {
  const section = manualPage("links-and-embeds.md")
    .split(`### ${heading}\n`)[1]
    .split(/^#{2,3} /m)[0];
  const blocks = section.matchAll(/`([\w./]+)`:\n\n(`{3,})\w*\n(.*?\n)\2\n/gs);
  return Object.fromEntries([...blocks].map(([, path, , text]) => [path, text.replaceAll(EXAMPLE_SITE, siteUrl)]));
}

const builders = {
  Sphinx: (folder) => execFileSync("sphinx-build", ["-q", "-W", folder, join(folder, "book")]),
  mdBook: (folder) => execFileSync("mdbook", ["build", folder], { stdio: "pipe" }),
};

for (const [tool, build] of Object.entries(builders)) {
  test(`the ${tool} recipe gives a live example`, async ({ page, site, serve, folderOf }) => {
    const folder = folderOf("manual", recipe(tool, site.url));
    build(folder);
    await page.goto((await serve(join(folder, "book"))).url);
    await expect(embedAt(page).records).toContainText("R7");

    // These pages have shortcuts of their own, which must not take the editor's keys.
    await embedAt(page).source.press("ControlOrMeta+End");
    await page.keyboard.type("def s : Register<8>; // ?");
    await expect(embedAt(page).source).toContainText("def s : Register<8>; // ?");
    await expect(embedAt(page).problems).toHaveText("No problems");
  });
}

test("an embed that is removed while it starts is taken down, and starts again when it is put back", async ({
  page,
  visit,
}) => {
  const requested = new Promise((resolve) => page.route("**/mount-*.js", resolve, { times: 1 }));
  await visit(`<td-playground><pre>${ESCAPED}</pre></td-playground>`);
  const [route, element] = [await requested, await page.locator("td-playground").elementHandle()];
  await page.waitForFunction((element) => element.shadowRoot.querySelector("link").sheet, element);
  await element.evaluate((element) => element.remove());
  await route.continue();
  await page.waitForFunction((element) => element.shadowRoot.querySelector(".embed")?.childElementCount === 0, element);
  await element.evaluate((element) => document.body.append(element));
  await expect(embedAt(page).records).toContainText("Embedded");
});
