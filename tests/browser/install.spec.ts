// Each way of installing tdlab, used from a folder outside the checkout.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, createServer } from "vite";
import { blocksOf } from "./support/manual.ts";
import { Playground } from "./support/playground.ts";
import { REPOSITORY, SITE } from "./support/server.ts";
import { expect, test } from "./support/test.ts";

/** The same on each run, since cargo keeps a build for each path that it has seen. */
const OUTSIDE = join(tmpdir(), `tdlab-install-${createHash("sha256").update(REPOSITORY).digest("hex").slice(0, 12)}`);
const BUILDS = join(REPOSITORY, "target/install");
const SOURCE = "class Twice<int n> { int N = !mul(n, 2); } def A : Twice<21>;";
const RESULT = "int N = 42;";

const clean = () => rmSync(OUTSIDE, { recursive: true, force: true });
test.beforeEach(() => {
  clean();
  mkdirSync(OUTSIDE, { mode: 0o700 });
});
test.afterEach(clean);

function run(command: string, args: string[], cwd = OUTSIDE) {
  const cheap = { CARGO_TARGET_DIR: BUILDS, CARGO_PROFILE_DEV_OPT_LEVEL: "0", CARGO_PROFILE_DEV_DEBUG: "false" };
  const env = { ...process.env, ...cheap, CARGO_INCREMENTAL: "0" };
  return execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
}

function write(files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(OUTSIDE, name), text);
}

test.describe("cargo install", { tag: "@release" }, () => {
  test.describe.configure({ timeout: 1_800_000 });

  function installAndEvaluate(...source: string[]) {
    run("cargo", ["install", "--locked", "--debug", "--root", OUTSIDE, ...source]);
    write({ "a.td": SOURCE });
    return run(join(OUTSIDE, "bin/tdlab"), ["a.td"]);
  }

  test("from a git URL", () => {
    // A commit of the working tree, so that changes are tested before they are committed.
    const remote = join(OUTSIDE, "tdlab.git");
    run("git", ["init", "--bare", remote]);
    const options = ["--git-dir", remote, "--work-tree", ".", "-c", "user.name=test", "-c", "user.email=test@invalid"];
    run("git", [...options, "add", "--all"], REPOSITORY);
    run("git", [...options, "commit", "--no-gpg-sign", "--no-verify", "--message", "Working tree"], REPOSITORY);
    expect(installAndEvaluate("--git", pathToFileURL(remote).href, "tdlab")).toContain(RESULT);
  });

  test("from the packages that cargo package builds", () => {
    const packages = join(BUILDS, "package");
    rmSync(packages, { recursive: true, force: true });
    const published = ["--workspace", "--exclude", "xtask", "--exclude", "tdlab-web"];
    run("cargo", ["package", ...published, "--locked", "--no-verify", "--allow-dirty"], REPOSITORY);

    // The unpacked libraries stand in for a registry's.
    const patches = ["[patch.crates-io]"];
    for (const file of readdirSync(packages).filter((file) => file.endsWith(".crate"))) {
      const name = file.replace(/-\d.*/, "");
      mkdirSync(join(OUTSIDE, name));
      run("tar", ["-xzmf", join(packages, file), "--strip-components=1", "-C", name]);
      expect(readFileSync(join(OUTSIDE, name, "LICENSE"), "utf8")).toContain("LLVM Exceptions");
      if (name !== "tdlab") patches.push(`${name}.path = "${name}"`);
    }
    mkdirSync(join(OUTSIDE, ".cargo"));
    write({ ".cargo/config.toml": patches.join("\n") });
    // Puts those into the package's lock file, and keeps its other versions.
    run("cargo", ["update", "--workspace", "--manifest-path", "tdlab/Cargo.toml"]);
    expect(installAndEvaluate("--path", "tdlab")).toContain(RESULT);
  });
});

test.describe("the npm tarball", () => {
  test.beforeEach(() => {
    write({ "package.json": '{ "type": "module" }' });
    const [{ filename }] = JSON.parse(run("npm", ["pack", "--json", join(REPOSITORY, "web/pkg")]));
    run("npm", ["install", "--offline", "--no-audit", `./${filename}`]);
  });

  test("runs the manual's example in Node", () => {
    const [[script], [output]] = [blocksOf("npm.md", "js"), blocksOf("npm.md", "text")];
    write({ "example.js": script });
    expect(run("node", ["example.js"]).trim()).toBe(output.trim());
  });

  test("works in a fresh Vite project: its types, the development server and a build", async ({ page, serve }) => {
    const compilerOptions = { strict: true, noEmit: true, target: "esnext", moduleResolution: "bundler", types: [] };
    write({
      "tsconfig.json": JSON.stringify({ compilerOptions, files: ["main.ts"] }),
      "index.html": '<!doctype html><title>Consumer</title><script type="module" src="/main.ts"></script>',
      "main.ts": `import { createWorkspace } from "tdlab";
        const workspace = await createWorkspace({ defines: ["ON"] });
        workspace.setFile("a.td", ${JSON.stringify(SOURCE)});
        const { ok, diagnostics } = workspace.evaluate("a.td");
        // @ts-expect-error: a line is a number.
        const lines: string[] = diagnostics.map(({ line }) => line);
        document.body.textContent = ok ? workspace.record("A")! : lines.join();`,
    });
    run(join(REPOSITORY, "node_modules/.bin/tsc"), []);

    const project = { root: OUTSIDE, base: "./", logLevel: "error" } as const;
    const development = await createServer({ ...project, server: { host: "127.0.0.1", port: 0 } });
    try {
      await page.goto((await development.listen()).resolvedUrls.local[0]);
      await expect(page.locator("body")).toContainText(RESULT);
      await page.goto("about:blank");
    } finally {
      await development.close();
    }

    await build(project);
    await page.goto((await serve(join(OUTSIDE, "dist"))).url);
    await expect(page.locator("body")).toContainText(RESULT);
  });
});

test("a copy of the site works under a sub-path of a plain file server", async ({ page, serve }) => {
  cpSync(SITE, OUTSIDE, { recursive: true });
  const playground = new Playground(page, (await serve(OUTSIDE)).url);
  await playground.openFiles({ "main.td": `include "llvm/CodeGen/ValueTypes.td"\n${SOURCE}` });
  await expect(playground.records).toContainText(RESULT);
  await expect(playground.problems).toHaveText("No problems");
});
