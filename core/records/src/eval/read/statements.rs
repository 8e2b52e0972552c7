//! Statements, and the way from each def to where it is finished or kept.

use tdlab_source::{Diagnostic, Span};
use tdlab_syntax::tree::{self, Identifier, Iterable, LostName, Statement, StatementKind, TypeExpr};

use super::OpenDefset;
use super::scopes::LocalKind;
use crate::eval::expand::{Expansion, Loop, LoopKind, Template};
use crate::eval::trail::{Subject, SubjectKind};
use crate::eval::{Evaluator, rarely};
use crate::store::{Draft, RecordId, Term, Type};

impl Evaluator {
    pub(in crate::eval) fn statement(&mut self, statement: &Statement) {
        let outer = std::mem::replace(&mut self.budget.statement, statement.keyword);
        self.add_to_outline(statement, self.context.scopes.is_global());
        if self.spend(1) && self.is_allowed_here(statement) {
            match statement.kind {
                StatementKind::Class { name, parameters, ref body } => {
                    self.class_statement(name, parameters, body, statement.span)
                }
                StatementKind::Def { name, ref body } => self.def_statement(name, body, statement.keyword),
                StatementKind::Multiclass(multiclass) => self.multiclass_statement(multiclass),
                StatementKind::Defm { name, parents } => self.defm_statement(name, parents),
                StatementKind::Defset { ty, name, body } => self.defset_statement(ty, name, body),
                StatementKind::Deftype { name, ty } => self.deftype(name, ty),
                StatementKind::Defvar(defvar) => self.defvar(defvar),
                StatementKind::Foreach { variable, iterable, body } => {
                    self.foreach_statement(variable, iterable, body, statement.keyword)
                }
                StatementKind::If { test, then, otherwise } => {
                    let test = self.value(test, Type::NONE);
                    self.loop_statement(LoopKind::Then, test, then, statement.keyword);
                    if let Some(otherwise) = otherwise {
                        self.loop_statement(LoopKind::Else, test, otherwise, statement.keyword);
                    }
                }
                StatementKind::Let { items, body, has_braces } => self.let_statement(items, body, has_braces),
                StatementKind::Check(check) => {
                    let mut check = self.check(check);
                    if check.condition.is_none() {
                        check.message = self.final_visit(check.message);
                    }
                    self.add(Template::Check(check));
                }
                StatementKind::Broken(lost) => self.broken_statement(lost),
            }
            self.sweep_faults(None);
        }
        self.budget.statement = outer;
    }

