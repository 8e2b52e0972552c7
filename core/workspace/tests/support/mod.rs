//! LLVM's installed headers, for the tests that need them.

use std::process::Command;
use std::sync::LazyLock;

use tdlab_workspace::Lookup;

pub static HEADERS: LazyLock<Vec<String>> = LazyLock::new(|| {
    if let Some(dirs) = std::env::var_os("LLVM_INCLUDE_DIRS") {
        return std::env::split_paths(&dirs).map(|dir| dir.display().to_string()).collect();
    }
    let output = Command::new("llvm-config-22").arg("--includedir").output();
    let output = output.expect("install LLVM 22's headers, or set LLVM_INCLUDE_DIRS");
    vec![String::from_utf8_lossy(&output.stdout).trim().to_owned()]
});

pub fn disk(path: &str) -> Lookup {
    std::fs::read(path).map_or(Lookup::Missing, Lookup::Found)
}
