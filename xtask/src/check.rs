//! Lints and tests.

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

use crate::build::{self, Profile};
use crate::tools::{self, INSTALLED};
use crate::{fuzz, headers, package, packs};

pub fn lint(sh: &Shell) -> Result<()> {
    lint_sources(sh)?;
    package::export_types(sh)?;
    package::build(sh, Profile::QUICK)?;
    packs::build(sh, packs::FOR_THE_SITE)?;
    check_types(sh)
}

pub fn everything(sh: &Shell, profile: Profile) -> Result<()> {
    headers::export_include_dirs(sh)?;
    tools::for_browser_tests(sh)?;
    lint_sources(sh)?;
    cargo_test(sh).run()?;
    package::export_types(sh)?;
    build::site(sh, profile)?;
    check_types(sh)?;
    let skip = profile.quick.then_some("--grep-invert=@release");
    Ok(cmd!(sh, "npx playwright test --config tests/browser {skip...}").run()?)
}

/// The crates that are left out have no Rust tests, and would have their many dependencies built again.
pub fn cargo_test(sh: &Shell) -> Cmd<'_> {
    cmd!(sh, "cargo test --workspace --exclude xtask --exclude tdlab-web --all-features")
}

/// The lints that need nothing built.
fn lint_sources(sh: &Shell) -> Result<()> {
    tools::npm_packages(sh)?;
    tools::rust_linters(sh)?;
    tools::python_linters(sh)?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "npx biome ci --error-on-warnings").run()?;
    cmd!(sh, "{INSTALLED}/bin/ruff format --check").run()?;
    cmd!(sh, "{INSTALLED}/bin/ruff check").run()?;
    cmd!(sh, "{INSTALLED}/bin/mypy").run()?;
    cmd!(sh, "cargo clippy --workspace --all-targets --all-features -- -D warnings").run()?;
    fuzz::lint(sh)
}

fn check_types(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "npx tsc").run()?)
}
