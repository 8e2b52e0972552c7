//! Builds the npm package into web/pkg.

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::{Bindgen, Output};
use xshell::{Shell, cmd};

use crate::build::Profile;
use crate::check;
use crate::tools::{self, WASM_TARGET};

const PACKAGE: &str = "web/pkg";
/// `TS_RS_EXPORT_DIR` in .cargo/config.toml.
const EXPORTED_TYPES: &str = "target/typescript";

pub fn build(sh: &Shell, profile: Profile) -> Result<()> {
    tools::wasm_target(sh)?;
    tools::npm_packages(sh)?;
    sh.remove_path(PACKAGE)?;
    module(sh, profile, "core", None)?;
    module(sh, profile, "lean", Some("--no-default-features"))?;

    // The checks are left to `cargo xtask lint`, as the types may be stale.
    cmd!(sh, "npx tsc --project web --noCheck").run()?;
    write_metadata(sh)
}

/// Builds one wasm module, with its glue and its declarations.
fn module(sh: &Shell, profile: Profile, name: &str, features: Option<&str>) -> Result<()> {
    let cargo_profile = if profile.quick { profile.name() } else { "wasm" };
    cmd!(sh, "cargo build --package tdlab-web --target {WASM_TARGET} --profile {cargo_profile} {features...}").run()?;
    let mut output = Bindgen::new()
        .input_path(sh.current_dir().join(format!("target/{WASM_TARGET}/{cargo_profile}/tdlab_web.wasm")))
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate_output()?;
    if !profile.quick {
        trap_on_bad_indexes(&mut output)?;
    }
    output.emit(sh.current_dir().join(PACKAGE))?;
    let wasm = format!("{PACKAGE}/{name}_bg.wasm");
    sh.remove_path(format!("{wasm}.d.ts"))?;
    if !profile.quick {
        // More inlining makes huge functions, which engines are slow to optimise: it adds a third to a cold start.
        let only_trivial_inlining = ["-aimfs", "4", "-fimfs", "0", "-ocimfs", "0"];
        cmd!(sh, "npx wasm-opt -O3 {only_trivial_inlining...} {wasm} -o {wasm}").run()?;
    }
    declare_types(sh, &format!("{PACKAGE}/{name}.d.ts"))
}

/// Makes a failed bounds check trap at once, without a message. The checks stay, but the code that prepares their
/// messages goes, and an engine has that much less to compile. A quick build keeps the messages.
fn trap_on_bad_indexes(output: &mut Output) -> Result<()> {
    for failure in ["::panic_bounds_check", "::slice_index_fail"] {
        let mut functions = output.wasm_mut().funcs.iter_mut();
        let function = functions.find(|function| function.name.as_ref().is_some_and(|name| name.ends_with(failure)));
        let function = function.with_context(|| format!("the standard library has no `{failure}`"))?;
        function.kind.unwrap_local_mut().builder_mut().func_body().unreachable_at(0);
    }
    Ok(())
}

/// ts-rs exports each type from a test that it generates.
pub fn export_types(sh: &Shell) -> Result<()> {
    sh.remove_path(EXPORTED_TYPES)?;
    Ok(check::cargo_test(sh).args(["--quiet", "--lib", "export_bindings"]).ignore_stdout().run()?)
}

/// Puts the exported types beside the methods, whose signatures name them.
fn declare_types(sh: &Shell, path: &str) -> Result<()> {
    let mut declarations = sh.read_file(path)?;
    for file in sh.read_dir(sh.create_dir(EXPORTED_TYPES)?)? {
        let text = sh.read_file(file)?;
        let is_preamble = |line: &&str| line.starts_with("//") || line.starts_with("import ");
        declarations.extend(text.split_inclusive('\n').skip_while(is_preamble));
    }
    Ok(sh.write_file(path, declarations)?)
}

fn write_metadata(sh: &Shell) -> Result<()> {
    let manifest = serde_json::json!({
        "name": "tdlab",
        "version": env!("CARGO_PKG_VERSION"),
        "description": "LLVM's TableGen, for Node and browsers",
        "license": env!("CARGO_PKG_LICENSE"),
        "type": "module",
        "exports": { ".": "./index.js", "./records": "./records.js" },
        "types": "./index.d.ts",
        "sideEffects": false,
        "engines": { "node": ">=20.16" },
    });
    sh.write_file(format!("{PACKAGE}/package.json"), format!("{manifest:#}\n"))?;
    sh.copy_file("LICENSE", PACKAGE)?;
    Ok(sh.copy_file("docs/npm.md", format!("{PACKAGE}/README.md"))?)
}
