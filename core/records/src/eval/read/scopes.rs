//! Names: local variables, fields, template arguments and globals.

use tdlab_source::{Diagnostic, Span, nearest};
use tdlab_syntax::tree::{Defvar, Identifier};
use tdlab_syntax::{Operator, Symbol};

use super::OpenRecord;
use crate::eval::Evaluator;
use crate::eval::problems::Missing;
use crate::store::{Name, Term, Type};

#[derive(Default)]
pub(super) struct Scopes {
    locals: Vec<Local>,
    /// By name: the index of the innermost local.
    innermost: Vec<Option<u32>>,
    /// Where the innermost scope starts. `None` at top level.
    start: Option<usize>,
    /// Where the locals of the record being read start.
    pub record_start: usize,
}

#[derive(Debug, Clone, Copy)]
struct Local {
    name: Name,
    value: Term,
    kind: LocalKind,
    is_used: bool,
    shadowed: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum LocalKind {
    Defvar,
    /// A template argument, `NAME` or a loop variable.
    Parameter,
    /// The variable of `!foreach` or the like.
    Bound,
}

/// Given back to [`Scopes::close`].
#[must_use]
pub(super) struct OpenScope {
    outer_start: Option<usize>,
    pub start: usize,
}

impl Scopes {
    #[inline]
    pub fn open(&mut self) -> OpenScope {
        OpenScope { outer_start: self.start.replace(self.locals.len()), start: self.locals.len() }
    }

    #[inline]
    pub fn close(&mut self, scope: OpenScope) {
        for local in self.locals.drain(scope.start..).rev() {
            self.innermost[local.name.index()] = local.shadowed;
        }
        self.start = scope.outer_start;
    }

    pub fn declare(&mut self, name: Name, value: Term, kind: LocalKind) {
        if self.innermost.len() <= name.index() {
            self.innermost.resize(name.index() + 256, None);
        }
        let shadowed = self.innermost[name.index()].replace(self.locals.len() as u32);
        self.locals.push(Local { name, value, kind, is_used: false, shadowed });
    }

    #[inline]
    fn find(&self, name: Name) -> Option<usize> {
        self.innermost.get(name.index()).copied().flatten().map(|index| index as usize)
    }

    /// The kind of the local of this name in the innermost scope.
    pub fn declared_here(&self, name: Name) -> Option<LocalKind> {
        self.find(name).filter(|&index| Some(index) >= self.start).map(|index| self.locals[index].kind)
    }

    pub fn is_bound(&self, name: Name) -> bool {
        self.find(name).is_some_and(|index| self.locals[index].kind == LocalKind::Bound)
    }

    /// No scope is open, so a `defvar` is global.
    pub fn is_global(&self) -> bool {
        self.start.is_none()
    }

    pub fn is_used(&self, index: usize) -> bool {
        self.locals[index].is_used
    }
}

impl Evaluator {
    /// In name mode, an identifier that is not found before the globals stands for its own spelling.
    #[inline]
    pub(super) fn identifier(&mut self, symbol: Symbol, span: Span, is_name_mode: bool) -> Term {
        if let Some(value) = self.db.names.find(symbol).and_then(|name| self.local_or_field(name)) {
            return value;
        }
        if is_name_mode {
            return Term::string(symbol);
        }
        self.db.global(symbol).unwrap_or_else(|| self.undefined(symbol, span))
    }

    /// A record's own variables come first, then its fields, and only then its template arguments.
    fn local_or_field(&mut self, name: Name) -> Option<Term> {
        let scopes = &self.context.scopes;
        let mut found = scopes.find(name);
        let own = found.filter(|&index| index >= scopes.record_start).map(|index| scopes.locals[index]);
        match own {
            // In the body of an operator, LLVM finds an argument before a `defvar` of its name.
            Some(Local { kind: LocalKind::Defvar, shadowed: Some(shadowed), .. })
                if self.context.binder_depth > 0
                    && self.context.record.is_some()
                    && shadowed as usize >= scopes.record_start =>
            {
                found = Some(shadowed as usize);
            }
            Some(Local { kind: LocalKind::Defvar | LocalKind::Bound, .. }) => {}
            _ => {
                let layout = self.draft().layout;
                if let Some(slot) = self.db.slot(layout, name) {
                    return Some(self.variable(name, self.db.layouts.ty(layout, slot)));
                }
            }
        }
        let local = &mut self.context.scopes.locals[found?];
        local.is_used = true;
        let value = local.value;
        Some(if self.db.type_of(value) == Type::UNKNOWN { Term::ERROR } else { value })
    }

    pub(super) fn variable(&mut self, name: Name, ty: Type) -> Term {
        if ty == Type::UNKNOWN { Term::ERROR } else { self.db.names.variable(name, ty) }
    }

    #[cold]
    #[inline(never)]
    fn undefined(&mut self, symbol: Symbol, span: Span) -> Term {
        let is_own_name =
            matches!(self.context.record, Some(OpenRecord::Def)) && self.draft().name == Term::string(symbol);
        if is_own_name && self.context.multiclass.is_none() {
            let site = self.db.site(span);
            return self.db.unfolded(
                Operator::Cast,
                self.db.lineage_type(self.draft().lineage),
                &[Term::string(symbol)],
                site,
            );
        }
        if self.draft().is_broken || self.is_lost(symbol) {
            return Term::ERROR;
        }
        let text = self.db.symbols.text(symbol);
        let error = if symbol == Symbol::NAME {
            Diagnostic::error(span, "`NAME` exists only in a class or multiclass")
        } else if self.db.class_named(symbol).is_some() {
            Diagnostic::error(span, format!("`{text}` is a class, not a value; `{text}<>` makes a record of it"))
        } else {
            let locals = self.context.scopes.locals.iter().map(|local| self.db.names.symbol(local.name));
            let others = locals.chain(self.db.global_names()).map(|name| self.db.symbols.bytes(name));
            let similar = self.suggest(symbol, self.field_names(self.draft().layout).chain(others));
            Diagnostic::error(span, format!("`{text}` is not defined")).with_suggestion(similar)
        };
        self.report_missing(error, Some(Missing::Value(symbol)));
        Term::ERROR
    }

    pub(super) fn suggest<'a>(&self, name: Symbol, candidates: impl Iterator<Item = &'a [u8]>) -> Option<String> {
        self.problems.wants_suggestions().then(|| nearest(self.db.symbols.bytes(name), candidates)).flatten()
    }

    #[inline(never)]
    pub(super) fn defvar(&mut self, defvar: &Defvar) {
        let value = self.value(defvar.value, Type::NONE);
        self.blame(value, self.subject());
        if self.context.scopes.is_global() {
            return self.define_global(defvar.name, value);
        }
        let name = self.db.names.intern(defvar.name.symbol);
        if self.context.scopes.declared_here(name) == Some(LocalKind::Defvar) {
            self.already_defined(defvar.name, "a variable in this scope");
        } else if self.db.slot(self.draft().layout, name).is_some() {
            self.already_defined(defvar.name, "a field");
        } else {
            self.context.scopes.declare(name, value, LocalKind::Defvar);
        }
    }

    pub(super) fn define_global(&mut self, name: Identifier, value: Term) {
        match self.db.global(name.symbol) {
            Some(_) => self.already_defined(name, "a def or a global variable"),
            None => self.db.set_global(name.symbol, value),
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn already_defined(&mut self, name: Identifier, what: &str) {
        self.error(name.span, format!("`{}` is already the name of {what}", self.db.symbols.text(name.symbol)));
    }
}
