//! One file's text, and the mapping between its bytes and an editor's lines and columns.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const BLOCK_BYTES: usize = 512;
/// What a reader says of bytes that are no character, outside comments and strings.
pub const NOT_UTF8: &str = "this is not UTF-8 text; save the file as UTF-8";

#[derive(Debug, Default)]
pub struct SourceFile {
    path: String,
    text: Arc<Vec<u8>>,
    is_own: bool,
    line_starts: OnceLock<Vec<u32>>,
    /// The UTF-16 units before each block, worked out only if a line is longer than one.
    block_starts: OnceLock<Vec<u32>>,
}

impl SourceFile {
    pub(crate) fn new(path: String, text: Arc<Vec<u8>>, is_own: bool) -> SourceFile {
        SourceFile { path, text, is_own, ..SourceFile::default() }
    }

    /// The path as it was spelt when the file was opened.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The bytes as saved, which need not be UTF-8.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn shared_text(&self) -> Arc<Vec<u8>> {
        Arc::clone(&self.text)
    }

    /// Whether the user gave this file, as opposed to the host finding it.
    pub fn is_own(&self) -> bool {
        self.is_own
    }

    /// Where a reader starts: after the byte-order mark, if there is one.
    pub fn content_start(&self) -> usize {
        if self.text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 }
    }

    /// The line that holds `offset`, counted from 1.
    pub fn line(&self, offset: usize) -> u32 {
        self.line_starts().partition_point(|&start| start as usize <= offset).max(1) as u32
    }

    /// The bytes of a line, without its ending. A line past the last is empty.
    pub fn line_range(&self, line: u32) -> Range<usize> {
        let start_of =
            |line: u32| self.line_starts().get(line as usize).map_or(self.text.len(), |&start| start as usize);
        let start = start_of(line.saturating_sub(1));
        let text = &self.text[start..start_of(line.max(1))];
        let text = text.strip_suffix(b"\n").unwrap_or(text);
        start..start + text.strip_suffix(b"\r").unwrap_or(text).len()
    }

    /// The line and the UTF-16 column of `offset`, both counted from 1.
    pub fn position(&self, offset: usize) -> (u32, u32) {
        let line = self.line(offset);
        let range = self.line_range(line);
        let end = offset.clamp(range.start, range.end);
        let units = match end - range.start {
            ..BLOCK_BYTES => utf16_length(&self.text[range.start..end]),
            _ => self.units_before(end) - self.units_before(range.start),
        };
        (line, units + 1)
    }

    fn units_before(&self, offset: usize) -> u32 {
        let starts = self.block_starts.get_or_init(|| {
            let ends = self.text.chunks(BLOCK_BYTES).scan(0, |total, block| {
                *total += utf16_length(block);
                Some(*total)
            });
            std::iter::once(0).chain(ends).collect()
        });
        starts[offset / BLOCK_BYTES] + utf16_length(&self.text[offset - offset % BLOCK_BYTES..offset])
    }

    /// The inverse of [`position`](Self::position). A column past the line's end gives that end.
    pub fn offset(&self, line: u32, column: u32) -> usize {
        let range = self.line_range(line);
        let mut next_column = 1;
        let found = range.clone().find(|&offset| {
            let units = utf16_units(self.text[offset]);
            next_column += units;
            units > 0 && next_column > column
        });
        found.unwrap_or(range.end)
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let after_newlines = memchr::memchr_iter(b'\n', &self.text).map(|newline| newline as u32 + 1);
            std::iter::once(self.content_start() as u32).chain(after_newlines).collect()
        })
    }
}

fn utf16_length(text: &[u8]) -> u32 {
    text.iter().map(|&byte| utf16_units(byte)).sum()
}

/// The UTF-16 length of the character that this UTF-8 byte starts, or 0 inside a character.
fn utf16_units(byte: u8) -> u32 {
    match byte {
        0x80..=0xbf => 0,
        0xf0.. => 2,
        _ => 1,
    }
}
