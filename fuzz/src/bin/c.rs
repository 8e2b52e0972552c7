//! C, lowered with builtins in Arm's schema and with those that LLVM's intrinsics name.

#![no_main]

use std::cell::RefCell;

use libfuzzer_sys::fuzz_target;
use tdlab_fuzz::{check_outcome, disk, records};
use tdlab_workspace::Workspace;

const INPUT: &str = "input.c";

thread_local! {
    static WORKSPACES: RefCell<[Workspace; 2]> = RefCell::new([
        records(&["main.td", "more.td"], &["www/examples/vector-builtins", "core/workspace/tests/builtins"]),
        records(&["llvm/IR/Intrinsics.td"], &[]),
    ]);
}

fuzz_target!(|text: &[u8]| WORKSPACES.with_borrow_mut(|workspaces| {
    for workspace in workspaces {
        workspace.set_file(INPUT, text.to_vec());
        // Only Intrinsics.td is read from the disk: the C reader opens no `#include`.
        let lowering = workspace.lower(INPUT, &mut disk).unwrap();
        check_outcome(workspace, &lowering.outcome);
        assert_eq!(lowering.lines.len(), lowering.ir.lines().count());
    }
}));
