//! Where a field's value came from, told from the histories of its record and classes.

mod inputs;
mod written;

use tdlab_source::{IndexSet, Sources, Span};
use tdlab_syntax::tree::LetMode;

use super::{FieldName, Record, Value};
use crate::Evaluation;
use crate::store::{ClassId, Database, Event, History, Term};

/// A story keeps the last writes of a field, and the first inputs of each.
const MOST_WRITES: usize = 200;
const MOST_INPUTS: usize = 50;

#[derive(Debug, Default)]
pub struct Story<'a> {
    /// Oldest first.
    pub writes: Vec<Write<'a>>,
    /// False if there were too many writes or inputs to list.
    pub is_whole: bool,
}

/// A declaration or a `let`, with what its value was made from.
#[derive(Debug)]
pub struct Write<'a> {
    pub cause: Cause<'a>,
    /// Later writes left nothing of its value.
    pub is_overridden: bool,
    /// From the expression outward, to where each value was first written.
    pub inputs: Vec<Cause<'a>>,
}

/// One place in the source that had a part in a record or a value.
#[derive(Debug)]
pub struct Cause<'a> {
    /// What happened there, as in "argument `size` of class `Register`".
    pub description: String,
    pub span: Span,
    /// What the expression there came to, where that needs no evaluation.
    pub value: Option<Value<'a>>,
    /// The other field of the record that this is, which has a story of its own.
    pub field: Option<String>,
}

/// An event that gave values to variables, and the next such event outward.
struct Scope {
    event: Event,
    outer: Option<usize>,
}

/// The part of a history that is still to be read.
struct Reading {
    history: History,
    /// A class may have grown after it was inherited, at this step.
    inherited_at: Option<History>,
    class: Option<ClassId>,
    scope: Option<usize>,
}

struct Teller<'a> {
    evaluation: &'a Evaluation,
    sources: &'a Sources,
    record: Record<'a>,
    scopes: Vec<Scope>,
}

/// What the writes after some point have replaced.
#[derive(Default)]
struct Replaced {
    is_all: bool,
    bits: IndexSet<u32>,
}

impl Evaluation {
    /// Every write of a field of `record`.
    pub fn story<'a>(&'a self, sources: &'a Sources, record: Record<'a>, field: FieldName) -> Story<'a> {
        Teller { evaluation: self, sources, record, scopes: Vec::new() }.tell(field)
    }
}

impl<'a> Teller<'a> {
    /// Reads backward, so that each write meets the scopes around it and the writes after it first.
    fn tell(mut self, FieldName(name): FieldName) -> Story<'a> {
        let db = self.record.db;
        let (mut story, mut replaced) = (Story { writes: Vec::new(), is_whole: true }, Replaced::default());
        let mut readings =
            vec![Reading { history: self.record.data().history, inherited_at: None, class: None, scope: None }];
        while let Some(reading) = readings.last_mut() {
            let step = reading.history;
            let Some((earlier, event)) = db.histories.last_step(step) else {
                readings.pop();
                continue;
            };
            reading.history = earlier;
            match event {
                _ if reading.inherited_at.is_some_and(|inherited_at| step > inherited_at) => {}
                Event::Expand { .. } | Event::Turn { .. } => reading.scope = self.open_scope(event, reading.scope),
                Event::Inherit { class, .. } if db.slot(db.class_data(class).body.layout, name).is_some() => {
                    let (history, scope) = (db.class_data(class).body.history, self.open_scope(event, reading.scope));
                    readings.push(Reading { history, inherited_at: Some(step), class: Some(class), scope });
                }
                Event::Declare { field, value, span } | Event::Let { field, value, span, .. } if field == name => {
                    if story.writes.len() == MOST_WRITES {
                        story.is_whole = false;
                        break;
                    }
                    let (mut inputs, value) = self.inputs(value, reading.scope);
                    story.is_whole &= inputs.len() <= MOST_INPUTS;
                    inputs.truncate(MOST_INPUTS);
                    let cause = Cause { description: describe(db, event, reading.class), span, value, field: None };
                    let is_overridden = replaced.add(event, self.sources.text(span));
                    story.writes.push(Write { cause, is_overridden, inputs });
                }
                _ => {}
            }
        }
        story.writes.reverse();
        story
    }

    fn open_scope(&mut self, event: Event, outer: Option<usize>) -> Option<usize> {
        self.scopes.push(Scope { event, outer });
        Some(self.scopes.len() - 1)
    }
}

impl Replaced {
    /// Takes in the next older write, and says whether it was all in vain.
    fn add(&mut self, write: Event, text: &[u8]) -> bool {
        match write {
            Event::Let { is_partial: true, .. } => {
                let known = self.bits.len();
                let bits = written::bits_of_let(text);
                self.bits.extend(bits.iter().flatten());
                self.is_all || bits.is_some() && self.bits.len() == known
            }
            Event::Let { mode: LetMode::Append | LetMode::Prepend, .. } => self.is_all,
            // A declaration without a value has nothing to lose.
            Event::Declare { value: Term::UNSET, .. } => {
                self.is_all = true;
                false
            }
            _ => std::mem::replace(&mut self.is_all, true),
        }
    }
}

fn describe(db: &Database, write: Event, class: Option<ClassId>) -> String {
    let owner = class.map_or("the def".to_owned(), |class| format!("class `{}`", db.class_text(class)));
    let Event::Let { mode, is_outer, is_partial, .. } = write else { return format!("declared in {owner}") };
    let verb = match mode {
        LetMode::Append => "appended to",
        LetMode::Prepend => "prepended to",
        LetMode::Replace if is_partial => "partly set",
        LetMode::Replace => "set",
    };
    format!("{verb} by a `let` {} {owner}", if is_outer { "around" } else { "in" })
}

impl<'a> Record<'a> {
    /// The `def`, then each parent, loop and `defm` in the order in which they acted on it.
    pub fn origin(self) -> Vec<Cause<'a>> {
        let db = self.db;
        let cause = |description, span, value: Option<Term>| Cause {
            description,
            span,
            value: value.filter(|term| term.is_concrete()).map(|term| Value { db, term }),
            field: None,
        };
        let events = db.histories.oldest_first(self.data().history).into_iter().filter_map(|event| match event {
            Event::Inherit { class, span, .. } => {
                Some(cause(format!("inherits class `{}`", db.class_text(class)), span, None))
            }
            Event::Expand { multiclass, span, .. } => {
                Some(cause(format!("copied from multiclass `{}`", db.symbols.text(multiclass)), span, None))
            }
            Event::Turn { value, span, .. } => Some(cause("copied by a `foreach`".to_owned(), span, Some(value))),
            Event::Declare { .. } | Event::Let { .. } => None,
        });
        [cause("defined".to_owned(), self.span(), None)].into_iter().chain(events).take(MOST_WRITES).collect()
    }

    /// Whether its `def`, or a `defm` that copied it, lies in `extent`.
    pub fn is_made_in(self, extent: Span) -> bool {
        extent.contains(self.span()) || self.db.histories.is_expanded_in(self.data().history, extent)
    }
}
