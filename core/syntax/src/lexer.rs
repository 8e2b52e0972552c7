//! Splits text into lexemes. It knows nothing of includes, directives or the values of literals.

use std::ops::Range;

use logos::{Lexer, Logos};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Logos)]
#[logos(utf8 = false)]
#[logos(skip br"[ \t\r\n\x00]+")]
#[logos(skip("//", line_comment))]
pub enum TokenKind {
    #[regex("[a-zA-Z_][a-zA-Z0-9_]*")]
    Identifier,
    #[regex("[+-]?[0-9]+", number)]
    Integer,
    #[regex("0x[0-9a-fA-F]+")]
    Hexadecimal,
    #[regex("0b[01]+")]
    Binary,
    #[token("\"", string)]
    String,
    #[token("[{", code_block)]
    CodeBlock,
    #[regex(r"\$[a-zA-Z_][a-zA-Z0-9_]*")]
    DagName,
    #[regex("![a-zA-Z]+")]
    Bang,
    #[token("/*", block_comment)]
    BlockComment,

    #[token("assert")]
    Assert,
    #[token("bit")]
    Bit,
    #[token("bits")]
    Bits,
    #[token("class")]
    Class,
    #[token("code")]
    Code,
    #[token("dag")]
    Dag,
    #[token("def")]
    Def,
    #[token("defm")]
    Defm,
    #[token("defset")]
    Defset,
    #[token("deftype")]
    Deftype,
    #[token("defvar")]
    Defvar,
    #[token("dump")]
    Dump,
    #[token("else")]
    Else,
    #[token("false")]
    False,
    #[token("field")]
    Field,
    #[token("foreach")]
    Foreach,
    #[token("if")]
    If,
    #[token("in")]
    In,
    #[token("include")]
    Include,
    #[token("int")]
    Int,
    #[token("let")]
    Let,
    #[token("list")]
    List,
    #[token("multiclass")]
    Multiclass,
    #[token("string")]
    StringType,
    #[token("then")]
    Then,
    #[token("true")]
    True,

    #[token("-")]
    Minus,
    #[token("+")]
    Plus,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token("(")]
    OpenParen,
    #[token(")")]
    CloseParen,
    #[token("<")]
    Less,
    #[token(">")]
    Greater,
    #[token(":")]
    Colon,
    #[token(";")]
    Semicolon,
    #[token(",")]
    Comma,
    #[token(".")]
    Dot,
    #[token("...")]
    Ellipsis,
    #[token("=")]
    Equals,
    #[token("?")]
    Question,
    #[token("#")]
    Hash,

    /// A string that reaches the end of its line.
    OpenString,
    /// A code block that reaches the end of the file.
    OpenCodeBlock,
    /// A comment that reaches the end of the file.
    OpenComment,
    /// A character that starts no token.
    Invalid,
    End,
}

impl TokenKind {
    /// A keyword or punctuation.
    #[inline]
    pub fn has_fixed_text(self) -> bool {
        (TokenKind::Assert as u8..=TokenKind::Hash as u8).contains(&(self as u8))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lexeme {
    pub kind: TokenKind,
    pub range: Range<usize>,
}

/// The first lexeme at or after `offset`, past blanks and line comments.
#[inline]
pub fn lex(text: &[u8], offset: usize) -> Lexeme {
    let mut lexer = TokenKind::lexer(&text[offset..]);
    match lexer.next() {
        Some(kind) => {
            let range = lexer.span();
            Lexeme { kind: kind.unwrap_or(TokenKind::Invalid), range: offset + range.start..offset + range.end }
        }
        None => Lexeme { kind: TokenKind::End, range: text.len()..text.len() },
    }
}

pub(crate) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The bytes before the first line ending.
pub(crate) fn line_length(text: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

fn line_comment(lexer: &mut Lexer<TokenKind>) {
    lexer.bump(line_length(lexer.remainder()));
}

/// Digits and then a letter make an identifier, unless the letter could start a hexadecimal or binary part.
fn number(lexer: &mut Lexer<TokenKind>) -> TokenKind {
    let rest = lexer.remainder();
    let is_identifier = match rest {
        _ if !lexer.slice()[0].is_ascii_digit() => false,
        [b'x', digit, ..] if digit.is_ascii_hexdigit() => false,
        [b'b', b'0' | b'1', ..] => false,
        _ => rest.first().is_some_and(|&byte| is_word_byte(byte)),
    };
    if !is_identifier {
        return TokenKind::Integer;
    }
    lexer.bump(rest.iter().take_while(|&&byte| is_word_byte(byte)).count());
    TokenKind::Identifier
}

fn string(lexer: &mut Lexer<TokenKind>) -> TokenKind {
    let rest = lexer.remainder();
    let mut length = 0;
    loop {
        length += rest[length..].iter().take_while(|&&byte| !matches!(byte, b'"' | b'\\' | b'\n' | b'\r')).count();
        match rest[length..] {
            [b'"', ..] => break,
            [] | [b'\n' | b'\r', ..] => {
                lexer.bump(length);
                return TokenKind::OpenString;
            }
            [b'\\', b'"' | b'\\', ..] => length += 2,
            _ => length += 1,
        }
    }
    lexer.bump(length + 1);
    TokenKind::String
}

/// Each `}` takes the next character with it, so `}}]` does not close the block.
fn code_block(lexer: &mut Lexer<TokenKind>) -> TokenKind {
    while let Some(brace) = memchr::memchr(b'}', lexer.remainder()) {
        let next = lexer.remainder().get(brace + 1).copied();
        lexer.bump(brace + 1 + usize::from(next.is_some()));
        if next == Some(b']') {
            return TokenKind::CodeBlock;
        }
    }
    lexer.bump(lexer.remainder().len());
    TokenKind::OpenCodeBlock
}

fn block_comment(lexer: &mut Lexer<TokenKind>) -> TokenKind {
    let mut depth = 1;
    while let Some(found) = memchr::memchr2(b'*', b'/', lexer.remainder()) {
        let change = match lexer.remainder()[found..] {
            [b'*', b'/', ..] => -1,
            [b'/', b'*', ..] => 1,
            _ => 0,
        };
        lexer.bump(found + if change == 0 { 1 } else { 2 });
        depth += change;
        if depth == 0 {
            return TokenKind::BlockComment;
        }
    }
    lexer.bump(lexer.remainder().len());
    TokenKind::OpenComment
}
