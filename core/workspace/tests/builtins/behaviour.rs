//! Edits, files that arrive late, and the search.

use tdlab_workspace::{Lookup, LoweringError, Settings, Step, Workspace, propose_roots};

use crate::{GALLERY, SCHEMA, TIED, arm, describe, disk, lower, messages, verify, workspace_of};

const CALLS_VABDQ: &str = "uint16x8_t f(uint16x8_t a) { return vabdq(a, a); }";
const VABDQ: &str = "let params = [s16, u16] in def vabdq : Intrinsic<Vector, (args Vector:$a, Vector:$b),
    (IRInt<\"vabd\", [Vector]> $a, $b, (unsignedflag Scalar))>;";

#[test]
fn a_builtin_added_to_the_description_can_be_called() {
    let mut workspace = workspace_of(GALLERY);
    assert_eq!(messages(&lower(&mut workspace, CALLS_VABDQ)), ["1:37: there is no builtin `vabdq`"]);
    describe(&mut workspace, &format!("{GALLERY}{VABDQ}"));
    let lowering = lower(&mut workspace, CALLS_VABDQ);
    assert!(lowering.ir.contains("@llvm.arm.mve.vabd.v8i16(<8 x i16> %a, <8 x i16> %a, i32 1)"), "{lowering:?}");
    assert_eq!((&*lowering.calls[0].record.name, &*lowering.intrinsics[0].name), ("vabdq", "int_arm_mve_vabd"));
    verify(&mut workspace, &lowering.ir);
}

#[test]
fn ir_is_checked_against_the_intrinsics_that_the_description_calls() {
    let ir = lower(&mut workspace_of(&format!("{GALLERY}{VABDQ}")), CALLS_VABDQ).ir;
    let mut workspace = workspace_of(GALLERY);
    workspace.set_file("good.ll", ir.clone().into());
    workspace.set_file("bad.ll", ir.replace("i32", "i64").into());
    assert_eq!(workspace.check_ir("good.ll", &mut disk).diagnostics, []);
    assert!(workspace.check_ir("bad.ll", &mut disk).diagnostics[0].message.contains("i64"));
}

#[test]
fn a_tied_builtin_keeps_to_its_intrinsics_range() {
    let properties = "[ImmArg<ArgIndex<0>>, Range<ArgIndex<0>, 0, 8>]";
    let added = format!("def int_mine : ClangBuiltin<\"mine\">, Intrinsic<[], [llvm_i32_ty], {properties}>;");
    let lowering = lower(&mut workspace_of(&format!("{TIED}{added}")), "void f(void) { mine(7); mine(8); }");
    assert_eq!(
        messages(&lowering),
        ["1:25: cannot lower `mine`: operand 1 of `llvm.mine` is 8, but must be at least 0 and less than 8"]
    );
}

#[test]
fn an_edit_to_the_c_evaluates_no_record_again() {
    let mut workspace = workspace_of(&format!("{GALLERY}{VABDQ}"));
    lower(&mut workspace, "");
    workspace.set_file("in.c", CALLS_VABDQ.into());
    let mut no_host = |path: &str| -> Lookup { panic!("asked for {path}") };
    assert_eq!(workspace.step("main.td", &mut no_host), Step::Done);
    assert_eq!(workspace.lower("in.c", &mut no_host).unwrap().calls.len(), 1);
}

#[test]
fn an_edit_to_the_intrinsics_shows() {
    let mut workspace = workspace_of(&format!("{GALLERY}{VABDQ}"));
    let path = lower(&mut workspace, CALLS_VABDQ).intrinsics.remove(0).location.file;
    let renamed = workspace.file_text(&path).unwrap().replace("int_arm_mve_vabd:", "int_arm_mve_vabd2:");
    workspace.set_file(&path, renamed.into());
    assert!(messages(&lower(&mut workspace, CALLS_VABDQ))[0].contains("has no record `int_arm_mve_vabd`"));
    workspace.remove_file(&path);
    assert!(lower(&mut workspace, CALLS_VABDQ).outcome.ok);
}

#[test]
fn lowering_waits_for_each_file_that_is_pending() {
    let mut workspace = workspace_of(&format!("{GALLERY}{VABDQ}"));
    workspace.set_file("in.c", CALLS_VABDQ.into());
    let mut arrived = Vec::new();
    let lowering = loop {
        let mut host =
            |path: &str| if arrived.iter().any(|known| known == path) { disk(path) } else { Lookup::Pending };
        match workspace.lower("in.c", &mut host) {
            Err(LoweringError::NeedsFile(path)) => arrived.push(path),
            other => break other.unwrap(),
        }
    };
    assert!(arrived.len() > 2);
    assert_eq!(lowering, lower(&mut workspace_of(&format!("{GALLERY}{VABDQ}")), CALLS_VABDQ));
}

#[test]
fn without_the_intrinsics_only_calls_that_need_one_fail() {
    let mut workspace = Workspace::new(Settings::default()).unwrap();
    workspace.set_file("schema.td", SCHEMA.into());
    describe(&mut workspace, GALLERY);
    let lowering = lower(&mut workspace, "void f(int16x8_t a) { vsubq(a, a); }\nvoid g(int16x8_t a) { vhaddq(a, a); }");
    let needs = "it needs the record `int_arm_mve_vhadd`, but no include folder holds `llvm/IR/Intrinsics.td`";
    assert_eq!(messages(&lowering), [format!("2:23: cannot lower `vhaddq`: {needs}")]);
    assert!(lowering.ir.contains("sub <8 x i16> %a, %a"));
    assert_eq!(workspace.lower("other.c", &mut disk), Err(LoweringError::Missing("other.c".to_owned())));
}

#[test]
fn a_description_in_a_checkout_is_proposed_with_the_folder_of_the_intrinsics() {
    let paths =
        ["clang/Basic/main.td", "clang/Basic/schema.td", "llvm/include/llvm/IR/Intrinsics.td"].map(String::from);
    let text_of = |path: &str| [GALLERY, SCHEMA, ""][paths.iter().position(|known| known == path).unwrap()];
    let proposals = propose_roots(&paths[0], &paths, &mut |path: &str| Lookup::Found(text_of(path).into()));
    assert_eq!(proposals[0].include_dirs, ["clang/Basic", "llvm/include"]);
}

#[test]
fn the_search_finds_by_each_word_and_describes_immediates() {
    let workspace = arm();
    let page = workspace.find_builtins(" U16 shr", 5);
    let found = &page.builtins[0];
    assert_eq!((page.total, found.polymorphic_name.as_deref()), (1, Some("vshrq")));
    assert_eq!(found.declaration.as_deref(), Some("uint16x8_t vshrq_n_u16(uint16x8_t v, int32_t by)"));
    assert_eq!(found.immediates, ["by is a constant from 1 to 16"]);
    let page = workspace.find_builtins("vsubq", 1);
    assert_eq!((page.total, page.builtins.len()), (4, 1));
    assert_eq!(workspace.find_builtins("__arm_join", 1).builtins[0].name, "__arm_join");
}

#[test]
fn the_example_of_every_x86_builtin_lowers() {
    let mut workspace = workspace_of(TIED);
    let page = workspace.find_builtins("__builtin_ia32", usize::MAX);
    let examples: Vec<_> = page.builtins.into_iter().filter_map(|builtin| builtin.example).collect();
    assert!(examples.len() > 1_000);
    let lowering = lower(&mut workspace, examples.concat());
    assert_eq!((messages(&lowering), lowering.calls.len()), (vec![], examples.len()));
    verify(&mut workspace, &lowering.ir);
}

#[test]
fn calls_that_share_a_line_each_have_their_column() {
    let c = "void f(int16x8_t v) { /* 😀é */ vsubq(/* 😀 */ vsubq(v, v), v);\n vsubq(v, v); vsubq(v, v); }";
    let calls = lower(&mut arm(), c).calls;
    let places: Vec<_> =
        calls.iter().map(|call| &call.location).map(|at| (at.line, at.column, at.end_column)).collect();
    assert_eq!(places, [(1, 48, 53), (1, 33, 38), (2, 2, 7), (2, 15, 20)]);
}
