//! `--lint` takes the main file's folder for the user's own.

use std::fs;
use std::process::Command;

/// The files that got a lint, and the exit status.
fn linted(main_ending: &str, flags: &[&str]) -> (Vec<String>, Option<i32>) {
    let root = tempfile::tempdir().unwrap();
    let mistake = |name: &str| format!("let n = 1 in def {name} : Base {{ let n = 2; }}\n");
    let includes = ["Beside", "Below", "Vendored", "Outside"].map(|name| format!("include \"{name}.td\"\n")).concat();
    for (path, text) in [
        ("own/Main.td", format!("class Base {{ int n; }}\n{includes}{}{main_ending}", mistake("Main"))),
        ("own/Beside.td", mistake("Beside")),
        ("own/Below.td", "include \"sub/Deep.td\"".to_owned()),
        ("own/sub/Deep.td", mistake("Deep")),
        ("own/vendor/Vendored.td", mistake("Vendored")),
        ("other/Outside.td", mistake("Outside")),
    ] {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_tdlab"));
    command
        .current_dir(root.path())
        .args(["own/Main.td", "-Iown/vendor", "-Iother", "-I"])
        .arg(root.path().join("own"));
    let output = command.args(flags).output().unwrap();
    assert_eq!(output.stdout, b"");
    let file_name = |line: &str| line.split(".td:").next().unwrap().rsplit(['/', '\\']).next().unwrap().to_owned();
    let errors = String::from_utf8(output.stderr).unwrap();
    (errors.lines().filter(|line| line.contains(": warning: ")).map(file_name).collect(), output.status.code())
}

#[test]
fn own_files_are_linted_on_request() {
    let own = ["Main", "Beside", "Deep"].map(String::from).to_vec();
    assert_eq!(linted("", &["--lint"]), (own.clone(), Some(0)));
    assert_eq!(linted("def Bad : ;", &["--lint"]), (own, Some(1)));
    assert_eq!(linted("", &["--null-backend"]), (Vec::new(), Some(0)));
}
