//! LLVM IR, checked against intrinsics in today's schema and in that of typed pointers.

#![no_main]

use std::cell::RefCell;

use libfuzzer_sys::fuzz_target;
use tdlab_fuzz::{check_outcome, no_files, position_in, records};
use tdlab_workspace::Workspace;

const INPUT: &str = "input.ll";
const CASES: &str = "core/workspace/tests/intrinsics/cases";

thread_local! {
    static WORKSPACES: RefCell<[Workspace; 2]> =
        RefCell::new(["encoded.td", "pointees.td"].map(|file| records(&[file], &[CASES])));
}

fuzz_target!(|text: &[u8]| WORKSPACES.with_borrow_mut(|workspaces| {
    for workspace in workspaces {
        workspace.set_file(INPUT, text.to_vec());
        let outcome = workspace.check_ir(INPUT, &mut no_files);
        check_outcome(workspace, &outcome);
        workspace.explain_ir(INPUT, position_in(text).0, &mut no_files);
    }
}));
