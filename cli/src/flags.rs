//! The command line, which takes llvm-tblgen's flags with one dash or two.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::actions::Actions;
use crate::terminal;

/// Evaluates TableGen as llvm-tblgen 22 does, and explains the results.
///
/// Long flags take one dash or two.
#[derive(Debug, Parser)]
#[command(name = "tdlab", version, args_override_self = true)]
pub struct Flags {
    /// The main .td file, or `-` for standard input
    #[arg(default_value = "-", hide_default_value = true)]
    pub file: String,
    /// A folder to search for included files
    #[arg(short = 'I', value_name = "DIR")]
    pub include_dirs: Vec<String>,
    /// Define a macro
    #[arg(short = 'D', value_name = "NAME")]
    pub defines: Vec<String>,
    /// Write the output to this file; a failed run leaves it as it was
    #[arg(short = 'o', value_name = "FILE")]
    pub output: Option<String>,
    /// Write a make rule that lists the included files
    #[arg(short = 'd', value_name = "FILE", requires = "output")]
    pub dependencies: Option<String>,
    /// Leave the output file untouched if it would be the same
    #[arg(long)]
    pub write_if_changed: bool,
    /// Do not warn of template arguments that are never used
    #[arg(long)]
    pub no_warn_on_unused_template_args: bool,
    /// Follow this LLVM release: 22, 23 or 24
    #[arg(long, value_name = "N", default_value_t = 22)]
    pub llvm_version: u32,
    #[command(flatten)]
    pub actions: Actions,
}

impl Flags {
    /// The error is the exit status, after help or a complaint has been printed.
    pub fn parse() -> Result<Flags, ExitCode> {
        let command = Flags::command();
        let is_long = |name: &str| {
            matches!(name, "help" | "version") || command.get_arguments().any(|flag| flag.get_long() == Some(name))
        };
        let mut words: Vec<OsString> = std::env::args_os().collect();
        for word in words.iter_mut().skip(1).take_while(|word| *word != "--") {
            let Some(flag) = word.to_str().and_then(|text| text.strip_prefix("--").or(text.strip_prefix('-'))) else {
                continue;
            };
            let name = flag.split('=').next().unwrap_or(flag);
            if name.starts_with("gen-") {
                return Err(terminal::fail(format!("tdlab has no code generators; use llvm-tblgen for `-{name}`")));
            }
            if is_long(name) {
                *word = format!("--{flag}").into();
            } else if matches!(name, "I" | "D" | "o" | "d") {
                *word = format!("-{flag}").into();
            }
        }
        command.try_get_matches_from(words).and_then(|matches| Flags::from_arg_matches(&matches)).map_err(|error| {
            // With nowhere to print, there is nothing left to do.
            drop(error.print());
            if error.use_stderr() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
        })
    }
}
