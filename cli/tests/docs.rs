//! Runs the examples of the manual.
//!
//! A block that opens with a language and a file name becomes that file, and a `.td` file must evaluate unless a
//! `console` block names it. Each command in a `console` block must print what follows it, with or without the
//! source excerpts. `-I llvm/include` stands for LLVM's headers.
//!
//! tests/browser/manual.spec.ts accounts for every other block.

#[expect(dead_code, reason = "only the headers are needed")]
#[path = "../../core/workspace/tests/support/mod.rs"]
mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Each fenced block's opening words and its text.
fn blocks(page: &str) -> Vec<(Vec<&str>, String)> {
    let (mut blocks, mut lines) = (Vec::new(), page.lines());
    while let Some(opening) = lines.find(|line| line.starts_with("```")) {
        let words = opening.trim_start_matches('`');
        let fence = &opening[..opening.len() - words.len()];
        let text = lines.by_ref().take_while(|&line| line != fence).flat_map(|line| [line, "\n"]).collect();
        blocks.push((words.split_whitespace().collect(), text));
    }
    blocks
}

/// Whether it succeeded, and standard error followed by standard output.
fn tdlab(folder: &Path, flags: &str) -> (bool, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tdlab"));
    command.args(support::HEADERS.iter().filter(|_| flags.contains("-I llvm/include")).map(|dir| format!("-I{dir}")));
    let output =
        command.current_dir(folder).args(flags.split_whitespace()).env_remove("CLICOLOR_FORCE").output().unwrap();
    (output.status.success(), String::from_utf8([output.stderr, output.stdout].concat()).unwrap())
}

#[test]
fn examples_print_what_the_manual_shows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages: Vec<PathBuf> = pages.filter(|path| path.is_file()).chain([root.join("README.md")]).collect();
    let mut commands = 0;
    for path in pages {
        let (page, folder) = (fs::read_to_string(&path).unwrap(), tempfile::tempdir().unwrap());
        for (words, text) in blocks(&page) {
            match words[..] {
                [_, name] => {
                    fs::write(folder.path().join(name), text).unwrap();
                    if name.ends_with(".td") && !page.contains(&format!("$ tdlab {name}")) {
                        let (has_succeeded, output) = tdlab(folder.path(), name);
                        assert!(has_succeeded, "{}: {output}", path.display());
                    }
                }
                ["console"] => {
                    for example in text.split("$ tdlab ").skip(1) {
                        let (flags, shown) = example.split_once('\n').unwrap();
                        let output = tdlab(folder.path(), flags).1;
                        let is_shown = |line: &&str| line.get(5..8) != Some(" | ") || shown.contains(" | ");
                        let output: String = output.split_inclusive('\n').filter(is_shown).collect();
                        assert_eq!(output, shown, "{}: tdlab {flags}", path.display());
                        commands += 1;
                    }
                }
                _ => {}
            }
        }
    }
    assert!(commands > 0);
}
