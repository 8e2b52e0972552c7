import { RUNAWAYS } from "./support/runaways.ts";
import { expect, test } from "./support/test.ts";

for (const [name, source] of Object.entries(RUNAWAYS)) {
  test(`${name}: a located error, not a crash`, async ({ playground }) => {
    await playground.openFiles({ "main.td": source });
    await expect(playground.problems).toContainText(/error:.*main\.td:\d/s);
  });
}

test("a dump of megabytes is cut short", async ({ playground }) => {
  await playground.openFiles({ "main.td": 'dump !interleave(!range(500000), ", ");' });
  await expect(playground.problems).toContainText("0, 1, 2, 3");
  expect((await playground.problems.textContent()).length).toBeLessThan(21_000);
});
