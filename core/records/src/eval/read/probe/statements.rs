//! The way down through statements to the position, declaring what is in scope there.

use tdlab_source::Span;
use tdlab_syntax::Symbol;
use tdlab_syntax::tree::{
    self, Check, Defvar, Expr, ExprKind, Identifier, Item, Iterable, Let, RecordBody, Reference, Statement,
    StatementKind,
};

use super::entities::Entity;
use super::values::Guard;
use super::{NameKind, Probe, Slot, Target};
use crate::eval::read::OpenRecord;
use crate::eval::read::arguments::Owner;
use crate::eval::read::scopes::LocalKind;
use crate::store::{ClassId, Field, Term, Type};

impl Probe<'_> {
    pub(super) fn statements(&mut self, statements: &[Statement]) -> Option<Target> {
        let at = self.at;
        for statement in statements.iter().take_while(|statement| statement.span.start <= at.start) {
            if self.is_at(statement.span) {
                self.veil.go_to(self.evaluator, statement.keyword);
                return self.statement(statement);
            }
            if let StatementKind::Defvar(defvar) = statement.kind
                && !self.evaluator.context.scopes.is_global()
            {
                self.veil.go_to(self.evaluator, statement.keyword);
                self.declare_defvar(defvar);
            }
        }
        None
    }

    fn statement(&mut self, statement: &Statement) -> Option<Target> {
        match statement.kind {
            StatementKind::Class { name, parameters, ref body } => {
                self.origin.class = self.evaluator.db.class_named(name.symbol);
                self.open_record();
                let owner = Owner::Class(self.origin.class.unwrap_or(ClassId(0)));
                self.header(NameKind::Class, owner, name, parameters).or_else(|| self.record_body(body))
            }
            StatementKind::Def { name, ref body } => {
                self.origin.region = Some(statement.span);
                self.record_name(name).or_else(|| {
                    self.open_record();
                    self.record_body(body)
                })
            }
            StatementKind::Multiclass(multiclass) => {
                self.origin.multiclass = Some(multiclass.name.symbol);
                self.origin.region = Some(statement.span);
                self.open_scope();
                let index = self.evaluator.multiclasses.get_index_of(&multiclass.name.symbol).unwrap_or_default();
                self.header(NameKind::Multiclass, Owner::Multiclass(index), multiclass.name, multiclass.parameters)
                    .or_else(|| multiclass.parents.iter().find_map(|parent| self.parent(parent, false, true)))
                    .or_else(|| self.statements(multiclass.body))
            }
            StatementKind::Defm { name, parents } => {
                self.origin.region = Some(statement.span);
                self.record_name(name).or_else(|| {
                    parents.iter().enumerate().find_map(|(index, parent)| self.parent(parent, index > 0, true))
                })
            }
            StatementKind::Defset { ty, name, body } => {
                self.type_expr(ty).or_else(|| self.global_name(name)).or_else(|| self.statements(body))
            }
            StatementKind::Deftype { name, ty } => self.global_name(name).or_else(|| self.type_expr(ty)),
            StatementKind::Defvar(defvar) => self.defvar(defvar),
            StatementKind::Foreach { variable, iterable, body } => {
                self.foreach(variable, iterable, body, statement.span)
            }
            StatementKind::If { test, then, otherwise } => self.expression(test, Type::NONE).or_else(|| {
                let arm = otherwise.filter(|arm| arm.first().is_some_and(|first| first.span.start <= self.at.start));
                let test = self.evaluator.value(test, Type::NONE);
                self.origin.statement_guards.push(Guard::When(test, arm.is_none()));
                let arm = arm.unwrap_or(then);
                self.origin.region = Some(arm.first()?.span.to(arm.last()?.span));
                self.open_scope();
                self.statements(arm)
            }),
            StatementKind::Let { items, body, has_braces } => {
                let outer = self.origin.region.replace(statement.span);
                items.iter().find_map(|item| self.let_item(item, true)).or_else(|| {
                    self.origin.region = outer;
                    if has_braces {
                        self.open_scope();
                    }
                    self.statements(body)
                })
            }
            StatementKind::Check(check) => self.check(check),
            StatementKind::Broken(_) => None,
        }
    }

    /// The probe never leaves a scope: the whole context is thrown away.
    pub(super) fn open_scope(&mut self) -> usize {
        self.evaluator.context.scopes.open().start
    }

    fn open_record(&mut self) {
        self.evaluator.context.scopes.record_start = self.open_scope();
        self.evaluator.context.record = Some(OpenRecord::Def);
    }

    /// Declares a local, and gives it as the target if the position is on its name.
    pub(super) fn declare(&mut self, kind: NameKind, name: Identifier, term: Term, local: LocalKind) -> Option<Target> {
        let entity = Entity::new(kind, name.symbol, self.evaluator.db.type_of(term), Some(name.span));
        let interned = self.evaluator.db.names.intern(name.symbol);
        self.evaluator.context.scopes.declare(interned, term, local);
        self.locals.push((entity, term));
        self.declaration(entity, name.span, term)
    }

    fn declaration(&self, entity: Entity, span: Span, term: Term) -> Option<Target> {
        self.is_at(span).then(|| Target { term: Some(term), ..Target::new(span, Slot::Declaration(entity), None) })
    }

    fn global_name(&self, name: Identifier) -> Option<Target> {
        self.is_at(name.span).then(|| Target::new(name.span, Slot::GlobalName, Some(name.symbol)))
    }

    /// The name and the template arguments of a class or multiclass.
    fn header(
        &mut self,
        kind: NameKind,
        owner: Owner,
        name: Identifier,
        written: &[tree::Parameter],
    ) -> Option<Target> {
        if self.is_at(name.span) {
            let entity = Entity::new(kind, name.symbol, Type::NONE, Some(name.span));
            return Some(Target::new(name.span, Slot::Declaration(entity), None));
        }
        let variable = self.evaluator.qualified_variable(owner, name.symbol, Symbol::NAME, Type::STRING);
        self.declare(NameKind::Variable, Identifier { symbol: Symbol::NAME, ..name }, variable, LocalKind::Parameter);
        written.iter().find_map(|parameter| {
            let ty = self.evaluator.ty(&parameter.ty);
            self.type_expr(&parameter.ty).or_else(|| self.expression(parameter.value.as_ref()?, ty)).or_else(|| {
                let variable = self.evaluator.qualified_variable(owner, name.symbol, parameter.name.symbol, ty);
                self.declare(NameKind::Argument, parameter.name, variable, LocalKind::Parameter)
            })
        })
    }

    fn record_name(&mut self, written: Option<&Expr>) -> Option<Target> {
        let written = written.filter(|written| self.is_at(written.span))?;
        let target = self.name_expression(written)?;
        let is_spelling =
            target.span == written.span && target.name.is_none() && !matches!(written.kind, ExprKind::Bang(_));
        Some(if is_spelling { Target::new(written.span, Slot::RecordName, None) } else { target })
    }

    fn parent(&mut self, reference: &Reference, classes: bool, multiclasses: bool) -> Option<Target> {
        self.reference(reference, Slot::Parent { classes, multiclasses })
    }

    /// Only the names and types of the fields matter here, so a parent with wrong arguments still gives its own.
    fn record_body(&mut self, body: &RecordBody) -> Option<Target> {
        for reference in body.parents {
            if self.is_at(reference.span) {
                return self.parent(reference, true, false);
            }
            if let Some(class) = self.evaluator.db.class_named(reference.name.symbol) {
                self.class_fields(class).into_iter().for_each(|field| self.add_field(field));
            }
        }
        self.open_scope();
        body.items.iter().find_map(|item| match item {
            Item::Field(field) => self.field(field),
            Item::Let(item) => self.let_item(item, false),
            Item::Defvar(defvar) => self.defvar(defvar),
            Item::Check(check) => self.check(check),
            Item::Broken => None,
        })
    }

    fn add_field(&mut self, field: Entity) {
        let (db, draft) = (&mut self.evaluator.db, &mut self.evaluator.context.def);
        let name = db.names.intern(field.symbol);
        if db.slot(draft.layout, name).is_none() {
            draft.layout = db.extend_layout(draft.layout, Field { name, ty: field.ty, is_marked: false });
            self.fields.push(field);
        }
    }

    fn variable(&mut self, symbol: Symbol, ty: Type) -> Term {
        let name = self.evaluator.db.names.intern(symbol);
        self.evaluator.variable(name, ty)
    }

    fn field(&mut self, written: &tree::Parameter) -> Option<Target> {
        let ty = self.evaluator.ty(&written.ty);
        let field = Entity::new(NameKind::Field, written.name.symbol, ty, Some(written.name.span));
        self.add_field(field);
        let variable = self.variable(field.symbol, field.ty);
        self.type_expr(&written.ty)
            .or_else(|| self.declaration(field, written.name.span, variable))
            .or_else(|| self.expression(written.value.as_ref()?, ty))
    }

    fn let_item(&mut self, item: &Let, is_outer: bool) -> Option<Target> {
        let Identifier { symbol, span } = item.name;
        if !self.is_at(span.to(item.value.span)) {
            return None;
        }
        let field = match is_outer {
            true => self.outer_field(symbol),
            false => self.fields.iter().copied().find(|field| field.symbol == symbol),
        };
        if self.is_at(span) {
            let slot = if is_outer { Slot::AnyField } else { Slot::Among(self.fields.clone()) };
            let term = field.map(|field| self.variable(field.symbol, field.ty));
            return Some(Target { term, ..Target::new(span, slot, Some(symbol)) });
        }
        let expected = field.filter(|_| item.bits.is_none()).map_or(Type::NONE, |field| field.ty);
        self.pieces(item.bits.unwrap_or_default()).or_else(|| self.expression(item.value, expected))
    }

    fn defvar(&mut self, defvar: &Defvar) -> Option<Target> {
        match self.expression(defvar.value, Type::NONE) {
            None if defvar.name.span.start <= self.at.start => self.declare_defvar(defvar),
            target => target,
        }
    }

    fn declare_defvar(&mut self, defvar: &Defvar) -> Option<Target> {
        let value = self.evaluator.value(defvar.value, Type::NONE);
        self.declare(NameKind::Variable, defvar.name, value, LocalKind::Defvar)
    }

    fn check(&mut self, check: &Check) -> Option<Target> {
        check.condition.iter().chain([&check.message]).find_map(|expr| self.expression(expr, Type::NONE))
    }

    fn foreach(&mut self, name: Identifier, iterable: Iterable, body: &[Statement], whole: Span) -> Option<Target> {
        self.pieces(iterable.pieces()).or_else(|| {
            let list = self.evaluator.iterable(iterable);
            let variable = self.variable(name.symbol, self.element_type(list));
            self.origin.region = Some(whole);
            self.origin.loops.push(name.span);
            self.origin.statement_guards.push(Guard::Each { variable, list, total: None });
            self.open_scope();
            self.declare(NameKind::Variable, name, variable, LocalKind::Parameter).or_else(|| self.statements(body))
        })
    }
}
