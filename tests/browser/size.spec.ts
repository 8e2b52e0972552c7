import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { SITE } from "./support/server.ts";
import { expect, test } from "./support/test.ts";

test("at most 900 kB, gzipped, load before the first records", { tag: "@release" }, async ({ playground, site }) => {
  await playground.open();
  await expect(playground.records).toContainText("ADDrr");
  const files = [...new Set(site.requests)].map((path) => join(SITE, path === "/" ? "index.html" : path));
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  console.log(`${Math.round(bytes / 1000)} kB gzipped before the first records`);
  expect(bytes).toBeLessThanOrEqual(900_000);
});
