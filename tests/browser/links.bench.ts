import { median, watchForPaint } from "./support/paint.ts";
import { linkTo } from "./support/playground.ts";
import { test } from "./support/test.ts";

const RUNS = 3;
const main = (text: string) => ({ path: "main.td", text: `def Opened;\n${text}` });
const names = (count: number) => Array.from({ length: count }, (_, index) => `n${index}`);

/** Projects that fill a link, or nearly, at a scale of 10. */
const SHAPES = {
  "a long file": (scale: number) => ({ files: [main("// A line of comment.\n".repeat(17_000 * scale))] }),
  "a long line": (scale: number) => ({ files: [main("/**/".repeat(99_000 * scale))] }),
  "many files": (scale: number) => ({ files: [main(""), ...names(5_000 * scale).map((path) => ({ path, text: "" }))] }),
  "many packs": (scale: number) => ({
    files: [main("")],
    packs: Object.fromEntries(names(5_000 * scale).map((id) => [id, "1"])),
  }),
  "many settings": (scale: number) => ({
    files: [main('include "absent.td"')],
    settings: { includeDirs: names(3_000 * scale), defines: names(3_000 * scale) },
  }),
};

/** From the navigation to the frame that shows `pattern`. */
async function timeOpening({ page, url }, fragment: string, selector: string, pattern: string) {
  await page.addInitScript(watchForPaint, { selector, pattern });
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    await page.goto("about:blank");
    await page.goto(`${url}#${fragment}`);
    times.push(await page.evaluate("painted"));
  }
  return `${median(times).toFixed(0)} ms`;
}

for (const [shape, project] of Object.entries(SHAPES)) {
  test(`a link with ${shape}`, async ({ playground }) => {
    const times: string[] = [];
    for (const scale of [0, 1, 10]) {
      times.push(await timeOpening(playground, linkTo(project(scale)), "[data-testid=records]", "Opened"));
    }
    console.log(`opening ${shape}, empty, a tenth full and full: ${times.join(", ")}`);
  });
}

test("links past the limits", async ({ playground }) => {
  const refused = {
    "too long": `v1/${"A".repeat(300_000)}`,
    "150 MB inflated": linkTo({ files: [main(" ".repeat(150e6))] }),
  };
  for (const [kind, fragment] of Object.entries(refused)) {
    console.log(`refusing a link that is ${kind}: ${await timeOpening(playground, fragment, ".notice", "too large")}`);
  }
});
