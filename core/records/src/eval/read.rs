//! Reading: from syntax to terms and drafts. Names are looked up, types checked, and operators folded if they can be.

mod arguments;
mod binders;
mod expressions;
mod multiclasses;
mod operators;
pub(super) mod probe;
mod records;
mod scopes;
mod statements;
mod subscripts;
mod types;

use scopes::Scopes;
use tdlab_source::Span;
use tdlab_syntax::{Operator, Symbol};

use super::Evaluator;
use super::assignments::Assignment;
use super::bindings::Pass;
use super::expand::{Loop, Template};
use super::trail::{Subject, SubjectKind};
use crate::store::{ClassId, Draft, Term, Type};

/// The statements that enclose the source being read.
#[derive(Default)]
pub(super) struct Context {
    scopes: Scopes,
    record: Option<OpenRecord>,
    /// The draft of an [`OpenRecord::Def`]. A class's is in the database, since its own body can use it.
    def: Draft,
    lets: Vec<Assignment>,
    loops: Vec<Loop>,
    defsets: Vec<OpenDefset>,
    multiclass: Option<OpenMulticlass>,
    /// How many bodies of `!foreach` and the like enclose the expression.
    binder_depth: u32,
    /// A parent of a multiclass, or the name of a def or defm in one, is being read, which LLVM counts as inside a record.
    is_in_multiclass_header: bool,
}

#[derive(Debug, Clone, Copy)]
enum OpenRecord {
    Def,
    Class(ClassId),
}

struct OpenDefset {
    element_type: Type,
    members: Vec<Term>,
    span: Span,
}

struct OpenMulticlass {
    name: Symbol,
    name_variable: Term,
    templates: Vec<Template>,
    is_broken: bool,
}

impl Evaluator {
    /// The record being read, or an empty one.
    #[inline]
    fn draft(&self) -> &Draft {
        match self.context.record {
            Some(OpenRecord::Class(class)) => &self.db.class_data(class).body,
            _ => &self.context.def,
        }
    }

    #[inline]
    fn draft_mut(&mut self) -> &mut Draft {
        match self.context.record {
            Some(OpenRecord::Class(class)) => &mut self.db.classes[class.index()].body,
            _ => &mut self.context.def,
        }
    }

    /// Lends out the record being read, for a change that needs the evaluator too.
    #[inline]
    fn change_draft(&mut self, change: impl FnOnce(&mut Self, &mut Draft, SubjectKind)) {
        let (kind, mut draft) = (self.subject_kind(), std::mem::take(self.draft_mut()));
        change(self, &mut draft, kind);
        *self.draft_mut() = draft;
    }

    fn subject_kind(&self) -> SubjectKind {
        if matches!(self.context.record, Some(OpenRecord::Class(_))) { SubjectKind::Class } else { SubjectKind::Def }
    }

    #[inline(never)]
    fn subject(&self) -> Option<Subject> {
        self.context.record.map(|_| Subject::of(self.subject_kind(), self.draft()))
    }

    /// Makes an operator that is written at `span`.
    #[inline(never)]
    fn build(&mut self, operator: Operator, ty: Type, operands: &[Term], span: Span) -> Term {
        if operands.contains(&Term::ERROR) || ty == Type::UNKNOWN {
            return Term::ERROR;
        }
        let context = &self.context;
        let is_in_record = context.record.is_some() || context.binder_depth > 0 || context.is_in_multiclass_header;
        let site = self.db.site(span);
        self.apply(operator, ty, operands, site, if is_in_record { &Pass::READING_RECORD } else { &Pass::READING })
    }

    /// Reports that `found` is not what its place needs, unless it has an error already.
    #[cold]
    #[inline(never)]
    fn mismatch(&mut self, span: Span, wanted: &str, found: Term) -> Term {
        if self.db.type_of(found) == Type::UNKNOWN {
            return Term::ERROR;
        }
        self.error(span, format!("expected {wanted}, found {}", self.describe(found)))
    }

    #[cold]
    #[inline(never)]
    fn type_mismatch(&mut self, span: Span, wanted: Type, found: Term) -> Term {
        self.mismatch(span, &format!("`{}`", self.db.show_type(wanted)), found)
    }

    /// Pops what was pushed since `base` if any of it has an error.
    #[inline]
    fn drops_errors(&mut self, base: usize) -> bool {
        let has_error = self.db.terms.stack[base..].contains(&Term::ERROR);
        if has_error {
            self.db.terms.stack.truncate(base);
        }
        has_error
    }
}
