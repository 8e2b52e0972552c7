// Times every feature through the command line, the npm package and the page, and prints a Markdown table.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createWorkspace } from "../../../web/pkg/index.js";
import { checkout } from "../support/checkout.ts";
import { median, timeToPaint, watchForPaint } from "../support/paint.ts";
import { linkTo, type Playground, projectFiles } from "../support/playground.ts";
import { REPOSITORY } from "../support/server.ts";
import { expect, test } from "../support/test.ts";
import { FAMILIES } from "./families.ts";
import { probe } from "./inputs.ts";

const RUNS = 3;
const COLUMNS = ["command line", "npm", "page"].flatMap((name) => [`${name}: small`, `${name}: large`]);
const table = new Map<string, number[][]>();

function note(feature: string, column: number, milliseconds: number) {
  if (!table.has(feature))
    table.set(
      feature,
      COLUMNS.map(() => []),
    );
  table.get(feature)[column].push(milliseconds);
}

/** The `.td` files in and under these folders of the checkout. */
function sources(folders: string[]): Record<string, string> {
  const paths = folders.flatMap((folder) =>
    readdirSync(join(checkout(), folder), { recursive: true }).map((path) => `${folder}/${path}`),
  );
  const read = (path: string) => [path, readFileSync(join(checkout(), path), "utf8")];
  return Object.fromEntries(paths.filter((path) => path.endsWith(".td")).map(read));
}

/** The shell does the timing, since a large Node process is slow to fork. */
function timeCommand(folder: string, { main, includeDirs }, flags: string[]): number {
  const command = [resolve(REPOSITORY, process.env.TDLAB), main, ...includeDirs.map((dir) => `-I${dir}`), ...flags];
  const script = 'TIMEFORMAT=%3R; time "$@" >/dev/null 2>&1';
  const { status, stderr } = spawnSync("bash", ["-c", script, "bash", ...command], {
    cwd: folder,
    stdio: ["ignore", "ignore", "pipe"],
    env: { LC_ALL: "C" },
  });
  expect(status, command.join(" ")).toBe(0);
  return 1000 * Number(stderr);
}

async function timePackage(folder: string, input, features, note) {
  const readFile = (path: string) => (existsSync(join(folder, path)) ? readFileSync(join(folder, path)) : undefined);
  const workspace = await createWorkspace({ includeDirs: input.includeDirs, readFile });
  workspace.setFile(input.edited, input.text);
  const evaluate = { name: "evaluate", call: () => workspace.evaluate(input.main).ok };
  for (const { name, call } of [evaluate, ...features.filter(({ call }) => call)]) {
    const start = performance.now();
    const result = call(workspace);
    note(name, performance.now() - start);
    expect(Boolean(result), name).toBe(true);
  }
  workspace.free();
}

/** Opens a link that holds the edited file, and drops the folder that has the others. */
async function timePage(playground: Playground, folder: string, input, features, note) {
  const { page } = playground;
  const { main, includeDirs, edited, text, options } = input;
  const isSource = edited.endsWith(".td");
  const project = { files: projectFiles({ [edited]: text }), main, settings: { includeDirs }, packs: {}, options };
  await page.addInitScript(watchForPaint, { selector: ".cm-content", pattern: "Probe" });
  await playground.open(linkTo({ ...project, folder: "checkout", active: isSource ? edited : undefined }));
  if (isSource) note("open a link", await page.evaluate("painted"));

  const verdict = /^(Evaluated|\d+ warnings?)$/;
  note("evaluate", await timeToPaint(page, ".status-bar [role=status]", verdict, () => playground.drop(folder)));
  for (const { name, act } of features) if (act) note(name, await test.step(name, () => act(playground)));

  if (!isSource) return;
  await playground.button("Share").click();
  await page.getByRole("checkbox", { name: /^Add the files/ }).uncheck();
  const makeLink = () => playground.button("Make the link").click();
  note("make a link", await timeToPaint(page, "[role=dialog][aria-label=Share]", "in the address bar", makeLink));
}

for (const [index, { inputs, features: featuresOf }] of FAMILIES.entries()) {
  for (const [size, { main, edited }] of inputs.entries()) {
    test(`${featuresOf.name}, ${size ? "large" : "small"}: ${main}`, async ({ folderOf, newProfile }) => {
      const files = sources(inputs[size].includeDirs);
      const input = { ...inputs[size], text: inputs[size].text ?? probe("") + files[edited] };
      const folder = folderOf("checkout", { ...files, [edited]: input.text });
      const features = featuresOf(input);
      // Every family evaluates, and the first speaks for them.
      const into = (column: number) => (name: string, milliseconds: number) =>
        (index === 0 || name !== "evaluate") && note(name, column + size, milliseconds);
      for (let run = 0; run < RUNS; run++) {
        await timePackage(folder, input, features, into(2));
        for (const { name, flags } of [{ name: "evaluate", flags: ["--null-backend"] }, ...features]) {
          if (flags) into(0)(name, timeCommand(folder, input, flags));
        }
        const playground = await newProfile();
        await timePage(playground, folder, input, features, into(4));
        await playground.page.close();
      }
    });
  }
}

test.afterAll(() => {
  const cell = (times: number[]) => {
    const time = median(times);
    return time < 1 ? "<1" : (time?.toLocaleString("en", { maximumFractionDigits: 0 }) ?? "");
  };
  const rows = [...table].map(([name, columns]) => [name, ...columns.map(cell)]);
  const lines = [["Feature", ...COLUMNS], Array(COLUMNS.length + 1).fill("---"), ...rows];
  console.log(lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n"));
});
