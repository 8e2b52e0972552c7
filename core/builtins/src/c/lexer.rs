//! C's tokens. Keywords are words like any other.

use logos::{Lexer, Logos};
use tdlab_source::{FileId, Span};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Logos)]
#[logos(utf8 = false)]
#[logos(skip br"[ \t\r\n\x0b\x0c]+|\\(\r\n|\r|\n)")]
#[logos(skip("//", rest_of_line))]
pub enum TokenKind {
    #[regex("[a-zA-Z_][a-zA-Z0-9_]*")]
    Word,
    /// As C's preprocessor reads one, with any suffix.
    #[regex(r"\.?[0-9]([eEpP][+-]|[a-zA-Z0-9_.])*")]
    Number,
    #[regex(r"[(){}\[\];,.=+*/%&|^~-]|->|<<|>>")]
    Punctuator,
    /// C, but not of the subset.
    #[regex(r"[!<>?:]|\+\+|--|&&|\|\||\.\.\.|([!<>=+*/%&|^-]|<<|>>)=")]
    OtherOperator,
    #[regex(r#"["']"#, quoted)]
    Quoted,
    #[token("#", rest_of_directive)]
    Directive,
    #[token("/*", block_comment)]
    Comment,
    Stray,
    End,
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub span: Span,
    /// It stands in the first column.
    pub is_flush_left: bool,
    /// How many macro expansions it came through.
    pub expansions: u16,
}

/// The tokens of `text` from `start` on, without comments and `#include` lines. An open comment is a token.
pub fn tokens(file: FileId, text: &[u8], start: usize) -> impl Iterator<Item = Token<'_>> {
    let mut lexer = TokenKind::lexer(text);
    lexer.bump(start);
    lexer.spanned().filter_map(move |(kind, mut range)| {
        let kind = kind.unwrap_or(TokenKind::Stray);
        if kind == TokenKind::Stray {
            range.end += text[range.end..].iter().take(3).take_while(|&byte| byte & 0xc0 == 0x80).count();
        }
        let bytes = &text[range.clone()];
        let is_skipped = match kind {
            TokenKind::Comment => bytes[2..].ends_with(b"*/"),
            TokenKind::Directive => bytes[1..].trim_ascii_start().starts_with(b"include"),
            _ => false,
        };
        (!is_skipped).then(|| Token {
            kind,
            text: str::from_utf8(bytes).unwrap_or("\u{fffd}"),
            is_flush_left: range.start == start || matches!(text[range.start - 1], b'\n' | b'\r'),
            span: Span::new(file, range),
            expansions: 0,
        })
    })
}

/// The length of the first line, which a backslash at its end continues.
fn line_length(text: &[u8]) -> usize {
    let is_end = |&at: &usize| !(text[..at].ends_with(b"\\") || text[..=at].ends_with(b"\\\r\n"));
    memchr::memchr2_iter(b'\n', b'\r', text).find(is_end).unwrap_or(text.len())
}

fn rest_of_line(lexer: &mut Lexer<TokenKind>) {
    lexer.bump(line_length(lexer.remainder()));
}

/// Stops at a block comment, which may go on past the line.
fn rest_of_directive(lexer: &mut Lexer<TokenKind>) {
    let rest = lexer.remainder();
    let is_end = |&at: &usize| rest[at] != b'/' || matches!(rest.get(at + 1), Some(b'*' | b'/'));
    lexer.bump(memchr::memchr3_iter(b'\n', b'\r', b'/', rest).find(is_end).unwrap_or(rest.len()));
}

fn block_comment(lexer: &mut Lexer<TokenKind>) {
    let rest = lexer.remainder();
    lexer.bump(memchr::memmem::find(rest, b"*/").map_or(rest.len(), |end| end + 2));
}

fn quoted(lexer: &mut Lexer<TokenKind>) {
    let rest = lexer.remainder();
    lexer.bump(memchr::memchr3(lexer.slice()[0], b'\n', b'\r', rest).map_or(rest.len(), |end| end + 1));
}
