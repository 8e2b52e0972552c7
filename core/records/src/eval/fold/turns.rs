//! `!foreach`, `!filter`, `!sort` and `!foldl`, whose body is visited once for each element: a turn.

use std::ops::Range;

use tdlab_syntax::Operator;

use super::{Fold, Stop, known};
use crate::eval::Evaluator;
use crate::eval::bindings::Pass;
use crate::store::{Mask, Name, Term, Type};

const REMEMBERED: usize = 2048;

/// Recent bodies, variables, elements and results. A body that needs nothing but its variable is one node in every
/// record of its class, and meets the same few elements all the time.
pub(in crate::eval) struct Turns(Box<[[Term; 4]; REMEMBERED]>);

impl Default for Turns {
    fn default() -> Turns {
        Turns(Box::new([[Term::ABSENT; 4]; REMEMBERED]))
    }
}

impl Turns {
    pub fn forget(&mut self) {
        self.0.fill([Term::ABSENT; 4]);
    }
}

impl Evaluator {
    /// Pushes the result of each turn, and gives the base of those. With `wants_numbers`, the first result that is no
    /// number is the last. `None` once the statement is aborted.
    #[inline(never)]
    pub(super) fn push_turns(
        &mut self,
        [variable, body]: [Term; 2],
        elements: Range<usize>,
        wants_numbers: bool,
        within: &Pass,
    ) -> Option<usize> {
        let base = self.db.terms.stack.len();
        if elements.is_empty() {
            return Some(base);
        }
        // This counts as a level of nesting, as the frames on the way here are large.
        self.enter().then_some(())?;
        let (mut pass, names, bound) = self.bind_operator_variables([variable], within);
        // A look-up by name may fare differently next time.
        let is_repeatable = !self.db.terms.mask(body).meets(Mask::WAITING | Mask::NOT_BOUND);
        for place in elements {
            let element = self.db.terms.at(place);
            let slot = (body.index() / 8 * 61 + element.index()) % REMEMBERED;
            let [known_body, known_variable, known_element, mut result] = self.turns.0[slot];
            if known_body != body || known_variable != variable || known_element != element {
                self.bindings.begin_turn(&mut pass, names, [element]);
                result = self.visit(body, &pass);
                if is_repeatable && result.is_concrete() {
                    self.turns.0[slot] = [body, variable, element, result];
                }
            }
            self.db.terms.stack.push(result);
            if !self.spend(1) || wants_numbers && self.db.as_number(result).is_none() {
                break;
            }
        }
        self.unbind(bound);
        self.leave();
        if self.budget.is_aborted {
            self.db.terms.stack.truncate(base);
        }
        (!self.budget.is_aborted).then_some(base)
    }

    #[inline]
    pub(super) fn map_list(&mut self, ty: Type, variable: Term, list: Term, body: Term, pass: &Pass) -> Fold {
        let base = known(self.push_turns([variable, body], known(self.db.as_list(list))?, false, pass))?;
        Ok(self.db.pop_list(ty, base))
    }

    #[inline(never)]
    pub(super) fn filter(&mut self, ty: Type, variable: Term, list: Term, test: Term, pass: &Pass) -> Fold {
        let elements = known(self.db.as_list(list))?;
        let base = known(self.push_turns([variable, test], elements.clone(), true, pass))?;
        let mut kept = base;
        for (place, turn) in elements.zip(base..) {
            let verdict = self.db.terms.stack[turn];
            match self.db.as_number(verdict) {
                Some(0) => {}
                Some(_) => {
                    self.db.terms.stack[kept] = self.db.terms.at(place);
                    kept += 1;
                }
                None => {
                    self.db.terms.stack.truncate(base);
                    known(self.db.terms.is_faulty(verdict).then_some(()))?;
                    return Ok(self.db.unfolded(
                        Operator::Filter,
                        ty,
                        &[variable, list, verdict],
                        self.site_of(verdict),
                    ));
                }
            }
        }
        self.db.terms.stack.truncate(kept);
        Ok(self.db.pop_list(ty, base))
    }

    #[inline(never)]
    pub(super) fn sort(&mut self, ty: Type, variable: Term, list: Term, key: Term, pass: &Pass) -> Fold {
        let elements = known(self.db.as_list(list))?;
        let base = known(self.push_turns([variable, key], elements.clone(), false, pass))?;
        let keys = self.db.terms.stack.split_off(base);
        let db = &self.db;
        let mut keyed: Vec<_> = keys.into_iter().zip(db.terms.slice(elements).iter().copied()).collect();
        if keyed.iter().all(|(key, _)| key.as_text().is_some()) {
            keyed.sort_by_key(|(key, _)| key.as_text().map(|text| db.symbols.bytes(text)));
        } else if keyed.iter().all(|&(key, _)| db.as_number(key).is_some()) {
            keyed.sort_by_key(|&(key, _)| db.as_number(key));
        } else {
            return Err(Stop::Wait);
        }
        self.db.terms.stack.extend(keyed.into_iter().map(|(_, element)| element));
        Ok(self.db.pop_list(ty, base))
    }

    #[inline(never)]
    pub(super) fn fold_left(
        &mut self,
        start: Term,
        list: Term,
        variables: [Term; 2],
        body: Term,
        within: &Pass,
    ) -> Fold {
        let mut elements = known(self.db.as_list(list))?;
        known(self.enter().then_some(()))?;
        let (mut pass, names, bound) = self.bind_operator_variables(variables, within);
        let start = match self.db.terms.is(body, Operator::StrConcat) && list.is_concrete() {
            true => self.append_turns(start, &mut elements, variables[0], body, names, &mut pass),
            false => start,
        };
        let total = elements.try_fold(start, |so_far, place| {
            self.bindings.begin_turn(&mut pass, names, [so_far, self.db.terms.at(place)]);
            self.spend(1).then(|| self.visit(body, &pass))
        });
        self.unbind(bound);
        self.leave();
        known(total.filter(|_| !self.budget.is_aborted))
    }

    /// Takes the turns of a body `total # piece` for as long as they give strings, and joins those once. Joining them
    /// turn by turn would store every prefix of the result.
    #[inline(never)]
    fn append_turns(
        &mut self,
        start: Term,
        elements: &mut Range<usize>,
        total: Term,
        body: Term,
        names: [Name; 2],
        pass: &mut Pass,
    ) -> Term {
        let [left, piece] = self.db.terms.first(body);
        if left != total || self.db.terms.mask(piece).meets(total.variable_mask() | Mask::of_name(names[0])) {
            return start;
        }
        let (base, mut last) = (self.db.terms.stack.len(), start);
        while last.as_text().is_some()
            && self.spend(1)
            && let Some(place) = elements.next()
        {
            self.db.terms.stack.push(last);
            self.bindings.begin_turn(pass, names, [start, self.db.terms.at(place)]);
            last = self.visit(piece, pass);
        }
        if self.db.terms.stack.len() == base {
            return start;
        }
        // The last piece may be no string, and the strings may be too long to join: `apply` knows what follows then.
        let before = self.db.terms.stack.pop().unwrap_or(start);
        let mut joined = self.join_known_tail(base, 1, before);
        let site = self.db.terms.site(body);
        while let [.., earlier] = self.db.terms.stack[base..] {
            self.db.terms.stack.pop();
            joined = self.apply(Operator::StrConcat, Type::STRING, &[earlier, joined], site, pass);
        }
        self.apply(Operator::StrConcat, Type::STRING, &[joined, last], site, pass)
    }
}
