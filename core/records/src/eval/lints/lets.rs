//! A `let` whose value is lost: always, or as a list that an inner `let` replaces.

use tdlab_source::{Diagnostic, IndexMap, IndexSet, Span};
use tdlab_syntax::tree::LetMode;

use super::Linter;
use crate::store::{ClassId, Database, Event, History, Layout, Name, Standing, Tag, Term};

const MOST_ELEMENT_BYTES: usize = 1_000;
const MOST_LISTED: usize = 8;

/// A `let` in the user's files, over all the records and classes that it reached.
struct Fate {
    field: Name,
    value: Term,
    /// Its value reaches some record, or is a default that was overridden on purpose.
    is_useful: bool,
    loss: Option<Write>,
}

/// Something that sets a whole field.
#[derive(Clone, Copy)]
struct Write {
    span: Span,
    value: Term,
    kind: WriteKind,
}

#[derive(Clone, Copy, PartialEq)]
enum WriteKind {
    Let,
    Declaration,
    Parent(ClassId),
}

/// A class or a record.
struct Subject<'a> {
    history: History,
    layout: Layout,
    values: &'a [Term],
    is_class: bool,
}

/// The nearest later write of a field, while a history is read backward.
#[derive(Clone, Copy)]
struct Later {
    write: Write,
    /// Nothing else writes the field after it.
    is_last: bool,
    /// How many `defm`s and parents came after it. Lets enclose each other only if this is the same.
    stage: u32,
}

struct Search<'a> {
    linter: &'a Linter<'a>,
    db: &'a Database,
    fates: IndexMap<Span, Fate>,
    /// By class: the fates of the lets whose values it passes on.
    passed_on: Vec<Option<Vec<usize>>>,
    is_inherited: Vec<bool>,
    /// By the spans of the outer and the inner `let`.
    dropped_lists: IndexMap<(Span, Span), Option<Diagnostic>>,
    later: IndexMap<Name, Later>,
    /// Those named later, the last first.
    parents: Vec<(ClassId, Span)>,
}

impl Linter<'_> {
    pub(super) fn lost_lets(&self) -> Vec<Diagnostic> {
        let db = &self.evaluator.db;
        let mut search = Search {
            linter: self,
            db,
            fates: IndexMap::default(),
            passed_on: vec![None; db.classes.len()],
            is_inherited: vec![false; db.classes.len()],
            dropped_lists: IndexMap::default(),
            later: IndexMap::default(),
            parents: Vec::new(),
        };
        // A class that was declared early may have parents with higher numbers, but never more ancestors.
        let mut classes: Vec<usize> = (0..db.classes.len()).collect();
        classes.sort_by_key(|&index| db.classes[index].ancestors.len());
        for index in classes {
            let body = &db.classes[index].body;
            let subject = Subject { history: body.history, layout: body.layout, values: &body.values, is_class: true };
            search.passed_on[index] = Some(search.follow(&subject)).filter(|kept| !kept.is_empty());
        }
        for record in db.records.iter().filter(|record| record.standing != Standing::Hidden) {
            let values = db.values_of(record);
            search.follow(&Subject { history: record.history, layout: record.layout, values, is_class: false });
        }
        search.finish()
    }
}

