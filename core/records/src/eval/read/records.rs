//! `class` and `def`: parents, then the enclosing lets, then the body.

use tdlab_source::{Diagnostic, Span, limits};
use tdlab_syntax::tree::{self, Expr, ExprKind, Identifier, Item, LetMode, RecordBody, Reference};
use tdlab_syntax::{Operator, Symbol};

use super::OpenRecord;
use super::arguments::Owner;
use super::scopes::LocalKind;
use crate::eval::assignments::Assignment;
use crate::eval::drafts::Parent;
use crate::eval::expand::Template;
use crate::eval::{Evaluator, rarely};
use crate::store::{Check, ClassData, ClassId, Draft, Event, Field, Lineage, Site, Tag, Term, Type};

impl Evaluator {
    #[inline(never)]
    pub(super) fn class_statement(
        &mut self,
        name: Identifier,
        parameters: &[tree::Parameter],
        body: &RecordBody,
        extent: Span,
    ) {
        let Some((class, was_declared)) = self.open_class(name, extent) else { return };
        let scope = self.context.scopes.open();
        self.context.scopes.record_start = scope.start;
        self.context.record = Some(OpenRecord::Class(class));
        self.declare_parameters(Owner::Class(class), name.symbol, self.db.class_data(class).name_variable, parameters);
        self.record_body(body);
        if was_declared {
            self.update_descendants(class, name.span);
        }
        if !self.draft().is_broken {
            self.warn_of_unused_parameters(Owner::Class(class), scope.start);
        }
        self.context.record = None;
        self.context.scopes.close(scope);
    }

    /// A class without fields, parents or arguments may be defined again.
    #[inline(never)]
    fn open_class(&mut self, name: Identifier, extent: Span) -> Option<(ClassId, bool)> {
        let site = self.db.site(name.span);
        if let Some(class) = self.db.class_named(name.symbol) {
            let old = self.db.class_data(class);
            if !old.body.values.is_empty() || !old.parameters.is_empty() || old.body.lineage != Lineage::default() {
                let first = old.body.site;
                rarely(|| {
                    let error = Diagnostic::error(
                        name.span,
                        format!("the class `{}` is already defined", self.db.symbols.text(name.symbol)),
                    );
                    self.report(error.with_note(self.db.span(first), "the first definition is here"));
                });
                return None;
            }
            self.db.save_class(class);
            let data = &mut self.db.classes[class.index()];
            (data.body.site, data.extent) = (site, extent);
            return Some((class, true));
        }
        if self.aliases.contains_key(&name.symbol) {
            self.already_defined(name, "a type");
        }
        let class = ClassId(self.db.classes.len() as u32);
        let data = ClassData {
            ty: self.db.types.record([class]),
            parameters: Vec::new(),
            name_variable: self.qualified_variable(Owner::Class(class), name.symbol, Symbol::NAME, Type::STRING),
            body: Draft { name: Term::string(name.symbol), site, ..Draft::default() },
            ancestors: Vec::new(),
            extent,
        };
        self.db.classes.insert(name.symbol, data);
        Some((class, false))
    }

