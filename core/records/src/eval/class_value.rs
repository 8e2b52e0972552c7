//! `K<args>` as a value: an anonymous record, shared by all uses with the same arguments.

use std::cell::Cell;

use tdlab_source::limits;
use tdlab_syntax::Operator;

use super::bindings::Pass;
use super::finish::Resolved;
use super::trail::{Subject, SubjectKind};
use super::{Evaluator, rarely};
use crate::store::{ClassId, Draft, Event, Keys, Mask, Site, Term};

#[derive(Default)]
pub(super) struct ClassValues {
    keys: Keys,
    /// By the key of the class and its arguments: the record or fault.
    results: Vec<Term>,
}

impl ClassValues {
    pub fn expect_large_input(&mut self) {
        self.keys.expect_large_input();
        tdlab_source::make_room(&mut self.results, 1 << 17);
    }

    pub fn memory(&self) -> usize {
        self.keys.memory()
    }

    pub fn mark(&self) -> usize {
        self.keys.mark()
    }

    pub fn rewind(&mut self, mark: usize) {
        self.keys.rewind(mark);
        self.results.truncate(mark);
    }
}

impl Evaluator {
    /// A visit is never final inside the arguments. If it meets a variable there that stays open, LLVM does not create
    /// the record, even if that variable is then folded away.
    #[inline(never)]
    pub(super) fn visit_class_value(&mut self, node: Term, pass: &Pass) -> Term {
        let (base, places, met_unknown) = (self.db.terms.stack.len(), self.db.terms.places(node), Cell::new(false));
        let has_changed = if pass.is_final || self.db.terms.mask(node).meets(Mask::LOSSY) {
            let is_in_body = pass.outer.is_some() || pass.mask.meets(Mask::BOUND);
            let inner = Pass {
                mask: pass.mask | Mask::NOT_BOUND | if is_in_body { Mask::BOUND } else { Mask::NONE },
                epoch: self.bindings.new_epoch(),
                is_final: false,
                keeps_unset_bits: false,
                hidden: [None; 2],
                met_unknown: Some(&met_unknown),
                outer: Some(pass),
                ..*pass
            };
            self.push_visited(places, &inner)
        } else {
            self.push_visited(places, pass)
        };
        match (has_changed, met_unknown.get()) {
            (false, _) => self.unchanged(node, base),
            (true, false) => self.pop_class_value(base, self.db.terms.site(node), Some(node)),
            (true, true) => self.pop_open_class_value(base, self.db.terms.site(node), Some(node)),
        }
    }

    /// Pops the class and its arguments. The record is created as soon as they hold no variable.
    pub(super) fn pop_class_value(&mut self, base: usize, site: Site, origin: Option<Term>) -> Term {
        let operands = &self.db.terms.stack[base..];
        if !Term::all_concrete(operands) && self.db.terms.joint_mask(operands).meets(Mask::FREE | Mask::FAULTY) {
            return self.pop_open_class_value(base, site, origin);
        }
        let key = self.class_values.keys.of(&self.db.terms, operands, limits::EVALUATION_DEPTH - self.budget.depth);
        self.budget.steps += std::mem::take(&mut self.class_values.keys.steps);
        let Some(key) = key else {
            self.too_deep();
            return self.pop_open_class_value(base, site, origin);
        };
        match self.class_values.results.get(key) {
            Some(&known) if known != Term::ABSENT => self.unchanged(known, base),
            _ => self.pop_new_class_value(base, key, site, origin),
        }
    }

    #[inline(never)]
    fn pop_open_class_value(&mut self, base: usize, site: Site, origin: Option<Term>) -> Term {
        let operands = &self.db.terms.stack[base..];
        let (class, mask) = (ClassId(operands[0].payload()), self.db.terms.joint_mask(operands));
        let node = self.db.terms.pop_open(Operator::ClassValue, self.db.class_data(class).ty, base, site, mask);
        self.db.class_value_origins.push((node, origin.unwrap_or(node)));
        node
    }

    #[inline(never)]
    fn pop_new_class_value(&mut self, base: usize, key: usize, site: Site, origin: Option<Term>) -> Term {
        let class = ClassId(self.db.terms.stack[base].payload());
        let arguments = self.db.terms.pop_concrete(Operator::ClassValue, self.db.class_data(class).ty, base);
        self.db.class_value_origins.push((arguments, origin.unwrap_or(arguments)));
        if !self.enter() {
            return Term::ERROR;
        }
        let outer = std::mem::replace(&mut self.budget.class_value, site);
        let result = self.create(class, arguments, site);
        self.budget.class_value = outer;
        self.leave();
        if self.class_values.results.len() <= key {
            self.class_values.results.resize(key + 1, Term::ABSENT);
        }
        self.class_values.results[key] = if self.budget.is_aborted { Term::ABSENT } else { result };
        result
    }

    /// It gets the fields that the class has so far, no outer lets, no concreteness check and no place in a defset.
    #[inline(never)]
    fn create(&mut self, class: ClassId, arguments: Term, site: Site) -> Term {
        let mut draft = self.draft_of_class_value(class, arguments, site);
        let base = self.bindings.gathered.len();
        let parameters = &self.db.class_data(class).parameters;
        Self::gather_arguments(&mut self.bindings.gathered, parameters, &self.db.terms.operands(arguments)[1..]);
        let (pass, bound) = self.bind(base, &Pass::READING_RECORD);
        self.bindings.gathered.truncate(base);
        self.visit_draft(&mut draft, &pass);
        self.unbind(bound);
        if draft.is_broken || self.budget.is_aborted {
            return Term::ERROR;
        }
        let Resolved { id, is_faulty, .. } = self.final_pass(&mut draft, None);
        let subject = Subject { name: arguments, ..Subject::of(SubjectKind::ClassValue, &draft) };
        if is_faulty {
            return rarely(|| {
                draft.values = self.db.values_of(&self.db.records[id.index()]).to_vec();
                self.forward_faults(arguments, &draft.terms().collect::<Vec<_>>(), subject)
            });
        }
        self.publish(id, true);
        self.run_checks(&draft.checks, Some(subject), Some(id));
        Term::record(id)
    }

    #[inline(never)]
    fn draft_of_class_value(&mut self, class: ClassId, arguments: Term, site: Site) -> Draft {
        let mut draft = Draft { name: self.new_anonymous_name(), site, is_anonymous: true, ..Draft::default() };
        draft.lineage = self.db.with_parent(draft.lineage, class).unwrap_or_default();
        self.db.histories.log(&mut draft.history, Event::Inherit { class, arguments, span: self.db.span(site) });
        let body = &self.db.class_data(class).body;
        Draft {
            layout: body.layout,
            values: body.values.clone(),
            checks: body.checks.clone(),
            is_broken: body.is_broken,
            ..draft
        }
    }
}
