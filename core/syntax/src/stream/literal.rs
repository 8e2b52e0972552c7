//! The values of names and literals, and the errors for text that is no token.

use tdlab_source::{Diagnostic, NOT_UTF8, Span, limits, nearest};

use super::{Environment, Token, TokenStream};
use crate::lexer::TokenKind;
use crate::preprocessor::UNCLOSED_COMMENT;
use crate::{Operator, Symbols};

impl TokenStream {
    #[inline(never)]
    pub(super) fn token(&mut self, kind: TokenKind, span: Span, env: &mut Environment) -> Token {
        let text = &self.text[span.range()];
        let value = match kind {
            TokenKind::Identifier => Some(intern(text, env.symbols)),
            TokenKind::DagName => Some(intern(&text[1..], env.symbols)),
            TokenKind::Binary => Some(intern(&text[2..], env.symbols)),
            TokenKind::CodeBlock => Some(intern(&text[2..text.len() - 2], env.symbols)),
            TokenKind::String => string(&text[1..text.len() - 1], env.symbols),
            TokenKind::Integer => decimal(text),
            TokenKind::Hexadecimal => magnitude(&text[2..], 16).map(|value| value as i64),
            TokenKind::Bang => operator(&text[1..]),
            TokenKind::OpenString | TokenKind::OpenCodeBlock | TokenKind::OpenComment | TokenKind::Invalid => None,
            _ => Some(0),
        };
        match value {
            Some(value) => Token::new(kind, span, value),
            None => self.bad_token(kind, span, env),
        }
    }

    #[cold]
    #[inline(never)]
    fn bad_token(&mut self, kind: TokenKind, mut span: Span, env: &mut Environment) -> Token {
        let text = &self.text[span.range()];
        let opening = Span { end: span.start + 2, ..span };
        match kind {
            _ if env.diagnostics.len() > limits::DIAGNOSTICS => self.cut_short(),
            TokenKind::OpenComment => self.give_up(opening, UNCLOSED_COMMENT.to_owned(), env),
            TokenKind::OpenCodeBlock => self.give_up(opening, "this code block has no closing `}]`".to_owned(), env),
            TokenKind::Invalid => match self.text[span.start as usize..].utf8_chunks().next() {
                Some(chunk) if let Some(character) = chunk.valid().chars().next() => {
                    span.end = span.start + character.len_utf8() as u32;
                    self.state.current.offset = span.end as usize;
                    env.diagnostics.push(Diagnostic::error(span, stray_character(character)));
                }
                _ => self.give_up(span, NOT_UTF8.to_owned(), env),
            },
            TokenKind::Bang => env.diagnostics.push(unknown_operator(&text[1..], span)),
            _ => env.diagnostics.push(Diagnostic::error(
                span,
                match kind {
                    TokenKind::OpenString => "this string has no closing quote on its line",
                    TokenKind::String => r#"this string has an unknown escape; there are only \\, \', \", \t and \n"#,
                    _ => "this number does not fit in 64 bits",
                },
            )),
        }
        Token::new(TokenKind::Invalid, span, 0)
    }
}

#[inline(never)]
fn intern(text: &[u8], symbols: &mut Symbols) -> i64 {
    symbols.intern(text).0.into()
}

fn string(text: &[u8], symbols: &mut Symbols) -> Option<i64> {
    if text.contains(&b'\\') { escaped_string(text, symbols) } else { Some(intern(text, symbols)) }
}

#[inline(never)]
fn escaped_string(text: &[u8], symbols: &mut Symbols) -> Option<i64> {
    let mut unescaped = Vec::with_capacity(text.len());
    let mut bytes = text.iter();
    while let Some(&byte) = bytes.next() {
        unescaped.push(match byte {
            b'\\' => match bytes.next()? {
                b't' => b'\t',
                b'n' => b'\n',
                &quoted @ (b'\\' | b'\'' | b'"') => quoted,
                _ => return None,
            },
            _ => byte,
        });
    }
    Some(intern(&unescaped, symbols))
}

#[inline(never)]
fn operator(name: &[u8]) -> Option<i64> {
    Operator::from_name(str::from_utf8(name).ok()?).map(|operator| operator as i64)
}

/// Literals up to 2^64 - 1 wrap around.
fn decimal(text: &[u8]) -> Option<i64> {
    match text {
        [b'-', digits @ ..] => 0_i64.checked_sub_unsigned(magnitude(digits, 10)?),
        [b'+', digits @ ..] | digits => magnitude(digits, 10).map(|value| value as i64),
    }
}

#[inline(never)]
fn magnitude(digits: &[u8], radix: u32) -> Option<u64> {
    let append =
        |value: u64, &digit| value.checked_mul(radix.into())?.checked_add(char::from(digit).to_digit(radix)?.into());
    digits.iter().try_fold(0, append)
}

fn stray_character(character: char) -> String {
    match character {
        '$' => "`$` must be followed by a name".to_owned(),
        '!' => "`!` must be followed by the name of an operator".to_owned(),
        _ if character.is_ascii_graphic() => format!("unexpected character `{character}`"),
        _ => format!(
            "unexpected character U+{:04X}; only comments and strings may hold such characters",
            character as u32
        ),
    }
}

fn unknown_operator(name: &[u8], span: Span) -> Diagnostic {
    let error = Diagnostic::error(span, format!("there is no operator `!{}`", name.escape_ascii()));
    let similar = match name {
        b"getop" => Some("getdagop".to_owned()),
        b"setop" => Some("setdagop".to_owned()),
        _ => nearest(name, Operator::bangs().iter().map(|operator| operator.name().as_bytes())),
    };
    error.with_suggestion(similar.map(|name| format!("!{name}")))
}
