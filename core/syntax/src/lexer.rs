//! Splits text into lexemes. It knows nothing of includes, directives or the values of literals.
//!
//! It is written by hand: a generated automaton was several times the size, and a browser took long to optimise it.

use std::ops::Range;

use wide::u8x16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    Identifier,
    Integer,
    Hexadecimal,
    Binary,
    String,
    CodeBlock,
    DagName,
    Bang,
    BlockComment,
    /// Only seen inside this module.
    LineComment,

    Assert,
    Bit,
    Bits,
    Class,
    Code,
    Dag,
    Def,
    Defm,
    Defset,
    Deftype,
    Defvar,
    Dump,
    Else,
    False,
    Field,
    Foreach,
    If,
    In,
    Int,
    Let,
    List,
    Multiclass,
    StringType,
    Then,
    True,

    Minus,
    Plus,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    OpenParen,
    CloseParen,
    Less,
    Greater,
    Colon,
    Semicolon,
    Comma,
    Dot,
    Ellipsis,
    Equals,
    Question,

    Hash,
    Include,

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
    /// A keyword or punctuation that means nothing to the preprocessor.
    #[inline(always)]
    pub(crate) fn is_plain(self) -> bool {
        (TokenKind::Assert as u8..=TokenKind::Question as u8).contains(&(self as u8))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lexeme {
    pub kind: TokenKind,
    pub range: Range<usize>,
}

/// The first lexeme at or after `offset`, past blanks and line comments.
pub fn lex(text: &[u8], offset: usize) -> Lexeme {
    lex_inline(text, offset)
}

#[inline(always)]
pub(crate) fn lex_inline(text: &[u8], mut start: usize) -> Lexeme {
    while let Some(&first) = text.get(start) {
        if first <= b' ' && matches!(first, b' ' | b'\t' | b'\r' | b'\n' | 0) {
            start += 1;
            continue;
        }
        let (kind, end) = match BY_FIRST_BYTE[usize::from(first)] {
            TokenKind::Identifier => {
                let end = word_end(text, start + 1);
                let may_be_keyword = first.is_ascii_lowercase() && end - start <= LONGEST_KEYWORD;
                (if may_be_keyword { word(&text[start..end]) } else { TokenKind::Identifier }, end)
            }
            TokenKind::Invalid => {
                let (kind, length) = longer_lexeme(&text[start..]);
                if kind == TokenKind::LineComment {
                    start += length;
                    continue;
                }
                (kind, start + length)
            }
            kind => (kind, start + 1),
        };
        return Lexeme { kind, range: start..end };
    }
    Lexeme { kind: TokenKind::End, range: text.len()..text.len() }
}

/// `Invalid` where one byte does not settle the kind.
static BY_FIRST_BYTE: [TokenKind; 256] = {
    let (mut kinds, mut byte) = ([TokenKind::Invalid; 256], 0);
    while byte < 128_u8 {
        kinds[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => TokenKind::Identifier,
            b']' => TokenKind::CloseBracket,
            b'{' => TokenKind::OpenBrace,
            b'}' => TokenKind::CloseBrace,
            b'(' => TokenKind::OpenParen,
            b')' => TokenKind::CloseParen,
            b'<' => TokenKind::Less,
            b'>' => TokenKind::Greater,
            b':' => TokenKind::Colon,
            b';' => TokenKind::Semicolon,
            b',' => TokenKind::Comma,
            b'=' => TokenKind::Equals,
            b'?' => TokenKind::Question,
            b'#' => TokenKind::Hash,
            _ => TokenKind::Invalid,
        };
        byte += 1;
    }
    kinds
};

pub(crate) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

#[inline(always)]
fn word_end(text: &[u8], mut end: usize) -> usize {
    while let Some(&chunk) = text[end..].first_chunk() {
        let within = |bytes: u8x16, first, last| {
            let offsets = bytes - u8x16::splat(first);
            offsets.min(u8x16::splat(last - first)).simd_eq(offsets)
        };
        let bytes = u8x16::from_array(chunk);
        let letters = within(bytes | u8x16::splat(0x20), b'a', b'z');
        let length =
            (letters | within(bytes, b'0', b'9') | bytes.simd_eq(u8x16::splat(b'_'))).to_bitmask().trailing_ones();
        end += length as usize;
        if length < 16 {
            return end;
        }
    }
    run_end(text, end, is_word_byte)
}

#[inline(always)]
fn run_end(text: &[u8], mut end: usize, belongs: impl Fn(u8) -> bool) -> usize {
    while end < text.len() && belongs(text[end]) {
        end += 1;
    }
    end
}

const LONGEST_KEYWORD: usize = "multiclass".len();

#[inline(never)]
fn word(text: &[u8]) -> TokenKind {
    match text {
        b"assert" => TokenKind::Assert,
        b"bit" => TokenKind::Bit,
        b"bits" => TokenKind::Bits,
        b"class" => TokenKind::Class,
        b"code" => TokenKind::Code,
        b"dag" => TokenKind::Dag,
        b"def" => TokenKind::Def,
        b"defm" => TokenKind::Defm,
        b"defset" => TokenKind::Defset,
        b"deftype" => TokenKind::Deftype,
        b"defvar" => TokenKind::Defvar,
        b"dump" => TokenKind::Dump,
        b"else" => TokenKind::Else,
        b"false" => TokenKind::False,
        b"field" => TokenKind::Field,
        b"foreach" => TokenKind::Foreach,
        b"if" => TokenKind::If,
        b"in" => TokenKind::In,
        b"include" => TokenKind::Include,
        b"int" => TokenKind::Int,
        b"let" => TokenKind::Let,
        b"list" => TokenKind::List,
        b"multiclass" => TokenKind::Multiclass,
        b"string" => TokenKind::StringType,
        b"then" => TokenKind::Then,
        b"true" => TokenKind::True,
        _ => TokenKind::Identifier,
    }
}

/// The kind and length of the lexeme that `text` starts with, if its first byte does not settle them.
#[inline(never)]
fn longer_lexeme(text: &[u8]) -> (TokenKind, usize) {
    match *text {
        [b'[', b'{', ..] => code_block(text),
        [b'[', ..] => (TokenKind::OpenBracket, 1),
        [b'"', ..] => string(text),
        [b'/', b'/', ..] => (TokenKind::LineComment, line_length(text)),
        [b'/', b'*', ..] => block_comment(text),
        [b'.', b'.', b'.', ..] => (TokenKind::Ellipsis, 3),
        [b'.', ..] => (TokenKind::Dot, 1),
        [b'$', b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (TokenKind::DagName, run_end(text, 2, is_word_byte)),
        [b'!', b'a'..=b'z' | b'A'..=b'Z', ..] => (TokenKind::Bang, run_end(text, 2, |byte| byte.is_ascii_alphabetic())),
        [b'0'..=b'9', ..] | [b'+' | b'-', b'0'..=b'9', ..] => number(text),
        [b'+', ..] => (TokenKind::Plus, 1),
        [b'-', ..] => (TokenKind::Minus, 1),
        _ => (TokenKind::Invalid, 1),
    }
}

/// The bytes before the first line ending.
#[inline(never)]
pub(crate) fn line_length(text: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

/// Digits and then a letter make an identifier, unless the letter could start a hexadecimal or binary part.
#[inline(never)]
fn number(text: &[u8]) -> (TokenKind, usize) {
    let end = run_end(text, 1, |byte| byte.is_ascii_digit());
    let (kind, is_digit): (_, fn(u8) -> bool) = match text[end..] {
        _ if !text[0].is_ascii_digit() => return (TokenKind::Integer, end),
        [b'x', digit, ..] if digit.is_ascii_hexdigit() => (TokenKind::Hexadecimal, |byte| byte.is_ascii_hexdigit()),
        [b'b', b'0' | b'1', ..] => (TokenKind::Binary, |byte| matches!(byte, b'0' | b'1')),
        [letter, ..] if is_word_byte(letter) => return (TokenKind::Identifier, run_end(text, end, is_word_byte)),
        _ => return (TokenKind::Integer, end),
    };
    if text[..end] == *b"0" { (kind, run_end(text, 2, is_digit)) } else { (TokenKind::Integer, end) }
}

#[inline(never)]
fn string(text: &[u8]) -> (TokenKind, usize) {
    let mut end = 1;
    loop {
        end = run_end(text, end, |byte| !matches!(byte, b'"' | b'\\' | b'\n' | b'\r'));
        match text[end..] {
            [b'"', ..] => return (TokenKind::String, end + 1),
            [] | [b'\n' | b'\r', ..] => return (TokenKind::OpenString, end),
            [b'\\', b'"' | b'\\', ..] => end += 2,
            _ => end += 1,
        }
    }
}

/// Each `}` takes the next character with it, so `}}]` does not close the block.
#[inline(never)]
fn code_block(text: &[u8]) -> (TokenKind, usize) {
    let mut end = 2;
    while let Some(brace) = text.get(end..).and_then(|rest| memchr::memchr(b'}', rest)) {
        end += brace + 2;
        if text.get(end - 1) == Some(&b']') {
            return (TokenKind::CodeBlock, end);
        }
    }
    (TokenKind::OpenCodeBlock, text.len())
}

#[inline(never)]
fn block_comment(text: &[u8]) -> (TokenKind, usize) {
    let (mut end, mut depth) = (2, 1);
    while let Some(found) = memchr::memchr2(b'*', b'/', &text[end..]) {
        let change = match text[end + found..] {
            [b'*', b'/', ..] => -1,
            [b'/', b'*', ..] => 1,
            _ => 0,
        };
        end += found + if change == 0 { 1 } else { 2 };
        depth += change;
        if depth == 0 {
            return (TokenKind::BlockComment, end);
        }
    }
    (TokenKind::OpenComment, text.len())
}
