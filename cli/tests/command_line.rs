//! The flags that tdlab shares with llvm-tblgen.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use tempfile::{TempDir, tempdir};

fn project() -> TempDir {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("inc")).unwrap();
    for (path, text) in [
        (
            "main.td",
            "include \"b.td\"\ninclude \"a.td\"\ndef k10 : K<1>; def k9 : K<1>;\n#ifdef BAD\ndef x : Nothing;\n#endif\n",
        ),
        ("inc/a.td", "class K<int unused>;"),
        ("inc/b.td", ""),
    ] {
        fs::write(folder.path().join(path), text).unwrap();
    }
    folder
}

fn start(folder: &Path, flags: &str, input: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tdlab"));
    command.current_dir(folder).args(flags.split_whitespace()).env_remove("CLICOLOR_FORCE");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child
}

/// The exit status, standard output and standard error.
fn run(folder: &Path, flags: &str, input: &str) -> (i32, String, String) {
    let output = start(folder, flags, input).wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn flags_take_one_dash_or_two() {
    let folder = project();
    for flags in [
        "main.td -I inc -print-enums -class K -no-warn-on-unused-template-args",
        "-Iinc --print-enums --class=K --no-warn-on-unused-template-args main.td",
        "-I=inc/ main.td -print-enums -class=K -no-warn-on-unused-template-args -DOTHER -o -",
    ] {
        assert_eq!(run(folder.path(), flags, ""), (0, "k9, k10, \n".to_owned(), String::new()), "{flags}");
    }
}

#[test]
fn standard_input_is_the_default() {
    let (status, dump, _) = run(Path::new("."), "", "def d;");
    assert_eq!(
        (status, &*dump),
        (0, "------------- Classes -----------------\n------------- Defs -----------------\ndef d {\n}\n")
    );
}

#[test]
fn an_error_has_a_place_and_an_excerpt_without_colour() {
    let (status, dump, errors) = run(Path::new("."), "", "def d {\n\t/* 日本 */ int n = \"text\";\n}");
    assert_eq!((status, &*dump), (1, ""));
    let lines = [
        "<stdin>:2:19: error: expected `int`, found `\"text\"` of type `string`",
        "    2 |     /* 日本 */ int n = \"text\";",
        "      |                        ^~~~~~",
    ];
    assert_eq!(errors.lines().take(3).collect::<Vec<_>>(), lines);
}

#[test]
fn the_output_file_changes_only_on_success() {
    let folder = project();
    let read = |path| fs::read_to_string(folder.path().join(path)).unwrap();
    let modified = || fs::metadata(folder.path().join("out.txt")).unwrap().modified().unwrap();
    assert_eq!(run(folder.path(), "main.td -I inc -o out.txt -d out.d", "").0, 0);
    assert_eq!(read("out.d"), "out.txt: inc/a.td inc/b.td\n");
    let (written, time) = (read("out.txt"), modified());
    assert!(written.contains("def k9"));

    assert_eq!(run(folder.path(), "main.td -I inc -o out.txt -D BAD", "").0, 1);
    assert_eq!(run(folder.path(), "main.td -I inc -o out.txt --print-enums --class Nothing", "").0, 1);
    assert_eq!(run(folder.path(), "main.td -I inc -o out.txt --write-if-changed", "").0, 0);
    assert_eq!((read("out.txt"), modified()), (written, time));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);

    assert_eq!(run(folder.path(), "main.td -I inc -o out.txt --write-if-changed --null-backend", "").0, 0);
    assert_eq!(read("out.txt"), "");
}

#[test]
fn bad_requests_are_refused() {
    for (flags, complaint) in [
        ("-gen-instr-info", "no code generators"),
        ("-DA=1", "macros have no value"),
        ("--llvm-version=21", "22, 23 or 24"),
        ("nothing.td", "cannot read `nothing.td`"),
        ("-d out.d", "-o <FILE>"),
        ("--dump-json --null-backend", "cannot be used with"),
    ] {
        let (status, _, errors) = run(Path::new("."), flags, "");
        assert!(status == 1 && errors.contains(complaint), "{flags}: {errors}");
    }
    assert_eq!(run(Path::new("."), "-version", "").1, format!("tdlab {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = start(Path::new("."), "", "foreach i = 0...99999 in def d#i;");
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_huge_file_is_refused_without_being_read_whole() {
    let folder = tempdir().unwrap();
    // It is sparse, and larger than memory.
    fs::File::create(folder.path().join("huge.td")).unwrap().set_len(1 << 36).unwrap();
    for (flags, input) in [("huge.td", ""), ("", "include \"huge.td\"")] {
        let (status, _, errors) = run(folder.path(), flags, input);
        assert_eq!(status, 1);
        assert!(errors.contains("`huge.td` is larger than 256 MiB"), "{errors}");
    }
}
