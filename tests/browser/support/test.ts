import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { type BrowserContext, test as base, expect, type Page } from "@playwright/test";
import { Playground } from "./playground.ts";
import { SITE, serve } from "./server.ts";

export { expect };

type Server = Awaited<ReturnType<typeof serve>>;

interface Fixtures {
  /** Serves a folder until the test ends, each on an origin of its own. */
  serve(folder: string): Promise<Server>;
  site: Server;
  playground: Playground;
  /** The playground in a browser profile that has never seen it. */
  newProfile(): Promise<Playground>;
  /** Writes files into a new folder, and returns its path. */
  folderOf(name: string, files: Record<string, string>): string;
}

/** Every test also fails on an uncaught error, a breach of the content security policy or an outside request. */
function watch(context: BrowserContext): string[] {
  const faults: string[] = [];
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  context.on("request", (request) => /^https?:\/\/(?!127\.0\.0\.1)/.test(request.url()) && faults.push(request.url()));
  return faults;
}

export const test = base.extend<Fixtures>({
  context: async ({ context }, use) => {
    const faults = watch(context);
    await use(context);
    expect(faults).toEqual([]);
  },
  serve: async ({ browserName: _ }, use) => {
    const servers: Server[] = [];
    await use(async (folder) => {
      servers.unshift(await serve(folder));
      return servers[0];
    });
    for (const server of servers) server.close();
  },
  site: async ({ serve }, use) => use(await serve(SITE)),
  playground: async ({ page, site }, use) => use(new Playground(page, site.url)),
  newProfile: async ({ browser, site }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async () => {
      contexts.unshift(await browser.newContext());
      return new Playground(await contexts[0].newPage(), site.url);
    });
    for (const context of contexts) await context.close();
  },
  folderOf: async ({ browserName: _ }, use, { outputDir }) =>
    use((name, files) => {
      for (const [path, text] of Object.entries(files)) {
        mkdirSync(dirname(join(outputDir, name, path)), { recursive: true });
        writeFileSync(join(outputDir, name, path), text);
      }
      return join(outputDir, name);
    }),
});

/** Runs axe on the page as it stands, in both themes. */
export async function expectAccessible(page: Page) {
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme}: ${id}: ${html}`))).toEqual([]);
  }
}
