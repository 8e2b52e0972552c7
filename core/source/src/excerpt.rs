//! The line of source that a terminal shows under a diagnostic.

use unicode_width::UnicodeWidthStr;

use crate::{Location, Sources};

/// How much of a long line is shown on each side of the place, and of the place itself.
const CONTEXT_BYTES: usize = 100;

/// One line, with tabs and control characters made safe to print.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Excerpt {
    pub text: String,
    /// Terminal cells before the place.
    pub indent: usize,
    /// Terminal cells of the place, at least one.
    pub width: usize,
}

impl Sources {
    pub fn excerpt(&self, location: &Location) -> Option<Excerpt> {
        let file = self.file(self.find(&location.file)?);
        if file.text().is_empty() {
            return None;
        }
        let line = file.line_range(location.line);
        let start = file.offset(location.line, location.column);
        let end =
            file.offset(location.end_line, location.end_column).min(line.end).min(start + CONTEXT_BYTES).max(start);
        let from = line.start.max(start.saturating_sub(CONTEXT_BYTES));
        let to = line.end.min(end + CONTEXT_BYTES);
        let ellipsis = |is_cut| if is_cut { "…" } else { "" };
        let before = ellipsis(from > line.start).to_owned() + &printable(&file.text()[from..start]);
        let place = printable(&file.text()[start..end]);
        let after = printable(&file.text()[end..to]) + ellipsis(to < line.end);
        Some(Excerpt { indent: before.width(), width: place.width().max(1), text: before + &place + &after })
    }
}

fn printable(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace('\t', "    ").replace(char::is_control, "\u{fffd}")
}
