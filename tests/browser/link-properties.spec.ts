import { readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { runnerImport } from "vite";
import { linkTo } from "./support/playground.ts";
import { REPOSITORY } from "./support/server.ts";
import { expect, test } from "./support/test.ts";

/** Set LINK_SEED and LINK_RUNS to search further than the test does. */
const search = { seed: Number(process.env.LINK_SEED ?? 1), numRuns: Number(process.env.LINK_RUNS ?? 500) };

const text = fc.oneof(fc.string(), fc.string({ unit: "binary" }), fc.constantFrom("\ud800", "\r\n", "constructor"));
const path = fc.oneof(
  fc.constantFrom("main.td", "a b/é.td", "input.ll", "input.mir", "input.c", "/", "../main.td", "__proto__"),
  text.filter((text) => text !== ""),
);
const files = fc.uniqueArray(fc.record({ path, text }, { noNullPrototype: true }), { selector: ({ path }) => path });
const options = fc.dictionary(
  fc.constantFrom("filter.class", "filter.field", "records.story", "diff.mode", "select.pointerBits", "builtins.tab"),
  fc.oneof(text, fc.integer(), fc.boolean()),
  { noNullPrototype: true },
);
const project = fc.record(
  {
    files,
    main: path,
    active: path,
    settings: fc.record(
      { includeDirs: fc.array(text), defines: fc.array(text), llvmVersion: fc.oneof(fc.constant(22), fc.integer()) },
      { noNullPrototype: true },
    ),
    packs: fc.dictionary(fc.constantFrom("llvm", "mlir", "gone"), text, { noNullPrototype: true }),
    view: fc.oneof(fc.constantFrom(...readdirSync(join(REPOSITORY, "www/src/views"))), text),
    options,
  },
  { requiredKeys: ["files"], noNullPrototype: true },
);

let link: typeof import("../../www/src/project/link.ts");

test.beforeAll(async () => {
  const alias = { "pack-catalogue": join(REPOSITORY, "www/generated/packs.json") };
  link = (await runnerImport(join(REPOSITORY, "www/src/project/link.ts"), { resolve: { alias } })).module;
});

/** Nothing, if the link is refused with a message for the user. */
const open = (fragment: string) =>
  link.decodeLink(fragment).catch((error) => expect(error).toBeInstanceOf(link.LinkError));

test("any project comes back from its link", async () => {
  const property = fc.asyncProperty(project, async (project) => {
    const fragment = link.encodeLink(project);
    expect(new URL(`http://127.0.0.1/#${fragment}`).hash).toBe(`#${fragment}`);
    expect(await link.decodeLink(fragment)).toMatchObject(project);
  });
  await fc.assert(property, search);
});

test("a damaged link is refused, and never opens as another project", async () => {
  const property = fc.asyncProperty(project, fc.nat(), fc.nat(40), text, async (project, place, length, inserted) => {
    const whole = link.encodeLink(project);
    const at = place % whole.length;
    const opened = await open(whole.slice(0, at) + inserted + whole.slice(at + length));
    if (opened) expect(opened).toEqual(await link.decodeLink(whole));
  });
  await fc.assert(property, search);
});

test("any fragment is refused, or gives a project that can be shared again", async () => {
  const field = fc.constantFrom("files", "main", "settings", "packs", "view", "options", "__proto__");
  const fragment = fc.oneof(
    fc.tuple(fc.constantFrom("", "v1/", "v2/", "example/", "target/"), text).map((parts) => parts.join("")),
    fc.jsonValue().map(linkTo),
    fc.tuple(project, field, fc.jsonValue()).map(([project, field, value]) => linkTo({ ...project, [field]: value })),
  );
  const property = fc.asyncProperty(fragment, async (fragment) => {
    const opened = await open(fragment);
    if (opened) expect(await link.decodeLink(link.encodeLink(opened))).toEqual(opened);
  });
  await fc.assert(property, search);
});

test("the page settles on any project, with no uncaught error", async ({ playground, page }) => {
  for (const sample of fc.sample(project, { ...search, numRuns: Math.ceil(search.numRuns / 25) })) {
    await page.goto("about:blank");
    await page.goto(`${playground.url}#${linkTo(sample)}`);
    await expect(playground.status, JSON.stringify(sample)).toHaveAttribute("data-state", /done|failed/);
  }
});
