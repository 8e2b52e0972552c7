//! A template argument whose value is lost: hidden by a field, or never used.

use tdlab_source::{Diagnostic, IndexMap, IndexSet, Note, Severity, Span};
use tdlab_syntax::{Operator, TokenKind, lexemes};

use super::Linter;
use crate::eval::expand::Template;
use crate::eval::problems::NEVER_USED;
use crate::store::{Draft, Event, Name, Parameter, Tag, Term};

impl Linter<'_> {
    pub(super) fn hidden_arguments(&self) -> Vec<Diagnostic> {
        let mut lints = Vec::new();
        for class in self.evaluator.db.classes.values().filter(|class| self.owns(class.extent)) {
            lints.extend(class.parameters.iter().filter_map(|parameter| self.hidden_in(&class.body, parameter)));
        }
        for multiclass in self.evaluator.multiclasses.values().filter(|multiclass| self.owns(multiclass.span)) {
            let drafts = self.own_drafts(&multiclass.templates);
            let first_hidden = |parameter| drafts.iter().find_map(|draft| self.hidden_in(draft, parameter));
            lints.extend(multiclass.parameters.iter().filter_map(first_hidden));
        }
        lints
    }

    /// The defs that are written in a multiclass, as opposed to copied into it.
    fn own_drafts<'t>(&self, templates: &'t [Template]) -> Vec<&'t Draft> {
        let (mut drafts, mut pending) = (Vec::new(), templates.iter().rev().collect::<Vec<_>>());
        let is_copy = |event| matches!(event, Event::Expand { .. });
        while let Some(template) = pending.pop() {
            match template {
                Template::Def(draft) if !self.evaluator.db.histories.newest_first(draft.history).any(is_copy) => {
                    drafts.push(draft);
                }
                Template::Loop(inner) => pending.extend(inner.body.iter().rev()),
                _ => {}
            }
        }
        drafts
    }

    /// Finds a use of the argument's name that reads a field, unless that field just holds the argument.
    fn hidden_in(&self, draft: &Draft, parameter: &Parameter) -> Option<Diagnostic> {
        let db = &self.evaluator.db;
        let name = db.names.find(parameter.name)?;
        let slot = db.slot(draft.layout, name)?;
        let (value, ty) = (draft.values[slot], db.layouts.ty(draft.layout, slot));
        // Where only one of the two has the right type, no one can mistake it for the other.
        if !db.converts(parameter.ty, ty) && !db.converts(ty, parameter.ty) {
            return None;
        }
        let is_conversion =
            [Operator::BitsLiteral, Operator::Cast, Operator::Field].iter().any(|&it| db.terms.is(value, it));
        let is_argument = |variable| db.names.variable_name(variable) == db.names.variable_name(parameter.variable);
        if value == Term::ERROR
            || (value.is(Tag::Variable) || is_conversion) && db.has_variable(value, &[], is_argument)
        {
            return None;
        }
        let place = self.first_read_of_field(draft, name)?;
        let text = db.name_text(name);
        let message = format!(
            "this `{text}` is the field, whose value is {}, and not the template argument of that name; rename the argument",
            db.show(value)
        );
        let mut lint = Diagnostic::warning(self.name_within(place, text.as_bytes()), message)
            .with_note(parameter.span, format!("the argument `{text}` is declared here"));
        let set = db.last_write(draft.history, name);
        lint.notes.extend(set.map(|span| Note::new(span, "the field that hides it is set here")));
        Some(lint)
    }

    fn first_read_of_field(&self, draft: &Draft, name: Name) -> Option<Span> {
        let db = &self.evaluator.db;
        let reads = |&term: &Term| db.has_variable(term, &[], |variable| db.names.variable_name(variable) == name);
        let in_history = db.histories.oldest_first(draft.history).into_iter().find_map(|event| match event {
            Event::Declare { value, span, .. } | Event::Let { value, span, is_outer: false, .. } => {
                reads(&value).then_some(span)
            }
            Event::Inherit { arguments, span, .. } => db.terms.operands(arguments).iter().any(reads).then_some(span),
            _ => None,
        });
        let start = db.span(draft.site);
        let checks = draft.checks.iter().filter(|check| check.terms().any(|term| reads(&term)));
        // Inherited checks stand earlier.
        let is_own = |span: &Span| span.file == start.file && span.start > start.start;
        in_history.or_else(|| checks.map(|check| db.span(check.site)).find(is_own))
    }

    /// The last mention of a variable, or else all of `span`: the name may be in a `defvar` that is used here.
    fn name_within(&self, span: Span, name: &[u8]) -> Span {
        let text = self.sources.text(span);
        let (mut found, mut previous) = (span, TokenKind::End);
        for token in lexemes(text, 0) {
            if previous != TokenKind::Dot && text[token.range.clone()] == *name {
                let start = span.start as usize;
                found = Span::new(span.file, start + token.range.start..start + token.range.end);
            }
            previous = token.kind;
        }
        found
    }

    /// Adds the fix and a value that is lost to the evaluator's own warnings, and drops those that `hidden` explains.
    pub(super) fn explain_unused_arguments(&self, diagnostics: &mut Vec<Diagnostic>, hidden: &[Diagnostic]) {
        let (db, multiclasses) = (&self.evaluator.db, &self.evaluator.multiclasses);
        let is_unused = |it: &Diagnostic| it.severity == Severity::Warning && it.message.ends_with(NEVER_USED);
        let explained: IndexSet<Span> = hidden.iter().map(|lint| lint.notes[0].span).collect();
        diagnostics.retain(|diagnostic| !(is_unused(diagnostic) && explained.contains(&diagnostic.span)));
        let own = diagnostics.iter_mut().filter(|diagnostic| is_unused(diagnostic) && self.owns(diagnostic.span));
        let mut unused: IndexMap<Span, &mut Diagnostic> = own.map(|diagnostic| (diagnostic.span, diagnostic)).collect();
        unused.values_mut().for_each(|diagnostic| diagnostic.message += "; use it or remove it");
        for event in db.histories.all_events() {
            let (parameters, arguments, span) = match event {
                _ if unused.is_empty() => break,
                Event::Inherit { class, arguments, span } => (&db.class_data(class).parameters, arguments, span),
                Event::Expand { multiclass, arguments, span, .. } => {
                    (&multiclasses[&multiclass].parameters, arguments, span)
                }
                _ => continue,
            };
            for argument in db.terms.operands(arguments)[1..].chunks_exact(2) {
                if let Some(diagnostic) = unused.swap_remove(&parameters[argument[0].argument_key_parts().0].span) {
                    diagnostic
                        .notes
                        .push(Note::new(span, format!("the value {} is passed here, and lost", db.show(argument[1]))));
                }
            }
        }
    }
}