    pub(super) fn statements(&mut self, statements: &[Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn is_allowed_here(&mut self, statement: &Statement) -> bool {
        let (what, name, may_be_in_loop) = match statement.kind {
            StatementKind::Class { name, .. } => ("a class", name, false),
            StatementKind::Multiclass(multiclass) => ("a multiclass", multiclass.name, false),
            StatementKind::Defset { name, .. } => ("a defset", name, true),
            _ => return true,
        };
        let place = match self.context.multiclass {
            Some(_) => "a multiclass",
            None if !may_be_in_loop && !self.context.loops.is_empty() => "`foreach` or `if`",
            None => return true,
        };
        rarely(|| self.error(statement.keyword, format!("{what} cannot be defined inside {place}")));
        self.lose(LostName { symbol: name.symbol, is_prefix: false });
        false
    }

    #[cold]
    #[inline(never)]
    fn broken_statement(&mut self, lost: &[LostName]) {
        lost.iter().for_each(|&name| self.lose(name));
        if let Some(multiclass) = &mut self.context.multiclass {
            multiclass.is_broken = true;
        }
    }

    /// Hands a template to the enclosing loop or multiclass, or else runs it.
    pub(super) fn add(&mut self, template: Template) {
        if let Some(enclosing) = self.context.loops.last_mut() {
            return enclosing.body.push(template);
        }
        match (template, self.context.multiclass.take()) {
            (Template::Loop(source), mut multiclass) => {
                let mut expansion = Expansion::new(self.bindings.gathered.len(), multiclass.is_none(), None);
                self.expand_loop(
                    &source,
                    &mut expansion,
                    multiclass.as_mut().map(|multiclass| &mut multiclass.templates),
                );
                self.context.multiclass = multiclass;
            }
            (template, Some(mut multiclass)) => {
                multiclass.templates.push(template);
                self.context.multiclass = Some(multiclass);
            }
            (Template::Def(draft), None) => self.finish_def(draft),
            (Template::Check(check), None) => self.run_statement_check(check),
        }
    }

    #[inline(never)]
    fn foreach_statement(&mut self, variable: Identifier, iterable: Iterable, body: &[Statement], keyword: Span) {
        let list = self.iterable(iterable);
        let (name, ty) = (self.db.names.intern(variable.symbol), self.db.types.element(self.db.type_of(list)));
        let term = self.variable(name, ty.unwrap_or(Type::UNKNOWN));
        let scope = self.context.scopes.open();
        self.context.scopes.declare(name, term, LocalKind::Parameter);
        self.loop_statement(LoopKind::Foreach { variable: term, span: variable.span }, list, body, keyword);
        self.context.scopes.close(scope);
    }

    #[inline(never)]
    fn loop_statement(&mut self, kind: LoopKind, control: Term, body: &[Statement], keyword: Span) {
        self.blame(control, None);
        self.context.loops.push(Loop { kind, control, keyword, body: Vec::new() });
        let scope = self.context.scopes.open();
        self.statements(body);
        self.context.scopes.close(scope);
        if let Some(finished) = self.context.loops.pop() {
            self.add(Template::Loop(finished));
        }
    }

    #[inline(never)]
    fn let_statement(&mut self, items: &[tree::Let], body: &[Statement], has_braces: bool) {
        let outer = self.context.lets.len();
        for item in items {
            let assignment = self.assignment(item, None);
            self.blame(assignment.value, None);
            self.context.lets.push(assignment);
        }
        let scope = has_braces.then(|| self.context.scopes.open());
        self.statements(body);
        if let Some(scope) = scope {
            self.context.scopes.close(scope);
        }
        self.context.lets.truncate(outer);
    }

    pub(super) fn apply_lets(&mut self, draft: &mut Draft, kind: SubjectKind) {
        let lets = std::mem::take(&mut self.context.lets);
        self.budget.steps += lets.len() as u64;
        lets.iter().for_each(|assignment| self.assign(draft, assignment, kind));
        self.context.lets = lets;
    }

    #[inline(never)]
    fn defset_statement(&mut self, written: &TypeExpr, name: Identifier, body: &[Statement]) {
        let ty = self.ty(written);
        let element_type = self.db.types.element(ty).unwrap_or_else(|| {
            if ty != Type::UNKNOWN {
                self.error(written.span, "the type of a defset must be a list");
            }
            Type::UNKNOWN
        });
        let is_taken = self.db.global(name.symbol).is_some();
        if is_taken {
            self.already_defined(name, "a def or a global variable");
        }
        self.context.defsets.push(OpenDefset { element_type, members: Vec::new(), span: name.span });
        self.statements(body);
        let base = self.db.terms.stack.len();
        self.db.terms.stack.extend(self.context.defsets.pop().into_iter().flat_map(|defset| defset.members));
        let members = self.db.pop_list(ty, base);
        if self.db.global(name.symbol).is_none() {
            self.db.set_global(name.symbol, if element_type == Type::UNKNOWN { Term::ERROR } else { members });
        }
    }

    pub(in crate::eval) fn join_defsets(&mut self, id: RecordId, subject: Subject) {
        for index in 0..self.context.defsets.len() {
            let OpenDefset { element_type, span, .. } = self.context.defsets[index];
            if element_type == Type::UNKNOWN || self.db.is_subtype(self.db.records[id.index()].ty, element_type) {
                self.context.defsets[index].members.push(Term::record(id));
            } else {
                rarely(|| {
                    let (wanted, found) = (self.db.show_type(element_type), self.describe(Term::record(id)));
                    let error = Diagnostic::error(
                        self.db.span(subject.site),
                        format!("a defset of `{wanted}` cannot hold {found}"),
                    );
                    self.report_in(error.with_note(span, "the defset is here"), subject);
                });
            }
        }
    }
}
