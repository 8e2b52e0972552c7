//! The intrinsic checker, through the workspace.

mod cases;
mod queries;
mod robustness;
#[path = "../support/mod.rs"]
mod support;

use std::fmt::Write;

use tdlab_workspace::{Outcome, Settings, Workspace};

use crate::support::{HEADERS, disk};

/// LLVM 22's classes, without its thousands of intrinsics.
const LLVM_22: &str = "#define TEST_INTRINSICS_SUPPRESS_DEFS\ninclude \"llvm/IR/Intrinsics.td\"\n";
const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/intrinsics/cases");

fn evaluated(records: &str) -> Workspace {
    let include_dirs = HEADERS.iter().cloned().chain([FIXTURES.to_owned()]).collect();
    let mut workspace = Workspace::new(Settings { include_dirs, ..Settings::default() }).unwrap();
    edit(&mut workspace, records);
    workspace
}

fn edit(workspace: &mut Workspace, records: &str) {
    workspace.set_file("main.td", records.into());
    workspace.evaluate("main.td", &mut disk);
    assert!(workspace.outcome().ok, "{}", render(workspace, &workspace.outcome()));
}

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{FIXTURES}/{name}")).unwrap()
}

fn check(workspace: &mut Workspace, ir: impl Into<Vec<u8>>) -> Outcome {
    workspace.set_file("in.ll", ir.into());
    workspace.check_ir("in.ll", &mut disk)
}

fn messages(outcome: &Outcome) -> Vec<&str> {
    outcome.diagnostics.iter().map(|report| &*report.message).collect()
}

/// Each diagnostic under the line that it is about.
fn render(workspace: &Workspace, outcome: &Outcome) -> String {
    let mut text = String::new();
    for report in &outcome.diagnostics {
        if let Some(excerpt) = workspace.excerpt(&report.location) {
            writeln!(text, "{}\n{}{}", excerpt.text, " ".repeat(excerpt.indent), "^".repeat(excerpt.width)).unwrap();
        }
        writeln!(text, "{}: {}", report.severity, report.message).unwrap();
        for note in &report.notes {
            let file = note.location.file.rsplit('/').next().unwrap();
            writeln!(text, "  {file}:{}:{}: {}", note.location.line, note.location.column, note.message).unwrap();
        }
        text.push('\n');
    }
    text
}
