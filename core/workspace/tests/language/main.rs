//! The record language, through text in and text out.

mod edits;
mod limits;
mod lookups;

use std::fmt::Write;
use std::path::Path;

use tdlab_workspace::{Lookup, Report, Settings, Severity, Workspace};

const MAIN: &str = "main.td";

fn no_files(_: &str) -> Lookup {
    Lookup::Missing
}

fn evaluate_with(settings: Settings, source: &str) -> Workspace {
    let mut workspace = Workspace::new(settings).unwrap();
    workspace.set_file(MAIN, source.into());
    workspace.evaluate(MAIN, &mut no_files);
    workspace
}

fn evaluate(source: &str) -> Workspace {
    evaluate_with(Settings::default(), source)
}

fn errors(workspace: &Workspace) -> Vec<Report> {
    workspace.outcome().diagnostics.into_iter().filter(|report| report.severity == Severity::Error).collect()
}

/// Every diagnostic with the text that it points at, then the records.
fn transcript(workspace: &Workspace) -> String {
    let mut text = String::new();
    for report in workspace.outcome().diagnostics {
        let notes = report.notes.iter().map(|note| ("  note".to_owned(), &note.message, &note.location));
        for (kind, message, at) in
            [(report.severity.to_string(), &report.message, &report.location)].into_iter().chain(notes)
        {
            let shown = workspace
                .excerpt(at)
                .map(|line| line.text.chars().skip(line.indent).take(line.width).collect::<String>());
            writeln!(text, "{kind} {}:{}:{} «{}»: {message}", at.file, at.line, at.column, shown.unwrap_or_default())
                .unwrap();
        }
    }
    let mut dump = Vec::new();
    workspace.print_records(&mut dump).unwrap();
    text + &String::from_utf8_lossy(&dump)
}

fn snapshot(path: &Path, keeps_classes: bool) -> String {
    let source = std::fs::read(path).unwrap();
    let mut workspace = Workspace::new(Settings::default()).unwrap();
    workspace.set_file(MAIN, source.clone());
    workspace.evaluate(MAIN, &mut no_files);
    let mut result = transcript(&workspace);
    if !keeps_classes {
        result.replace_range(
            result.find("------------- Classes").unwrap()..result.find("------------- Defs").unwrap(),
            "",
        );
    }
    format!("{}\n=====\n{result}", String::from_utf8_lossy(&source).trim_end())
}

#[test]
fn errors_point_at_their_cause() {
    insta::glob!("errors/*.td", |path| insta::assert_snapshot!(snapshot(path, false)));
}

/// `cargo xtask conformance` holds the same files against llvm-tblgen.
#[test]
fn corners_of_the_language() {
    insta::glob!("../../../../tests/conformance/cases", "*.td", |path| insta::assert_snapshot!(snapshot(path, true)));
}

#[test]
fn later_releases_change_results() {
    let recursion = "class F<int n> { int v = !cond(!eq(n, 0): 1, true: !mul(n, F<!sub(n, 1)>.v)); } def d : F<4>;";
    let under = |llvm_version, source| evaluate_with(Settings { llvm_version, ..Settings::default() }, source);
    assert!(errors(&under(22, recursion))[0].notes[0].message.contains("--llvm-version=24"));
    assert!(under(24, recursion).record("d").unwrap().contains("int v = 24;"));

    let parent = "def op; multiclass A<bits<2> b> { def x { dag v = (op b); } } multiclass B : A<3>; defm d : B;";
    assert!(under(22, parent).record("dx").unwrap().contains("(op 3)"));
    assert!(under(23, parent).record("dx").unwrap().contains("(op { 1, 1 })"));

    let switch = "def d { int v = !switch(1, 1: 2, 3); }";
    assert!(under(22, switch).outcome().diagnostics[0].message.contains("needs LLVM 23"));
    assert_eq!(under(23, switch).outcome().diagnostics, []);
}

#[test]
fn json_places_a_class_value_where_its_arguments_were_first_written() {
    let source =
        "class K<int n> { int v = n; }\nclass A<int n> {\n  defvar first = K<n>;\n  K second = K<n>;\n}\ndef d : A<1>;";
    let mut json = Vec::new();
    evaluate(source).dump_json(&mut json).unwrap();
    assert!(String::from_utf8(json).unwrap().contains(r#""!locs":["main.td:3"],"!name":"anonymous_0""#));
}

#[test]
fn regular_expressions_are_posix() {
    let cases = [
        (r#""a\nb", "a.b""#, 1),
        (r#""d", "\\d""#, 1),
        (r#""\\", "[\\]""#, 1),
        (r#""]", "^[]a]$""#, 1),
        (r#""x{", "x{""#, 1),
        (r#""é", "^..$""#, 1),
        (r#""ac", "^ab?c""#, 1),
        (r#""c", "ab|c""#, 1),
        (r#""aab", "^a{2}[[:alpha:]]$""#, 1),
        (r#""b", "^a""#, 0),
    ];
    for (operands, expected) in cases {
        let record = evaluate(&format!("def d {{ bit m = !match({operands}); }}")).record("d");
        assert_eq!(record, Some(format!("def d {{\n  bit m = {expected};\n}}\n")), "{operands}");
    }
    assert!(errors(&evaluate(r#"def d { bit m = !match("aa", "(a)\\1"); }"#))[0].message.contains("back-references"));
}
