//! Operators on lists.

use tdlab_syntax::Operator;

use super::{Fold, Stop, fail, known};
use crate::eval::Evaluator;
use crate::store::{Tag, Term, Type};

impl Evaluator {
    #[inline(never)]
    pub(super) fn fold_list(&mut self, operator: Operator, operands: &[Term]) -> Fold {
        match (operator, operands) {
            (Operator::Range, &[start, end, step]) => self.range(start, end, step),
            (Operator::Through, &[first, last]) => {
                let (first, last) = (known(self.db.as_int(first))?, known(self.db.as_int(last))?);
                self.count(first, if first <= last { 1 } else { -1 }, u128::from(first.abs_diff(last)) + 1)
            }
            (Operator::ListConcat, &[left, right]) => self.join_lists(left, right),
            (Operator::ListSplat, &[value, count]) => self.splat(value, count),
            (Operator::Head, &[list]) => self.nonempty(operator, list).map(|places| self.db.terms.at(places.start)),
            (Operator::ListFlatten, &[list]) => self.flatten(list),
            (_, &[list, ref rest @ ..]) => {
                let base = self.pushing(|this| this.push_derived_list(operator, list, rest))?;
                Ok(self.db.pop_list(self.db.terms.ty(list), base))
            }
            _ => Err(Stop::Wait),
        }
    }

    fn join_lists(&mut self, left: Term, right: Term) -> Fold {
        let (first, second) = (known(self.db.as_list(left))?, known(self.db.as_list(right))?);
        if second.is_empty() {
            return Ok(left);
        }
        self.reserve((first.len() + second.len()) as u128)?;
        let base = self.db.terms.stack.len();
        self.db.terms.push_places(first);
        self.db.terms.push_places(second);
        Ok(self.db.pop_list(self.db.terms.ty(left), base))
    }

    /// `!tail`, `!listremove` or a slice.
    #[inline(never)]
    fn push_derived_list(&mut self, operator: Operator, list: Term, rest: &[Term]) -> Fold<()> {
        let own = known(self.db.as_list(list))?;
        let &[other] = rest else {
            let places = self.nonempty(operator, list)?;
            self.reserve(places.len() as u128)?;
            self.db.terms.push_places(places.start + 1..places.end);
            return Ok(());
        };
        let other = known(self.db.as_list(other))?;
        match operator {
            Operator::ListRemove => {
                for place in own {
                    self.reserve(other.len() as u128)?;
                    let element = self.db.terms.at(place);
                    let equals = |&removed: &Term| self.compare(Operator::Eq, element, removed) == Some(true);
                    if !self.db.terms.slice(other.clone()).iter().any(equals) {
                        self.db.terms.stack.push(element);
                    }
                }
            }
            _ => {
                self.reserve(other.len() as u128)?;
                for place in other {
                    let element = known(self.element(list, self.db.terms.at(place)))?;
                    self.db.terms.stack.push(element);
                }
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn nonempty(&self, operator: Operator, list: Term) -> Fold<std::ops::Range<usize>> {
        let places = known(self.db.as_list(list))?;
        if places.is_empty() { fail(format!("`!{}` of an empty list", operator.name())) } else { Ok(places) }
    }

    /// An index out of range is no fault: it stays, as it may be in an arm that is dropped later.
    #[inline(always)]
    pub(super) fn element(&self, list: Term, index: Term) -> Option<Term> {
        let (places, index) = (self.db.as_list(list)?, index.is(Tag::Int).then(|| index.small_int_value())?);
        usize::try_from(index)
            .ok()
            .filter(|&index| index < places.len())
            .map(|index| self.db.terms.at(places.start + index))
    }

    pub(super) fn size(&self, term: Term) -> Fold<usize> {
        if let Some(text) = term.as_text() {
            Ok(self.db.symbols.bytes(text).len())
        } else if self.db.terms.is(term, Operator::DagLiteral) {
            Ok(self.db.terms.places(term).len() / 2 - 1)
        } else {
            known(self.db.as_list(term)).map(|places| places.len())
        }
    }

    #[inline(never)]
    fn range(&mut self, start: Term, end: Term, step: Term) -> Fold {
        let (start, end, step) =
            (known(self.db.as_int(start))?, known(self.db.as_int(end))?, known(self.db.as_int(step))?);
        if step == 0 {
            return fail("the step of `!range` cannot be 0");
        }
        let distance = if (start < end) == (step > 0) { start.abs_diff(end) } else { 0 };
        self.count(start, step, distance.div_ceil(step.unsigned_abs()).into())
    }

    #[inline(never)]
    fn count(&mut self, start: i64, step: i64, length: u128) -> Fold {
        self.reserve(length)?;
        let base = self.db.terms.stack.len();
        for index in 0..length as i64 {
            let number = self.db.int(start.wrapping_add(index.wrapping_mul(step)));
            self.db.terms.stack.push(number);
        }
        Ok(self.db.pop_list(Type::INT_LIST, base))
    }

    #[inline(never)]
    fn splat(&mut self, value: Term, count: Term) -> Fold {
        let (element_type, count) = (self.db.type_of(value), known(self.db.as_int(count))?);
        known((element_type != Type::NONE).then_some(()))?;
        if count < 0 {
            return fail(format!("`!listsplat` needs a count that is not negative, not {count}"));
        }
        self.reserve(count as u128)?;
        let (base, ty) = (self.db.terms.stack.len(), self.db.types.list(element_type));
        self.db.terms.stack.resize(base + count as usize, value);
        Ok(self.db.pop_list(ty, base))
    }

    #[inline(never)]
    fn flatten(&mut self, list: Term) -> Fold {
        let places = known(self.db.as_list(list))?;
        let inner = self.db.types.element(self.db.terms.ty(list));
        let Some(ty) = inner.filter(|&inner| self.db.types.element(inner).is_some()) else { return Ok(list) };
        let length = |&inner: &Term| known(self.db.as_list(inner)).map(|places| places.len() as u128);
        self.budget.steps += places.len() as u64 / 4;
        self.reserve(self.db.terms.slice(places.clone()).iter().map(length).sum::<Fold<u128>>()?)?;
        let base = self.db.terms.stack.len();
        for place in places {
            self.db.terms.push_places(self.db.terms.places(self.db.terms.at(place)));
        }
        Ok(self.db.pop_list(ty, base))
    }
}
