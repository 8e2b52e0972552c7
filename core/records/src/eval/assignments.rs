//! What a `let` does to a field.

use smallvec::SmallVec;
use tdlab_source::{Diagnostic, Span, nearest};
use tdlab_syntax::Operator;
use tdlab_syntax::tree::LetMode;

use super::bindings::Pass;
use super::trail::{Subject, SubjectKind};
use super::{Evaluator, rarely};
use crate::store::{Draft, EventId, Layout, Name, Tag, Term, Type};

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

impl Evaluator {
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
