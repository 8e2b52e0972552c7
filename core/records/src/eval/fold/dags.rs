//! Operators on dags. A dag's parts are value and name in turn, its operator first.

use std::ops::Range;

use tdlab_syntax::Operator;

use super::{Fold, Stop, fail, known};
use crate::eval::Evaluator;
use crate::eval::bindings::Pass;
use crate::store::{Tag, Term, Type};

impl Evaluator {
    #[inline(never)]
    pub(super) fn fold_dag(&mut self, operator: Operator, ty: Type, operands: &[Term]) -> Fold {
        if let (Operator::Dag, &[head, values, names]) = (operator, operands) {
            return self.make_dag(head, values, names);
        }
        let parts = self.parts(operands[0])?;
        let part = |this: &Self, offset: usize| this.db.terms.at(parts.start + offset);
        match (operator, operands) {
            (Operator::Con, &[_, other]) => self.join_dags(parts, self.parts(other)?),
            (Operator::GetDagOp, _) => match part(self, 0) {
                head if self.db.is_subtype(self.db.type_of(head), ty) => Ok(head),
                head => fail(format!(
                    "expected an operator of type `{}`, found {}",
                    self.db.show_type(ty),
                    self.describe(head)
                )),
            },
            (Operator::GetDagOpName, _) => Ok(part(self, 1)),
            (Operator::GetDagArg, &[_, key]) => {
                let value = part(self, self.argument_offset(&parts, key)?);
                Ok(if self.db.converts(self.db.type_of(value), ty) { value } else { Term::UNSET })
            }
            (Operator::GetDagName, &[_, index]) => {
                known(self.db.as_int(index))?;
                Ok(part(self, self.argument_offset(&parts, index)? + 1))
            }
            (Operator::SetDagOp, &[_, head]) if head.is(Tag::Record) => self.with_parts(parts, 0, &[head, Term::UNSET]),
            (Operator::SetDagOpName, &[_, name]) if name.as_text().is_some() => self.with_parts(parts, 1, &[name]),
            (Operator::SetDagArg, &[_, key, value]) => {
                self.with_parts(parts.clone(), self.argument_offset(&parts, key)?, &[value])
            }
            (Operator::SetDagName, &[_, key, name]) => {
                let name = if name.as_text().is_some() { name } else { Term::UNSET };
                self.with_parts(parts.clone(), self.argument_offset(&parts, key)? + 1, &[name])
            }
            _ => Err(Stop::Wait),
        }
    }

    fn parts(&self, dag: Term) -> Fold<Range<usize>> {
        known(self.db.terms.is(dag, Operator::DagLiteral).then(|| self.db.terms.places(dag)))
    }

    /// Finds an argument by its index or its name.
    fn argument_offset(&self, parts: &Range<usize>, key: Term) -> Fold<usize> {
        let arguments = &self.db.terms.slice(parts.clone())[2..];
        let count = arguments.len() / 2;
        let index = match key.as_text() {
            Some(name) => arguments.chunks_exact(2).position(|argument| argument[1].as_text() == Some(name)),
            None => usize::try_from(known(self.db.as_int(key))?).ok().filter(|&index| index < count),
        };
        match index {
            Some(index) => Ok(2 + 2 * index),
            None if key.as_text().is_some() => fail(format!("the dag has no argument named {}", self.db.show(key))),
            None => fail(format!("the index {} is outside a dag of size {count}", self.db.show(key))),
        }
    }

    fn with_parts(&mut self, parts: Range<usize>, offset: usize, new: &[Term]) -> Fold {
        self.reserve(parts.len() as u128 / 2)?;
        let base = self.db.terms.stack.len();
        self.db.terms.push_places(parts);
        self.db.terms.stack[base + offset..][..new.len()].copy_from_slice(new);
        Ok(self.db.pop_dag(base))
    }

    fn join_dags(&mut self, left: Range<usize>, right: Range<usize>) -> Fold {
        let pair = |offset| (self.db.terms.at(left.start + offset), self.db.terms.at(right.start + offset));
        let (heads, names) = (pair(0), pair(1));
        known([heads.0, heads.1].iter().all(|&head| head.is(Tag::Record) || head == Term::UNSET).then_some(()))?;
        if heads.0 != heads.1 && heads.0 != Term::UNSET && heads.1 != Term::UNSET {
            let (left, right) = (self.db.show(heads.0), self.db.show(heads.1));
            return fail(format!("`!con` needs dags with the same operator, not `{left}` and `{right}`"));
        }
        self.reserve((left.len() + right.len()) as u128 / 2)?;
        let base = self.db.terms.stack.len();
        self.db.terms.stack.extend([heads, names].map(|(left, right)| if left == Term::UNSET { right } else { left }));
        self.db.terms.push_places(left.start + 2..left.end);
        self.db.terms.push_places(right.start + 2..right.end);
        Ok(self.db.pop_dag(base))
    }

    /// Either list may be `?`.
    fn make_dag(&mut self, head: Term, values: Term, names: Term) -> Fold {
        let list = |term| if term == Term::UNSET { Ok(None) } else { known(self.db.as_list(term)).map(Some) };
        let (values, names) = (list(values)?, list(names)?);
        let length = known(values.as_ref().or(names.as_ref()))?.len();
        known(names.as_ref().is_none_or(|names| names.len() == length).then_some(()))?;
        self.reserve(length as u128)?;
        let base = self.pushing(|this| {
            this.db.terms.stack.extend([head, Term::UNSET]);
            (0..length).try_for_each(|index| {
                let [value, name] = [&values, &names]
                    .map(|list| list.as_ref().map_or(Term::UNSET, |places| this.db.terms.at(places.start + index)));
                this.db.terms.stack.extend([value, name]);
                known((name == Term::UNSET || name.as_text().is_some()).then_some(()))
            })
        })?;
        Ok(self.db.pop_dag(base))
    }

    /// Maps the operator, then each argument, descending into those that are dags.
    #[inline(never)]
    pub(super) fn map_dag(&mut self, variable: Term, dag: Term, body: Term, pass: &Pass) -> Fold {
        let parts = self.parts(dag)?;
        known(self.enter().then_some(()))?;
        let base = self.pushing(|this| {
            parts.clone().step_by(2).try_for_each(|place| {
                let part = this.db.terms.at(place);
                if place > parts.start && this.db.terms.is(part, Operator::DagLiteral) {
                    let mapped = this.map_dag(variable, part, body, pass)?;
                    this.db.terms.stack.push(mapped);
                } else {
                    known(this.push_turns([variable, body], place..place + 1, false, pass))?;
                }
                this.db.terms.push_places(place + 1..place + 2);
                Ok(())
            })
        });
        self.leave();
        Ok(self.db.pop_dag(base?))
    }
}
