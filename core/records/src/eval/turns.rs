//! The body of `!foreach`, `!filter`, `!sort` or `!foldl`, visited once for each element.

use super::Evaluator;
use super::bindings::Pass;
use crate::store::{Mask, Term};

const REMEMBERED: usize = 2048;

/// Recent bodies, variables, elements and results. A body that needs nothing but its variable is one node in every record of
/// its class, and meets the same few elements all the time.
pub(super) struct Turns(Box<[[Term; 4]; REMEMBERED]>);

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
    /// `None` once the statement is aborted.
    #[inline]
    pub(super) fn turn(&mut self, body: Term, variable: Term, element: Term, within: &Pass) -> Option<Term> {
        let slot = (body.index() / 8 * 61 + element.index()) % REMEMBERED;
        match self.turns.0[slot] {
            [key @ .., result] if key == [body, variable, element] => self.spend(1).then_some(result),
            _ => self.new_turn(slot, body, variable, element, within),
        }
    }

    #[inline(never)]
    fn new_turn(&mut self, slot: usize, body: Term, variable: Term, element: Term, within: &Pass) -> Option<Term> {
        let result = self.turn_with(body, [(variable, element)], within)?;
        // A look-up by name may fare differently next time.
        if result.is_concrete() && !self.db.terms.mask(body).meets(Mask::WAITING | Mask::NOT_BOUND) {
            self.turns.0[slot] = [body, variable, element, result];
        }
        Some(result)
    }

    /// It counts as a level of nesting, as the frames on the way here are large.
    #[inline]
    pub(super) fn turn_with<const N: usize>(
        &mut self,
        body: Term,
        pairs: [(Term, Term); N],
        within: &Pass,
    ) -> Option<Term> {
        self.enter().then_some(())?;
        let (pass, bound) = self.bind_operator_variables(pairs, within);
        let result = self.visit(body, &pass);
        self.unbind(bound);
        self.leave();
        Some(result)
    }
}
