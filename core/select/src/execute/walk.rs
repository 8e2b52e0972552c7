//! Finds the first rule that does not fail, by way of the table.

use tdlab_source::IndexMap;

use super::attempt::Attempt;
use super::{Need, Run, Verdict};
use crate::mir::{Element, Operand};
use crate::rule::OperandCheck;
use crate::table::{Check, Node};
use crate::target::{Llt, Mode};

#[derive(Debug, PartialEq, Eq)]
pub struct Found {
    pub rule: usize,
    /// The rule applies if there are none.
    pub needs: Vec<Need>,
    pub matched: Vec<Option<usize>>,
}

/// What the walk does, for whoever watches it.
pub enum Visit<'a> {
    Check {
        depth: usize,
        check: &'a Check,
        verdict: &'a Verdict,
    },
    /// A switch, shown by one of its cases, and how many of them are entered.
    Switch {
        depth: usize,
        sample: &'a Check,
        cases: usize,
        entered: usize,
    },
    Rule {
        depth: usize,
        rule: usize,
    },
}

pub type Watcher<'a> = &'a mut dyn FnMut(&Attempt, Visit);

impl Run<'_> {
    /// Also gives the mode that was assumed: an unknown mode needs no answer if all modes come to the same.
    pub(super) fn decide(&self, root: usize, watcher: Watcher) -> (Option<Found>, Option<Mode>) {
        let (import, mode) = (self.selector.import, self.selector.configuration.mode);
        let found = self.walk(root, mode, watcher);
        if !found.as_ref().is_some_and(|found| found.needs.contains(&Need::Mode)) {
            return (found, mode);
        }
        let outcomes: Vec<_> = import.target.modes.all().map(|mode| self.walk(root, Some(mode), watcher)).collect();
        let effect = |found: &Found| {
            let rule = &import.rules[found.rule];
            (rule.pattern, &rule.builds, found.needs.clone(), found.matched.clone())
        };
        if outcomes.windows(2).all(|pair| pair[0].as_ref().map(effect) == pair[1].as_ref().map(effect)) {
            (outcomes.into_iter().next().flatten(), Some(Mode::DEFAULT))
        } else {
            (found, mode)
        }
    }

    pub(super) fn walk(&self, root: usize, mode: Option<Mode>, watcher: Watcher) -> Option<Found> {
        let nodes = self.selector.table.nodes_for(self.facts.opcodes[root].id(), &self.selector.import.rules);
        Walk { attempt: Attempt::new(self, root, mode), needs: Vec::new(), watcher }.first_of(nodes, 0)
    }
}

struct Walk<'a, 'w> {
    attempt: Attempt<'a>,
    /// Of the checks on the way here.
    needs: Vec<Need>,
    watcher: Watcher<'w>,
}

impl Walk<'_, '_> {
    fn first_of(&mut self, nodes: &[Node], depth: usize) -> Option<Found> {
        nodes.iter().find_map(|node| match node {
            Node::Rule { rule, checks } => self.rule(*rule, checks, depth),
            Node::Switch(cases) => self.switch(cases, depth),
        })
    }

    fn rule(&mut self, rule: usize, checks: &[Check], depth: usize) -> Option<Found> {
        (self.watcher)(&self.attempt, Visit::Rule { depth, rule });
        let before = self.needs.len();
        let found = checks.iter().all(|check| self.passes(check, depth + 1)).then(|| {
            let count = self.attempt.run.selector.import.rules[rule].matchers.len();
            Found {
                rule,
                needs: self.needs.clone(),
                matched: self.attempt.matched.iter().copied().take(count).collect(),
            }
        });
        self.needs.truncate(before);
        found
    }

    fn switch(&mut self, cases: &IndexMap<Check, Vec<Node>>, depth: usize) -> Option<Found> {
        let (sample, _) = cases.first()?;
        let mut entered = Vec::from_iter(cases.iter().take(1));
        if cases.len() > 1 {
            entered = match self.only_case(sample) {
                Some(case) => cases.get_key_value(&case).into_iter().collect(),
                None => cases.iter().filter(|(case, _)| self.attempt.check(case) != Verdict::Fails).collect(),
            };
            (self.watcher)(&self.attempt, Visit::Switch { depth, sample, cases: cases.len(), entered: entered.len() });
        }
        // A pointer may fit several cases, whose rules were not neighbours.
        let outcomes = entered.into_iter().filter_map(|(case, nodes)| {
            let before = self.needs.len();
            let found = if self.passes(case, depth) { self.first_of(nodes, depth + 1) } else { None };
            self.needs.truncate(before);
            found
        });
        outcomes.min_by_key(|found| found.rule)
    }

    /// The one check like `sample` that can hold, if it is plain to see.
    fn only_case(&self, sample: &Check) -> Option<Check> {
        let (attempt, facts) = (&self.attempt, &self.attempt.run.facts);
        Some(match *sample {
            Check::Opcode { matcher, .. } => {
                Check::Opcode { matcher, opcode: facts.opcodes[attempt.index(matcher)?].id() }
            }
            Check::OperandCount { matcher, .. } => {
                Check::OperandCount { matcher, count: attempt.instruction(matcher)?.operands.len() }
            }
            Check::Operand { place, check } => {
                let check = match (check, attempt.operand(place)?) {
                    (OperandCheck::Intrinsic(_), Operand::Intrinsic(name)) => {
                        OperandCheck::Intrinsic(*facts.intrinsics.get(&name[..])?)
                    }
                    (OperandCheck::Type(_), operand) => {
                        let ty = attempt.type_of(operand)?;
                        let Element::Scalar { bits } = ty.element else { return None };
                        let vector = |lanes| Llt::Vector { lanes, element_bits: bits, is_scalable: ty.is_scalable };
                        OperandCheck::Type(ty.lanes.map_or(Llt::Scalar { bits }, vector))
                    }
                    _ => return None,
                };
                Check::Operand { place, check }
            }
            _ => return None,
        })
    }

    fn passes(&mut self, check: &Check, depth: usize) -> bool {
        let verdict = self.attempt.check(check);
        (self.watcher)(&self.attempt, Visit::Check { depth, check, verdict: &verdict });
        match verdict {
            Verdict::Fails => return false,
            Verdict::Unknown(need) if !self.needs.contains(&need) => self.needs.push(need),
            _ => {}
        }
        true
    }
}
