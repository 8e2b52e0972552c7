//! The lines and tokens of a function's body, which hook files share.

use logos::Logos;
use tdlab_source::{Diagnostic, FileId, NOT_UTF8, SourceFile, Span, limits};

const USUAL_TOKENS: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Logos)]
#[logos(utf8 = false)]
#[logos(skip r"[ \t\r]+")]
#[logos(skip(r"(?-u)[;#][^\n]*", allow_greedy = true))]
#[logos(skip r"(?-u)/\*([^*]|\*+[^*/])*\*+/")]
pub enum Token {
    /// A virtual register, a block, a stack slot or a sub-register index.
    #[regex(r"%[-A-Za-z0-9_.$]+")]
    Percent,
    #[regex(r"\$[A-Za-z0-9_]+")]
    Physical,
    #[regex(r"[A-Za-z_][-A-Za-z0-9_.$]*")]
    Word,
    #[regex(r"-?[0-9]+")]
    Integer,
    /// Floats, globals, metadata, strings and the signs between them.
    #[regex(r"-?[0-9]+\.[0-9]*([eE][-+]?[0-9]+)?|0x[0-9A-Za-z]+")]
    #[regex(r"[@&!][-A-Za-z0-9_.$]*|[-+*|]")]
    #[regex(r#"(?-u)"[^"]*"|`[^`]*`"#)]
    Opaque,
    #[regex(r"[(<\[{]")]
    Open,
    #[regex(r"[)>\]}]")]
    Close,
    #[token(",")]
    Comma,
    #[token("=")]
    Equals,
    #[token(":")]
    Colon,
    #[token("::")]
    Colons,
}

#[derive(Debug, Clone, Copy)]
pub struct Line<'a> {
    /// Without the line break or blanks at the end.
    pub text: &'a [u8],
    pub span: Span,
}

/// The lines of a file, unless it is too large.
pub fn lines(id: FileId, file: &SourceFile) -> Result<impl Iterator<Item = Line<'_>>, Diagnostic> {
    let mut start = file.content_start();
    if file.text().len() > limits::MIR_BYTES {
        let message = format!("this file is larger than the limit of {} MiB", limits::MIR_BYTES >> 20);
        return Err(Diagnostic::error(Span::new(id, start..start), message));
    }
    let all = file.text();
    let breaks = memchr::memchr2_iter(b'\n', b'\r', all).filter(|&at| !all[at..].starts_with(b"\r\n"));
    let ends = breaks.map(|at| at + 1).filter(|&end| end < all.len()).chain((start < all.len()).then_some(all.len()));
    let lines = ends.map(move |end| {
        let text = all[start..end].trim_ascii_end();
        let span = Span::new(id, start..start + text.len());
        start = end;
        Line { text, span }
    });
    match lines.clone().nth(limits::MIR_LINES) {
        Some(Line { span, .. }) => {
            Err(Diagnostic::error(span, format!("this file is longer than the limit of {} lines", limits::MIR_LINES)))
        }
        None => Ok(lines),
    }
}

