import puppeteer from "puppeteer-core";
import { findFirefox } from "./support/browsers.ts";
import { expect, test } from "./support/test.ts";

// Playwright drives only its own build of Firefox.
test("Firefox evaluates a source on LLVM's headers, and opens its link", async ({ site }) => {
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
  } finally {
    await browser.close();
  }
});
