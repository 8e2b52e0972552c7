//! The actions that explain, check, select and lower.

mod builtins;
mod explain;
mod intrinsics;
mod rules;
mod selection;
#[expect(dead_code, reason = "only the headers are needed")]
#[path = "../../../core/workspace/tests/support/mod.rs"]
mod support;

use std::io::{Seek, Write};
use std::process::Command;

/// Runs in the folder of one of the gallery's examples. Gives the exit status, standard output and standard error.
fn tdlab(example: &str, arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).and_then(|()| file.rewind()).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_tdlab"));
    command.current_dir(format!("../www/examples/{example}")).env_remove("CLICOLOR_FORCE").stdin(file);
    command.args(support::HEADERS.iter().map(|dir| format!("-I{dir}"))).args(arguments);
    let (output, text) = (command.output().unwrap(), |bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}
