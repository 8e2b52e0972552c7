//! Paths with spaces and other scripts.

use std::fs;
use std::process::Command;

#[test]
fn files_are_found_named_and_listed_for_make() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("My Files (é)")).unwrap();
    fs::write(path("My Files (é)/寄存器 #2.td"), "class Reg<int unused>;").unwrap();
    fs::write(path("Größe 1.td"), "include \"寄存器 #2.td\"\ndef R : Reg<1>;").unwrap();

    let flags = ["Größe 1.td", "-I", "My Files (é)", "-o", "a b.txt", "-d", "a b.d"];
    let output = Command::new(env!("CARGO_BIN_EXE_tdlab")).current_dir(&folder).args(flags).output().unwrap();
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(warnings.contains("My Files (é)/寄存器 #2.td:1:15: warning"), "{warnings}");
    assert!(fs::read_to_string(path("a b.txt")).unwrap().contains("def R {"));
    assert_eq!(fs::read_to_string(path("a b.d")).unwrap(), "a b.txt: My Files (é)/寄存器 #2.td\n");
}
