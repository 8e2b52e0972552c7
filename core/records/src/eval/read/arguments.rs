//! Template arguments: declaring them, and passing them.

use tdlab_source::{Diagnostic, Span};
use tdlab_syntax::tree::{self, Argument, Identifier, Reference};
use tdlab_syntax::{Operator, Symbol};

use super::scopes::LocalKind;
use crate::eval::drafts::Parent;
use crate::eval::problems::NEVER_USED;
use crate::eval::{Evaluator, rarely};
use crate::store::{ClassId, Event, Parameter, Term, Type};

/// What takes template arguments.
#[derive(Debug, Clone, Copy)]
pub(super) enum Owner {
    Class(ClassId),
    /// By its index.
    Multiclass(usize),
}

impl Evaluator {
    #[inline]
    pub(super) fn parameters(&self, owner: Owner) -> &[Parameter] {
        match owner {
            Owner::Class(class) => &self.db.class_data(class).parameters,
            Owner::Multiclass(index) => &self.multiclasses[index].parameters,
        }
    }

    /// The variable `Class:name` or `Multiclass::name`.
    pub(super) fn qualified_variable(&mut self, owner: Owner, owner_name: Symbol, name: Symbol, ty: Type) -> Term {
        let (separator, number) = match owner {
            Owner::Class(class) => (":", class.index()),
            Owner::Multiclass(index) => ("::", index),
        };
        self.text.clear();
        for part in [self.db.symbols.bytes(owner_name), separator.as_bytes(), self.db.symbols.bytes(name)] {
            self.text.extend_from_slice(part);
        }
        let symbol = self.db.symbols.intern(&self.text);
        let qualified = self.db.names.intern(symbol);
        self.db.names.argument(qualified, ty, number as u32)
    }

    /// Declares `NAME` and then each parameter in the scope that has just been opened.
    pub(super) fn declare_parameters(
        &mut self,
        owner: Owner,
        owner_name: Symbol,
        name_variable: Term,
        written: &[tree::Parameter],
    ) {
        let name = self.db.names.intern(Symbol::NAME);
        self.context.scopes.declare(name, name_variable, LocalKind::Parameter);
        for declaration in written {
            let Identifier { symbol, span } = declaration.name;
            let (ty, name) = (self.ty(&declaration.ty), self.db.names.intern(symbol));
            if self.context.scopes.declared_here(name).is_some() {
                self.already_defined(
                    declaration.name,
                    if symbol == Symbol::NAME { "the record's own name" } else { "an argument" },
                );
            }
            let variable = self.qualified_variable(owner, owner_name, symbol, ty);
            let value = declaration.value.as_ref().map_or(Term::UNSET, |value| self.value(value, ty));
            let value_span = declaration.value.map_or(span, |value| value.span);
            let stored = self.for_field(value, ty, |this| this.db.site(value_span));
            let default = stored.unwrap_or_else(|| self.type_mismatch(value_span, ty, value));
            self.blame(default, self.subject());
            self.context.scopes.declare(name, variable, LocalKind::Parameter);
            let is_optional = declaration.value.is_some() && self.is_complete(default);
            let parameter = Parameter { name: symbol, variable, ty, default, is_optional, span };
            match owner {
                Owner::Class(class) => self.db.classes[class.index()].parameters.push(parameter),
                Owner::Multiclass(index) => self.multiclasses[index].parameters.push(parameter),
            }
        }
    }

    /// Whether LLVM lets a default stand in for an argument.
    #[inline(never)]
    fn is_complete(&mut self, default: Term) -> bool {
        let mut pending = vec![default];
        while let Some(term) = pending.pop().filter(|_| self.spend(1)) {
            if term == Term::UNSET {
                return false;
            }
            match term.is_node().then(|| self.db.terms.operator(term)) {
                // LLVM looks into every operator of three operands, and no other.
                Some(operator)
                    if matches!(operator, Operator::ListLiteral | Operator::Cond) || *operator.arity().end() == 3 =>
                {
                    pending.extend(self.db.terms.operands(term))
                }
                Some(Operator::BitsLiteral) => {
                    pending.extend(
                        self.db
                            .runs(term)
                            .filter(|run| run.is_whole || run.source == Term::UNSET)
                            .map(|run| run.source),
                    );
                }
                Some(Operator::Foldl | Operator::IsA | Operator::Exists | Operator::Instances) => return false,
                _ => {}
            }
        }
        true
    }

    /// `scope_start` is where [`declare_parameters`](Self::declare_parameters) began.
    #[inline(never)]
    pub(super) fn warn_of_unused_parameters(&mut self, owner: Owner, scope_start: usize) {
        for index in 0..self.parameters(owner).len() {
            if self.warns_of_unused_arguments && !self.context.scopes.is_used(scope_start + 1 + index) {
                let Parameter { name, span, .. } = self.parameters(owner)[index];
                rarely(|| {
                    self.report(Diagnostic::warning(
                        span,
                        format!("the template argument `{}` {NEVER_USED}", self.db.symbols.text(name)),
                    ))
                });
            }
        }
    }

