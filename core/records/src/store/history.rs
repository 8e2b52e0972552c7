//! What happened to each record on its way, for error notes and for telling a field's story.
//!
//! A history is a linked list, newest first. Copies of a template share all that came before the copy, and an
//! event that befalls many records is stored once, so each step costs eight bytes.

use tdlab_source::Span;
use tdlab_syntax::Symbol;
use tdlab_syntax::tree::LetMode;

use super::{ClassId, Name, Term};

/// Values are as written: the events after this one say what their variables became.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Event {
    /// The span runs from the field's name to the end of its value, if it has one.
    Declare { field: Name, value: Term, span: Span },
    /// The span runs from the field's name to the end of the value.
    Let { field: Name, value: Term, span: Span, mode: LetMode, is_outer: bool, is_partial: bool },
    /// The class's own history happened here. `arguments` has the operands of a class value.
    Inherit { class: ClassId, arguments: Term, span: Span },
    /// A `defm`, or a multiclass naming a parent, copied the record. `arguments` has the operands of a class
    /// value, with the value of `NAME` in place of the class.
    Expand { multiclass: Symbol, arguments: Term, span: Span, is_in_locs: bool },
    /// One turn of a `foreach` copied the record.
    Turn { variable: Term, value: Term, span: Span },
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct EventId(u32);

/// The number of its last step, counted from 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) struct History(u32);

#[derive(Debug, Default)]
pub(crate) struct Histories {
    events: Vec<Event>,
    steps: Vec<(History, EventId)>,
}

impl Histories {
    #[inline]
    pub fn event(&mut self, event: Event) -> EventId {
        self.events.push(event);
        EventId(self.events.len() as u32 - 1)
    }

    #[inline]
    pub fn append(&mut self, history: &mut History, event: EventId) {
        self.steps.push((*history, event));
        *history = History(self.steps.len() as u32);
    }

    #[inline]
    pub fn log(&mut self, history: &mut History, event: Event) {
        let event = self.event(event);
        self.append(history, event);
    }

    /// The last event, and the history before it.
    pub fn last_step(&self, history: History) -> Option<(History, Event)> {
        let (earlier, event) = self.steps[history.0.checked_sub(1)? as usize];
        Some((earlier, self.events[event.0 as usize]))
    }

    pub fn newest_first(&self, mut history: History) -> impl Iterator<Item = Event> {
        std::iter::from_fn(move || {
            let (earlier, event) = self.last_step(history)?;
            history = earlier;
            Some(event)
        })
    }

    pub fn oldest_first(&self, history: History) -> Vec<Event> {
        let mut events: Vec<Event> = self.newest_first(history).collect();
        events.reverse();
        events
    }

    /// Whether a `defm` in `extent` copied the record.
    pub fn is_expanded_in(&self, history: History, extent: Span) -> bool {
        self.newest_first(history).any(|event| matches!(event, Event::Expand { span, .. } if extent.contains(span)))
    }

    /// Those of all histories, in the order in which they were written.
    pub fn all_events(&self) -> impl Iterator<Item = Event> {
        self.events.iter().copied()
    }

    pub fn expect_large_input(&mut self) {
        tdlab_source::make_room(&mut self.events, 1 << 17);
        tdlab_source::make_room(&mut self.steps, 1 << 19);
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.events[..]) + size_of_val(&self.steps[..])
    }

    pub fn mark(&self) -> [usize; 2] {
        [self.events.len(), self.steps.len()]
    }

    pub fn rewind(&mut self, [events, steps]: [usize; 2]) {
        self.events.truncate(events);
        self.steps.truncate(steps);
    }
}
