//! Replacing an operator by its result.

mod dags;
mod lists;
mod lookups;
mod numbers;
mod regex;
mod strings;
mod turns;

use tdlab_source::limits;
use tdlab_syntax::Operator;
pub(super) use turns::Turns;

use super::bindings::Pass;
use super::faults::Failure;
use super::{Evaluator, rarely};
use crate::store::{Site, Term, Type};

/// Why an operator gave no result.
enum Stop {
    /// Its operands are not known well enough; a later visit may change that.
    Wait,
    Fail(Box<Failure>),
}

type Fold<T = Term> = Result<T, Stop>;

/// Waits unless there is a value.
#[inline]
fn known<T>(value: Option<T>) -> Fold<T> {
    value.ok_or(Stop::Wait)
}

#[cold]
#[inline(never)]
fn fail<T>(message: impl Into<String>) -> Fold<T> {
    Err(Stop::Fail(Box::new(Failure { message: message.into(), missing: None })))
}

impl Evaluator {
    /// The result of an operator, or else the operator itself.
    pub(super) fn apply(&mut self, operator: Operator, ty: Type, operands: &[Term], site: Site, pass: &Pass) -> Term {
        match self.fold(operator, ty, operands, site, pass) {
            Ok(result) => result,
            Err(Stop::Wait) => self.db.unfolded(operator, ty, operands, site),
            Err(Stop::Fail(failure)) => self.failed(operator, ty, operands, site, failure),
        }
    }

    #[cold]
    #[inline(never)]
    #[expect(clippy::boxed_local, reason = "the box is freed here, away from the hot code")]
    fn failed(&mut self, operator: Operator, ty: Type, operands: &[Term], site: Site, failure: Box<Failure>) -> Term {
        let unfolded = self.db.unfolded(operator, ty, operands, site);
        self.fault(unfolded, site, *failure)
    }

    #[inline(always)]
    fn fold(&mut self, operator: Operator, ty: Type, operands: &[Term], site: Site, pass: &Pass) -> Fold {
        use Operator::*;
        match (operator, operands) {
            (Field, &[record, name]) => self.field(record, name, pass),
            (Cast, &[value]) => self.cast(value, ty, pass),
            (If, &[test, then, otherwise]) => self.choose(test, then, otherwise),
            (Bit, &[bits, index]) => self.bit(bits, index.payload(), site),
            (
                Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl | Eq | Ne | Lt | Le | Gt | Ge | Element,
                &[a, b],
            ) => match self.fold_pair(operator, a, b) {
                None if matches!(operator, Div | Shl | Sra | Srl) => self.miscalculation(operator, a, b),
                result => known(result),
            },
            (Not, &[a]) => Ok(truth(known(self.db.as_number(a))? == 0)),
            (LogTwo, &[a]) => self.log_two(a),
            (Size, &[a]) => self.size(a).map(|size| self.db.int(size as i64)),
            (Empty, &[a]) => self.size(a).map(|size| truth(size == 0)),
            (Initialized, &[a]) => known(a.is_concrete().then(|| truth(a != Term::UNSET))),
            (IsA, &[value, wanted]) => self.is_a(value, Type(wanted.payload())),
            (Exists, &[name, wanted]) => self.exists(name, Type(wanted.payload()), pass),
            (Instances, &[pattern]) => self.instances(pattern, ty, pass),
            (Subst, &[old, new, within]) => self.subst(old, new, within, ty),
            (StrConcat, &[a, b]) => self.concatenate(a, b),
            (Interleave | Substr | Find | ToLower | ToUpper | Repr | Match, _) => self.fold_string(operator, operands),
            (Con | Dag | GetDagOp | GetDagOpName | GetDagArg | GetDagName, _)
            | (SetDagOp | SetDagOpName | SetDagArg | SetDagName, _) => self.fold_dag(operator, ty, operands),
            (Foreach, &[variable, sequence, body]) if ty == Type::DAG => self.map_dag(variable, sequence, body, pass),
            (Foreach, &[variable, list, body]) => self.map_list(ty, variable, list, body, pass),
            (Filter, &[variable, list, test]) => self.filter(ty, variable, list, test, pass),
            (Sort, &[variable, list, key]) => self.sort(ty, variable, list, key, pass),
            (Foldl, &[start, list, total, element, body]) => self.fold_left(start, list, [total, element], body, pass),
            _ => self.fold_list(operator, operands),
        }
    }

    fn choose(&mut self, test: Term, then: Term, otherwise: Term) -> Fold {
        self.shelter(then);
        self.shelter(otherwise);
        Ok(if known(self.db.as_number(test))? != 0 { then } else { otherwise })
    }

    /// Folds the tests and values of a `!cond`, which are on the stack from `base` up.
    pub(super) fn pop_cond(&mut self, ty: Type, base: usize, site: Site) -> Term {
        let operands = &self.db.terms.stack[base..];
        let deciding = operands.iter().step_by(2).position(|&test| self.db.as_number(test) != Some(0));
        for place in base + 1..self.db.terms.stack.len() {
            self.shelter(self.db.terms.stack[place]);
        }
        let Some(pair) = deciding else {
            return rarely(|| {
                let unfolded = self.db.pop_unfolded(Operator::Cond, ty, base, site);
                self.plain_fault(unfolded, site, "no test of this `!cond` is true".to_owned())
            });
        };
        let (test, value) = (self.db.terms.stack[base + 2 * pair], self.db.terms.stack[base + 2 * pair + 1]);
        if self.db.as_number(test).is_none() {
            return self.db.pop_unfolded(Operator::Cond, ty, base, site);
        }
        self.db.terms.stack.truncate(base);
        self.convert(value, ty).unwrap_or(value)
    }

    /// Pays for a list or dag of this length before it is made.
    fn reserve(&mut self, length: u128) -> Fold<()> {
        if length > limits::LIST_LENGTH as u128 {
            return rarely(move || {
                fail(format!("this makes {length} elements, and the limit is {}", limits::LIST_LENGTH))
            });
        }
        known(self.spend(length as usize / 4).then_some(()))
    }

    /// Runs `fill`, and drops what it pushed if it stops.
    #[inline]
    fn pushing(&mut self, fill: impl FnOnce(&mut Self) -> Fold<()>) -> Fold<usize> {
        let base = self.db.terms.stack.len();
        fill(self).map(|()| base).inspect_err(|_| self.db.terms.stack.truncate(base))
    }
}

/// Most tests give an int, not a bit.
#[inline]
fn truth(value: bool) -> Term {
    Term::number(value.into())
}
