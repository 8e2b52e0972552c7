import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createWorkspace } from "../../web/pkg/index.js";
import { exampleFile } from "./support/gallery.ts";
import { REPOSITORY } from "./support/server.ts";
import { expect, test } from "./support/test.ts";

const PACKAGE = join(REPOSITORY, "web/pkg");
const bytes = (text) => new TextEncoder().encode(text);
const text = (bytes) => new TextDecoder().decode(bytes);
const reading = (files) => (path) => (path in files ? bytes(files[path]) : undefined);

test("a workspace evaluates, prints and dumps", async () => {
  const readFile = reading({ "lib/base.td": "class Base<int n> { int N = n; }" });
  const workspace = await createWorkspace({ includeDirs: ["lib"], defines: ["ON"], llvmVersion: undefined, readFile });
  workspace.setFile("a.td", 'include "base.td"\n#ifdef ON\ndef A : Base<3>;\n#endif\n');
  expect(workspace.evaluate("a.td")).toEqual({ ok: true, diagnostics: [] });
  expect(workspace.record("A")).toContain("int N = 3;");
  expect(workspace.record("B")).toBeUndefined();
  expect(text(workspace.printRecords())).toContain(workspace.record("A"));
  expect(JSON.parse(text(workspace.dumpJson())).A.N).toBe(3);
});

test("a workspace lists, explains and compares records", async () => {
  const workspace = await createWorkspace();
  const source = (size) => `class C<int n> { int N = n; }\ndef A : C<${size}>;`;
  workspace.setFile("a.td", source(2));
  workspace.evaluate("a.td");
  expect(workspace.listRecords({ field: "N = 2" }, 0, 9).records).toMatchObject([{ name: "A", parents: ["C"] }]);
  expect(workspace.describeRecord("A").fields).toMatchObject([{ name: "N", value: [{ text: "2" }] }]);
  expect(workspace.explain("A.N")).toContain("a.td:2:11: argument `n` of class `C`: 2");
  expect(() => workspace.explainField("A", "M")).toThrow("`A` has no field `M`");
  expect(workspace.changesSince([{ path: "a.td", text: source(1) }])).toMatchObject({ changed: 1, added: 0 });
});

test("a dump of several megabytes arrives whole", async () => {
  const workspace = await createWorkspace();
  workspace.setFile("a.td", "foreach i = 1...2000 in def R#i { list<int> L = !range(400); }");
  workspace.evaluate("a.td");
  expect(JSON.parse(text(workspace.dumpJson())).R2000.L).toHaveLength(400);
});

test("diagnostics are plain objects with places", async () => {
  const workspace = await createWorkspace();
  workspace.setFile("a.td", 'dump "hello";\ndef A : Missing;');
  expect(workspace.evaluate("a.td")).toMatchObject({
    ok: false,
    diagnostics: [
      { severity: "note", message: "hello", file: "a.td", line: 1 },
      { severity: "error", file: "a.td", line: 2, column: 9, notes: expect.any(Array) },
    ],
  });
});

test("removeFile makes readFile be asked again", async () => {
  const files = { "a.td": "def Old;" };
  const workspace = await createWorkspace({ readFile: reading(files) });
  workspace.evaluate("a.td");
  files["a.td"] = "def New;";
  workspace.removeFile("a.td");
  workspace.evaluate("a.td");
  expect([workspace.record("Old"), workspace.record("New")]).toEqual([undefined, expect.stringContaining("def New")]);
});

test("step waits for a pending file", async () => {
  let answer = "pending";
  const workspace = await createWorkspace({ readFile: () => answer });
  expect(workspace.step("a.td")).toEqual({ kind: "needsFile", path: "a.td" });
  expect(() => workspace.evaluate("a.td")).toThrow(/pending/);
  answer = bytes("def A;");
  while (workspace.step("a.td").kind === "more");
  expect(workspace.record("A")).toContain("def A");
});

test("a faulty readFile reaches the caller, and the workspace stays usable", async () => {
  let readFile = () => readFileSync("/no/such/file");
  const workspace = await createWorkspace({ readFile: () => readFile() });
  expect(() => workspace.evaluate("a.td")).toThrow(/ENOENT/);
  readFile = () => "def A;";
  expect(() => workspace.evaluate("a.td")).toThrow(/must return a Uint8Array/);
  readFile = () => bytes("def A;");
  expect(workspace.evaluate("a.td").ok).toBe(true);
});

test("bad settings are refused", async () => {
  await expect(createWorkspace({ llvmVersion: 9 })).rejects.toThrow(/22/);
  await expect(createWorkspace({ includeDirs: 5 })).rejects.toThrow();
});

test("proposeRoots finds a fragment's roots and their include folders", async () => {
  const files = {
    "include/lib/Base.td": '#ifndef BASE\n#define BASE\ninclude "../shared/Types.td"\n#endif',
    "include/shared/Types.td": "",
    "other/include/lib/Base.td": "",
    "Toy/Toy.td": 'include "lib/Base.td"\ninclude "Middle.td"\n// include "Unused.td"',
    "Toy/Combine.td": 'include "Toy.td"',
    "Toy/Middle.td": 'include "Leaf.td"\ninclude "Middle.td"',
    "Toy/Leaf.td": "",
    "Toy/Unused.td": "",
  };
  const workspace = await createWorkspace({ readFile: reading(files) });
  const propose = (path) => workspace.proposeRoots(path, Object.keys(files));
  const roots = (path) => propose(path).map(({ root }) => root);
  expect(roots("Toy/Leaf.td")).toEqual(["Toy/Toy.td", "Toy/Combine.td", "Toy/Leaf.td"]);
  expect(roots("Toy/Unused.td")).toEqual(["Toy/Unused.td"]);
  expect(roots("include/lib/Base.td")).toEqual(["include/lib/Base.td"]);
  expect(propose("Toy/Toy.td")).toEqual([
    { root: "Toy/Toy.td", includeDirs: ["include", "Toy", "include/lib"], hasOwnHeaders: false },
  ]);
});

test("the package loads in a browser without a bundler", async ({ page, serve }) => {
  const { url } = await serve(PACKAGE);
  await page.goto(`${url}package.json`);
  const record = await page.evaluate(async (url) => {
    const workspace = await (await import(`${url}index.js`)).createWorkspace();
    workspace.setFile("a.td", "def A { int N = !add(1, 2); }");
    workspace.evaluate("a.td");
    return workspace.record("A");
  }, url);
  expect(record).toContain("int N = 3;");
});

test("C is lowered once its file has arrived, and builtins are found", async () => {
  const files = new Map([["in.c", "pending"]]);
  const example = (path) => bytes(exampleFile("vector-builtins", path));
  const readFile = (path) => files.get(path) ?? (/^\w+\.td$/.test(path) ? example(path) : undefined);
  const workspace = await createWorkspace({ readFile });
  workspace.evaluate("main.td");
  expect(workspace.lower("in.c")).toBeUndefined();
  files.set("in.c", bytes("void f(int16x8_t v) { vsubq(v, v); }"));
  const { ok, ir, calls } = workspace.lower("in.c");
  expect([ok, calls[0].evaluated]).toEqual([true, { kind: "scalar", value: "%0" }]);
  expect(ir).toContain("%0 = sub <8 x i16> %v, %v");
  expect(() => workspace.lower("other.c")).toThrow("there is no file `other.c`");
  expect(workspace.findBuiltins("vsubq", 1)).toMatchObject({ total: 4, builtins: [{ name: "vsubq_s16" }] });
});
