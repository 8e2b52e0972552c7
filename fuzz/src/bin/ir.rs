//! LLVM IR, checked against LLVM's own intrinsics.

#![no_main]

use std::cell::RefCell;

use libfuzzer_sys::fuzz_target;
use tdlab_fuzz::{check_outcome, intrinsics, no_files, position_in};
use tdlab_workspace::Workspace;

const INPUT: &str = "input.ll";

thread_local! {
    static WORKSPACE: RefCell<Workspace> = RefCell::new(intrinsics());
}

fuzz_target!(|text: &[u8]| WORKSPACE.with_borrow_mut(|workspace| {
    workspace.set_file(INPUT, text.to_vec());
    let outcome = workspace.check_ir(INPUT, &mut no_files);
    check_outcome(workspace, &outcome);
    workspace.explain_ir(INPUT, position_in(text).0, &mut no_files);
}));
