// Each feature as flags of the command line, a call of the npm package and an action in the page. Those of a family
// run in this order on one workspace and one page.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { timeToPaint } from "../support/paint.ts";
import type { Playground } from "../support/playground.ts";
import { REPOSITORY } from "../support/server.ts";
import { C, IR, MIR, probe, RECORDS } from "./inputs.ts";

interface Feature {
  name: string;
  flags?: string[];
  /** Gives something true if it has worked. */
  call?(workspace): unknown;
  act?(playground: Playground): Promise<number>;
}

/** Milliseconds in which the page finishes drawing what the step before asked for. */
const REST = 120;
const LIST = "[data-testid=records]";

/** An action that is timed until `selector` shows `pattern`, after an untimed `prepare`. */
const until = (selector: string, pattern: string | RegExp, act, prepare?) => async (playground: Playground) => {
  await prepare?.(playground);
  await playground.page.waitForTimeout(REST);
  return timeToPaint(playground.page, selector, pattern, () => act(playground));
};
// Searching by role is itself slow on a large page, so the timed steps use CSS.
const click =
  (text: string, kind = "[role=tab]") =>
  ({ page }: Playground) =>
    page.locator(`${kind}:text-is("${text}")`).click();
const press =
  (key: string) =>
  ({ page }: Playground) =>
    page.keyboard.press(key);
const fill =
  (label: string, text: string) =>
  ({ page }: Playground) =>
    page.locator(`[aria-label="${label}"]`).fill(text);
const inTurn =
  (...steps) =>
  async (playground: Playground) => {
    for (const step of steps) await step(playground);
  };

const moveTo =
  ([line, column]: number[], editor = "[data-testid=source]") =>
  async ({ page }: Playground) => {
    await page.locator(`${editor} .cm-content`).press("ControlOrMeta+Alt+g");
    await page.locator(`${editor} [name=line]`).fill(`${line}:${column - 1}`);
    await page.keyboard.press("Enter");
  };

/** The line and column of the last letter of `part`. */
function placeOf(text: string, part: string) {
  expect(text).toContain(part);
  const lines = text.slice(0, text.indexOf(part) + part.length).split("\n");
  return [lines.length, lines.at(-1).length];
}

function records({ main, edited, text, inClass, inRecord, base, records: [first, second], field, filter }): Feature[] {
  const [argument, parent] = [placeOf(text, inClass), placeOf(text, inRecord)];
  const all = { class: base, includeHeaders: true };
  const save = (format: string) =>
    until(".view-toolbar [aria-live]", /^$/, click("Save", "button"), inTurn(click("Dump"), click(format, "button")));
  const showAll = inTurn(fill("Filter by name", ""), fill("Filter by class", base));
  return [
    {
      name: "edit",
      call(workspace) {
        workspace.setFile(edited, text.replace(probe(""), probe("x")));
        return workspace.evaluate(main).ok;
      },
      act: until(LIST, '"<x>"', press("x"), moveTo(placeOf(text, '"<>'))),
    },
    {
      name: "diff the last edit",
      call: (workspace) => workspace.changesSince([{ path: edited, text }]).changed === 1,
      act: until(".view", "1 record changed", click("Diff")),
    },
    {
      name: "compare two records",
      call: (workspace) => workspace.compareRecords(first, second, false),
      act: until(
        ".sides",
        field,
        fill("Second record", second),
        inTurn(click("Two records", "button"), fill("First record", first)),
      ),
    },
    { name: "lint", flags: ["--lint"], call: (workspace) => workspace.lint().ok },
    {
      name: "hover",
      call: (workspace) => workspace.hover(edited, ...argument).values.length,
      act: until(".editor-card-values", "in ", press("ControlOrMeta+i"), inTurn(click("Records"), moveTo(argument))),
    },
    {
      name: "complete",
      call: (workspace) => workspace.complete(edited, ...argument).items.length,
      act: until(".cm-tooltip-autocomplete", "argument", press("Control+Space"), press("Escape")),
    },
    {
      name: "list a statement's records",
      call: (workspace) => workspace.recordsMadeAt(edited, ...parent, {}).total,
      act: until("[data-testid=made]", new RegExp(`made.*${first}`), press("ArrowDown"), moveTo([parent[0] - 1, 1])),
    },
    {
      name: "go to a definition",
      call: (workspace) => workspace.definitions(edited, ...parent).length,
      act: until(".cm-activeLineGutter", new RegExp(`^(?!${parent[0]}$)\\d`), press("F12"), moveTo(parent)),
    },
    {
      name: "explain a field",
      flags: ["--explain", `${first}.${field}`],
      call: (workspace) => workspace.explainField(first, field),
      act: until(".story", "declared", press("Enter"), async ({ page }) => {
        await page.getByLabel("Filter by name").fill(first);
        await page
          .locator(".record", { hasText: `def ${first} ` })
          .locator(`.field-name:text-is("${field}")`)
          .focus();
      }),
    },
    {
      name: "table of a class",
      call: (workspace) => workspace.classTable({ filter: all }, 0, 30).total,
      act: until(".class-table", base, click("Table"), showAll),
    },
    {
      name: "encodings",
      call: (workspace) => workspace.encodings(all, "", 0, 20),
      act: until(".view-frame:has([aria-label=Encodings]) .view-summary", "record", click("Encoding")),
    },
    {
      name: "class graph",
      call: (workspace) => workspace.classGraph("").nodes.length,
      act: until(".class-graph", "records", click("Classes")),
    },
    {
      name: "filter by a field's value",
      call: (workspace) => workspace.listRecords({ ...all, field: filter }, 0, 200).total,
      async act(playground) {
        await click("Records")(playground);
        const summary = playground.page.locator(".view-summary");
        await expect(summary).toContainText("records");
        const isNew = new RegExp(`^(?!${await summary.textContent()})\\d`);
        return until(".view-summary", isNew, fill("Filter by field value", filter))(playground);
      },
    },
    { name: "print", flags: ["--print-records"], call: (workspace) => workspace.printRecords(), act: save("Text") },
    { name: "dump JSON", flags: ["--dump-json"], call: (workspace) => workspace.dumpJson(), act: save("JSON") },
  ];
}

