//! `--lower` and `--find-builtins`, on the gallery's description. These calls need no intrinsics.

use std::io::Write;
use std::process::{Command, Stdio};

/// The exit status, standard output and the first line of standard error.
fn run(flags: &[&str], c: &str) -> (Option<i32>, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tdlab"));
    command.current_dir("../www/examples/vector-builtins").arg("main.td").args(flags);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(c.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let first_line = String::from_utf8(output.stderr).unwrap().lines().next().unwrap_or_default().to_owned();
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), first_line)
}

const GOOD: &str = "void f(int16x8_t v) { vsubq(v, v); }\n";

#[test]
fn a_module_is_printed_and_its_calls_explained() {
    let (status, ir, note) = run(&["--lower", "-", "--explain-calls"], GOOD);
    assert_eq!(status, Some(0));
    assert!(ir.contains("%0 = sub <8 x i16> %v, %v"));
    assert_eq!(note, "<stdin>:1:23: note: `vsubq_s16`, of type `int16x8_t`, gives a scalar, the value `%0`");
}

#[test]
fn an_error_leaves_no_module() {
    let error = "<stdin>:2:16: error: there is no builtin `nothing`".to_owned();
    assert_eq!(
        run(&["--lower", "-"], &format!("{GOOD}void g(void) {{ nothing(); }}")),
        (Some(1), String::new(), error)
    );
}

#[test]
fn builtins_are_found() {
    let line = "int16x8x2_t vld2q_s16(const int16_t *p)  // polymorphic as vld2q\n".to_owned();
    assert_eq!(run(&["--find-builtins", "s16 vld2"], ""), (Some(0), line, String::new()));
}
