//! Fetches the tools that a fresh machine lacks, or says what to install.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

pub fn wasm_target(sh: &Shell) -> Result<()> {
    let libraries = cmd!(sh, "rustc --print target-libdir --target {WASM_TARGET}").read()?;
    if !Path::new(&libraries).exists() {
        cmd!(sh, "rustup target add {WASM_TARGET}").run().context("install Rust's wasm32-unknown-unknown target")?;
    }
    Ok(())
}

pub fn rust_linters(sh: &Shell) -> Result<()> {
    if !runs(sh, "rustfmt") || !runs(sh, "cargo-clippy") {
        cmd!(sh, "rustup component add rustfmt clippy").run().context("install rustfmt and clippy")?;
    }
    Ok(())
}

pub fn npm_packages(sh: &Shell) -> Result<()> {
    const INSTALLED: &str = "node_modules/.installed-lock.json";
    let wanted = sh.read_file("package-lock.json")?;
    if sh.read_file(INSTALLED).ok().as_ref() != Some(&wanted) {
        cmd!(sh, "npm ci --no-audit --no-fund").run().context("install Node 20.19 or later, with npm 11")?;
        sh.write_file(INSTALLED, wanted)?;
    }
    Ok(())
}

/// Two browsers, and the two documentation tools whose embedding recipes are tested.
pub fn for_browser_tests(sh: &Shell) -> Result<()> {
    browser(sh, "CHROMIUM", &["chromium", "chromium-browser", "google-chrome"])?;
    browser(sh, "FIREFOX", &["firefox-esr", "firefox"])?;

    let tools = sh.current_dir().join("target/tools");
    let inherited = sh.var_os("PATH").unwrap_or_default();
    let path: Vec<PathBuf> = env::split_paths(&inherited).chain([tools.join("bin")]).collect();
    sh.set_var("PATH", env::join_paths(path)?);
    if !runs(sh, "mdbook") {
        cmd!(sh, "cargo install mdbook --version ^0.5 --locked --debug --no-default-features --root {tools}")
            .run()
            .context("install mdBook")?;
    }
    if !runs(sh, "sphinx-build") {
        cmd!(sh, "python3 -m venv {tools}")
            .run()
            .and_then(|()| cmd!(sh, "{tools}/bin/pip install --quiet sphinx").run())
            .context("install Sphinx (on Debian: apt-get install python3-sphinx)")?;
    }
    Ok(())
}

fn browser(sh: &Shell, variable: &str, names: &[&str]) -> Result<()> {
    ensure!(
        sh.var_os(variable).is_some() || names.iter().any(|name| runs(sh, name)),
        "the browser tests need {0}: install it (on Debian: apt-get install {0}), or set {variable} to its path",
        names[0]
    );
    Ok(())
}

fn runs(sh: &Shell, program: &str) -> bool {
    cmd!(sh, "{program} --version").quiet().ignore_stdout().ignore_stderr().run().is_ok()
}
