//! The exit status of `--select` tells selected from unselected from malformed.

use std::fs;
use std::process::Command;

/// Just enough of a target to keep a `COPY` and to find no rule for anything else.
const TARGET: &str = "def outs; def ins; class Predicate;
class Instruction<bit generic> { dag OutOperandList = (outs); dag InOperandList = (ins); bit isPreISelOpcode = generic; }
def COPY : Instruction<0>; def G_TRAP : Instruction<1>;";

fn select(opcodes: &[&str], flags: &[&str]) -> (Option<i32>, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let mir: String = opcodes.iter().map(|opcode| format!("---\nname: f\nbody: |\n  bb.0:\n    {opcode}\n")).collect();
    fs::write(folder.path().join("t.td"), TARGET).unwrap();
    fs::write(folder.path().join("in.mir"), mir).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_tdlab"));
    let output = command.current_dir(folder.path()).args(["t.td", "--select", "in.mir"]).args(flags).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn exit_statuses() {
    const COPY: &str = "$a = COPY $b";
    assert_eq!(select(&[COPY], &["--predicates", ""]).0, Some(0));
    let (status, output, _) = select(&[COPY, "G_TRAP"], &[]);
    assert!(status == Some(2) && output.contains("---\n# tdlab: no rule: G_TRAP\n"), "{output}");
    let (status, output, errors) = select(&["G_TRAPP", COPY], &[]);
    assert!(status == Some(1) && output.contains("selected: true"), "{output}");
    assert!(errors.starts_with("in.mir:5:5: error: "), "{errors}");
    assert_eq!(select(&[COPY], &["--predicates", "Nonesuch"]).0, Some(1));
}

#[test]
fn an_explanation_needs_an_instruction() {
    let (status, output, _) = select(&["G_TRAP"], &["--explain-selection", "5"]);
    assert!(status == Some(0) && output.contains("left to the target's C++"), "{output}");
    let (status, _, errors) = select(&["G_TRAP"], &["--explain-selection", "4"]);
    assert!(status == Some(1) && errors.contains("holds no instruction"), "{errors}");
}
