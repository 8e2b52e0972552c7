//! Locates many places in one file, each from the last, so that a long line is not read again for every call on it.

use tdlab_source::{Location, SourceFile, Span};

pub struct Locator<'a> {
    file: &'a SourceFile,
    /// The last offset, and its line and column.
    last: (usize, (u32, u32)),
}

impl<'a> Locator<'a> {
    pub fn new(file: &'a SourceFile) -> Locator<'a> {
        Locator { file, last: (file.content_start(), (1, 1)) }
    }

    pub fn locate(&mut self, span: Span) -> Location {
        let [(line, column), (end_line, end_column)] = [span.start, span.end].map(|at| self.position(at as usize));
        Location { file: self.file.path().to_owned(), line, column, end_line, end_column }
    }

    fn position(&mut self, offset: usize) -> (u32, u32) {
        let (last, (line, column)) = self.last;
        let units = |from, to| String::from_utf8_lossy(&self.file.text()[from..to]).encode_utf16().count() as u32;
        let position = match self.file.line(offset) == line {
            true if offset >= last => (line, column + units(last, offset)),
            true => (line, column.saturating_sub(units(offset, last)).max(1)),
            false => self.file.position(offset),
        };
        self.last = (offset, position);
        position
    }
}
