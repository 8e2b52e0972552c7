import puppeteer from "puppeteer-core";
import { findFirefox } from "./support/browsers.ts";
import { linkTo } from "./support/playground.ts";
import { RUNAWAYS } from "./support/runaways.ts";
import { expect, test } from "./support/test.ts";

// Playwright drives only its own build of Firefox.
test("Firefox evaluates a source on LLVM's headers, opens its link and survives runaways", async ({ site }) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: findFirefox(), timeout: 120_000 });
  try {
    const page = await browser.newPage();
    const textOf = (page, id) => () =>
      page.evaluate((id) => document.querySelector(`[data-testid=${id}]`)?.textContent ?? "", id);
    await page.goto(`${site.url}#new`, { timeout: 0 });
    await expect.poll(textOf(page, "problems")).toBe("No problems");
    await page.type("[data-testid=source] [role=textbox]", 'include "llvm/Target/Target.td" def Acc : Register<"a">;');
    await expect.poll(textOf(page, "records")).toContain("Acc");

    await page.click("button[aria-label=Share]");
    const other = await (await browser.createBrowserContext()).newPage();
    await other.goto(await page.evaluate(() => location.href), { timeout: 0 });
    await expect.poll(textOf(other, "records")).toContain("Acc");

    for (const text of Object.values(RUNAWAYS)) {
      await other.goto("about:blank");
      await other.goto(`${site.url}#${linkTo({ files: [{ path: "main.td", text }] })}`, { timeout: 0 });
      await expect.poll(textOf(other, "problems")).toMatch(/error:.*main\.td:\d/s);
    }
  } finally {
    await browser.close();
  }
});
