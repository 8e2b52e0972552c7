//! Runs the programs in tests/conformance, which set tdlab beside LLVM's own tools.

use anyhow::{Result, ensure};
use xshell::Shell;

use crate::build::Product::{Cli, Package, Site};
use crate::build::{self, Product, Profile};
use crate::tools;

const FOLDER: &str = "tests/conformance";

/// Its name, what it judges, and its command line.
pub struct Judge(&'static str, &'static [Product], &'static str);

pub const CONFORMANCE: &[Judge] = &[
    Judge("cases", &[Cli], "records.py cases"),
    Judge("suite", &[Cli], "records.py suite"),
    Judge("targets", &[Cli], "records.py targets"),
    Judge("clang", &[Cli], "records.py clang"),
    Judge("headers", &[Cli], "records.py headers"),
    Judge("json", &[Cli], "records.py --action dump-json cases suite clang headers"),
    Judge("json-targets", &[Cli], "records.py --action dump-json targets"),
    Judge("wasm", &[Package], "records.py --wasm cases suite targets"),
    Judge("generated", &[Cli], "generated.py --count 300 --seed 0"),
    Judge("limits", &[Cli], "limits.py"),
    Judge("limits-wasm", &[Package], "limits.py --wasm"),
    Judge("intrinsics", &[Cli], "intrinsics.py --llvm 22"),
    Judge("intrinsics-21", &[Cli], "intrinsics.py --llvm 21"),
    Judge("intrinsics-14", &[Cli], "intrinsics.py --llvm 14"),
    Judge("intrinsics-real", &[Cli], "intrinsics.py --real"),
    Judge("intrinsic-lints", &[Cli], "intrinsics.py --lints"),
    Judge("rules", &[Cli], "rules.py"),
    Judge("selection", &[Cli], "selection.py"),
    Judge("lowering", &[Cli], "lowering.py"),
];

pub const BENCHMARKS: &[Judge] = &[
    Judge("native", &[Cli], "speed.py native"),
    Judge("print", &[Cli], "speed.py print"),
    Judge("json", &[Cli], "speed.py json"),
    Judge("wasm", &[Package], "speed.py wasm"),
    Judge("edit", &[Package], "speed.py edit"),
    Judge("edit-middle", &[Package], "speed.py edit-middle"),
    Judge("mlir", &[Cli], "speed.py mlir"),
    Judge("small", &[Cli], "speed.py small"),
    Judge("intrinsics", &[Cli], "intrinsics.py --speed"),
    Judge("rules", &[Cli], "rules.py --speed"),
    Judge("lowering", &[Cli], "lowering.py --speed"),
    Judge("page", &[Site], "playwright test -c tests/browser/bench.config.ts --grep-invert features/"),
    Judge("features", &[Cli, Site], "playwright test -c tests/browser/bench.config.ts features/"),
];

#[derive(clap::Args)]
pub struct Choice {
    #[command(flatten)]
    profile: Profile,
    /// Run only these
    names: Vec<String>,
    /// Passed on to each, such as `--only BPF`
    #[arg(last = true)]
    options: Vec<String>,
}

pub fn help(judges: &[Judge]) -> String {
    let rows = judges.iter().map(|Judge(name, _, command)| format!("\n  {name:17}{command}"));
    format!("Names:{}", rows.collect::<String>())
}

/// Runs each that is chosen, even after one has failed.
pub fn run(sh: &Shell, judges: &[Judge], Choice { profile, names, options }: &Choice) -> Result<()> {
    for name in names {
        ensure!(judges.iter().any(|judge| judge.0 == name), "there is no `{name}`. {}", help(judges));
    }
    let is_chosen = |judge: &&Judge| names.is_empty() || names.iter().any(|name| name == judge.0);
    let chosen: Vec<&Judge> = judges.iter().filter(is_chosen).collect();
    prepare(sh, *profile, |product| chosen.iter().any(|judge| judge.1.contains(&product)))?;

    let mut failed = Vec::new();
    for Judge(name, products, command) in chosen {
        println!("\n== {name}");
        let command =
            if products.contains(&Site) { format!("npx {command}") } else { format!("python3 {FOLDER}/{command}") };
        let mut words = command.split(' ');
        if sh.cmd(words.next().unwrap_or_default()).args(words).args(options).quiet().run().is_err() {
            failed.push(*name);
        }
    }
    ensure!(failed.is_empty(), "these fell short or could not run: {}", failed.join(", "));
    Ok(())
}

fn prepare(sh: &Shell, profile: Profile, is_judged: impl Fn(Product) -> bool) -> Result<()> {
    tools::python(sh)?;
    if is_judged(Cli) && sh.var_os("TDLAB").is_none() {
        build::products(sh, profile, Some(Cli))?;
        // Relative, since the judges split it into words and the repository's path may hold a space.
        sh.set_var("TDLAB", format!("target/{}/tdlab", profile.name()));
    }
    if is_judged(Site) {
        tools::chromium(sh)?;
        build::products(sh, profile, Some(Site))?;
    } else if is_judged(Package) {
        build::products(sh, profile, Some(Package))?;
    }
    Ok(())
}
