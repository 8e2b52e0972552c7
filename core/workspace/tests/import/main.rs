//! Pattern import, the target model and sets. Each file in `cases/` is added to `target.td` and has a snapshot.

mod limits;
mod model;
mod sets;
#[path = "../support/mod.rs"]
mod support;

use std::fmt::Write;

use tdlab_workspace::{Location, Lookup, Settings, Workspace};

const MAIN: &str = "main.td";

fn host(path: &str) -> Lookup {
    if path == "target.td" { Lookup::Found(include_bytes!("target.td").into()) } else { support::disk(path) }
}

fn with_target(text: &str) -> String {
    format!("include \"target.td\"\n{text}")
}

fn edit(workspace: &mut Workspace, text: &str) {
    workspace.set_file(MAIN, text.into());
    workspace.evaluate(MAIN, &mut host);
}

fn evaluated(text: &str) -> Workspace {
    let mut workspace =
        Workspace::new(Settings { include_dirs: support::HEADERS.clone(), ..Settings::default() }).unwrap();
    edit(&mut workspace, text);
    assert_eq!(workspace.outcome().diagnostics, []);
    workspace
}

fn rule_texts(workspace: &Workspace) -> Vec<String> {
    workspace.rules(0, usize::MAX).rules.into_iter().map(|rule| rule.text).collect()
}

/// Lines in LLVM's headers move between releases.
fn place(location: &Location) -> String {
    match location.file.rsplit_once('/') {
        Some((_, header)) => header.to_owned(),
        None => format!("{}:{}:{}", location.file, location.line, location.column),
    }
}

#[test]
fn cases() {
    insta::glob!("cases/*.td", |path| {
        let text = std::fs::read_to_string(path).unwrap();
        let workspace = evaluated(&with_target(&text));
        let mut out = format!("{text}\n");
        for rule in workspace.rules(0, usize::MAX).rules {
            writeln!(out, "rule of {}: {}", rule.pattern, rule.text).unwrap();
        }
        for skipped in workspace.skipped_patterns(0, usize::MAX).patterns.iter().filter(|skipped| !skipped.is_error) {
            let extent = if skipped.is_partial { " in part" } else { "" };
            writeln!(out, "{}: {} skipped{extent}: {}", place(&skipped.location), skipped.pattern, skipped.reason)
                .unwrap();
        }
        for report in workspace.import_outcome().diagnostics {
            writeln!(out, "{}: {}: {}", place(&report.location), report.severity, report.message).unwrap();
            report
                .notes
                .iter()
                .for_each(|note| writeln!(out, "    {}: {}", place(&note.location), note.message).unwrap());
        }
        insta::assert_snapshot!(out);
    });
}

#[test]
fn an_edit_imports_again() {
    let mut workspace = evaluated(&with_target("def : Pat<(ctpop GPR32:$a), (NOT $a)>;"));
    assert_eq!(rule_texts(&workspace), ["G_CTPOP(s32, s32) | NOT | - | -"]);
    edit(&mut workspace, &with_target("def : Pat<(bswap GPR32:$a), (NOT $a)>;"));
    assert_eq!(rule_texts(&workspace), ["G_BSWAP(s32, s32) | NOT | - | -"]);
}

#[test]
fn rules_come_in_pages() {
    let workspace = evaluated(&with_target("foreach n = 0...4 in def P#n : Pat<(sub GPR32:$a, n), (NOT $a)>;"));
    let page = workspace.rules(3, 10);
    assert_eq!(page.total, 5);
    assert_eq!(page.rules.iter().map(|rule| &rule.pattern).collect::<Vec<_>>(), ["P3", "P4"]);
}

#[test]
fn records_without_a_target_give_no_rules() {
    let workspace = evaluated("def A;");
    assert_eq!(workspace.rules(0, 1).total, 0);
    assert!(workspace.import_outcome().ok);
}

#[test]
fn classes_that_only_share_llvms_names_give_errors() {
    let workspace = evaluated(
        "class SDNode; class RegisterClass; def n : SDNode; def C : RegisterClass;
         class Pattern { dag PatternToMatch = (n); list<int> ResultInstrs = [1]; } def P : Pattern;",
    );
    let messages: Vec<_> = workspace.import_outcome().diagnostics.into_iter().map(|report| report.message).collect();
    assert!(messages.contains(&"`C` needs a field `MemberList` that is a set".to_owned()), "{messages:?}");
    assert!(messages.contains(&"`n` needs a field `TypeProfile` that is a record".to_owned()), "{messages:?}");
}
