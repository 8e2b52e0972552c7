//! What is done to a record before it is finished: substitution, inheritance and `let`.

use smallvec::SmallVec;
use tdlab_source::{Diagnostic, Span, limits, nearest};
use tdlab_syntax::Operator;
use tdlab_syntax::tree::LetMode;

use super::bindings::Pass;
use super::trail::{Subject, SubjectKind};
use super::{Evaluator, rarely};
use crate::store::{ClassId, Draft, EventId, Layout, Name, Parameter, Tag, Term, Type};

/// A class named as a parent, with its converted arguments.
#[derive(Debug, Clone, Copy)]
pub(super) struct Parent {
    pub class: ClassId,
    /// Has the operands of a class value.
    pub arguments: Term,
    pub span: Span,
    pub event: EventId,
}

/// Stretches of neighbouring bits, each a first index and a length.
pub(super) type Stretches = SmallVec<[(u32, u32); 2]>;

/// One item of a `let`.
#[derive(Debug, Clone)]
pub(super) struct Assignment {
    pub field: Name,
    pub mode: LetMode,
    /// The bits that are set, from the value's bit 0 up.
    pub bits: Option<Stretches>,
    pub value: Term,
    pub name_span: Span,
    pub value_span: Span,
    pub event: EventId,
}

/// Finds the slots whose values are open. It holds no borrow, so the values can be replaced on the way.
#[derive(Default)]
pub(super) struct OpenSlots {
    /// The end of the chunk last looked at, and which of its slots are open and still to come.
    end: usize,
    pending: u32,
}

impl OpenSlots {
    const CHUNK: usize = 16;

    #[inline(always)]
    pub fn next(&mut self, values: &[Term]) -> Option<usize> {
        while self.pending == 0 {
            let rest = values.get(self.end..)?;
            self.end += Self::CHUNK;
            self.pending = match rest.first_chunk() {
                Some(chunk) => Term::open_among(chunk),
                None => rest.iter().rev().fold(0, |open, term| open << 1 | u32::from(!term.is_concrete())),
            };
        }
        let offset = self.pending.trailing_zeros() as usize;
        self.pending &= self.pending - 1;
        Some(self.end - Self::CHUNK + offset)
    }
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
                let name = self.db.class_name(parent.class).escape_ascii();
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

    pub(super) fn assign(&mut self, draft: &mut Draft, assignment: &Assignment, kind: SubjectKind) {
        let Some(slot) = self.db.slot(draft.layout, assignment.field) else {
            draft.is_unsound = true;
            return self.unknown_field(draft, assignment, kind);
        };
        self.db.histories.append(&mut draft.history, assignment.event);
        let (old, ty) = (draft.values[slot], self.db.layouts.ty(draft.layout, slot));
        let new = match &assignment.bits {
            _ if assignment.value == Term::ERROR || ty == Type::UNKNOWN => Ok(Term::ERROR),
            Some(stretches) => self.splice(old, ty, stretches, assignment),
            None => self.combine(old, ty, assignment),
        };
        draft.values[slot] = new.unwrap_or_else(|error| {
            rarely(|| self.report_in(*error, Subject::of(kind, draft)));
            Term::ERROR
        });
        if self.db.terms.is_faulty(draft.values[slot]) {
            rarely(|| self.blame_all(&[draft.values[slot]], Some(Subject::of(kind, draft))));
        }
    }

    #[cold]
    #[inline(never)]
    fn unknown_field(&mut self, draft: &Draft, assignment: &Assignment, kind: SubjectKind) {
        if !draft.is_broken {
            let name = self.db.names.symbol(assignment.field);
            let message = format!("`{}` has no field `{}`", self.show_name(draft.name), self.db.symbols.text(name));
            let similar = nearest(self.db.symbols.bytes(name), self.field_names(draft.layout));
            self.report_in(
                Diagnostic::error(assignment.name_span, message).with_suggestion(similar),
                Subject::of(kind, draft),
            );
        }
    }

    pub(super) fn field_names(&self, layout: Layout) -> impl Iterator<Item = &[u8]> {
        self.db.layouts.fields(layout).map(|field| self.db.symbols.bytes(self.db.names.symbol(field.name)))
    }

