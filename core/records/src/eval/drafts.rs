//! What is done to a record before it is finished: substitution and inheritance.

use tdlab_source::{Span, limits};

use super::bindings::Pass;
use super::trail::{Subject, SubjectKind};
use super::{Evaluator, rarely};
use crate::store::{ClassId, Draft, EventId, Layout, OpenSlots, Parameter, Term};

/// A class named as a parent, with its converted arguments.
#[derive(Debug, Clone, Copy)]
pub(super) struct Parent {
    pub class: ClassId,
    /// Has the operands of a class value.
    pub arguments: Term,
    pub span: Span,
    pub event: EventId,
}

impl Evaluator {
    /// Visits the name, the fields, the asserts and the dumps. True if a fault came up.
    pub(super) fn visit_draft(&mut self, draft: &mut Draft, pass: &Pass) -> bool {
        draft.name = self.visit(draft.name, pass);
        let mut is_faulty = self.db.terms.is_faulty(draft.name);
        self.budget.steps += 1 + draft.values.len() as u64 / 32;
        let mut open = OpenSlots::default();
        while let Some(slot) = open.next(&draft.values) {
            let old = draft.values[slot];
            let new = self.visit(old, pass);
            if new != old {
                draft.values[slot] = self.restore(old, new, self.db.layouts.ty(draft.layout, slot));
                is_faulty |= self.db.terms.is_faulty(draft.values[slot]);
            }
        }
        if !draft.checks.is_empty() {
            is_faulty |= self.visit_checks(&mut draft.checks, pass);
        }
        is_faulty
    }

    #[cold]
    #[inline(never)]
    pub(super) fn blame_draft(&mut self, draft: &Draft, kind: SubjectKind) {
        let terms: Vec<Term> = [draft.name].into_iter().chain(draft.terms()).collect();
        self.blame_all(&terms, Some(Subject::of(kind, draft)));
    }

    /// Gathers each parameter with its argument or else its default. `arguments` are key and value in turn.
    #[inline]
    pub(super) fn gather_arguments(gathered: &mut Vec<(Term, Term)>, parameters: &[Parameter], arguments: &[Term]) {
        let base = gathered.len();
        gathered.extend(parameters.iter().map(|parameter| (parameter.variable, parameter.default)));
        for argument in arguments.chunks_exact(2) {
            gathered[base + argument[0].argument_key_parts().0].1 = argument[1];
        }
    }

    /// Adds a parent's fields and checks, then visits the whole record. `class` is the class that `draft` is the body of.
    pub(super) fn inherit(&mut self, draft: &mut Draft, parent: Parent, class: Option<ClassId>) {
        let kind = if class.is_some() { SubjectKind::Class } else { SubjectKind::Def };
        let Some(lineage) = self.db.with_parent(draft.lineage, parent.class) else {
            rarely(|| {
                let name = self.db.class_text(parent.class);
                self.error(parent.span, format!("`{name}` is already a parent or ancestor of this record"));
                draft.is_unsound = true;
            });
            return;
        };
        draft.lineage = lineage;
        self.db.histories.append(&mut draft.history, parent.event);
        self.add_fields(draft, parent);

        let base = self.bindings.gathered.len();
        let data = self.db.class_data(parent.class);
        draft.checks.extend_from_slice(&data.body.checks);
        draft.is_broken |= data.body.is_broken;
        draft.is_unsound |= data.body.is_unsound;
        Self::gather_arguments(
            &mut self.bindings.gathered,
            &data.parameters,
            &self.db.terms.operands(parent.arguments)[1..],
        );
        let name = class.map_or(draft.name, |class| self.db.class_data(class).name_variable);
        self.bindings.gathered.push((data.name_variable, name));
        let (pass, bound) = self.bind(base, &Pass::READING_RECORD);
        self.bindings.gathered.truncate(base);
        if let Some(class) = class {
            self.visit_defaults(class, &pass);
        }
        let is_faulty = self.visit_draft(draft, &pass);
        self.unbind(bound);
        if is_faulty {
            self.blame_draft(draft, kind);
        }
    }

    #[inline(never)]
    fn visit_defaults(&mut self, class: ClassId, pass: &Pass) {
        for index in 0..self.db.class_data(class).parameters.len() {
            let Parameter { default, ty, .. } = self.db.class_data(class).parameters[index];
            let new = self.visit(default, pass);
            if new != default {
                self.db.classes[class.index()].parameters[index].default = self.restore(default, new, ty);
            }
        }
    }

    /// A field that exists keeps its place and type, and takes the new value.
    fn add_fields(&mut self, draft: &mut Draft, parent: Parent) {
        let added = self.db.class_data(parent.class).body.layout;
        if draft.values.is_empty() {
            draft.layout = added;
            draft.values.clone_from(&self.db.class_data(parent.class).body.values);
        } else {
            self.merge_fields(draft, parent, added);
        }
    }

    #[inline(never)]
    fn merge_fields(&mut self, draft: &mut Draft, parent: Parent, added: Layout) {
        if draft.values.len() + added.len() > limits::FIELDS {
            return self.too_many_fields(draft, parent.span);
        }
        let (merged, first) = self.db.merge(draft.layout, added);
        draft.layout = merged;
        draft.values.resize(merged.len(), Term::UNSET);
        for index in 0..added.len() {
            let (slot, value) =
                (self.db.layouts.merged_slot(first + index), self.db.class_data(parent.class).body.values[index]);
            draft.values[slot] = match self.db.layouts.ty(merged, slot) == self.db.layouts.ty(added, index) {
                true => value,
                false => self.for_existing_field(merged, slot, value, parent.span),
            };
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn too_many_fields(&mut self, draft: &mut Draft, span: Span) {
        draft.is_broken = true;
        self.error(span, format!("a record cannot have more than {} fields", limits::FIELDS));
    }

    /// Converts the value of a field that is declared again with another type.
    #[cold]
    #[inline(never)]
    pub(super) fn for_existing_field(&mut self, layout: Layout, slot: usize, value: Term, span: Span) -> Term {
        let field = self.db.layouts.field(layout, slot);
        self.for_field(value, field.ty, |this| this.db.site(span)).unwrap_or_else(|| {
            let (name, ty) = (self.db.name_text(field.name), self.db.show_type(field.ty));
            self.error(
                span,
                format!("the field `{name}` already has type `{ty}`, and cannot take {}", self.describe(value)),
            )
        })
    }
}