/** Types `added` into a view's input, at the end of the first `after`. */
function inputEdit(name: string, { edited, text }, after: string, added: string, redo, selector, pattern): Feature {
  const [line, column] = placeOf(text, after);
  return {
    name,
    call(workspace) {
      workspace.setFile(edited, text.replace(after, after + added));
      return redo(workspace);
    },
    act: until(selector, pattern, press(added), moveTo([line, column + 1], ".view")),
  };
}

function intrinsics(input): Feature[] {
  const check = (workspace) => workspace.checkIr(input.edited);
  return [
    {
      name: "check IR",
      flags: ["--check-ir", input.edited],
      call: (workspace) => check(workspace).ok,
      act: until(".intrinsics-tally", "No problems", click("Intrinsics")),
    },
    { name: "check definitions", flags: ["--check-intrinsics"], call: (workspace) => workspace.checkIntrinsics() },
    inputEdit("edit IR", input, "llvm.smax", "x", check, ".intrinsics-tally", "1 error"),
  ];
}

function builtins(input): Feature[] {
  const lower = (workspace) => workspace.lower(input.edited).ok;
  const listing = "[data-testid=ir]";
  return [
    { name: "lower", flags: ["--lower", input.edited], call: lower, act: until(listing, "@f0(", click("Builtins")) },
    inputEdit("edit C", input, " f0", "x", lower, listing, "@f0x("),
  ];
}

const predicatesOf = ({ subtarget }): string[] =>
  JSON.parse(readFileSync(join(REPOSITORY, `tests/conformance/select/${subtarget}.json`), "utf8")).predicates;

function selection(input): Feature[] {
  const request = { mir: input.edited, predicates: predicatesOf(input), pointerBits: 32 };
  const select = (workspace) => workspace.select(request).outcome.ok;
  const listing = "[data-testid=selected]";
  return [
    {
      name: "select",
      flags: ["--select", input.edited, "--predicates", request.predicates.join(), "--pointer-bits", "32"],
      call: select,
      act: until(listing, "f0", click("Select")),
    },
    inputEdit("edit MIR", input, "name: f0", "x", select, listing, "f0x"),
    { name: "list rules", flags: ["--list-rules"], call: (workspace) => workspace.rules(0, 1e6).total },
  ];
}

export const FAMILIES = [
  { inputs: RECORDS, features: records },
  { inputs: IR, features: intrinsics },
  { inputs: C, features: builtins },
  {
    inputs: MIR.map((input) => ({ ...input, options: { "select.predicates": predicatesOf(input).join() } })),
    features: selection,
  },
];
