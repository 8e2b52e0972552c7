//! A visit replaces the variables of a term, and tries to fold each node of which an operand changed.

use std::ops::Range;

use tdlab_syntax::Operator;

use super::Evaluator;
use super::bindings::Pass;
use crate::store::{Run, Tag, Term};

impl Evaluator {
    #[inline(always)]
    pub(super) fn visit(&mut self, term: Term, pass: &Pass) -> Term {
        if term.is_concrete() {
            term
        } else if term.is(Tag::Open) {
            self.db.terms.shortcut(term, pass.mask, pass.epoch).unwrap_or_else(|| self.visit_node(term, pass))
        } else {
            self.visit_leaf(term, pass)
        }
    }

    #[inline(never)]
    fn visit_leaf(&mut self, leaf: Term, pass: &Pass) -> Term {
        if leaf.is(Tag::Variable) { self.visit_variable(leaf, pass) } else { self.visit_name(leaf, pass) }
    }

    /// An anonymous name, or an error.
    #[inline(never)]
    fn visit_name(&mut self, leaf: Term, pass: &Pass) -> Term {
        if leaf.is(Tag::Anonymous) && !pass.is_final {
            pass.leaves_open(None);
        }
        let name = pass.renamed.filter(|&(old, _)| old == leaf).map_or(leaf, |(_, new)| new);
        if pass.is_final && name.is(Tag::Anonymous) { Term::string(self.anonymous_symbol(name)) } else { name }
    }

    /// The commonest cases are done here. The rest have functions of their own, which keeps this frame small for deep
    /// recursion.
    #[inline(never)]
    fn visit_node(&mut self, node: Term, pass: &Pass) -> Term {
        let (operator, count, [a, b]) = self.db.terms.peek(node);
        if operator == Operator::Field && a.is(Tag::Variable) {
            let record = self.visit_variable(a, pass);
            if let Some(value) = self.known_field(record, b, pass) {
                return value;
            }
        }
        if !self.enter() {
            return Term::ERROR;
        }
        let cycles = self.bindings.cycles;
        let result = match operator {
            Operator::ListLiteral => self.visit_list(node, pass),
            Operator::DagLiteral => self.visit_dag(node, pass),
            Operator::BitsLiteral => self.visit_bits(node, pass),
            Operator::ClassValue => self.visit_class_value(node, pass),
            Operator::If => self.visit_if(node, pass),
            Operator::Cond => self.visit_cond(node, pass),
            Operator::Foreach | Operator::Filter | Operator::Sort => self.visit_binder(operator, node, pass),
            Operator::Foldl => self.visit_fold_left(node, pass),
            _ if count > 2 => self.visit_three(operator, node, pass),
            _ if operator.is_chain() && self.db.terms.is(b, operator) => self.visit_chain(operator, node, pass),
            _ => self.visit_pair(operator, node, count, [a, b], pass),
        };
        self.leave();
        if cycles == self.bindings.cycles {
            self.db.terms.remember(node, pass.epoch, result);
        }
        result
    }

    /// An operator with `count` operands, one or two.
    #[inline(always)]
    fn visit_pair(&mut self, operator: Operator, node: Term, count: usize, [a, b]: [Term; 2], pass: &Pass) -> Term {
        let left = self.visit(a, pass);
        if let Some(result) = self.db.short_circuit(operator, left) {
            return result;
        }
        let right = self.visit(b, pass);
        if left == a && right == b {
            let is_due = pass.is_final && matches!(operator, Operator::Cast | Operator::Exists | Operator::Instances);
            if !is_due {
                return node;
            }
        }
        let result = match operator {
            Operator::Field => self.known_field(left, right, pass),
            _ => self.fold_pair(operator, left, right),
        };
        match result {
            Some(result) => result,
            None => self.refold(operator, node, &[left, right][..count], pass),
        }
    }

    /// Pushes operands, each as visited. True if any changed.
    #[inline(never)]
    pub(super) fn push_visited(&mut self, places: Range<usize>, pass: &Pass) -> bool {
        let mut has_changed = false;
        self.budget.steps += places.len() as u64 / 4;
        for place in places {
            let old = self.db.terms.at(place);
            let new = self.visit(old, pass);
            has_changed |= new != old;
            self.db.terms.stack.push(new);
        }
        has_changed
    }

