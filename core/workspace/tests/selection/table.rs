//! The table must pick what trying the rules in order picks, which is how an explanation finds its candidates.

use std::cell::RefCell;
use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use tdlab_workspace::{CandidateOutcome, InstructionState, SelectionQuery};

use crate::support::disk;
use crate::{Lab, function};

const PRELUDE: &str = r#"
include "machine.td"
def Ptr : PtrValueType<i32, 0>;
def small : ImmLeaf<i32, [{ return Imm < 2; }]>;
def asked : ImmLeaf<i32, [{ return ask(Imm); }]>;
def A : Predicate<"a">;
def B : Predicate<"b">;
"#;

fn pattern() -> impl Strategy<Value = String> {
    let leaf =
        || select(vec!["GPR:$x", "GPR:$y", "(i32 srcvalue)", "(i32 srcvalue)", "(Ptr GPR:$p)"]).prop_map(str::to_owned);
    let constant = select(vec!["1", "2", "(i32 imm)", "(i32 small)", "(i32 asked)"]).prop_map(str::to_owned);
    let node = move |child: BoxedStrategy<String>| {
        (select(vec!["add", "sub"]), child.clone(), prop_oneof![2 => child, 1 => constant.clone()])
            .prop_map(|(operator, left, right)| format!("({operator} {left}, {right})"))
    };
    let child = prop_oneof![3 => leaf(), 1 => node(leaf().boxed())].boxed();
    let predicates = select(vec!["", "", "A", "B", "A, B"]);
    (select(vec!["i32", "i32", "Ptr"]), node(child), predicates, 0..8).prop_map(|(ty, source, predicates, bonus)| {
        format!("let Predicates = [{predicates}]<Predicate>, AddedComplexity = {bonus} in def : Pat<({ty} {source}), (LI 0)>;\n")
    })
}

/// Each instruction is used at the end, so that all are selected.
fn body() -> impl Strategy<Value = String> {
    let ty = select(vec!["s32", "s32", "s32", "s32", "p0", "s64"]);
    prop::collection::vec((ty, 0..5, 1..4_usize, 1..4_usize), 25).prop_map(|instructions| {
        let mut lines = vec!["%0:gprb(s32) = COPY $r0".to_owned()];
        for (at, (ty, kind, left, right)) in (1_usize..).zip(instructions) {
            let operands = format!("%{}, %{}", at.saturating_sub(left), at.saturating_sub(right));
            lines.push(match kind {
                0 => format!("%{at}:gprb(s32) = G_CONSTANT i32 {left}"),
                1 | 2 => format!("%{at}:gprb({ty}) = G_ADD {operands}"),
                _ => format!("%{at}:gprb({ty}) = G_SUB {operands}"),
            });
        }
        let uses: Vec<String> = (0..lines.len()).map(|at| format!("implicit %{at}")).collect();
        function(&format!("{}\nRET {}", lines.join("\n"), uses.join(", ")))
    })
}

#[test]
fn the_table_picks_the_first_rule_that_does_not_fail() {
    let (lab, seen) = (RefCell::new(Lab::new()), RefCell::new(BTreeMap::new()));
    let options = (
        select(vec![None, Some(vec![]), Some(vec!["A".to_owned()])]),
        select(vec![None, Some(32), Some(64)]),
        any::<bool>(),
    );
    let inputs =
        (prop::collection::vec(pattern(), 5..40), body(), options, select(vec!["", "asked * = yes", "asked * = no"]));
    let mut runner = TestRunner::new(Config {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    });
    let outcome = runner.run(&inputs, |(patterns, mir, (predicates, pointer_bits, as_scalars), hooks)| {
        let lab = &mut *lab.borrow_mut();
        lab.evaluate(&format!("{PRELUDE}{}", patterns.concat()));
        (lab.request.predicates, lab.request.pointer_bits) = (predicates, pointer_bits);
        lab.request.pointers_as_scalars = Some(as_scalars);
        lab.select(mir, hooks);
        for line in 5..30 {
            let query = SelectionQuery { line, all_rules: Some(true), ..SelectionQuery::default() };
            let explanation = lab.workspace.explain_selection(&lab.request, &query, &mut disk).unwrap().unwrap();
            let first = explanation
                .candidates
                .iter()
                .map(|rule| rule.outcome)
                .find(|&outcome| outcome != CandidateOutcome::Fails);
            let wanted = match explanation.state {
                InstructionState::Selected => Some(CandidateOutcome::Applies),
                InstructionState::Undecided => Some(CandidateOutcome::Undecided),
                _ => None,
            };
            prop_assert_eq!(first, wanted, "{}", explanation);
            *seen.borrow_mut().entry(format!("{wanted:?}")).or_insert(0) += 1;
        }
        Ok(())
    });
    outcome.unwrap();
    let seen = seen.into_inner();
    assert!(seen.len() == 3 && seen.values().all(|&count| count > 50), "too little variety: {seen:?}");
}
