//! Lowering builtins, with the gallery's description and LLVM's installed headers.

mod behaviour;
mod robustness;
#[path = "../support/mod.rs"]
mod support;

use std::collections::HashSet;
use std::fmt::Write;

use support::{HEADERS, disk};
use tdlab_workspace::{Lowering, Settings, Workspace};

const SCHEMA: &str = include_str!("../../../../www/examples/vector-builtins/schema.td");
const GALLERY: &str = include_str!("../../../../www/examples/vector-builtins/main.td");
/// The rest of Arm's schema, and builtins that use it.
const MORE: &str = include_str!("more.td");
const TIED: &str = "include \"llvm/IR/Intrinsics.td\"\n";

fn workspace_of(description: &str) -> Workspace {
    let mut workspace = Workspace::new(Settings { include_dirs: HEADERS.clone(), ..Settings::default() }).unwrap();
    workspace.set_file("schema.td", SCHEMA.into());
    describe(&mut workspace, description);
    assert_eq!(workspace.outcome().diagnostics, []);
    workspace
}

fn describe(workspace: &mut Workspace, description: &str) {
    workspace.set_file("main.td", description.into());
    workspace.evaluate("main.td", &mut disk);
}

fn arm() -> Workspace {
    workspace_of(&format!("{GALLERY}{MORE}"))
}

fn lower(workspace: &mut Workspace, c: impl Into<Vec<u8>>) -> Lowering {
    workspace.set_file("in.c", c.into());
    workspace.lower("in.c", &mut disk).unwrap()
}

/// Each diagnostic as `line:column: message`.
fn messages(lowering: &Lowering) -> Vec<String> {
    let reports = lowering.outcome.diagnostics.iter();
    reports.map(|report| format!("{}:{}: {}", report.location.line, report.location.column, report.message)).collect()
}

/// The module is well formed, its calls suit their intrinsics, and each value is defined once and before its uses.
fn verify(workspace: &mut Workspace, ir: &str) {
    workspace.set_file("out.ll", ir.into());
    assert_eq!(workspace.check_ir("out.ll", &mut disk).diagnostics, [], "{ir}");
    fn values(line: &str) -> impl Iterator<Item = &str> {
        line.split([' ', ',', '(', ')']).filter(|word| word.starts_with('%'))
    }
    for (head, body) in ir.split("\ndefine ").skip(1).filter_map(|function| function.split_once('\n')) {
        let mut defined: HashSet<_> = values(head).collect();
        for line in body.lines() {
            let (result, instruction) = line.split_once(" = ").unwrap_or(("", line));
            assert!(values(instruction).all(|value| defined.contains(value)), "{line} in {head}");
            assert!(values(result).all(|value| defined.insert(value)), "{line} in {head}");
        }
    }
}

/// Each case is a C file; those named `tied-*` call the builtins of Intrinsics.td. Its snapshot has each line of C
/// with the errors, calls and IR that are linked to it.
#[test]
fn cases() {
    let (mut arm, mut tied) = (arm(), workspace_of(TIED));
    let mut settings = insta::Settings::clone_current();
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let _bound = settings.bind_to_scope();
    let mut paths: Vec<_> =
        std::fs::read_dir("tests/builtins/cases").unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        let (c, name) = (std::fs::read_to_string(&path).unwrap(), path.file_stem().unwrap().to_str().unwrap());
        let workspace = if name.starts_with("tied-") { &mut tied } else { &mut arm };
        let lowering = lower(workspace, c.as_str());
        verify(workspace, &lowering.ir);
        insta::assert_snapshot!(name, interleave(&c, &lowering));
    }
}

fn interleave(c: &str, lowering: &Lowering) -> String {
    let mut text = String::new();
    for (number, line) in (1..).zip(c.lines()) {
        writeln!(text, "{line}").unwrap();
        for report in lowering.outcome.diagnostics.iter().filter(|report| report.location.line == number) {
            writeln!(text, "    ! {} at {}: {}", report.severity, report.location.column, report.message).unwrap();
        }
        for call in lowering.calls.iter().filter(|call| call.location.line == number) {
            writeln!(text, "    # {} {}", call.builtin, call.evaluated).unwrap();
        }
        for (ir, _) in lowering.ir.lines().zip(&lowering.lines).filter(|(ir, origin)| {
            !matches!(*ir, "entry:" | "}") && origin.as_ref().is_some_and(|origin| origin.line == number)
        }) {
            writeln!(text, "    | {ir}").unwrap();
        }
    }
    text
}