    /// Pushes key and value of each argument. False if some could not be matched with a parameter, or are missing.
    pub(super) fn push_arguments(&mut self, owner: Owner, reference: &Reference, converts: bool) -> bool {
        let (base, mut is_sound, mut has_named) = (self.db.terms.stack.len(), true, false);
        for (position, argument) in reference.arguments.iter().enumerate() {
            let index = match argument.name {
                None if !has_named && position < self.parameters(owner).len() => Some(position),
                _ => self.named_parameter(owner, reference, argument, base, is_sound),
            };
            has_named |= argument.name.is_some();
            let ty = index.map_or(Type::UNKNOWN, |index| self.parameters(owner)[index].ty);
            let (value, span) = (self.value(argument.value, ty), argument.value.span);
            let Some(index) = index else {
                is_sound = false;
                continue;
            };
            let value = if value == Term::UNSET && argument.name.is_some() {
                self.error(span, "a named argument cannot be `?`")
            } else if converts {
                self.coerce(value, ty, |this| this.db.site(span))
                    .unwrap_or_else(|| self.wrong_argument(owner, index, value, span))
            } else {
                value
            };
            self.db.terms.push_pair([Term::argument_key(index, argument.name.is_some()), value]);
        }
        let given = reference.arguments.len();
        is_sound
            && (given == self.parameters(owner).len() || self.has_required_arguments(owner, reference, base, has_named))
    }

    fn is_given(&self, index: usize, base: usize) -> bool {
        self.db.terms.stack[base..].iter().step_by(2).any(|key| key.argument_key_parts().0 == index)
    }

    #[inline(never)]
    fn named_parameter(
        &mut self,
        owner: Owner,
        reference: &Reference,
        argument: &Argument,
        base: usize,
        is_first_error: bool,
    ) -> Option<usize> {
        let parameters = self.parameters(owner);
        let owner_name = self.db.symbols.text(reference.name.symbol);
        let error = match argument.name {
            None if !is_first_error => return None,
            None if reference.arguments.len() > parameters.len() => {
                let (most, given) = (parameters.len(), reference.arguments.len());
                Diagnostic::error(
                    argument.value.span,
                    format!("too many arguments: `{owner_name}` takes {most}, not {given}"),
                )
            }
            None => Diagnostic::error(argument.value.span, "an argument without a name cannot follow a named one"),
            Some(name) => {
                let text = self.db.symbols.text(name.symbol);
                match parameters.iter().position(|parameter| parameter.name == name.symbol) {
                    Some(index) if !self.is_given(index, base) => return Some(index),
                    Some(_) => Diagnostic::error(name.span, format!("the argument `{text}` is given twice"))
                        .with_note(reference.name.span, format!("in the arguments of `{owner_name}`")),
                    None => {
                        let similar = self.suggest(
                            name.symbol,
                            parameters.iter().map(|parameter| self.db.symbols.bytes(parameter.name)),
                        );
                        Diagnostic::error(name.span, format!("`{owner_name}` has no argument `{text}`"))
                            .with_suggestion(similar)
                    }
                }
            }
        };
        self.report(error);
        None
    }

    #[inline(never)]
    fn has_required_arguments(&mut self, owner: Owner, reference: &Reference, base: usize, has_named: bool) -> bool {
        let skipped = if has_named { 0 } else { reference.arguments.len() };
        let is_missing = |(index, parameter): &(usize, &Parameter)| {
            !(parameter.is_optional || has_named && self.is_given(*index, base))
        };
        let Some((_, &missing)) = self.parameters(owner).iter().enumerate().skip(skipped).find(is_missing) else {
            return true;
        };
        let (owner_name, name) = (self.db.symbols.text(reference.name.symbol), self.db.symbols.text(missing.name));
        let error = Diagnostic::error(reference.name.span, format!("`{owner_name}` needs its argument `{name}`"));
        self.report(error.with_note(missing.span, format!("`{name}` is declared here, without a complete default")));
        false
    }

    #[cold]
    #[inline(never)]
    fn wrong_argument(&mut self, owner: Owner, index: usize, value: Term, span: Span) -> Term {
        let parameter = self.parameters(owner)[index];
        let (name, ty) = (self.db.symbols.text(parameter.name), self.db.show_type(parameter.ty));
        let error =
            Diagnostic::error(span, format!("the argument `{name}` needs `{ty}`, found {}", self.describe(value)));
        self.report(error.with_note(parameter.span, format!("`{name}` is declared here")));
        Term::ERROR
    }

    /// Pushes a class and its arguments, or nothing if there is an error.
    fn push_reference(&mut self, reference: &Reference) -> Option<ClassId> {
        let Some(class) = self.class(reference.name) else {
            self.check_stray_arguments(reference);
            return None;
        };
        let base = self.db.terms.stack.len();
        self.db.terms.stack.push(Term::number(class.0));
        let is_sound = self.push_arguments(Owner::Class(class), reference, true);
        if !is_sound {
            self.db.terms.stack.truncate(base);
        }
        is_sound.then_some(class)
    }

    /// The arguments of something unknown may have errors of their own.
    pub(super) fn check_stray_arguments(&mut self, reference: &Reference) {
        for argument in reference.arguments {
            self.value(argument.value, Type::UNKNOWN);
        }
    }

    #[inline(never)]
    pub(super) fn class_value(&mut self, reference: &Reference) -> Term {
        let base = self.db.terms.stack.len();
        if self.push_reference(reference).is_none() || self.drops_errors(base) {
            return Term::ERROR;
        }
        let site = self.db.site(reference.span);
        self.pop_class_value(base, site, None)
    }

    pub(super) fn parent(&mut self, reference: &Reference) -> Option<Parent> {
        let base = self.db.terms.stack.len();
        let class = self.push_reference(reference)?;
        let arguments = self.db.terms.pop_concrete(Operator::ClassValue, Type::NONE, base);
        let event = self.db.histories.event(Event::Inherit { class, arguments, span: reference.span });
        Some(Parent { class, arguments, span: reference.name.span, event })
    }
}