    /// Classes that derived from a declared class gain its new ancestors.
    #[inline(never)]
    fn update_descendants(&mut self, class: ClassId, span: Span) {
        let added = self.db.class_data(class).ancestors.clone();
        if added.is_empty() || !self.spend(self.db.classes.len()) {
            return;
        }
        self.turns.forget();
        for index in 0..self.db.classes.len() {
            let old = &self.db.classes[index].ancestors;
            let count = old.iter().filter(|&&ancestor| ancestor == class).count();
            if old.len() + count * added.len() > limits::ANCESTORS {
                self.too_many_ancestors(span);
            } else if count > 0 {
                let with_added = |&ancestor: &ClassId| {
                    if ancestor == class { [&added[..], &[class]].concat() } else { vec![ancestor] }
                };
                let new = old.iter().flat_map(with_added).collect();
                self.db.save_class(ClassId(index as u32));
                self.db.classes[index].ancestors = new;
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn too_many_ancestors(&mut self, span: Span) {
        self.halt_at(span, format!("a class cannot have more than {} ancestors", limits::ANCESTORS));
    }

    #[inline(never)]
    pub(super) fn def_statement(&mut self, name: Option<&Expr>, body: &RecordBody, keyword: Span) {
        let written = self.record_name(name);
        let site = self.db.site(
            name.filter(|name| written.is_some() && starts_with_identifier(name)).map_or(keyword, |name| name.span),
        );
        let name = written.unwrap_or_else(|| self.new_anonymous_name());
        self.context.def = Draft { name, site, is_anonymous: written.is_none(), ..Draft::default() };
        let scope = self.context.scopes.open();
        self.context.scopes.record_start = scope.start;
        self.context.record = Some(OpenRecord::Def);
        self.record_body(body);
        self.context.record = None;
        self.context.scopes.close(scope);
        let draft = std::mem::take(&mut self.context.def);
        if !self.is_at_top_level() {
            self.budget.template_bytes += size_of_val(&draft.values[..]);
        }
        self.add(Template::Def(draft));
    }

    /// The name of a def or defm. In a multiclass it gets `NAME` in front, unless it mentions that.
    pub(super) fn record_name(&mut self, written: Option<&Expr>) -> Option<Term> {
        let written = written?;
        let prefix = self.context.multiclass.as_ref().map(|multiclass| multiclass.name_variable);
        self.context.is_in_multiclass_header = prefix.is_some();
        let name = self.expression(written, Type::STRING, true);
        self.context.is_in_multiclass_header = false;
        match prefix {
            _ if name == Term::UNSET && prefix.is_none() => None,
            Some(prefix) if !self.db.has_variable(name, &[], |variable| variable == prefix) => {
                Some(self.build(Operator::StrConcat, Type::STRING, &[prefix, name], written.span))
            }
            _ if self.db.type_of(name) != Type::STRING => {
                Some(self.mismatch(written.span, "a string as the name", name))
            }
            _ => Some(name),
        }
    }

    fn record_body(&mut self, body: &RecordBody) {
        for reference in body.parents {
            self.add_parent(reference);
        }
        if !self.context.lets.is_empty() {
            self.change_draft(|this, draft, kind| this.apply_lets(draft, kind));
        }
        let scope = self.context.scopes.open();
        for item in body.items {
            match item {
                Item::Field(declaration) => self.declare_field(declaration),
                Item::Let(item) => self.body_let(item),
                Item::Defvar(defvar) => self.defvar(defvar),
                Item::Check(check) => {
                    let check = self.check(check);
                    for term in check.terms() {
                        self.blame(term, self.subject());
                    }
                    self.draft_mut().checks.push(check);
                }
                Item::Broken => self.draft_mut().is_broken = true,
            }
        }
        self.context.scopes.close(scope);
        if self.faults.has_unswept() {
            self.sweep_faults(self.subject());
        }
    }

    #[inline(never)]
    fn add_parent(&mut self, reference: &Reference) {
        let Some(parent) = self.parent(reference) else { return self.draft_mut().is_broken = true };
        match self.context.record {
            Some(OpenRecord::Class(class)) => self.add_superclass(class, parent),
            _ => self.change_draft(|this, draft, _| this.inherit(draft, parent, None)),
        }
    }

    #[inline(never)]
    fn add_superclass(&mut self, class: ClassId, parent: Parent) {
        let inherited = &self.db.class_data(parent.class).ancestors;
        if parent.class == class || inherited.contains(&class) {
            self.error(parent.span, "a class cannot be its own parent or ancestor");
        } else if self.db.class_data(class).ancestors.len() + inherited.len() >= limits::ANCESTORS {
            self.too_many_ancestors(parent.span);
        } else {
            self.change_draft(|this, draft, _| this.inherit(draft, parent, Some(class)));
            self.db.classes[class.index()].ancestors = self.db.ancestors(self.draft().lineage);
            self.budget.template_bytes +=
                size_of_val(&self.draft().values[..]) + size_of_val(&self.db.class_data(class).ancestors[..]);
        }
    }

    /// Declaring a field again resets it, and keeps its place and type.
    #[inline(never)]
    fn declare_field(&mut self, declaration: &tree::Parameter) {
        let Identifier { symbol, span } = declaration.name;
        let (ty, name) = (self.ty(&declaration.ty), self.db.names.intern(symbol));
        if symbol == Symbol::NAME {
            return self.already_defined(declaration.name, "the record's own name");
        }
        if self.context.scopes.declared_here(name) == Some(LocalKind::Defvar) {
            return self.already_defined(declaration.name, "a variable in this scope");
        }
        let blank = self.for_field(Term::UNSET, ty, |_| Site::default()).unwrap_or(Term::ERROR);
        let layout = self.draft().layout;
        match self.db.slot(layout, name) {
            Some(slot) => self.draft_mut().values[slot] = self.for_existing_field(layout, slot, blank, span),
            None if layout.len() >= limits::FIELDS => {
                return self.change_draft(|this, draft, _| this.too_many_fields(draft, span));
            }
            None => {
                self.draft_mut().layout =
                    self.db.extend_layout(layout, Field { name, ty, is_marked: declaration.is_marked });
                self.draft_mut().values.push(if ty == Type::UNKNOWN { Term::ERROR } else { blank });
            }
        }
        let value = declaration.value.as_ref().map_or(Term::UNSET, |value| self.value(value, ty));
        let value_span = declaration.value.map_or(span, |value| value.span);
        let event = self.db.histories.event(Event::Declare { field: name, value, span: span.to(value_span) });
        let assignment = Assignment {
            field: name,
            mode: LetMode::Replace,
            bits: None,
            value,
            name_span: value_span,
            value_span,
            event,
        };
        self.change_draft(|this, draft, kind| match declaration.value {
            Some(_) => this.assign(draft, &assignment, kind),
            None => this.db.histories.append(&mut draft.history, event),
        });
    }

    #[inline(never)]
    fn body_let(&mut self, item: &tree::Let) {
        let layout = self.draft().layout;
        let slot = self.db.names.find(item.name.symbol).and_then(|name| self.db.slot(layout, name));
        let assignment =
            self.assignment(item, Some(slot.map_or(Type::UNKNOWN, |slot| self.db.layouts.ty(layout, slot))));
        self.change_draft(|this, draft, kind| this.assign(draft, &assignment, kind));
    }

    /// Reads one item of a `let`. An outer one does not know the field's type.
    pub(super) fn assignment(&mut self, item: &tree::Let, field_type: Option<Type>) -> Assignment {
        let (field, name_span, value_span) = (self.db.names.intern(item.name.symbol), item.name.span, item.value.span);
        let bits = item.bits.and_then(|pieces| self.stretches(pieces));
        let expected = match (field_type, &bits) {
            (Some(ty), Some(bits)) if ty.bits_width().is_some() => {
                Type::bits(bits.iter().map(|&(_, length)| length).sum())
            }
            _ => field_type.unwrap_or(Type::NONE),
        };
        let mut value = self.value(item.value, expected);
        if item.mode != LetMode::Replace {
            self.needs_llvm_23(name_span, if item.mode == LetMode::Append { "`let append`" } else { "`let prepend`" });
        }
        if item.has_braces && field_type.is_none() {
            self.needs_llvm_23(name_span, "a bit range in braces in an outer `let`");
        }
        if item.bits.is_some() && item.mode != LetMode::Replace {
            value = self.error(name_span, "`let append` and `let prepend` cannot take a bit range");
        } else if item.bits.is_some() && bits.is_none() {
            value = Term::ERROR;
        }
        let (mode, span) = (item.mode, name_span.to(value_span));
        let event = Event::Let { field, value, span, mode, is_outer: field_type.is_none(), is_partial: bits.is_some() };
        Assignment { field, mode, bits, value, name_span, value_span, event: self.db.histories.event(event) }
    }

    /// A record named directly is dumped as its `!repr`.
    #[inline(never)]
    pub(super) fn check(&mut self, check: &tree::Check) -> Check {
        let condition = check.condition.as_ref().map(|condition| self.value(condition, Type::NONE));
        let mut message = self.value(check.message, Type::NONE);
        if condition.is_none() && message.is(Tag::Record) {
            message = self.build(Operator::Repr, Type::STRING, &[message], check.message.span);
        }
        Check {
            condition,
            message,
            site: self.db.site(check.condition.map_or(check.keyword, |condition| condition.span)),
        }
    }
}

fn starts_with_identifier(mut expr: &Expr) -> bool {
    loop {
        expr = match expr.kind {
            ExprKind::Name(_) | ExprKind::ClassValue(_) => return true,
            ExprKind::Paste(&[first, ..]) | ExprKind::Field(first, _) => first,
            ExprKind::ListSlice(subscript) => subscript.base,
            _ => return false,
        };
    }
}
