//! `multiclass` and `defm`.

use std::rc::Rc;

use tdlab_source::Diagnostic;
use tdlab_syntax::tree::{self, Expr, Identifier, Reference};
use tdlab_syntax::{Operator, Symbol};

use super::OpenMulticlass;
use super::arguments::Owner;
use crate::eval::Evaluator;
use crate::eval::expand::{Expansion, Multiclass, Template};
use crate::eval::problems::Missing;
use crate::eval::trail::SubjectKind;
use crate::store::{Event, Term, Type};

impl Evaluator {
    #[inline(never)]
    pub(super) fn multiclass_statement(&mut self, written: &tree::Multiclass) {
        let Identifier { symbol: name, span } = written.name;
        if let Some(first) = self.multiclasses.get(&name) {
            let error =
                Diagnostic::error(span, format!("the multiclass `{}` is already defined", self.db.symbols.text(name)));
            return self.report(error.with_note(first.span, "the first definition is here"));
        }
        let index = self.multiclasses.len();
        let owner = Owner::Multiclass(index);
        let name_variable = self.qualified_variable(owner, name, Symbol::NAME, Type::STRING);
        self.multiclasses.insert(
            name,
            Multiclass { parameters: Vec::new(), name_variable, templates: Rc::default(), span, is_broken: false },
        );
        let scope = self.context.scopes.open();
        self.declare_parameters(owner, name, name_variable, written.parameters);
        self.context.is_in_multiclass_header = true;
        let (mut templates, mut is_broken) = (Vec::new(), false);
        for parent in written.parents {
            is_broken |= !self.expand_multiclass(parent, name_variable, false, &mut templates);
        }
        self.context.is_in_multiclass_header = false;
        self.context.multiclass = Some(OpenMulticlass { name, name_variable, templates, is_broken });
        self.statements(written.body);
        if let Some(OpenMulticlass { mut templates, is_broken, .. }) = self.context.multiclass.take() {
            templates.shrink_to_fit();
            let finished = &mut self.multiclasses[index];
            (finished.templates, finished.is_broken) = (Rc::new(templates), is_broken || self.budget.is_aborted);
            if !finished.is_broken {
                self.warn_of_unused_parameters(owner, scope.start);
            }
        }
        self.context.scopes.close(scope);
    }

    /// First all copies are made, then each class is added to all of them, and only then is each one finished.
    #[inline(never)]
    pub(super) fn defm_statement(&mut self, name: Option<&Expr>, parents: &[Reference]) {
        let name = self.record_name(name).unwrap_or_else(|| {
            let anonymous = self.new_anonymous_name();
            let Some(OpenMulticlass { name_variable, .. }) = self.context.multiclass else { return anonymous };
            self.build(Operator::StrConcat, Type::STRING, &[name_variable, anonymous], self.budget.statement)
        });
        let is_class = |reference: &Reference| self.db.class_named(reference.name.symbol).is_some();
        let (multiclasses, classes) =
            parents.split_at(1 + parents[1..].iter().take_while(|parent| !is_class(parent)).count());
        let (kept_bytes, mut copies) = (self.budget.template_bytes, Vec::new());
        for reference in multiclasses {
            if !self.expand_multiclass(reference, name, true, &mut copies) {
                self.lose_names_starting_with(name);
                self.context.multiclass.iter_mut().for_each(|enclosing| enclosing.is_broken = true);
            }
        }
        for reference in classes {
            let parent = self.parent(reference);
            for copy in &mut copies {
                copy.for_each_def(&mut |draft| match parent {
                    Some(parent) => self.inherit(draft, parent, None),
                    None => draft.is_broken = true,
                });
            }
        }
        for mut copy in copies {
            copy.for_each_def(&mut |draft| self.apply_lets(draft, SubjectKind::Def));
            self.add(copy);
        }
        if self.is_at_top_level() {
            self.budget.template_bytes = kept_bytes;
        }
    }

    pub(super) fn is_at_top_level(&self) -> bool {
        self.context.multiclass.is_none() && self.context.loops.is_empty()
    }

    /// Copies a multiclass's templates for a `defm`, or for a multiclass that derives from it. False if some may be missing.
    fn expand_multiclass(
        &mut self,
        reference: &Reference,
        name: Term,
        is_defm: bool,
        copies: &mut Vec<Template>,
    ) -> bool {
        let Some(index) = self.multiclasses.get_index_of(&reference.name.symbol) else {
            self.unknown_multiclass(reference.name);
            self.check_stray_arguments(reference);
            return false;
        };
        let base = self.db.terms.stack.len();
        self.db.terms.stack.push(name);
        let is_sound = self.push_arguments(Owner::Multiclass(index), reference, is_defm || self.db.llvm_version >= 23);
        let arguments = self.db.terms.pop_concrete(Operator::ListLiteral, Type::NONE, base);
        if !is_sound {
            return false;
        }
        let multiclass = &self.multiclasses[index];
        let templates = match &self.context.multiclass {
            Some(open) if open.name == reference.name.symbol => Rc::new(open.templates.clone()),
            _ => Rc::clone(&multiclass.templates),
        };
        let base = self.bindings.gathered.len();
        Self::gather_arguments(
            &mut self.bindings.gathered,
            &multiclass.parameters,
            &self.db.terms.operands(arguments)[1..],
        );
        self.bindings.gathered.push((multiclass.name_variable, name));
        let events = [is_defm, false].map(|is_in_locs| {
            self.db.histories.event(Event::Expand {
                multiclass: reference.name.symbol,
                arguments,
                span: reference.span,
                is_in_locs,
            })
        });
        let mut expansion = Expansion::new(base, is_defm && self.is_at_top_level(), Some(events));
        copies.reserve(templates.len());
        self.expand(&templates, &mut expansion, Some(copies));
        self.bindings.gathered.truncate(base);
        !self.multiclasses[index].is_broken
    }

    #[cold]
    #[inline(never)]
    fn unknown_multiclass(&mut self, name: Identifier) {
        if self.is_lost(name.symbol) {
            return;
        }
        let text = self.db.symbols.text(name.symbol);
        let error = if self.db.class_named(name.symbol).is_some() {
            Diagnostic::error(name.span, format!("`{text}` is a class, not a multiclass; use `def`"))
        } else {
            let similar = self.suggest(name.symbol, self.multiclasses.keys().map(|&name| self.db.symbols.bytes(name)));
            Diagnostic::error(name.span, format!("there is no multiclass `{text}`")).with_suggestion(similar)
        };
        self.report_missing(error, Some(Missing::Multiclass(name.symbol)));
    }
}
