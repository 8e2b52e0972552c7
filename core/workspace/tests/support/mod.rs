//! LLVM's headers, for the tests that need them.

use std::process::Command;
use std::sync::LazyLock;

use tdlab_workspace::Lookup;

pub static HEADERS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let dirs = std::env::var("LLVM_INCLUDE_DIRS").unwrap_or_else(|_| {
        let output = Command::new(env!("CARGO")).args(["xtask", "headers"]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    });
    std::env::split_paths(dirs.trim()).map(|dir| dir.display().to_string()).collect()
});

pub fn disk(path: &str) -> Lookup {
    std::fs::read(path).map_or(Lookup::Missing, Lookup::Found)
}
