//! Lines of IR, each with what made it.

use std::fmt::{self, Write};

#[derive(Debug)]
pub struct Listing<Origin> {
    pub text: String,
    /// One for each line of `text`. A declaration has the origin of the first call.
    pub origins: Vec<Option<Origin>>,
}

/// The bytes and the lines of a listing.
pub(super) type Length = (usize, usize);

impl<Origin> Listing<Origin> {
    pub(super) fn new() -> Self {
        Listing { text: String::new(), origins: Vec::new() }
    }

    pub(super) fn push(&mut self, line: fmt::Arguments, origin: Option<Origin>) {
        let _ = self.text.write_fmt(line);
        self.text.push('\n');
        self.origins.push(origin);
    }

    pub(super) fn append(&mut self, other: Self) {
        self.text += &other.text;
        self.origins.extend(other.origins);
    }

    pub(super) fn start_paragraph(&mut self) {
        if !self.text.is_empty() {
            self.push(format_args!(""), None);
        }
    }

    pub(super) fn length(&self) -> Length {
        (self.text.len(), self.origins.len())
    }

    pub(super) fn truncate(&mut self, (bytes, lines): Length) {
        self.text.truncate(bytes);
        self.origins.truncate(lines);
    }
}