impl Search<'_> {
    /// Settles what becomes of each `let` in one history. For a class, gives those that are still in force.
    fn follow(&mut self, subject: &Subject) -> Vec<usize> {
        let (db, mut kept, mut stage) = (self.db, Vec::new(), 0);
        if !self.is_concerned(subject.history) {
            return kept;
        }
        self.later.clear();
        self.parents.clear();
        for event in db.histories.newest_first(subject.history) {
            match event {
                Event::Let { field, value, span, mode, is_outer, is_partial } => {
                    if self.linter.owns(span) && value != Term::ERROR {
                        let entry = self.fates.entry(span);
                        let index = entry.index();
                        entry.or_insert(Fate { field, value, is_useful: false, loss: None });
                        self.settle(index, self.overrider(field), subject, &mut kept);
                        if is_outer && !is_partial {
                            self.check_list(Write { span, value, kind: WriteKind::Let }, field, stage, subject);
                        }
                    }
                    if mode == LetMode::Replace && !is_partial {
                        self.note_write(field, Write { span, value, kind: WriteKind::Let }, stage);
                    }
                }
                Event::Declare { field, value, span } => {
                    self.note_write(field, Write { span, value, kind: WriteKind::Declaration }, stage);
                }
                Event::Inherit { class, span, .. } => {
                    self.follow_parent(class, subject, &mut kept);
                    self.parents.push((class, span));
                    stage += 1;
                }
                Event::Expand { .. } => stage += 1,
                Event::Turn { .. } => {}
            }
        }
        kept.sort_unstable();
        kept.dedup();
        kept
    }

    fn is_concerned(&self, history: History) -> bool {
        self.db.histories.newest_first(history).any(|event| match event {
            Event::Let { span, .. } => self.linter.owns(span),
            Event::Inherit { class, .. } => self.passed_on[class.index()].is_some(),
            _ => false,
        })
    }

    fn follow_parent(&mut self, class: ClassId, subject: &Subject, kept: &mut Vec<usize>) {
        self.is_inherited[class.index()] = true;
        let Some(mut inherited) = self.passed_on[class.index()].take() else { return };
        inherited.retain(|&index| !self.fates[index].is_useful);
        for &index in &inherited {
            match self.overrider(self.fates[index].field) {
                // A class's value is a default, there to be set again.
                Some(Write { kind: WriteKind::Let | WriteKind::Declaration, .. }) => self.fates[index].is_useful = true,
                overrider => self.settle(index, overrider, subject, kept),
            }
        }
        self.passed_on[class.index()] = Some(inherited).filter(|inherited| !inherited.is_empty());
    }

    fn note_write(&mut self, field: Name, write: Write, stage: u32) {
        let is_last = self.overrider(field).is_none();
        self.later.insert(field, Later { write, is_last, stage });
    }

    /// The next thing to set the field.
    fn overrider(&self, field: Name) -> Option<Write> {
        let later = self.later.get(&field);
        let parent = self.parents.iter().rev().find_map(|&(class, span)| {
            let body = &self.db.class_data(class).body;
            Some(Write { span, value: body.values[self.db.slot(body.layout, field)?], kind: WriteKind::Parent(class) })
        });
        later.map(|later| later.write).or(parent)
    }

    fn settle(&mut self, index: usize, overrider: Option<Write>, subject: &Subject, kept: &mut Vec<usize>) {
        let (db, fate) = (self.db, &mut self.fates[index]);
        match overrider {
            _ if fate.is_useful => {}
            None if subject.is_class => kept.push(index),
            Some(write) if write.value != Term::ERROR && !is_same(db, write.value, fate.value) => {
                fate.loss.get_or_insert(write);
            }
            _ => fate.is_useful = true,
        }
    }

    fn check_list(&mut self, outer: Write, field: Name, stage: u32, subject: &Subject) {
        let db = self.db;
        let Some(&Later { write: inner, is_last, .. }) = self.later.get(&field).filter(|later| later.stage == stage)
        else {
            return;
        };
        let pair = (outer.span, inner.span);
        if inner.kind != WriteKind::Let || !self.linter.owns(inner.span) || self.dropped_lists.contains_key(&pair) {
            return;
        }
        // An inner list with variables may yet hold the outer one, so only what it became can tell.
        let settled = db.slot(subject.layout, field).map(|slot| subject.values[slot]).filter(|_| is_last);
        if let Some(known) = [inner.value].into_iter().chain(settled).find(|value| value.is_concrete()) {
            let lint = self.dropped_list(outer, inner, known, field);
            self.dropped_lists.insert(pair, lint);
        }
    }

    /// `let Uses = [] in` is taken to mean what it says.
    fn dropped_list(&self, outer: Write, inner: Write, known: Term, field: Name) -> Option<Diagnostic> {
        let db = self.db;
        let shown = |list| {
            let elements = db.terms.slice(db.as_list(list)?).iter().filter(|element| element.is_concrete());
            Some(elements.map(|&element| db.show_at_most(element, MOST_ELEMENT_BYTES)).collect::<IndexSet<String>>())
        };
        let (old, new) = (shown(outer.value)?, shown(known).filter(|new| !new.is_empty())?);
        let lost = list_text(old.difference(&new))?;
        let name = db.name_text(field);
        let fix = match db.llvm_version {
            23.. => format!("to add to it, write `let append {name}`"),
            _ => "to keep that, list it here too, or with LLVM 23 write `let append`".to_owned(),
        };
        let message = format!("this `let` replaces the outer list in `{name}`, and drops {lost}; {fix}");
        Some(Diagnostic::warning(inner.span, message).with_note(outer.span, "the outer list is set here"))
    }

    fn finish(mut self) -> Vec<Diagnostic> {
        // A class that nothing derives from yet has lost nothing.
        for (kept, _) in self.passed_on.iter().zip(&self.is_inherited).filter(|(_, is_inherited)| !**is_inherited) {
            kept.iter().flatten().for_each(|&index| self.fates[index].is_useful = true);
        }
        let explained: IndexSet<Span> =
            self.dropped_lists.iter().filter(|(_, lint)| lint.is_some()).map(|((outer, _), _)| *outer).collect();
        let lost = self.fates.iter().filter(|(span, fate)| !fate.is_useful && !explained.contains(*span));
        let mut lints: Vec<Diagnostic> = lost.filter_map(|(&span, fate)| self.overridden(span, fate)).collect();
        lints.extend(self.dropped_lists.into_values().flatten());
        lints
    }

    fn overridden(&self, span: Span, fate: &Fate) -> Option<Diagnostic> {
        let (db, write) = (self.db, fate.loss?);
        let (name, lost) = (db.name_text(fate.field), self.linter.quote(span));
        let won = if write.value.is_concrete() { db.show(write.value) } else { "another value".to_owned() };
        let (fix, note) = match write.kind {
            WriteKind::Let => {
                ("remove one of the two".to_owned(), format!("this `let` is applied later, and sets {won}"))
            }
            WriteKind::Declaration => (
                "remove it or the second declaration".to_owned(),
                format!("declaring `{name}` again resets it to {won}"),
            ),
            WriteKind::Parent(class) => {
                let class = db.class_text(class);
                let note = format!("`{class}` is a later parent that also has `{name}`, and resets it to {won}");
                (format!("set `{name}` after `{class}` is inherited"), note)
            }
        };
        let message = format!("`let {lost}` is always overridden, so its value reaches no record; {fix}");
        Some(Diagnostic::warning(span, message).with_note(write.span, note))
    }
}

/// A value that is set again is not lost.
fn is_same(db: &Database, a: Term, b: Term) -> bool {
    let is_node = |term: Term| term.is_node() || term.is(Tag::Bits);
    a == b
        || db.as_number(a).is_some_and(|number| db.as_number(b) == Some(number))
        || is_node(a) && is_node(b) && db.show_at_most(a, MOST_ELEMENT_BYTES) == db.show_at_most(b, MOST_ELEMENT_BYTES)
}

fn list_text<'a>(elements: impl Iterator<Item = &'a String>) -> Option<String> {
    let mut shown: Vec<&str> = elements.take(MOST_LISTED + 1).map(String::as_str).collect();
    if let Some(extra) = shown.get_mut(MOST_LISTED) {
        *extra = "…";
    }
    (!shown.is_empty()).then(|| format!("[{}]", shown.join(", ").replace(['\n', '\r'], " ")))
}