    /// Pops what was pushed in vain.
    #[inline]
    pub(super) fn unchanged(&mut self, node: Term, base: usize) -> Term {
        self.db.terms.stack.truncate(base);
        node
    }

    #[inline(never)]
    fn visit_list(&mut self, list: Term, pass: &Pass) -> Term {
        let base = self.db.terms.stack.len();
        match self.push_visited(self.db.terms.places(list), pass) {
            true => self.db.pop_list(self.db.terms.ty(list), base),
            false => self.unchanged(list, base),
        }
    }

    /// The operator goes last.
    #[inline(never)]
    fn visit_dag(&mut self, dag: Term, pass: &Pass) -> Term {
        let (base, places) = (self.db.terms.stack.len(), self.db.terms.places(dag));
        let operator = self.db.terms.at(places.start);
        self.db.terms.stack.push(operator);
        let mut has_changed = self.push_visited(places.start + 1..places.end, pass);
        if !operator.is_concrete() {
            self.db.terms.stack[base] = self.visit(operator, pass);
            has_changed |= self.db.terms.stack[base] != operator;
        }
        if has_changed { self.db.pop_dag(base) } else { self.unchanged(dag, base) }
    }

    #[inline(never)]
    fn visit_bits(&mut self, bits: Term, pass: &Pass) -> Term {
        let (base, places) = (self.db.terms.stack.len(), self.db.terms.places(bits));
        self.budget.steps += places.len() as u64 / 4;
        for place in places.clone().step_by(2) {
            let run = Run::decode(self.db.terms.at(place), self.db.terms.at(place + 1));
            let source = self.visit(run.source, pass);
            if source.is(Tag::Bits) && run.start + run.len <= source.small_bits_parts().1 {
                self.db.push_run(base, Run::known(source.small_bits_parts().0 >> run.start, run.len));
            } else if source == run.source && !(run.is_whole && self.db.gains_index(source)) {
                self.db.push_run(base, run);
            } else if self
                .db
                .push_slice(base, source, run.start, run.len, pass.keeps_unset_bits.then_some(run))
                .is_err()
            {
                self.db.terms.stack.truncate(base);
                return self.missing_bit(bits, source, run.start + run.len - 1);
            }
        }
        if self.db.terms.stack[base..] == *self.db.terms.slice(places) {
            return self.unchanged(bits, base);
        }
        let width = self.db.terms.ty(bits).bits_width().unwrap_or_default();
        self.db.pop_bits(width, base, self.db.terms.site(bits))
    }

    #[cold]
    #[inline(never)]
    fn missing_bit(&mut self, bits: Term, source: Term, index: u32) -> Term {
        self.plain_fault(bits, self.db.terms.site(bits), self.no_such_bit(source, index))
    }

    #[inline(never)]
    fn visit_if(&mut self, node: Term, pass: &Pass) -> Term {
        let old @ [test, then, otherwise] = self.db.terms.first(node);
        let test = self.visit(test, pass);
        if let Some(number) = self.db.as_number(test) {
            return self.visit(if number != 0 { then } else { otherwise }, pass);
        }
        // With a faulty test there is no telling which arm is safe to expand.
        let new = match self.db.terms.is_faulty(test) {
            true => [test, then, otherwise],
            false => [test, self.visit(then, pass), self.visit(otherwise, pass)],
        };
        if self.budget.is_aborted {
            let cause =
                "this test is not known in time, so both arms are expanded; if it reads a field, use a `defvar`";
            self.explain_recursion(self.db.terms.site(node), cause);
        }
        if new == old { node } else { self.refold(Operator::If, node, &new, pass) }
    }

