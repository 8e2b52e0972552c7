//! What the fuzz targets share: workspaces whose records are sound, and a check of the diagnostics.

use std::cell::RefCell;
use std::{env, fs};

use tdlab_workspace::{Lookup, Outcome, SelectionQuery, SelectionRequest, Settings, Severity, Workspace};

/// A fuzzed `include` must not reach the disk.
pub fn no_files(_path: &str) -> Lookup {
    Lookup::Missing
}

pub fn disk(path: &str) -> Lookup {
    fs::read(path).map_or(Lookup::Missing, Lookup::Found)
}

fn in_repository(path: &str) -> String {
    format!("{}/../{path}", env!("CARGO_MANIFEST_DIR"))
}

/// The records of these files, which are found in LLVM's headers or in these folders of the repository.
pub fn records(files: &[&str], folders: &[&str]) -> Workspace {
    let include_dirs = folders.iter().map(|folder| in_repository(folder)).chain(header_dirs()).collect();
    let mut workspace = Workspace::new(Settings { include_dirs, ..Settings::default() }).unwrap();
    workspace.set_file("root.td", files.iter().flat_map(|file| format!("include {file:?}\n").into_bytes()).collect());
    workspace.evaluate("root.td", &mut disk);
    assert!(workspace.outcome().ok, "{:?}", workspace.outcome());
    workspace
}

fn header_dirs() -> Vec<String> {
    let dirs = env::var_os("LLVM_INCLUDE_DIRS").expect("LLVM_INCLUDE_DIRS is set, as `cargo xtask fuzz` does");
    env::split_paths(&dirs).map(|dir| dir.display().to_string()).collect()
}

/// A failure has an error, and each diagnostic has a message and a place that a terminal can show.
pub fn check_outcome(workspace: &Workspace, outcome: &Outcome) {
    assert_eq!(outcome.ok, outcome.diagnostics.iter().all(|report| report.severity != Severity::Error));
    for report in &outcome.diagnostics {
        assert!(report.severity == Severity::Note || !report.message.is_empty(), "{report:?}");
        assert!(report.location.line > 0 && report.location.column > 0, "{report:?}");
        workspace.excerpt(&report.location);
    }
}

/// A line and a column that depend on the input alone, so that a saved input fails in the same way again.
pub fn position_in(text: &[u8]) -> (u32, u32) {
    let offset = text.iter().map(|&byte| usize::from(byte)).sum::<usize>() % (text.len() + 1);
    let lines = text[..offset].split(|&byte| byte == b'\n');
    (lines.clone().count() as u32, lines.rev().map(<[u8]>::len).next().unwrap_or(0) as u32 + 1)
}

/// Selects with the playground's small target, and explains one line. `file` takes the place of the example's own.
pub fn select(file: &str, text: &[u8]) {
    const EXAMPLE: &str = "www/examples/selector";
    thread_local! {
        static WORKSPACE: RefCell<Workspace> =
            RefCell::new(records(&["main.td", "more.td"], &[EXAMPLE, "core/workspace/tests/selection"]));
    }
    let path = |file| in_repository(&format!("{EXAMPLE}/{file}"));
    let request = SelectionRequest {
        mir: path("input.mir"),
        hooks: Some(path("input.hooks")),
        predicates: Some(vec!["HasMulAdd".into()]),
        pointer_bits: Some(32),
        ..SelectionRequest::default()
    };
    WORKSPACE.with_borrow_mut(|workspace| {
        workspace.set_file(&path(file), text.to_vec());
        let selection = workspace.select(&request, &mut disk).unwrap();
        check_outcome(workspace, &selection.outcome);
        let line = position_in(selection.text.as_bytes()).0;
        let query = SelectionQuery { line, why_not: None, all_rules: Some(true), steps: Some(true) };
        workspace.explain_selection(&request, &query, &mut disk).unwrap();
    });
}
