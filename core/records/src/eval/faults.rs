//! Folds that fail, such as a division by zero.
//!
//! A failed fold stays in its term as a fault node, which keeps the operators around it from folding. It becomes an
//! error when it is stored or used, and only a warning if it sits in an arm of `!if` or `!cond` that is never chosen.

use tdlab_source::{Diagnostic, IndexSet, Note, Severity};
use tdlab_syntax::Operator;

use super::problems::Missing;
use super::trail::Subject;
use super::{Evaluator, rarely};
use crate::store::{Site, Tag, Term};

/// Notes on the class values around a fault; recursion would add hundreds.
const MOST_NOTES: usize = 12;

#[derive(Debug)]
pub(super) struct Failure {
    pub message: String,
    pub missing: Option<Missing>,
}

#[derive(Debug)]
struct Fault {
    failure: Failure,
    site: Site,
    notes: Vec<Note>,
    is_in_arm: bool,
}

#[derive(Default)]
pub(super) struct Faults {
    all: Vec<Fault>,
    reported: IndexSet<usize>,
    /// Those before this index are from earlier top-level statements.
    settled: usize,
    /// Those before this index are reported, or in an arm.
    swept: usize,
}

impl Faults {
    pub fn memory(&self) -> usize {
        self.all.len() * 4 * size_of::<Fault>()
    }

    pub fn has_unswept(&self) -> bool {
        self.swept < self.all.len()
    }

    pub fn mark(&self) -> [usize; 2] {
        [self.all.len(), self.reported.len()]
    }

    pub fn rewind(&mut self, [all, reported]: [usize; 2]) {
        self.all.truncate(all);
        self.reported.truncate(reported);
        (self.settled, self.swept) = (all, all);
    }
}

impl Evaluator {
    /// Marks `unfolded` as having no result.
    #[cold]
    #[inline(never)]
    pub(super) fn fault(&mut self, unfolded: Term, site: Site, failure: Failure) -> Term {
        self.faults.all.push(Fault { failure, site, notes: Vec::new(), is_in_arm: false });
        self.fault_node(unfolded, site, &[self.faults.all.len() - 1])
    }

    #[cold]
    #[inline(never)]
    pub(super) fn plain_fault(&mut self, unfolded: Term, site: Site, message: String) -> Term {
        self.fault(unfolded, site, Failure { message, missing: None })
    }

    fn fault_node(&mut self, unfolded: Term, site: Site, faults: &[usize]) -> Term {
        let base = self.db.terms.stack.len();
        self.db.terms.stack.push(unfolded);
        self.db.terms.stack.extend(faults.iter().map(|&fault| Term::number(fault as u32)));
        self.db.pop_unfolded(Operator::Fault, self.db.type_of(unfolded), base, site)
    }

    /// Passes the faults in the fields of a class value on to the place where it is used.
    #[cold]
    #[inline(never)]
    pub(super) fn forward_faults(&mut self, class_value: Term, values: &[Term], subject: Subject) -> Term {
        let faults = self.faults_in(values);
        for &index in &faults {
            if index >= self.faults.settled && self.faults.all[index].notes.len() < MOST_NOTES {
                let trail = self.trail(subject, self.faults.all[index].site);
                self.faults.all[index].notes.extend(trail);
            }
        }
        self.fault_node(class_value, subject.site, &faults)
    }

    /// Notes that `arm` may never be chosen.
    #[inline(always)]
    pub(super) fn shelter(&mut self, arm: Term) {
        if self.db.terms.is_faulty(arm) {
            rarely(|| {
                for index in self.faults_in(&[arm]) {
                    self.faults.all[index].is_in_arm = true;
                }
            });
        }
    }

    /// Reports the faults in a term that is being stored or used. True if it has a fault or an error.
    #[inline]
    pub(super) fn blame(&mut self, term: Term, subject: Option<Subject>) -> bool {
        let is_faulty = self.db.terms.is_faulty(term);
        if is_faulty {
            self.blame_all(&[term], subject);
        }
        is_faulty
    }

    #[cold]
    #[inline(never)]
    pub(super) fn blame_all(&mut self, terms: &[Term], subject: Option<Subject>) {
        for index in self.faults_in(terms) {
            self.report_fault(index, subject);
        }
    }

    /// Reports the faults that were neither stored nor in an arm, such as one in an argument that is never used.
    #[inline]
    pub(super) fn sweep_faults(&mut self, subject: Option<Subject>) {
        while self.faults.has_unswept() {
            if !self.faults.all[self.faults.swept].is_in_arm {
                self.report_fault(self.faults.swept, subject);
            }
            self.faults.swept += 1;
        }
    }

    /// Warns of the faults that did no harm.
    pub(super) fn settle_faults(&mut self) {
        self.sweep_faults(None);
        for index in std::mem::replace(&mut self.faults.settled, self.faults.all.len())..self.faults.all.len() {
            if !self.faults.reported.contains(&index) {
                rarely(|| {
                    let mut warning = self.describe_fault(index, Severity::Warning);
                    warning.message += "; the arm is not chosen, but llvm-tblgen 22 fails on it";
                    self.report(warning);
                });
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn report_fault(&mut self, index: usize, subject: Option<Subject>) {
        let mut error = self.describe_fault(index, Severity::Error);
        let is_repeat = self.problems.is_place_full(error.span) && self.has_errors();
        if self.faults.reported.insert(index) && !is_repeat {
            let Fault { site, failure: Failure { missing, .. }, .. } = self.faults.all[index];
            error.notes.extend(subject.into_iter().flat_map(|subject| self.trail(subject, site)));
            self.report_missing(error, missing);
        }
    }

    #[cold]
    #[inline(never)]
    fn describe_fault(&self, index: usize, severity: Severity) -> Diagnostic {
        let fault = &self.faults.all[index];
        let span = if fault.site == Site::default() { self.budget.statement } else { self.db.span(fault.site) };
        Diagnostic { severity, message: fault.failure.message.clone(), span, notes: fault.notes.clone() }
    }

    #[cold]
    #[inline(never)]
    fn faults_in(&self, terms: &[Term]) -> Vec<usize> {
        let (mut seen, mut faults) = (IndexSet::default(), IndexSet::default());
        let mut pending: Vec<Term> = terms.iter().rev().copied().collect();
        while let Some(term) = pending.pop() {
            if !term.is(Tag::Open) || !self.db.terms.is_faulty(term) || !seen.insert(term) {
                continue;
            }
            let operands = self.db.terms.operands(term);
            match self.db.terms.operator(term) {
                Operator::Fault => faults.extend(operands[1..].iter().map(|number| number.index())),
                operator @ (Operator::If | Operator::Cond) => pending.extend(self.db.deciding_test(operator, operands)),
                _ => pending.extend(operands.iter().rev()),
            }
        }
        faults.into_iter().collect()
    }
}
