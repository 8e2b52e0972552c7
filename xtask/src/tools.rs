//! Fetches the tools that a fresh machine lacks, or says what to install.

use std::env;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// The root of the tools that cargo and pip install.
pub const INSTALLED: &str = "target/tools";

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

pub fn python(sh: &Shell) -> Result<()> {
    let check = "import sys; sys.exit(sys.version_info < (3, 11))";
    cmd!(sh, "python3 -c {check}").quiet().run().context("install Python 3.11 or later")
}

/// Pinned, since new releases bring new findings.
pub fn python_linters(sh: &Shell) -> Result<()> {
    for (program, version) in [("ruff", "0.17.8"), ("mypy", "2.5.0")] {
        let found = cmd!(sh, "{INSTALLED}/bin/{program} --version").read().unwrap_or_default();
        if found.split_whitespace().nth(1) != Some(version) {
            pip_install(sh, &format!("{program}=={version}"))?;
        }
    }
    Ok(())
}

fn pip_install(sh: &Shell, requirement: &str) -> Result<()> {
    if !runs(sh, &format!("{INSTALLED}/bin/pip")) {
        python(sh)?;
        cmd!(sh, "python3 -m venv {INSTALLED}").run().context("install venv (on Debian: python3-venv)")?;
    }
    Ok(cmd!(sh, "{INSTALLED}/bin/pip install --quiet --disable-pip-version-check {requirement}").run()?)
}

pub fn cargo_fuzz(sh: &Shell) -> Result<()> {
    add_installed_to_path(sh)?;
    if !runs(sh, "cargo-fuzz") {
        cmd!(sh, "cargo install cargo-fuzz --locked --debug --root {INSTALLED}").run().context("install cargo-fuzz")?;
    }
    Ok(())
}

pub fn npm_packages(sh: &Shell) -> Result<()> {
    const STAMP: &str = "node_modules/.installed-lock.json";
    let wanted = sh.read_file("package-lock.json")?;
    if sh.read_file(STAMP).ok().as_ref() != Some(&wanted) {
        cmd!(sh, "npm ci --no-audit --no-fund").run().context("install Node 20.19 or later, with npm 11")?;
        sh.write_file(STAMP, wanted)?;
    }
    Ok(())
}

/// Two browsers, and the two documentation tools whose embedding recipes are tested.
pub fn for_browser_tests(sh: &Shell) -> Result<()> {
    chromium(sh)?;
    browser(sh, "FIREFOX", &["firefox-esr", "firefox"])?;

    add_installed_to_path(sh)?;
    if !runs(sh, "mdbook") {
        cmd!(sh, "cargo install mdbook --version ^0.5 --locked --debug --no-default-features --root {INSTALLED}")
            .run()
            .context("install mdBook")?;
    }
    if !runs(sh, "sphinx-build") {
        pip_install(sh, "sphinx").context("install Sphinx (on Debian: apt-get install python3-sphinx)")?;
    }
    Ok(())
}

pub fn chromium(sh: &Shell) -> Result<()> {
    browser(sh, "CHROMIUM", &["chromium", "chromium-browser", "google-chrome"])
}

fn add_installed_to_path(sh: &Shell) -> Result<()> {
    let inherited = sh.var_os("PATH").unwrap_or_default();
    let installed = sh.current_dir().join(INSTALLED).join("bin");
    sh.set_var("PATH", env::join_paths(env::split_paths(&inherited).chain([installed]))?);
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
