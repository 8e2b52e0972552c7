//! Splits IR into tokens. Keywords and numbers are all words, which the reader tells apart where it must.

use logos::{Lexer, Logos};
use memchr::{memchr, memchr_iter, memchr2, memmem};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Logos)]
#[logos(utf8 = false)]
#[logos(skip br"[ \t\r\n\x00]+")]
#[logos(skip(";", line_comment))]
pub(crate) enum Token {
    #[regex("[-+a-zA-Z$._0-9]+")]
    Word,
    /// A block's label, or a field's name in metadata.
    #[regex("[-+a-zA-Z$._0-9]+:")]
    Label,
    #[regex("@[-a-zA-Z$._0-9]+")]
    #[token("@\"", string)]
    Global,
    #[regex("%[-a-zA-Z$._0-9]+")]
    #[token("%\"", string)]
    Local,
    #[token("\"", string)]
    String,
    /// `!7`, `!dbg` or `!DILocation`
    #[regex(r"![-a-zA-Z$._0-9\\]+")]
    Metadata,
    /// `#7`, `#dbg_value` or `^7`
    #[regex("[#^][a-zA-Z_0-9]+")]
    Reference,
    #[token("/*", block_comment)]
    BlockComment,

    #[token("(", |_| Bracket::Round)]
    #[token("[", |_| Bracket::Square)]
    #[token("{", |_| Bracket::Curly)]
    #[token("<", |_| Bracket::Angle)]
    Open(Bracket),
    #[token(")", |_| Bracket::Round)]
    #[token("]", |_| Bracket::Square)]
    #[token("}", |_| Bracket::Curly)]
    #[token(">", |_| Bracket::Angle)]
    Close(Bracket),
    #[token(",")]
    Comma,
    #[token("=")]
    Equals,
    #[token("*")]
    Star,
    #[token("!")]
    Bang,
    #[regex("[|:]")]
    Punctuation,

    Invalid,
    End,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bracket {
    Round,
    Square,
    Curly,
    Angle,
}

impl Bracket {
    pub fn closer(self) -> char {
        match self {
            Bracket::Round => ')',
            Bracket::Square => ']',
            Bracket::Curly => '}',
            Bracket::Angle => '>',
        }
    }
}

fn line_length(text: &[u8]) -> usize {
    memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

fn line_comment(lexer: &mut Lexer<Token>) {
    lexer.bump(line_length(lexer.remainder()));
}

fn block_comment(lexer: &mut Lexer<Token>) -> bool {
    let end = memmem::find(lexer.remainder(), b"*/");
    lexer.bump(end.map_or(lexer.remainder().len(), |end| end + 2));
    end.is_some()
}

/// A string may span lines. But if the quote that would end it pairs up with another on its own line, this one lacks
/// its end, and taking the code between them for a string would turn the rest of the file inside out.
fn string(lexer: &mut Lexer<Token>) -> bool {
    let rest = lexer.remainder();
    let pairs_up = |after: &[u8]| memchr_iter(b'"', &after[..line_length(after)]).count() % 2 == 1;
    let end = memchr(b'"', rest).filter(|&end| line_length(&rest[..end]) == end || !pairs_up(&rest[end + 1..]));
    lexer.bump(end.map_or_else(|| line_length(rest), |end| end + 1));
    end.is_some()
}
