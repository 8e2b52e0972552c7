//! The reader's place among the tokens.

use std::borrow::Cow;

use logos::{Lexer, Logos};
use tdlab_source::{Diagnostic, FileId, NOT_UTF8, Span};

use super::Parsed;
use crate::lexer::{Bracket, Token};

/// Characters of a token in a message.
const SHOWN_CHARACTERS: usize = 40;

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    lexer: Lexer<'a, Token>,
    pub token: Token,
    pub span: Span,
    /// `End` at the start.
    pub previous: Token,
    pub previous_span: Span,
}

impl<'a> Cursor<'a> {
    pub fn new(file: FileId, text: &'a [u8], start: usize) -> Cursor<'a> {
        let (mut lexer, span) = (Token::lexer(text), Span::new(file, start..start));
        lexer.bump(start);
        let mut cursor = Cursor { lexer, token: Token::End, span, previous: Token::End, previous_span: span };
        cursor.bump();
        cursor
    }

    /// Moves on, and gives the span of the token that it leaves.
    pub fn bump(&mut self) -> Span {
        (self.previous, self.previous_span) = (self.token, self.span);
        self.token = loop {
            match self.lexer.next() {
                Some(Ok(Token::BlockComment)) => {}
                Some(token) => break token.unwrap_or(Token::Invalid),
                None => break Token::End,
            }
        };
        self.span = Span::new(self.span.file, self.lexer.span());
        self.previous_span
    }

    pub fn text(&self) -> &'a [u8] {
        self.lexer.slice()
    }

    pub fn eat(&mut self, token: Token) -> bool {
        self.take_if(self.token == token)
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        self.take_if(self.text() == word.as_bytes())
    }

    fn take_if(&mut self, is_wanted: bool) -> bool {
        if is_wanted {
            self.bump();
        }
        is_wanted
    }

    pub fn expect(&mut self, token: Token, what: &str) -> Parsed<Span> {
        if self.token == token { Ok(self.bump()) } else { Err(self.missing(what)) }
    }

    /// From `start` to the last token that was passed.
    pub fn since(&self, start: Span) -> Span {
        start.to(self.previous_span)
    }

    /// The blanks before this token, if it is the first of its line.
    pub fn indentation(&self) -> Option<usize> {
        let gap = &self.lexer.source()[self.previous_span.end as usize..self.span.start as usize];
        let after_newline = gap.iter().rev().position(|byte| matches!(byte, b'\n' | b'\r'));
        after_newline.or((self.previous == Token::End).then_some(gap.len()))
    }

    /// A cursor at the token after this one.
    pub fn next(&self) -> Cursor<'a> {
        let mut next = self.clone();
        next.bump();
        next
    }

    pub fn ends_line(&self) -> bool {
        let next = self.next();
        next.token == Token::End || next.indentation().is_some()
    }

    /// No operand or attribute can hold this token, so whatever is open has lost its end.
    pub fn is_at_boundary(&self) -> bool {
        matches!(self.token, Token::End | Token::Invalid)
            || matches!(
                self.text(),
                b"declare" | b"define" | b"call" | b"invoke" | b"callbr" | b"ret" | b"br" | b"attributes"
            )
    }

    /// Passes an opening bracket and all up to its partner.
    pub fn skip_group(&mut self) -> Parsed<()> {
        let mut open = Vec::new();
        loop {
            match (self.token, open.last()) {
                (Token::Open(bracket), _) => open.push((bracket, self.span)),
                (Token::Close(bracket), Some(&(last, _))) if bracket == last => drop(open.pop()),
                (token, Some(&(last, span))) if matches!(token, Token::Close(_)) || self.is_at_boundary() => {
                    return Err(self.unclosed(last, span));
                }
                _ => {}
            }
            self.bump();
            if open.is_empty() {
                return Ok(());
            }
        }
    }

    /// The name of a global or local, or the content of a string, with escapes decoded.
    pub fn name(&self) -> Cow<'a, str> {
        let text = if self.token == Token::String { self.text() } else { &self.text()[1..] };
        match text.strip_prefix(b"\"").and_then(|text| text.strip_suffix(b"\"")) {
            Some(quoted) if quoted.contains(&b'\\') => String::from_utf8_lossy(&unescape(quoted)).into_owned().into(),
            quoted => {
                let bytes = quoted.unwrap_or(text);
                str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
            }
        }
    }

    pub fn intrinsic_name(&self) -> Option<Cow<'a, str>> {
        matches!(self.text(), [b'@', b'l' | b'"', ..])
            .then(|| self.name())
            .filter(|name| self.token == Token::Global && name.starts_with("llvm."))
    }

    pub fn unclosed(&self, bracket: Bracket, opened: Span) -> Diagnostic {
        self.missing(&format!("`{}`", bracket.closer())).with_note(opened, "the bracket is opened here")
    }

    /// What is missing at the end of a line is blamed on that line, not on the next.
    #[cold]
    fn missing(&self, what: &str) -> Diagnostic {
        let has_left_line = self.previous != Token::End && self.indentation().is_some();
        if has_left_line && self.token != Token::Invalid {
            return Diagnostic::error(self.previous_span, format!("expected {what} after this"));
        }
        self.found_instead(what)
    }

    #[cold]
    pub fn unexpected(&self, what: &str) -> Diagnostic {
        if self.is_at_boundary() { self.missing(what) } else { self.found_instead(what) }
    }

    #[cold]
    pub fn found_instead(&self, what: &str) -> Diagnostic {
        let message = match (self.token, self.text()) {
            (Token::Invalid, [b'/', b'*', ..]) => "this comment is never closed by `*/`".to_owned(),
            (Token::Invalid, [b'"', ..] | [_, b'"', ..]) => "this string is never closed by `\"`".to_owned(),
            (Token::Invalid, [b'/', ..]) => "`/` has no meaning in IR; a comment starts with `;`".to_owned(),
            (Token::Invalid, [sigil @ (b'@' | b'%'), ..]) => format!("expected a name after `{}`", char::from(*sigil)),
            (Token::Invalid, _) => {
                let rest = &self.lexer.source()[self.span.start as usize..];
                match String::from_utf8_lossy(&rest[..rest.len().min(4)]).chars().next() {
                    None | Some(char::REPLACEMENT_CHARACTER) => NOT_UTF8.to_owned(),
                    Some(found) => format!("`{}` can only stand in a string or a comment", found.escape_debug()),
                }
            }
            (Token::End, _) => {
                return Diagnostic::error(self.previous_span, format!("expected {what}, but the text ends"));
            }
            (_, text) => {
                let text = String::from_utf8_lossy(text);
                let shown: String = text.chars().take_while(|c| !c.is_control()).take(SHOWN_CHARACTERS).collect();
                format!("expected {what}, found `{shown}{}`", if shown.len() < text.len() { "…" } else { "" })
            }
        };
        Diagnostic::error(self.span, message)
    }
}

fn unescape(mut text: &[u8]) -> Vec<u8> {
    let digit = |byte: u8| char::from(byte).to_digit(16);
    let mut bytes = Vec::new();
    while let [first, rest @ ..] = text {
        let (byte, rest) = match (first, rest) {
            (b'\\', [b'\\', rest @ ..]) => (b'\\', rest),
            (b'\\', &[high, low, ref rest @ ..]) if let (Some(high), Some(low)) = (digit(high), digit(low)) => {
                ((high * 16 + low) as u8, rest)
            }
            _ => (*first, rest),
        };
        bytes.push(byte);
        text = rest;
    }
    bytes
}
