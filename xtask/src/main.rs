//! `cargo xtask`: builds, serves and tests tdlab, and fetches what that needs.

mod build;
mod check;
mod fuzz;
mod headers;
mod judges;
mod package;
mod packs;
mod tools;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use xshell::{Shell, cmd};

use crate::build::{Product, Profile};

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Builds, serves and tests tdlab")]
enum Task {
    /// Build the playground and serve it
    Serve {
        #[command(flatten)]
        profile: Profile,
        #[arg(long, default_value_t = 4173)]
        port: u16,
    },
    /// Build target/release/tdlab, web/pkg and www/dist
    Build {
        #[command(flatten)]
        profile: Profile,
        /// Build only this
        product: Option<Product>,
    },
    /// Build only the header packs, and those of the back ends in LLVM_SRC
    Packs {
        #[arg(default_value = packs::FOR_THE_SITE)]
        out: PathBuf,
    },
    /// Print the folders that hold LLVM 22's .td headers, which are fetched if need be
    Headers,
    /// Write the TypeScript form of the Rust types, which only a full build of the package refreshes
    Types,
    /// Run rustfmt, clippy, Biome, tsc, Ruff and mypy
    Lint,
    /// Run every lint and test, the browser's too
    Test {
        #[command(flatten)]
        profile: Profile,
    },
    /// Compare tdlab's results with those of LLVM's own tools, on the checkout in LLVM_SRC
    #[command(after_help = judges::help(judges::CONFORMANCE))]
    Conformance(judges::Choice),
    /// Time tdlab beside LLVM's own tools, on the checkout in LLVM_SRC, and then the page
    #[command(after_help = judges::help(judges::BENCHMARKS))]
    Bench(judges::Choice),
    /// Fuzz one of the readers
    Fuzz {
        reader: fuzz::Reader,
        #[arg(long, default_value_t = 10)]
        minutes: u32,
    },
}

fn main() -> ExitCode {
    let Err(error) = run(Task::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run(task: Task) -> Result<()> {
    let sh = Shell::new()?;
    sh.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").canonicalize()?);
    match task {
        Task::Serve { profile, port } => {
            build::site(&sh, profile)?;
            let port = port.to_string();
            Ok(cmd!(sh, "npx vite preview www --port {port}").run()?)
        }
        Task::Build { profile, product } => build::products(&sh, profile, product),
        Task::Packs { out } => packs::build(&sh, out),
        Task::Headers => headers::print_include_dirs(&sh),
        Task::Types => package::export_types(&sh).and_then(|()| package::build(&sh, Profile::QUICK)),
        Task::Lint => check::lint(&sh),
        Task::Test { profile } => check::everything(&sh, profile),
        Task::Conformance(choice) => judges::run(&sh, judges::CONFORMANCE, &choice),
        Task::Bench(choice) => judges::run(&sh, judges::BENCHMARKS, &choice),
        Task::Fuzz { reader, minutes } => fuzz::run(&sh, reader, minutes),
    }
}