    /// The value that a `let` without bits leaves in a field.
    #[inline]
    fn combine(&mut self, old: Term, ty: Type, assignment: &Assignment) -> Result<Term, Box<Diagnostic>> {
        let value = assignment.value;
        let site = |this: &mut Self| this.db.site(assignment.value_span);
        if value.is(Tag::Variable) && self.db.names.variable_name(value) == assignment.field {
            return Err(rarely(|| {
                let name = self.db.name_text(assignment.field);
                self.let_error(assignment, format!("the field `{name}` cannot be set to itself"))
            }));
        }
        let Some(new) = self.for_field(value, ty, site) else { return Err(self.let_mismatch(assignment, ty)) };
        if assignment.mode == LetMode::Replace || old == Term::UNSET {
            return Ok(new);
        }
        self.add_to(old, new, ty, assignment)
    }

    /// `let append` or `let prepend`.
    #[inline(never)]
    fn add_to(&mut self, old: Term, new: Term, ty: Type, assignment: &Assignment) -> Result<Term, Box<Diagnostic>> {
        let operator = match ty {
            Type::STRING => Operator::StrConcat,
            Type::DAG => Operator::Con,
            _ if self.db.types.element(ty).is_some() => Operator::ListConcat,
            _ => {
                let ty = self.db.show_type(ty);
                return Err(
                    self.let_error(assignment, format!("only a list, string or dag can be added to, not `{ty}`"))
                );
            }
        };
        let operands = if assignment.mode == LetMode::Append { [old, new] } else { [new, old] };
        let site = self.db.site(assignment.value_span);
        Ok(self.apply(operator, ty, &operands, site, &Pass::READING_RECORD))
    }

    /// Replaces some bits of a field.
    #[inline(never)]
    fn splice(
        &mut self,
        old: Term,
        ty: Type,
        stretches: &[(u32, u32)],
        assignment: &Assignment,
    ) -> Result<Term, Box<Diagnostic>> {
        let name = |this: &Self| this.db.name_text(assignment.field).into_owned();
        let Some(width) = ty.bits_width() else {
            let message =
                rarely(|| format!("`{}` has type `{}`, so it has no bits to set", name(self), self.db.show_type(ty)));
            return Err(self.let_error(assignment, message));
        };
        // The first bit in the field, the length, and the first bit in the value.
        let mut pieces: SmallVec<[(u32, u32, u32); 4]> = SmallVec::new();
        let mut count = 0;
        for &(first, length) in stretches {
            pieces.push((first, length, count));
            count += length;
        }
        pieces.sort_unstable();
        if let Some(&(first, length, _)) = pieces.iter().find(|&&(first, length, _)| first + length > width) {
            let message =
                rarely(|| format!("bit {} is outside `{}`, which has {width} bits", first + length - 1, name(self)));
            return Err(self.let_error(assignment, message));
        }
        if let Some(pair) = pieces.windows(2).find(|pair| pair[0].0 + pair[0].1 > pair[1].0) {
            return Err(
                self.let_error(assignment, rarely(|| format!("bit {} of `{}` is named twice", pair[1].0, name(self))))
            );
        }
        let Some(value) = self.coerce(assignment.value, Type::bits(count), |this| this.db.site(assignment.value_span))
        else {
            return Err(self.let_mismatch(assignment, Type::bits(count)));
        };
        let (base, mut next) = (self.db.terms.stack.len(), 0);
        let mut pushed = Ok(());
        for (first, length, offset) in pieces.into_iter().chain([(width, 0, 0)]) {
            pushed = pushed.and(self.db.push_slice(base, old, next, first - next, None));
            pushed = pushed.and(self.db.push_slice(base, value, offset, length, None));
            next = first + length;
        }
        let site = if value.is_concrete() { self.site_of(old) } else { self.db.site(assignment.value_span) };
        let spliced = self.db.pop_bits(width, base, site);
        pushed.map(|()| spliced).map_err(|_| self.let_mismatch(assignment, Type::bits(count)))
    }

    #[cold]
    #[inline(never)]
    fn let_mismatch(&self, assignment: &Assignment, ty: Type) -> Box<Diagnostic> {
        let (name, wanted) = (self.db.name_text(assignment.field), self.db.show_type(ty));
        let error = Diagnostic::error(
            assignment.value_span,
            format!("expected `{wanted}`, found {}", self.describe(assignment.value)),
        );
        Box::new(match assignment.name_span == assignment.value_span {
            true => error,
            false => error.with_note(assignment.name_span, format!("for the field `{name}`")),
        })
    }

    #[cold]
    #[inline(never)]
    fn let_error(&self, assignment: &Assignment, message: String) -> Box<Diagnostic> {
        Box::new(Diagnostic::error(assignment.name_span, message))
    }
}
