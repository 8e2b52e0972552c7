//! The diagnostics of one input, within the limits on them.

use crate::{Diagnostic, Sources, Span, limits};

pub struct Problems<'a> {
    sources: &'a Sources,
    most: usize,
    found: Vec<Diagnostic>,
    bytes: usize,
    /// Where the first problem that was left out is, and whether any such was an error.
    overflow: Option<(Span, bool)>,
}

impl<'a> Problems<'a> {
    pub fn new(sources: &'a Sources, most: usize) -> Problems<'a> {
        Problems { sources, most, found: Vec::new(), bytes: 0, overflow: None }
    }

    /// Nothing more can change the outcome.
    pub fn is_settled(&self) -> bool {
        matches!(self.overflow, Some((_, true)))
    }

    pub fn add(&mut self, diagnostic: Diagnostic) {
        if self.found.len() >= self.most || self.bytes > limits::DIAGNOSTIC_BYTES {
            self.overflow.get_or_insert((diagnostic.span, false)).1 |= diagnostic.is_error();
            return;
        }
        // An excerpt reads the line up to its place, and a whole file may be one line.
        let notes = diagnostic.notes.iter().map(|note| (note.span, &note.message));
        for (span, message) in notes.chain([(diagnostic.span, &diagnostic.message)]) {
            let file = self.sources.file(span.file);
            let column =
                |offset: u32| (offset as usize).saturating_sub(file.line_range(file.line(offset as usize)).start);
            self.bytes += message.len() + column(span.start).max(column(span.end));
        }
        self.found.push(diagnostic);
    }

    /// In order of position.
    pub fn into_diagnostics(mut self) -> Vec<Diagnostic> {
        self.found.sort_by_key(|diagnostic| (diagnostic.span.file, diagnostic.span.start));
        if let Some((span, has_error)) = self.overflow {
            let make = if has_error { Diagnostic::error } else { Diagnostic::warning };
            self.found.push(make(span, format!("too many problems: only {} are shown", self.found.len())));
        }
        self.found
    }
}
