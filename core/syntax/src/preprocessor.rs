//! `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`.

use tdlab_source::{Diagnostic, FileId, IndexSet, Span};

use crate::lexer::{TokenKind, is_word_byte, lex, line_length};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Directive {
    Define,
    IfDefined,
    IfNotDefined,
    Else,
    EndIf,
}

/// An `#ifdef` or `#ifndef` whose `#endif` is still to come.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Conditional {
    pub span: Span,
    has_else: bool,
    is_taken: bool,
}

/// Runs the directives of one file.
pub(crate) struct Preprocessor<'a> {
    pub file: FileId,
    pub text: &'a [u8],
    pub offset: usize,
    pub conditionals: &'a mut Vec<Conditional>,
    pub macros: &'a mut IndexSet<Vec<u8>>,
    pub diagnostics: &'a mut Vec<Diagnostic>,
}

pub fn is_macro_name(name: &[u8]) -> bool {
    name.first().is_some_and(|first| !first.is_ascii_digit()) && name.iter().all(|&byte| is_word_byte(byte))
}

/// The directive that `text` starts with, and its length. A `#` before any other word is a paste.
pub(crate) fn directive_at(text: &[u8]) -> Option<(Directive, usize)> {
    let word = word_at(text.strip_prefix(b"#")?);
    let directive = match word {
        b"define" => Directive::Define,
        b"ifdef" => Directive::IfDefined,
        b"ifndef" => Directive::IfNotDefined,
        b"else" => Directive::Else,
        b"endif" => Directive::EndIf,
        _ => return None,
    };
    let length = word.len() + 1;
    matches!(text[length..], [] | [b' ' | b'\t' | b'\n' | b'\r', ..] | [b'/', b'/' | b'*', ..])
        .then_some((directive, length))
}

fn word_at(text: &[u8]) -> &[u8] {
    &text[..text.iter().take_while(|&&byte| is_word_byte(byte)).count()]
}

impl<'a> Preprocessor<'a> {
    /// Runs the directive at the offset, then passes over any text that it turns off.
    pub fn run(&mut self) {
        let mut skipping_from = None;
        loop {
            if let Some((directive, length)) = directive_at(&self.text[self.offset..]) {
                self.apply(directive, length, skipping_from.is_some());
                let outermost = skipping_from.unwrap_or(self.conditionals.len().saturating_sub(1));
                let is_off = self.conditionals.get(outermost).is_some_and(|conditional| !conditional.is_taken);
                skipping_from = is_off.then_some(outermost);
            }
            if skipping_from.is_none() || self.offset == self.text.len() {
                return;
            }
            // Only the start of a skipped line is read, and only a `#` or a `/*` matters there.
            self.offset += line_length(&self.text[self.offset..]);
            let rest = &self.text[self.offset..];
            let plain = &rest[..memchr::memchr2(b'#', b'*', rest).unwrap_or(rest.len())];
            self.offset += memchr::memrchr2(b'\n', b'\r', plain).unwrap_or(0);
            self.skip_comments_and(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r'));
        }
    }

    fn apply(&mut self, directive: Directive, length: usize, is_skipping: bool) {
        let span = Span::new(self.file, self.offset..self.offset + length);
        self.offset += length;
        match directive {
            Directive::Define if is_skipping => return,
            Directive::Define => {
                let name = self.macro_name(span);
                if !name.is_empty() && !self.macros.insert(name.to_vec()) {
                    let message = format!("the macro `{}` is already defined", name.escape_ascii());
                    self.diagnostics.push(Diagnostic::warning(span, message));
                }
            }
            Directive::IfDefined | Directive::IfNotDefined => {
                let name = self.macro_name(span);
                let is_taken = self.macros.contains(name) == (directive == Directive::IfDefined);
                self.conditionals.push(Conditional { span, has_else: false, is_taken });
            }
            Directive::Else => match self.conditionals.last_mut() {
                None => self.error(span, "`#else` has no `#ifdef` or `#ifndef` in this file"),
                Some(Conditional { has_else: true, .. }) => self.error(span, "this conditional already has an `#else`"),
                Some(open) => *open = Conditional { has_else: true, is_taken: !open.is_taken, ..*open },
            },
            Directive::EndIf => {
                if self.conditionals.pop().is_none() {
                    self.error(span, "`#endif` has no `#ifdef` or `#ifndef` in this file");
                }
            }
        }
        self.finish_line();
    }

    fn macro_name(&mut self, directive: Span) -> &'a [u8] {
        self.offset += self.text[self.offset..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        let name = word_at(&self.text[self.offset..]);
        if is_macro_name(name) {
            self.offset += name.len();
            return name;
        }
        self.error(directive, "expected a macro name after this directive");
        self.offset += line_length(&self.text[self.offset..]);
        b""
    }

    fn finish_line(&mut self) {
        self.skip_comments_and(|byte| matches!(byte, b' ' | b'\t'));
        let rest = &self.text[self.offset..];
        let length = line_length(rest);
        if length > 0 && !rest.starts_with(b"//") {
            let span = Span::new(self.file, self.offset..self.offset + length);
            self.error(span, "only a comment may follow a directive; macros have no value");
        }
        self.offset += length;
    }

    fn skip_comments_and(&mut self, is_blank: impl Fn(u8) -> bool) {
        loop {
            match self.text[self.offset..] {
                [byte, ..] if is_blank(byte) => self.offset += 1,
                [b'/', b'*', ..] => {
                    let comment = lex(self.text, self.offset);
                    if comment.kind == TokenKind::OpenComment {
                        self.error(Span::new(self.file, self.offset..self.offset + 2), UNCLOSED_COMMENT);
                    }
                    self.offset = comment.range.end;
                }
                _ => return,
            }
        }
    }

    fn error(&mut self, span: Span, message: &str) {
        self.diagnostics.push(Diagnostic::error(span, message));
    }
}

pub(crate) const UNCLOSED_COMMENT: &str =
    "this comment is never closed; comments nest, so each `/*` needs its own `*/`";
