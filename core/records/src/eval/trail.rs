//! Notes that lead from a guilty expression to the record, through each class, loop and `defm` on the way.

use tdlab_source::{Diagnostic, Note, Span};
use tdlab_syntax::Operator;

use super::Evaluator;
use crate::store::{Draft, Event, History, Site, Tag, Term};

const MOST_CLASSES: usize = 16;
const MOST_NAME_PARTS: usize = 16;

/// The record that an error is in.
#[derive(Debug, Clone, Copy)]
pub(super) struct Subject {
    pub kind: SubjectKind,
    pub name: Term,
    pub site: Site,
    pub history: History,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum SubjectKind {
    Def,
    Class,
    ClassValue,
}

impl Subject {
    #[inline]
    pub fn of(kind: SubjectKind, draft: &Draft) -> Subject {
        Subject { kind, name: draft.name, site: draft.site, history: draft.history }
    }
}

impl Evaluator {
    #[cold]
    #[inline(never)]
    pub(super) fn report_in(&mut self, mut diagnostic: Diagnostic, subject: Subject) {
        diagnostic.notes.extend(self.trail_from(subject, diagnostic.span));
        self.report(diagnostic);
    }

    pub(super) fn trail(&self, subject: Subject, guilty: Site) -> Vec<Note> {
        self.trail_from(subject, self.db.span(guilty))
    }

    fn trail_from(&self, subject: Subject, guilty: Span) -> Vec<Note> {
        let db = &self.db;
        let mut notes = self.classes_leading_to(subject.history, guilty);
        let name = self.show_name(subject.name);
        let place = db.span(subject.site);
        notes.retain(|note| note.span != place);
        if place != guilty {
            notes.push(Note::new(
                place,
                match subject.kind {
                    SubjectKind::Def => format!("in def `{name}`"),
                    SubjectKind::Class => format!("in class `{name}`"),
                    SubjectKind::ClassValue => format!("in the class value `{name}`"),
                },
            ));
        }
        notes.extend(db.histories.oldest_first(subject.history).into_iter().filter_map(|event| match event {
            Event::Expand { multiclass, arguments, span, .. } => {
                let name = self.show_name(db.terms.operands(arguments)[0]);
                Some(Note::new(
                    span,
                    format!("in multiclass `{}`, expanded here as `{name}`", db.symbols.text(multiclass)),
                ))
            }
            Event::Turn { variable, value, span } => Some(Note::new(
                span,
                format!("in the turn of this loop where `{}` is {}", db.show(variable), db.show(value)),
            )),
            _ => None,
        }));
        notes
    }

    /// Where each class is named, from the one that holds `guilty` outward.
    fn classes_leading_to(&self, history: History, guilty: Span) -> Vec<Note> {
        let db = &self.db;
        let holds = |class| db.class_data(class).extent.contains(guilty);
        let (mut notes, mut history) = (Vec::new(), Some(history));
        while let Some(searched) = history.take().filter(|_| notes.len() < MOST_CLASSES) {
            for event in db.histories.newest_first(searched) {
                if let Event::Inherit { class, span, .. } = event
                    && (holds(class) || db.class_data(class).ancestors.iter().any(|&ancestor| holds(ancestor)))
                {
                    notes.push(Note::new(span, format!("in class `{}`, inherited here", db.class_text(class))));
                    history = (!holds(class)).then(|| db.class_data(class).body.history);
                    break;
                }
            }
        }
        notes.reverse();
        notes
    }

    /// A name that is still open is shown as the paste that it was written as.
    #[cold]
    #[inline(never)]
    pub(super) fn show_name(&self, name: Term) -> String {
        let db = &self.db;
        if let Some(text) = name.as_text() {
            return db.symbols.text(text).into_owned();
        }
        let (mut parts, mut pending) = (Vec::new(), vec![name]);
        while let Some(part) = pending.pop().filter(|_| parts.len() < MOST_NAME_PARTS) {
            if db.terms.is(part, Operator::StrConcat) || db.terms.is(part, Operator::Cast) {
                pending.extend(db.terms.operands(part).iter().rev());
            } else {
                let shown = db.show(part);
                parts.push(shown.rsplit("::").next().filter(|_| part.is(Tag::Variable)).unwrap_or(&shown).to_owned());
            }
        }
        parts.join(" # ")
    }
}
