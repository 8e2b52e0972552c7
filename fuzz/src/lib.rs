//! What the fuzz targets share: workspaces whose records are sound, and a check of the diagnostics.

use std::cell::RefCell;
use std::path::Path;
use std::{env, fs};

use tdlab_workspace::{Lookup, Outcome, SelectionQuery, SelectionRequest, Settings, Severity, Workspace};

/// A fuzzed `include` must not reach the disk.
pub fn no_files(_path: &str) -> Lookup {
    Lookup::Missing
}

pub fn disk(path: &str) -> Lookup {
    fs::read(path).map_or(Lookup::Missing, Lookup::Found)
}

/// The path of a file in one of the playground's examples.
fn example_file(example: &str, file: &str) -> String {
    format!("{}/../www/examples/{example}/{file}", env!("CARGO_MANIFEST_DIR"))
}

/// The records of one of the playground's examples.
pub fn example(name: &str) -> Workspace {
    evaluated(&example_file(name, "main.td"))
}

/// The records of LLVM's Intrinsics.td.
pub fn intrinsics() -> Workspace {
    let mut paths = header_dirs().into_iter().map(|dir| dir + "/llvm/IR/Intrinsics.td");
    evaluated(&paths.find(|path| Path::new(path).exists()).expect("LLVM's headers hold Intrinsics.td"))
}

fn evaluated(path: &str) -> Workspace {
    let mut include_dirs = header_dirs();
    include_dirs.extend(Path::new(path).parent().map(|dir| dir.display().to_string()));
    let mut workspace = Workspace::new(Settings { include_dirs, ..Settings::default() }).unwrap();
    workspace.evaluate(path, &mut disk);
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
    thread_local! {
        static WORKSPACE: RefCell<Workspace> = RefCell::new(example("selector"));
    }
    let request = SelectionRequest {
        mir: example_file("selector", "input.mir"),
        hooks: Some(example_file("selector", "input.hooks")),
        predicates: Some(vec!["HasMulAdd".into()]),
        pointer_bits: Some(32),
        ..SelectionRequest::default()
    };
    WORKSPACE.with_borrow_mut(|workspace| {
        workspace.set_file(&example_file("selector", file), text.to_vec());
        let selection = workspace.select(&request, &mut disk).unwrap();
        check_outcome(workspace, &selection.outcome);
        let line = position_in(selection.text.as_bytes()).0;
        let query = SelectionQuery { line, why_not: None, all_rules: Some(true), steps: Some(true) };
        workspace.explain_selection(&request, &query, &mut disk).unwrap();
    });
}
