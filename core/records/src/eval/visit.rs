//! A visit replaces the variables of a term, and tries to fold each node of which an operand changed.

use std::ops::Range;

use tdlab_syntax::Operator;

use super::Evaluator;
use super::bindings::Pass;
use crate::store::{Run, Tag, Term, binder_places};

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
        if !leaf.is(Tag::Variable) {
            self.visit_name(leaf, pass)
        } else if leaf.variable_mask().meets(pass.mask) {
            self.visit_variable(leaf, pass)
        } else {
            leaf
        }
    }

    /// An anonymous name, or an error.
    #[inline(never)]
    fn visit_name(&mut self, leaf: Term, pass: &Pass) -> Term {
        let name = pass.renamed.filter(|&(old, _)| old == leaf).map_or(leaf, |(_, new)| new);
        if pass.is_final && name.is(Tag::Anonymous) { Term::string(self.anonymous_symbol(name)) } else { name }
    }

    /// Each case is a function of its own, which keeps this frame small for deep recursion.
    #[inline(never)]
    fn visit_node(&mut self, node: Term, pass: &Pass) -> Term {
        if !self.enter() {
            return Term::ERROR;
        }
        let cycles = self.bindings.cycles;
        let result = match self.db.terms.operator(node) {
            Operator::Field => self.visit_field_access(node, pass),
            Operator::ListLiteral => self.visit_list(node, pass),
            Operator::DagLiteral => self.visit_dag(node, pass),
            Operator::BitsLiteral => self.visit_bits(node, pass),
            Operator::ClassValue => self.visit_class_value(node, pass),
            Operator::If => self.visit_if(node, pass),
            Operator::Cond => self.visit_cond(node, pass),
            operator @ (Operator::Foreach | Operator::Filter | Operator::Sort | Operator::Foldl) => {
                self.visit_binder(operator, node, pass)
            }
            operator if operator.is_chain() => self.visit_chain(operator, node, pass),
            operator => self.visit_operator(operator, node, pass),
        };
        self.leave();
        if cycles == self.bindings.cycles {
            self.db.terms.remember(node, pass.epoch, result);
        }
        result
    }

    /// Pushes the operands of `node`, and visits every `stride`th of them. True if any changed.
    #[inline]
    pub(super) fn push_visited(&mut self, node: Term, stride: usize, pass: &Pass) -> bool {
        let base = self.db.terms.stack.len();
        self.db.terms.push_places(self.db.terms.places(node));
        self.visit_on_stack(base..self.db.terms.stack.len(), stride, pass)
    }

    fn visit_on_stack(&mut self, places: Range<usize>, stride: usize, pass: &Pass) -> bool {
        let (mut place, mut has_changed) = (places.start, false);
        self.budget.steps += places.len() as u64 / 4;
        while place < places.end {
            let old = self.db.terms.stack[place];
            if !old.is_concrete() {
                let new = self.visit(old, pass);
                has_changed |= new != old;
                self.db.terms.stack[place] = new;
            }
            place += stride;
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
        match self.push_visited(list, 1, pass) {
            true => self.db.pop_list(self.db.terms.ty(list), base),
            false => self.unchanged(list, base),
        }
    }

    /// The operator goes last.
    #[inline(never)]
    fn visit_dag(&mut self, dag: Term, pass: &Pass) -> Term {
        let base = self.db.terms.stack.len();
        self.db.terms.push_places(self.db.terms.places(dag));
        let mut has_changed = self.visit_on_stack(base + 2..self.db.terms.stack.len(), 2, pass);
        if !self.db.terms.stack[base].is_concrete() {
            has_changed |= self.visit_on_stack(base..base + 1, 1, pass);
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
            if source == run.source && !(run.is_whole && self.db.gains_index(source)) {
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

    /// The inputs, then the body with its own variables hidden.
    #[inline(never)]
    fn visit_binder(&mut self, operator: Operator, node: Term, pass: &Pass) -> Term {
        let (variables, inputs) = binder_places(operator);
        let count = self.db.terms.places(node).len();
        let mut operands = [Term::UNSET; 5];
        operands[..count].copy_from_slice(self.db.terms.operands(node));
        let old = operands;
        for input in inputs {
            operands[input] = self.visit(old[input], pass);
        }
        let hidden = [variables.start, variables.end - 1].map(|place| Some(self.db.names.variable_name(old[place])));
        let inner =
            Pass { epoch: self.bindings.new_epoch(), keeps_unset_bits: false, hidden, outer: Some(pass), ..*pass };
        operands[count - 1] = self.visit(old[count - 1], &inner);
        if operands == old { node } else { self.refold(operator, node, &operands[..count], pass) }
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
            if !goes_on && self.db.terms.stack.len() == base {
                let new = [left, self.visit(right, pass)];
                return if self.db.terms.first(link) == new { link } else { self.refold(operator, link, &new, pass) };
            }
            self.db.terms.stack.extend_from_slice(&[link, left]);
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

    /// By far the commonest operator.
    #[inline(always)]
    fn visit_field_access(&mut self, node: Term, pass: &Pass) -> Term {
        let [old, name] = self.db.terms.first(node);
        let record = self.visit(old, pass);
        if record == old {
            return node;
        }
        self.known_field(record, name, pass)
            .unwrap_or_else(|| self.refold(Operator::Field, node, &[record, name], pass))
    }

    /// Up to three operands, from left to right.
    #[inline(never)]
    fn visit_operator(&mut self, operator: Operator, node: Term, pass: &Pass) -> Term {
        let is_due = pass.is_final && matches!(operator, Operator::Cast | Operator::Exists | Operator::Instances);
        match *self.db.terms.operands(node) {
            [a] => {
                let new = [self.visit(a, pass)];
                if new == [a] && !is_due { node } else { self.refold(operator, node, &new, pass) }
            }
            [a, b] => {
                let new = [self.visit(a, pass), self.visit(b, pass)];
                if new == [a, b] && !is_due { node } else { self.refold(operator, node, &new, pass) }
            }
            [a, b, c] => {
                let new = [self.visit(a, pass), self.visit(b, pass), self.visit(c, pass)];
                if new == [a, b, c] { node } else { self.refold(operator, node, &new, pass) }
            }
            _ => node,
        }
    }

    #[inline]
    fn refold(&mut self, operator: Operator, node: Term, operands: &[Term], pass: &Pass) -> Term {
        self.apply(operator, self.db.terms.ty(node), operands, self.db.terms.site(node), pass)
    }
}
