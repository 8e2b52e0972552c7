//! Files as people save them, the limits, and damaged input.

use std::cell::RefCell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use tdlab_workspace::{Lowering, Workspace};

use crate::{GALLERY, MORE, SCHEMA, TIED, arm, describe, lower, messages, verify, workspace_of};

const GOOD_C: &str = concat!(
    include_str!("cases/aggregates.c"),
    include_str!("cases/operations.c"),
    include_str!("cases/conversions.c")
);

#[test]
fn the_way_a_file_is_saved_does_not_matter() {
    let mut workspace = arm();
    let clean = lower(&mut workspace, format!("#include <arm_mve.h>\n{GOOD_C}"));
    let body = GOOD_C.trim_end().replace(' ', "\t").replace('\n', " // ☃ данные\r\n");
    let saved = [b"\xef\xbb\xbf # include <arm_mve.h> /* \xff */\r\n", body.as_bytes()].concat();
    let lowering = lower(&mut workspace, saved);
    assert_eq!((messages(&lowering), lowering.ir, lowering.lines), (vec![], clean.ir, clean.lines));
}

#[test]
fn deep_input_lowers_up_to_the_limit_and_is_refused_past_it() {
    let mut workspace = arm();
    let nest = |open: &str, close: &str, depth| {
        format!("void f(int16x8_t v, int *p) {{ {}v{}; }}\nvoid g(void) {{}}", open.repeat(depth), close.repeat(depth))
    };
    assert_eq!(lower(&mut workspace, nest("vsubq(v, ", ")", 250)).calls.len(), 250);
    let shapes = [("vsubq(v, ", ")"), ("(", ")"), ("*", ""), ("v = ", ""), ("", "[0]"), ("", " + 1"), ("(int)", "")];
    let mut files: Vec<_> = shapes.iter().map(|(open, close)| nest(open, close, 50_000)).collect();
    files.push(nest("", "", 0).replace("v;", &format!("int x = {}1{};", "{".repeat(50_000), "}".repeat(50_000))));
    files.push(nest("", "", 0).replace("v;", &format!("int {}x;", "*".repeat(50_000))));
    for file in files {
        let lowering = lower(&mut workspace, file);
        assert!(matches!(&messages(&lowering)[..], [only] if only.contains("more than 256 deep")), "{lowering:?}");
        assert!(lowering.ir.contains("@g("));
    }
    assert!(
        messages(&lower(&mut workspace, nest("__arm_twice(", ")", 40)))[0].contains("tokens, which is tdlab's limit")
    );
    assert!(messages(&lower(&mut workspace, " ".repeat(9 << 20)))[0].contains("larger than 8 MiB"));
    let flood = lower(&mut workspace, format!("void f(void) {{ {} }}", "x;".repeat(5_000)));
    assert!(messages(&flood).pop().unwrap().contains("stops after 1000"));
}

#[test]
fn a_small_file_cannot_make_a_huge_result() {
    let mut workspace = arm();
    let mut last_message = |body: String| messages(&lower(&mut workspace, format!("void f(void) {{ {body} }}"))).pop();
    let mut check = |body, wanted| assert!(last_message(body).is_some_and(|it| it.contains(wanted)), "{wanted}");
    check(format!("int {};", "n".repeat(2_000)), "more than 1024 characters");
    check((0..70_000).map(|n| format!("int8x16x16_t t{n} = {{}};")).collect(), "more than 2000000 instructions");
    check(" ".repeat(1 << 20) + &"x;".repeat(500), "too many problems: only 64 are shown");
}

#[test]
fn a_dag_that_shares_its_parts_is_refused() {
    let mut workspace = arm();
    let doubled: String = (1..16).map(|n| format!("defvar d{n} = (add d{0}, d{0});", n - 1)).collect();
    let builtin = "let params = [s32] in def big : Intrinsic<Vector, (args Vector:$a), d15>;";
    describe(&mut workspace, &format!("{GALLERY} defvar d0 = (add $a, $a); {doubled} {builtin}"));
    assert!(messages(&lower(&mut workspace, "void f(int32x4_t v) { big(v); }"))[0].contains("more than 5000 parts"));
}

/// Overwrites some words of `text` with others of it.
fn damage(text: &str, swaps: &[(Index, Index)]) -> String {
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let mut words: Vec<_> = text.as_bytes().chunk_by(|&a, &b| is_word(a) && is_word(b)).collect();
    for (to, from) in swaps {
        let word = *from.get(&words);
        let places: Vec<_> = (0..words.len()).filter(|&at| is_word(words[at][0]) == is_word(word[0])).collect();
        words[*to.get(&places)] = word;
    }
    String::from_utf8_lossy(&words.concat()).into_owned()
}

/// Whatever is lowered from damaged input must still pass the checker, and no function may vanish without an error.
fn check_damaged(cases: u32, lower_damaged: impl Fn(&mut Workspace, &[(Index, Index)]) -> Lowering) {
    let config = Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() };
    let (workspace, checker) = (RefCell::new(arm()), RefCell::new(workspace_of(TIED)));
    let definitions = |lowering: &Lowering| lowering.ir.matches("\ndefine ").count();
    let all = definitions(&lower(&mut workspace.borrow_mut(), GOOD_C));
    let check = |swaps: Vec<_>| {
        let lowering = lower_damaged(&mut workspace.borrow_mut(), &swaps);
        verify(&mut checker.borrow_mut(), &lowering.ir);
        prop_assert_eq!(lowering.outcome.ok, definitions(&lowering) == all);
        Ok(())
    };
    TestRunner::new(config).run(&vec(any::<(Index, Index)>(), 1..25), check).unwrap();
}

#[test]
fn damaged_c_gives_errors_or_valid_ir() {
    check_damaged(100, |workspace, swaps| lower(workspace, damage(GOOD_C, swaps)));
}

#[test]
fn a_damaged_description_gives_errors_or_valid_ir() {
    check_damaged(100, |workspace, swaps| {
        let builtins =
            damage(&format!("{}{MORE}", GALLERY.replace("include \"schema.td\"", "")), &swaps[..swaps.len().min(6)]);
        describe(workspace, &format!("{SCHEMA}{builtins}"));
        workspace.find_builtins("", usize::MAX);
        lower(workspace, GOOD_C)
    });
}
