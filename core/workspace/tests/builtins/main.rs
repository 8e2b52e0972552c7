//! Lowering builtins, with the gallery's description and LLVM's installed headers. LLVM verifies every module.

mod behaviour;
mod robustness;
#[path = "../support/mod.rs"]
mod support;

use std::fmt::Write as _;
use std::io::Write as _;
use std::process::{Command, Stdio};

use support::{HEADERS, disk};
use tdlab_workspace::{Lowering, Settings, Workspace};

const SCHEMA: &str = include_str!("../../../../www/examples/vector-builtins/schema.td");
const GALLERY: &str = include_str!("../../../../www/examples/vector-builtins/main.td");
/// The rest of Arm's schema, and builtins that use it.
const MORE: &str = include_str!("more.td");
const TIED: &str = "include \"llvm/IR/Intrinsics.td\"\n";

fn llvm_tool(name: &str) -> String {
    let output = Command::new("llvm-config-22").arg("--bindir").output().expect("LLVM 22 is installed");
    format!("{}/{name}", String::from_utf8(output.stdout).unwrap().trim())
}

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

fn verify(ir: &str) {
    let mut opt = Command::new(llvm_tool("opt"));
    let opt = opt.args(["-passes=verify", "-disable-output"]).stdin(Stdio::piped()).stderr(Stdio::piped());
    let mut opt = opt.spawn().unwrap();
    opt.stdin.take().unwrap().write_all(ir.as_bytes()).unwrap();
    let output = opt.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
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
        let lowering = lower(if name.starts_with("tied-") { &mut tied } else { &mut arm }, c.as_str());
        verify(&lowering.ir);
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
