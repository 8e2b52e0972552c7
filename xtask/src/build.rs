//! The three things that tdlab ships.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{package, packs};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Product {
    /// The command line
    Cli,
    /// The npm package, in web/pkg
    Package,
    /// The playground, in www/dist
    Site,
}

#[derive(Clone, Copy, clap::Args)]
pub struct Profile {
    /// Build in seconds: no link-time optimisation and no wasm-opt. The binary goes to target/quick
    #[arg(long)]
    pub quick: bool,
}

impl Profile {
    pub const QUICK: Profile = Profile { quick: true };

    pub fn name(self) -> &'static str {
        if self.quick { "quick" } else { "release" }
    }
}

pub fn products(sh: &Shell, profile: Profile, only: Option<Product>) -> Result<()> {
    let is_wanted = |product| only.is_none_or(|only| only == product);
    if is_wanted(Product::Cli) {
        cli(sh, profile)?;
    }
    // The types take a native build of their own, and the site runs without them.
    if is_wanted(Product::Package) && !profile.quick {
        package::export_types(sh)?;
    }
    match only {
        Some(Product::Cli) => Ok(()),
        Some(Product::Package) => package::build(sh, profile),
        Some(Product::Site) | None => site(sh, profile),
    }
}

fn cli(sh: &Shell, profile: Profile) -> Result<()> {
    let profile = profile.name();
    Ok(cmd!(sh, "cargo build --profile {profile} --manifest-path cli/Cargo.toml").run()?)
}

pub fn site(sh: &Shell, profile: Profile) -> Result<()> {
    package::build(sh, profile)?;
    packs::build(sh, packs::FOR_THE_SITE)?;
    Ok(cmd!(sh, "npx vite build www --logLevel warn").run()?)
}
