//! Input that is odd, damaged or huge.

use std::cell::RefCell;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, TestRunner};

use crate::{LLVM_22, check, disk, edit, evaluated, fixture, messages};

const BAD_LAST_LINE: &str = "\ndeclare i1 @llvm.t.halt()\n";
const ITS_ERROR: &str = "the result of `llvm.t.halt` is `i1`, but must be `void`";

fn runner(cases: u32) -> TestRunner {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    TestRunner::new_with_rng(config, TestRunner::deterministic().new_rng())
}

#[test]
fn files_as_people_save_them_give_the_same_result() {
    let mut workspace = evaluated(&fixture("encoded.td"));
    for name in ["encoded.good.ll", "encoded.declarations.ll", "encoded.malformed.ll"] {
        let text = fixture(name);
        let clean = check(&mut workspace, &*text);
        for saved in
            [text.replace('\n', "\r\n"), format!("\u{feff}{text}"), text.replace(' ', "\t"), text.trim_end().into()]
        {
            let outcome = check(&mut workspace, saved);
            let places = |outcome: &tdlab_workspace::Outcome| -> Vec<_> {
                outcome.diagnostics.iter().map(|report| (report.severity, report.location.clone())).collect()
            };
            assert_eq!(places(&outcome), places(&clean), "{name}");
        }
    }
    assert!(check(&mut workspace, &b"; \xff\xfe \xe6\x97\xa5\ndeclare void @llvm.t.halt()"[..]).diagnostics.is_empty());
}

#[test]
fn a_line_may_end_between_any_two_words() {
    let mut workspace = evaluated(&fixture("encoded.td"));
    let module = fixture("encoded.keywords-good.ll");
    for line_break in ["\n", "\n  "] {
        assert_eq!(messages(&check(&mut workspace, module.replace(' ', line_break))), [""; 0]);
    }
}

#[test]
fn each_of_llvms_function_attributes_may_start_a_line() {
    let attributes = "include \"llvm/IR/Attributes.td\"
        foreach it = !listconcat(!instances<EnumAttr>(), !instances<IntAttr>()) in
            if !size(!filter(property, it.Properties, !eq(property, FnAttr))) then dump it.AttrString;";
    let outcome = evaluated(attributes).outcome();
    let words = messages(&outcome);
    assert!(words.contains(&"nounwind"), "{words:?}");
    let module = format!("declare void @llvm.t.halt()\n{}", words.join("\n"));
    assert_eq!(messages(&check(&mut evaluated(&fixture("encoded.td")), module)), [""; 0]);
}

#[test]
fn damage_never_keeps_the_rest_of_the_file_from_being_checked() {
    let workspace = RefCell::new(evaluated(&fixture("encoded.td")));
    let text = fixture("encoded.good.ll").replace("/*", ";").replace("llvm.t.halt", "halt").into_bytes();
    let pieces =
        ["", "(", ")", "{", "}", "<", ">", "[", "\"", ",", "*", "=", "!", "@", "%", "\n", "é", " call ", " i0 ", "..."];
    let edits = prop::collection::vec((any::<Index>(), 0..12usize, select(pieces.to_vec())), 1..6);
    let property = |edits: Vec<(Index, usize, &str)>| {
        let mut text = text.clone();
        for (at, length, piece) in edits {
            let start = at.index(text.len());
            text.splice(start..text.len().min(start + length), piece.bytes());
        }
        let workspace = &mut *workspace.borrow_mut();
        let outcome = check(workspace, [&text, BAD_LAST_LINE.as_bytes()].concat());
        prop_assert!(messages(&outcome).contains(&ITS_ERROR), "{}", String::from_utf8_lossy(&text));
        for report in &outcome.diagnostics {
            workspace.explain_ir("in.ll", report.location.line, &mut disk);
        }
        Ok(())
    };
    runner(1500).run(&edits, property).unwrap();
}

#[test]
fn any_encoded_signature_is_decoded_or_refused() {
    let workspace = RefCell::new(evaluated(LLVM_22));
    let codes = prop_oneof![0..56i64, select(vec![0, 1, 3, 7, 15, 21, 27, 28, 29, -1, i64::MAX])];
    let property = |codes: Vec<i64>| {
        let workspace = &mut *workspace.borrow_mut();
        let info = format!("def info : TypeInfoGen<[], []> {{ let TypeSig = {codes:?}; }}");
        edit(workspace, &format!("{LLVM_22}{info}\ndef int_f : Intrinsic<[]> {{ let TypeInfo = info; }}"));
        let is_sound = workspace.check_intrinsics().ok;
        let declared = workspace.declare_intrinsic("llvm.f", &[], false).unwrap();
        prop_assert!(declared.declaration.is_some() != declared.problem.is_some());
        prop_assert!(!is_sound || declared.intrinsic.signature.is_some());
        check(workspace, "declare <2 x i8> @llvm.f(<2 x ptr>, i8)");
        prop_assert!(workspace.explain_ir("in.ll", 1, &mut disk).is_some());
        Ok(())
    };
    runner(600).run(&prop::collection::vec(codes, 0..8), property).unwrap();
}

#[test]
fn deep_types_are_refused_and_deep_values_passed_over() {
    let mut workspace = evaluated(&fixture("pointees.td"));
    let nested = |open: &str, core: &str, close: &str| [&open.repeat(50_000), core, &close.repeat(50_000)].concat();
    let stairs = ["{".repeat(60), "i8".into(), ("*".repeat(60) + "}").repeat(60)].concat();
    for ty in [nested("{", "i8", "}"), nested("", "i8", "*"), nested("i8 (", "", ")*"), stairs] {
        let outcome = check(&mut workspace, format!("declare void @llvm.t.whole({ty})"));
        assert_eq!(messages(&outcome), ["types nest more than 100 deep, the limit"]);
    }
    let value = nested("bitcast (i8* ", "null", " to i8*)");
    assert!(check(&mut workspace, format!("define void @f() {{ call void @llvm.t.whole.p0i8(i8* {value}) }}")).ok);
}

#[test]
fn aliases_cannot_multiply_without_end() {
    let mut workspace = evaluated(&fixture("encoded.td"));
    let doubling: String = (1..40).map(|n| format!("%t{n} = type [1 x {{ %t{0}, %t{0} }}]\n", n - 1)).collect();
    let long_name = format!("%t = type [1 x %{}]\n{}", "n".repeat(1 << 20), "%u = type [1 x %t]\n".repeat(1_000));
    for module in [format!("%t0 = type i8\n{doubling}"), long_name] {
        assert_eq!(messages(&check(&mut workspace, module))[0], "type aliases expand to more than 16 MiB, the limit");
    }
}

#[test]
fn a_flood_of_problems_is_cut_short_but_keeps_the_verdict() {
    let mut workspace = evaluated(&fixture("encoded.td"));
    for separator in ["\n", " "] {
        let warnings: String = (0..30_000).map(|n| format!("declare i8 @llvm.t.same.{n}(i8){separator}")).collect();
        assert!(check(&mut workspace, &*warnings).ok);
        let outcome = check(&mut workspace, warnings + BAD_LAST_LINE);
        assert!(!outcome.ok && outcome.diagnostics.len() <= 20_001);
        assert!(messages(&outcome).last().unwrap().starts_with("too many problems"));
    }
}
