//! Reading one file by itself, as an editor shows it.

use std::sync::Arc;

use tdlab_source::{FileId, SourceFile};

use super::{Phase, TokenStream};
use crate::lexer::{Lexeme, TokenKind, lex, line_length};
use crate::preprocessor::directive_at;

impl TokenStream {
    /// Reads `text` as if it were that of `file`. It must hold no include or directive: see [`without_directives`].
    pub fn of_text(file: FileId, text: Vec<u8>) -> TokenStream {
        let mut stream = TokenStream { text: Arc::new(text), ..TokenStream::new("", &[], &[]) };
        (stream.state.phase, stream.state.current.file) = (Phase::Reading, file);
        stream
    }
}

/// The lexemes from `offset` to the end of the text.
pub fn lexemes(text: &[u8], mut offset: usize) -> impl Iterator<Item = Lexeme> {
    std::iter::from_fn(move || {
        let lexeme = lex(text, offset);
        offset = lexeme.range.end;
        (lexeme.kind != TokenKind::End).then_some(lexeme)
    })
}

/// The text with blanks for its byte-order mark, includes and directives, so both arms of an `#ifdef` are read.
pub fn without_directives(file: &SourceFile) -> Vec<u8> {
    let mut text = file.text().to_vec();
    text[..file.content_start()].fill(b' ');
    let (mut offset, mut is_after_include) = (0, false);
    loop {
        let Lexeme { kind, mut range } = lex(&text, offset);
        match kind {
            TokenKind::End => return text,
            TokenKind::Hash if directive_at(&text[range.start..]).is_some() => {
                let line = &text[range.start..][..line_length(&text[range.start..])];
                range.end = range.start + memchr::memchr(b'/', line).unwrap_or(line.len());
                text[range.clone()].fill(b' ');
            }
            TokenKind::String | TokenKind::OpenString if is_after_include => text[range.clone()].fill(b' '),
            TokenKind::Include => text[range.clone()].fill(b' '),
            _ => {}
        }
        (offset, is_after_include) = (range.end, kind == TokenKind::Include);
    }
}
