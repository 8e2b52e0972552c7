//! Searching, declaring and explaining, and what happens when the records change.

use tdlab_workspace::{MatchState, MatchVerdict, Workspace};

use crate::{LLVM_22, check, disk, edit, evaluated, fixture, messages};

fn declare(workspace: &mut Workspace, name: &str, types: &[&str], opaque_pointers: bool) -> String {
    let types: Vec<String> = types.iter().map(|&ty| ty.to_owned()).collect();
    let declared = workspace.declare_intrinsic(name, &types, opaque_pointers).unwrap();
    declared.declaration.or(declared.problem).unwrap()
}

#[test]
fn search_takes_words_record_names_and_mangled_names() {
    let mut workspace = evaluated(&fixture("encoded.td"));
    let mut names = |query| -> Vec<String> {
        workspace.search_intrinsics(query, 0, 9).unwrap().intrinsics.into_iter().map(|found| found.name).collect()
    };
    assert_eq!(names("WHILE"), ["llvm.t.while", "llvm.t.while.c16"]);
    assert_eq!(names("c16 while"), ["llvm.t.while.c16"]);
    assert_eq!(names("int_t_gath"), ["llvm.t.gather"]);
    assert_eq!(names("@llvm.t.same.v4i32"), ["llvm.t.same"]);
    assert!(names("nothing").is_empty());
}

#[test]
fn a_declaration_is_made_or_refused_with_the_reason() {
    let mut workspace = evaluated(&fixture("encoded.td"));
    let mut declare = |name, types: &[&str]| declare(&mut workspace, name, types, false);
    assert_eq!(declare("llvm.t.same", &[]), "declare i32 @llvm.t.same.i32(i32)");
    assert_eq!(declare("llvm.t.any", &["%\"a b\""]), "declare void @\"llvm.t.any.s_a bs\"(%\"a b\")");
    assert_eq!(
        declare("llvm.t.gather", &["<2 x half>"]),
        "declare <2 x half> @llvm.t.gather.v2f16.v2p0.i32(<2 x ptr>, i32, i32)"
    );
    assert_eq!(
        declare("llvm.t.same", &["float"]),
        "the result is `float`, but must be an integer or a vector of integers"
    );
    assert_eq!(declare("llvm.t.gather", &["i8"]), "the result is `i8`, but must be a vector");
    assert_eq!(declare("llvm.t.same", &["<4 x"]), "overload 0: expected a type, but the text ends");
    assert_eq!(declare("llvm.t.same", &["i8", "i8"]), "`llvm.t.same` has 1 overloaded type, not 2");
    assert_eq!(declare("llvm.t.any", &["void"]), "parameter 1 of `llvm.t.any` cannot be `void`");
    assert!(declare("llvm.t.widths", &["i7"]).contains("there is no such type"));
}

#[test]
fn the_older_schema_declares_with_either_kind_of_pointer() {
    let mut workspace = evaluated(&fixture("pointees.td"));
    assert_eq!(declare(&mut workspace, "llvm.t.next", &["i8"], false), "declare i8* @llvm.t.next.i8(i8, i8*)");
    assert_eq!(declare(&mut workspace, "llvm.t.next", &["i8"], true), "declare ptr @llvm.t.next.i8(i8, ptr)");
}

#[test]
fn a_match_is_explained_step_by_step() {
    use MatchState::{Binds, Fails, Matches, Skipped};
    let mut workspace = evaluated(&fixture("encoded.td"));
    let lines = [
        ("declare { i8, <2 x i1> } @llvm.t.split.v2i8(<2 x i8>)", MatchVerdict::Matches, vec![Matches, Matches, Binds]),
        ("declare i8 @llvm.t.same(i8)", MatchVerdict::Misnamed, vec![Binds, Matches]),
        ("declare half @llvm.t.same.f16(half)", MatchVerdict::Mismatch, vec![Fails, Skipped]),
        ("declare i8 @llvm.t.same.i8(i8, i8, ...)", MatchVerdict::Mismatch, vec![Binds, Skipped, Fails, Fails]),
        ("declare void @llvm.nothing()", MatchVerdict::Unchecked, vec![]),
    ];
    check(&mut workspace, lines.iter().map(|line| format!("{}\n", line.0)).collect::<String>());
    for (line, (text, verdict, states)) in (1..).zip(lines) {
        let found = workspace.explain_ir("in.ll", line, &mut disk).unwrap();
        let found_states: Vec<_> = found.steps.iter().map(|step| step.state).collect();
        assert_eq!((found.location.line, found.verdict, found_states), (line, verdict, states), "{text}");
    }
    let misnamed = workspace.explain_ir("in.ll", 2, &mut disk).unwrap();
    assert_eq!(misnamed.overloads, [Some("i8".to_owned())]);
    assert_eq!(misnamed.correction.unwrap(), "declare i8 @llvm.t.same.i8(i8)");
}

#[test]
fn an_edit_to_a_record_changes_the_verdict() {
    let with = |types| format!("{LLVM_22}def int_f : Intrinsic<[], [{types}]>;");
    let mut workspace = evaluated(&with("llvm_i32_ty"));
    assert!(check(&mut workspace, "declare void @llvm.f(i32)").ok && workspace.check_intrinsics().ok);
    edit(&mut workspace, &with("llvm_vararg_ty, llvm_i32_ty"));
    assert!(!workspace.check_ir("in.ll", &mut disk).ok && !workspace.check_intrinsics().ok);
}

#[test]
fn a_fault_in_ones_own_definition_is_a_lint() {
    let outcome = evaluated(&format!("{LLVM_22}def int_f : Intrinsic<[llvm_void_ty]>;")).lint(&|_| false);
    assert!(outcome.ok && matches!(messages(&outcome)[..], [message] if message.contains("for no result write `[]`")));
    assert_eq!(messages(&evaluated("include \"faulty.td\"").lint(&|_| false)), [""; 0]);
}

#[test]
fn an_edit_to_the_ir_leaves_the_records_alone() {
    let mut workspace = evaluated("include \"llvm/IR/Intrinsics.td\"");
    assert!(check(&mut workspace, "declare void @llvm.trap()").ok);
    assert!(!check(&mut workspace, "declare void @llvm.trap(i1)").ok);
    assert_eq!(workspace.step("main.td", &mut disk), tdlab_workspace::Step::Done);
}

#[test]
fn what_is_missing_is_named() {
    let mut workspace = evaluated("class Intrinsic; def A : Intrinsic;");
    assert_eq!(messages(&check(&mut workspace, "")), [tdlab_workspace::NO_INTRINSICS]);
    assert_eq!(messages(&workspace.check_intrinsics()), [tdlab_workspace::NO_INTRINSICS]);
    assert_eq!(messages(&workspace.check_ir("absent.ll", &mut disk)), ["there is no file `absent.ll`"]);
    assert_eq!(workspace.search_intrinsics("", 0, 1), None);
}
