//! Runs the cargo-fuzz targets in fuzz/, seeded with the project's own cases and examples.

use anyhow::Result;
use walkdir::WalkDir;
use xshell::{Shell, cmd};

use crate::{headers, tools};

const SEED_FOLDERS: [&str; 4] = ["tests/conformance", "www/examples", "core", "cli"];

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Reader {
    /// TableGen, with evaluation and the editor services
    Td,
    /// LLVM IR
    Ir,
    /// Generic MIR, with selection
    Mir,
    /// Hook files, with selection
    Hooks,
    /// C, with lowering
    C,
}

impl Reader {
    fn target_and_extension(self) -> (&'static str, &'static str) {
        match self {
            Reader::Td => ("td", "td"),
            Reader::Ir => ("ir", "ll"),
            Reader::Mir => ("mir", "mir"),
            Reader::Hooks => ("hooks", "hooks"),
            Reader::C => ("c", "c"),
        }
    }
}

/// The corpus grows in target/fuzz/corpus, and an input that fails is saved in target/fuzz.
pub fn run(sh: &Shell, reader: Reader, minutes: u32) -> Result<()> {
    tools::cargo_fuzz(sh)?;
    use_locked_versions(sh)?;
    headers::export_include_dirs(sh)?;
    let (target, extension) = reader.target_and_extension();
    let corpus = sh.create_dir(format!("target/fuzz/corpus/{target}"))?;
    let files = SEED_FOLDERS.iter().flat_map(|folder| WalkDir::new(sh.current_dir().join(folder)).sort_by_file_name());
    for (number, seed) in files.flatten().filter(|file| file.path().extension() == Some(extension.as_ref())).enumerate()
    {
        sh.copy_file(seed.path(), corpus.join(format!("seed-{number}")))?;
    }
    // The core has no unsafe code for a sanitizer to watch, and stable Rust has no sanitizers.
    let build = ["--sanitizer=none", "--debug-assertions", "--codegen-units=16", "--target-dir=target/fuzz"];
    let limits = [format!("-max_total_time={}", minutes * 60), "-timeout=120".into(), "-rss_limit_mb=4096".into()];
    let output = ["-artifact_prefix=target/fuzz/", "-print_final_stats=1"];
    Ok(cmd!(sh, "cargo fuzz run {build...} {target} {corpus} -- {limits...} {output...}").run()?)
}

pub fn lint(sh: &Shell) -> Result<()> {
    use_locked_versions(sh)?;
    cmd!(sh, "cargo fmt --manifest-path fuzz/Cargo.toml --check").run()?;
    let without_libfuzzer = ["--manifest-path=fuzz/Cargo.toml", "--no-default-features", "--target-dir=target"];
    Ok(cmd!(sh, "cargo clippy {without_libfuzzer...} -- -D warnings").run()?)
}

fn use_locked_versions(sh: &Shell) -> Result<()> {
    Ok(sh.copy_file("Cargo.lock", "fuzz")?)
}
