//! Input that explodes, nests deeply or makes no sense.

use std::cell::RefCell;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::{edit, evaluated, rule_texts, with_target};

/// Imports on a stack as small as a browser's. The sound pattern beside `text` must still give its rule.
#[track_caller]
fn check_error(text: &str, wanted: &str) {
    let text = with_target(&format!("{text}\ndef : Pat<(bswap GPR32:$a), (NOT $a)>;"));
    let import = move || {
        let workspace = evaluated(&text);
        (workspace.import_outcome().diagnostics, rule_texts(&workspace))
    };
    let (errors, rules) = std::thread::Builder::new().stack_size(1 << 20).spawn(import).unwrap().join().unwrap();
    assert!(
        errors.iter().any(|error| error.message.contains(wanted) && error.location.file == "main.td"),
        "{errors:?}"
    );
    assert!(rules.contains(&"G_BSWAP(s32, s32) | NOT | - | -".to_owned()));
}

/// Fragments `link0` to `link{last}`, where `f` in `body` is the one before, and a pattern that uses the last.
fn chain(last: usize, body: &str) -> String {
    let link = |n: usize| {
        format!("def link{n} : PatFrags<(ops node:$a), [{}]>;\n", body.replace('f', &format!("link{}", n - 1)))
    };
    let links: String = (1..=last).map(link).collect();
    format!("def link0 : PatFrag<(ops node:$a), (ctpop node:$a)>;\n{links}def : Pat<(link{last} GPR32:$a), (NOT $a)>;")
}

#[test]
fn alternatives_that_multiply() {
    check_error(&chain(40, "(f node:$a), (f node:$a)"), "too many alternatives");
}

#[test]
fn trees_that_double() {
    check_error(&chain(15, "(sub (f node:$a), (f node:$a))"), "more than 2000 nodes");
}

#[test]
fn fragments_that_nest() {
    check_error(&chain(500, "(f node:$a)"), "nested more than 100 deep");
    check_error(&chain(12, "(f (f node:$a))"), "nested more than 100 deep");
}

#[test]
fn dags_that_nest_or_share_their_parts() {
    let folded =
        |count, step| format!("def : Pat<!foldl((ctpop GPR32:$a), !range({count}), tree, n, {step}), (NOT $a)>;");
    check_error(&folded(5000, "(ctpop tree)"), "nested more than 100 deep");
    check_error(&folded(60, "(sub tree, tree)"), "too many alternatives");
}

#[test]
fn variants_that_multiply() {
    let source = (0..30).fold("GPR32:$a".to_owned(), |tree, _| format!("(smin {tree}, (ctpop GPR32:$a))"));
    check_error(&format!("def : Pat<{source}, (NOT $a)>;"), "too many alternatives or variants");
}

#[test]
fn a_register_inside_itself() {
    check_error(
        "def R : Register<\"r\"> { let SubRegs = [R]; let SubRegIndices = [lo]; }
         def C : RegisterClass<\"Toy\", [i32], 32, (add R)>;",
        "`R` is a part of itself",
    );
}

fn dag(operators: &'static [&'static str]) -> impl Strategy<Value = String> {
    const LEAVES: &[&str] = &[
        "GPR32:$a",
        "GPR32:$a",
        "GPR32:$a",
        "GPR64:$b",
        "VR:$a",
        "$a",
        "$b",
        "1",
        "W0",
        "simm8:$b",
        "negated:$b",
        "lo",
        "GPR32",
        "i8",
        "SETEQ",
        "indexed:$b",
        "bb:$b",
        "timm:$b",
        "immAllOnesV",
        "node:$a",
        "undef_tied_input",
        "\"text\"",
    ];
    let call = move |argument: BoxedStrategy<String>| {
        let parts = (select(operators), prop::collection::vec(argument, 0..4));
        parts.prop_map(|(operator, arguments)| format!("({operator} {})", arguments.join(", ")))
    };
    call(select(LEAVES).prop_map(str::to_owned).prop_recursive(2, 8, 3, call).boxed())
}

#[test]
fn every_pattern_gives_a_rule_or_a_reason() {
    const NODES: &[&str] = &[
        "add",
        "not",
        "ctpop",
        "ctpop",
        "i32",
        "i32",
        "load",
        "store",
        "setcc",
        "bitconvert",
        "sext_inreg",
        "indexed",
        "trunc",
        "build_vector",
        "int_trap",
        "intrinsic_void",
        "negate",
        "set",
        "imm:$b",
    ];
    const RESULTS: &[&str] = &[
        "NOT",
        "NOT",
        "ADD",
        "ADDI",
        "STORE",
        "i32",
        "negate",
        "IMPLICIT_DEF",
        "EXTRACT_SUBREG",
        "INSERT_SUBREG",
        "SUBREG_TO_REG",
        "REG_SEQUENCE",
        "COPY_TO_REGCLASS",
    ];
    let source = prop_oneof![dag(NODES), Just("(sub GPR32:$a, simm8:$b)".to_owned())];
    let result = prop_oneof![dag(RESULTS), Just("(NOT $a)".to_owned())];
    let workspace = RefCell::new(evaluated(&with_target("")));
    let config = Config { cases: 20, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&prop::collection::vec((source, result), 300), |patterns| {
        let define = |(n, (source, result))| {
            format!("def P{n} : Pat<{source}, {result}>;\ndef I{n} : Op<(outs GPR32:$d), (ins GPR32:$a), [(set GPR32:$d, {source})]>;\n")
        };
        let workspace = &mut *workspace.borrow_mut();
        edit(workspace, &with_target(&patterns.into_iter().enumerate().map(define).collect::<String>()));
        prop_assert_eq!(workspace.outcome().diagnostics, []);
        let mut answered: Vec<_> = workspace.rules(0, usize::MAX).rules.into_iter().map(|rule| rule.pattern).collect();
        answered.extend(workspace.skipped_patterns(0, usize::MAX).patterns.into_iter().map(|it| it.pattern));
        answered.sort();
        answered.dedup();
        prop_assert_eq!(answered.len(), 600);
        Ok(())
    });
    outcome.unwrap();
}
