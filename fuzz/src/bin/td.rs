//! TableGen: evaluation, the dumps, lints, editor services, and an edit that must equal a fresh run.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tdlab_fuzz::{check_outcome, no_files, position_in};
use tdlab_workspace::{RecordFilter, Settings, Workspace};

const MAIN: &str = "main.td";

fuzz_target!(|text: &[u8]| {
    let mut workspace = Workspace::new(Settings::default()).unwrap();
    evaluate(&mut workspace, text);
    let (outcome, dump) = (workspace.outcome(), printed(&workspace));
    check_outcome(&workspace, &workspace.lint(&|_| true));
    let _ = workspace.preview_dump(true);
    if let Ok(page) = workspace.list_records(&RecordFilter::default(), 0, 2) {
        for record in page.records {
            let _ = workspace.explain(&record.name, &mut std::io::sink());
        }
    }

    let (line, column) = position_in(text);
    workspace.hover(MAIN, line, column);
    workspace.definitions(MAIN, line, column);
    workspace.complete(MAIN, line, column, &[]);

    evaluate(&mut workspace, &text[..text.len() / 2]);
    evaluate(&mut workspace, text);
    assert_eq!((workspace.outcome(), printed(&workspace)), (outcome, dump), "an edit differs from a fresh run");
});

fn evaluate(workspace: &mut Workspace, text: &[u8]) {
    workspace.set_file(MAIN, text.to_vec());
    workspace.evaluate(MAIN, &mut no_files);
}

fn printed(workspace: &Workspace) -> Option<String> {
    workspace.preview_dump(false).ok().map(|preview| preview.text)
}