pub fn string(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// Refuses a text that selection may print many times, if it is too long for that.
pub fn check_length(span: Span, what: &str) -> Result<(), Diagnostic> {
    if (span.end - span.start) as usize > limits::NAME_BYTES {
        return Err(Diagnostic::error(
            span,
            format!("this {what} is longer than the limit of {} bytes", limits::NAME_BYTES),
        ));
    }
    Ok(())
}

/// The tokens of one line, and a place among them.
pub struct Cursor<'a> {
    line: Line<'a>,
    /// The text of a string that is not UTF-8 is empty.
    tokens: Vec<(Token, Span, &'a str)>,
    next: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(line: Line<'a>) -> Result<Cursor<'a>, Diagnostic> {
        let Span { file, start, .. } = line.span;
        if line.text.len() > limits::MIR_LINE_BYTES {
            let message = format!("this line is longer than the limit of {} MiB", limits::MIR_LINE_BYTES >> 20);
            return Err(Diagnostic::error(Span { file, start, end: start + 1 }, message));
        }
        let mut tokens = Vec::with_capacity(USUAL_TOKENS);
        for (token, range) in Token::lexer(line.text).spanned() {
            let span = Span { file, start: start + range.start as u32, end: start + range.end as u32 };
            let Ok(token) = token else {
                let rest = string(&line.text[range.start..]);
                let message = match rest.chars().next().unwrap_or_default() {
                    '"' | '`' => "this string is never closed".to_owned(),
                    '/' if rest.starts_with("/*") => "this comment is never closed".to_owned(),
                    sign @ ('%' | '$') => format!("expected a register's name after `{sign}`"),
                    char::REPLACEMENT_CHARACTER => NOT_UTF8.to_owned(),
                    other => format!("unexpected character `{}`", other.escape_debug()),
                };
                return Err(Diagnostic::error(span, message));
            };
            tokens.push((token, span, str::from_utf8(&line.text[range]).unwrap_or_default()));
        }
        Ok(Cursor { line, tokens, next: 0 })
    }

    pub fn peek(&self) -> Option<Token> {
        self.tokens.get(self.next).map(|&(token, ..)| token)
    }

    /// The span of the line's last token, if it has this text.
    pub fn ends_with(&self, text: &str) -> Option<Span> {
        self.tokens.last().and_then(|&(_, span, last)| (last == text).then_some(span))
    }

    /// The text of the token that is `ahead` places after the next one. It is empty past the end.
    pub fn text_at(&self, ahead: usize) -> &'a str {
        self.tokens.get(self.next + ahead).map_or("", |&(.., text)| text)
    }

    pub fn text(&self) -> &'a str {
        self.text_at(0)
    }

    /// The next token's, or the end of the line.
    pub fn span(&self) -> Span {
        let end = self.tokens.last().map_or(self.line.span.end, |(_, last, _)| last.end);
        self.tokens.get(self.next).map_or(Span { start: end, end, ..self.line.span }, |&(_, span, _)| span)
    }

    /// From `first` to the last token taken.
    pub fn span_from(&self, first: Span) -> Span {
        self.tokens[..self.next].last().map_or(first, |&(_, last, _)| first.to(last))
    }

    pub fn text_from(&self, first: Span) -> String {
        let (span, start) = (self.span_from(first), self.line.span.start);
        string(&self.line.text[(span.start - start) as usize..(span.end - start) as usize])
    }

    pub fn take(&mut self) -> &'a str {
        let text = self.text();
        self.next = self.tokens.len().min(self.next + 1);
        text
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.text() == text;
        self.next += usize::from(is_next);
        is_next
    }

    pub fn expect(&mut self, text: &str) -> Result<(), Diagnostic> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn expect_end(&self, wanted: &str) -> Result<(), Diagnostic> {
        self.peek().map_or(Ok(()), |_| Err(self.expected(wanted)))
    }

    pub fn number<T: std::str::FromStr>(&mut self, wanted: &str) -> Result<T, Diagnostic> {
        let number = self.text().parse().map_err(|_| self.expected(wanted))?;
        self.take();
        Ok(number)
    }

    /// Takes one token, or a whole group in brackets.
    pub fn skip_group(&mut self) -> Result<(), Diagnostic> {
        let (first, mut depth) = (self.span(), 0_usize);
        loop {
            match self.peek() {
                Some(Token::Open) => depth += 1,
                Some(Token::Close) if depth == 0 => {
                    return Err(Diagnostic::error(first, "this bracket closes nothing"));
                }
                Some(Token::Close) => depth -= 1,
                Some(_) => {}
                None => return Err(Diagnostic::error(first, "this bracket is never closed")),
            }
            self.take();
            if depth == 0 {
                return Ok(());
            }
        }
    }

    pub fn expected(&self, wanted: &str) -> Diagnostic {
        let found: String = self.text().chars().take(40).collect();
        let found = if self.peek().is_some() { format!("`{found}`") } else { "the end of the line".to_owned() };
        Diagnostic::error(self.span(), format!("expected {wanted}, found {found}"))
    }
}