    #[inline(never)]
    fn visit_cond(&mut self, node: Term, pass: &Pass) -> Term {
        let (base, mut has_changed, mut is_decided) = (self.db.terms.stack.len(), false, false);
        for place in self.db.terms.places(node).step_by(2) {
            if is_decided && self.db.llvm_version >= 24 {
                has_changed = true;
                break;
            }
            for old in [self.db.terms.at(place), self.db.terms.at(place + 1)] {
                let new = self.visit(old, pass);
                has_changed |= new != old;
                self.db.terms.stack.push(new);
            }
            if is_decided && self.budget.is_aborted {
                let cause =
                    "every arm of this `!cond` is expanded, even after a true test; --llvm-version=24 stops there";
                self.explain_recursion(self.db.terms.site(node), cause);
            }
            let test = self.db.terms.stack[self.db.terms.stack.len() - 2];
            is_decided |= self.db.as_number(test).is_some_and(|number| number != 0);
        }
        if has_changed {
            self.pop_cond(self.db.terms.ty(node), base, self.db.terms.site(node))
        } else {
            self.unchanged(node, base)
        }
    }

    /// The list, then the body.
    #[inline(never)]
    fn visit_binder(&mut self, operator: Operator, node: Term, pass: &Pass) -> Term {
        let [variable, list, body] = self.db.terms.first(node);
        let new = [variable, self.visit(list, pass), self.visit_body(body, [variable; 2], pass)];
        if new[1] == list && new[2] == body { node } else { self.refold(operator, node, &new, pass) }
    }

    /// The start, the list, then the body.
    #[inline(never)]
    fn visit_fold_left(&mut self, node: Term, pass: &Pass) -> Term {
        let old @ [start, list, total, element, body] = self.db.terms.first(node);
        let (start, list) = (self.visit(start, pass), self.visit(list, pass));
        let new = [start, list, total, element, self.visit_body(body, [total, element], pass)];
        if new == old { node } else { self.refold(Operator::Foldl, node, &new, pass) }
    }

    /// An operator's own variables are hidden in its body.
    #[inline(always)]
    fn visit_body(&mut self, body: Term, variables: [Term; 2], pass: &Pass) -> Term {
        if body.is(Tag::Open) && !self.db.terms.mask(body).meets(pass.mask) {
            return body;
        }
        let [first, second] = variables;
        let hidden = [Some(self.db.names.variable_name(first)), Some(self.db.names.variable_name(second))];
        let epoch = self.bindings.new_epoch();
        self.visit(
            body,
            &Pass { epoch, keeps_unset_bits: false, hidden, met_unknown: None, outer: Some(pass), ..*pass },
        )
    }

    /// A long paste nests to the right, so that side is a loop. The stack holds each link and its new left side.
    #[inline(never)]
    fn visit_chain(&mut self, operator: Operator, mut link: Term, pass: &Pass) -> Term {
        let base = self.db.terms.stack.len();
        let right = loop {
            let [left, right] = self.db.terms.first(link);
            let left = self.visit(left, pass);
            if let Some(result) = self.db.short_circuit(operator, left) {
                break result;
            }
            let goes_on =
                self.db.terms.is(right, operator) && self.db.terms.shortcut(right, pass.mask, pass.epoch).is_none();
            self.db.terms.push_pair([link, left]);
            if !goes_on {
                break self.visit(right, pass);
            }
            self.budget.steps += 1;
            link = right;
        };
        self.pop_chain(operator, base, right, pass)
    }

    #[inline(never)]
    fn pop_chain(&mut self, operator: Operator, base: usize, mut right: Term, pass: &Pass) -> Term {
        if operator == Operator::StrConcat {
            right = self.join_known_tail(base, 2, right);
        }
        while let [.., link, left] = self.db.terms.stack[base..] {
            self.db.terms.stack.truncate(self.db.terms.stack.len() - 2);
            right = if self.db.terms.first(link) == [left, right] {
                link
            } else {
                self.refold(operator, link, &[left, right], pass)
            };
        }
        right
    }

    #[inline(never)]
    fn visit_three(&mut self, operator: Operator, node: Term, pass: &Pass) -> Term {
        let old @ [a, b, c] = self.db.terms.first(node);
        let new = [self.visit(a, pass), self.visit(b, pass), self.visit(c, pass)];
        if new == old { node } else { self.refold(operator, node, &new, pass) }
    }

    #[inline(always)]
    fn refold(&mut self, operator: Operator, node: Term, operands: &[Term], pass: &Pass) -> Term {
        self.apply(operator, self.db.terms.ty(node), operands, self.db.terms.site(node), pass)
    }
}
