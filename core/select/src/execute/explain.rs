//! Why each rule does or does not apply to the instruction that a run is about to visit.

use super::attempt::Attempt;
use super::walk::Visit;
use super::{Run, Verdict};
use crate::rule::OperandCheck;
use crate::table::{Check, Stage, checks_of};

/// The outcome of trying one rule by itself, without the table.
#[derive(Debug, Default)]
pub struct Trial {
    pub rule: usize,
    pub failures: Vec<String>,
    /// The checks that cannot be made.
    pub open: Vec<String>,
    /// It is for another opcode, intrinsic, number of operands or type, and so is no near miss.
    pub is_remote: bool,
    /// It fails only because a pointer is not a scalar.
    pub misses_by_pointer: bool,
}

/// One move through the table.
#[derive(Debug)]
pub struct Step {
    pub depth: usize,
    pub text: String,
    /// `None` where a switch or a rule is entered.
    pub verdict: Option<Verdict>,
    /// The instruction that is looked at.
    pub instruction: usize,
    pub rule: Option<usize>,
}

impl Run<'_> {
    /// The rules for the opcode of `root`, in order.
    pub fn candidates(&self, root: usize) -> &[usize] {
        self.selector.table.rules_for(self.facts.opcodes[root].id())
    }

    pub fn try_rules(&self, root: usize, rules: &[usize]) -> Vec<Trial> {
        let attempt = Attempt::new(self, root, self.decide(root, &mut |_, _| {}).1);
        let try_rule = |&rule: &usize| {
            let mut trial = attempt.clone().try_rule(rule);
            if !trial.failures.is_empty() && !attempt.pointers_as_scalars {
                let lenient = Attempt { pointers_as_scalars: true, ..attempt.clone() };
                trial.misses_by_pointer = lenient.try_rule(rule).failures.is_empty();
                trial.is_remote &= !trial.misses_by_pointer;
            }
            trial
        };
        rules.iter().map(try_rule).collect()
    }

    /// The way through the table, or its first `most` steps.
    pub fn steps(&self, root: usize, most: usize) -> Vec<Step> {
        let (opcode, count) = (&self.function.instructions[root].opcode, self.candidates(root).len());
        let text = format!("switch on the opcode: {opcode} has {count} rule{}", if count == 1 { "" } else { "s" });
        let mut steps = vec![Step { depth: 0, text, verdict: None, instruction: root, rule: None }];
        self.walk(root, self.decide(root, &mut |_, _| {}).1, &mut |attempt, visit| {
            let looks_at = |check: &Check| attempt.index(check.matcher()).unwrap_or(root);
            steps.push(match visit {
                _ if steps.len() >= most => return,
                Visit::Check { depth, check, verdict } => {
                    let text = attempt.describe(check, verdict);
                    Step { depth, text, verdict: Some(verdict.clone()), instruction: looks_at(check), rule: None }
                }
                Visit::Switch { depth, sample, cases, entered } => {
                    let (outcome, verdict) =
                        if entered == 0 { (", and none fits", Some(Verdict::Fails)) } else { ("", None) };
                    let text = format!("switch on {}: {cases} cases{outcome}", attempt.describe_switch(sample));
                    Step { depth, text, verdict, instruction: looks_at(sample), rule: None }
                }
                Visit::Rule { depth, rule } => Step {
                    depth,
                    text: format!("try rule {}", rule + 1),
                    verdict: None,
                    instruction: root,
                    rule: Some(rule),
                },
            });
        });
        steps
    }
}

impl Attempt<'_> {
    /// Makes every check that still makes sense after those that have failed.
    fn try_rule(mut self, index: usize) -> Trial {
        let selector = self.run.selector;
        let mut trial = Trial { rule: index, ..Trial::default() };
        let opcode = selector.import.rules[index].matchers[0].opcode;
        if self.check(&Check::Opcode { matcher: 0, opcode }) == Verdict::Fails {
            let failures = vec![format!("the instruction must be a {}", selector.db.record_by_id(opcode).name())];
            return Trial { failures, is_remote: true, ..trial };
        }
        for check in checks_of(&selector.import.rules, index) {
            let other = if let Check::Operand { check: OperandCheck::Same { place, .. }, .. } = check {
                place.matcher
            } else {
                0
            };
            if self.index(check.matcher()).is_none() || self.index(other).is_none() {
                continue;
            }
            match self.check(&check) {
                Verdict::Holds => {}
                verdict @ Verdict::Unknown(_) => trial.open.push(self.describe(&check, &verdict)),
                Verdict::Fails => {
                    trial.failures.push(self.describe(&check, &Verdict::Fails));
                    trial.is_remote |= check.stage() <= Stage::RootType;
                    if check.stage() == Stage::RootShape
                        || matches!(check, Check::Opcode { .. } | Check::OperandCount { .. })
                    {
                        self.bind(check.matcher(), None);
                    }
                }
            }
        }
        trial
    }
}
