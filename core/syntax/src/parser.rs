//! Builds one top-level statement's tree at a time, and carries on after errors.

mod bodies;
mod expressions;
mod statements;

use bumpalo::Bump;
use bumpalo::collections::Vec as ArenaVec;
use tdlab_source::{Diagnostic, Span, limits};

use crate::lexer::TokenKind;
use crate::stream::{Environment, Token, TokenStream};
use crate::tree::{Identifier, Statement};

/// A syntax error that has been reported.
struct Failed;

type Parsed<T> = Result<T, Failed>;

pub struct Parser<'a, 'e> {
    arena: &'a Bump,
    stream: &'e mut TokenStream,
    env: Environment<'e>,
    token: Token,
    /// The span of the last token used.
    previous: Span,
    /// `token` is used up and the next is not read yet, which lets a checkpoint fall between statements.
    is_paused: bool,
    /// Braces opened and not yet closed, for recovery.
    braces: u32,
    depth: u32,
    last_error: Option<Span>,
}

impl<'a, 'e> Parser<'a, 'e> {
    /// The next top-level statement, or `None` at the end of the input.
    pub fn next_statement(arena: &'a Bump, stream: &'e mut TokenStream, env: Environment<'e>) -> Option<Statement<'a>> {
        let lookahead = stream.lookahead.take();
        let token = lookahead.unwrap_or(Token::new(TokenKind::End, Span::default(), 0));
        let is_paused = lookahead.is_none();
        let mut parser = Parser {
            arena,
            stream,
            env,
            token,
            previous: token.span(),
            is_paused,
            braces: 0,
            depth: 0,
            last_error: None,
        };
        parser.resume();
        parser.previous = parser.token.span();
        let statement = (!parser.at(TokenKind::End)).then(|| parser.statement());
        parser.stream.lookahead = (!parser.is_paused).then_some(parser.token);
        statement
    }

    fn at(&self, kind: TokenKind) -> bool {
        self.token.kind == kind
    }

    /// Uses the token without reading the next. Call [`resume`](Self::resume) before looking at it.
    fn pause(&mut self) {
        self.use_token();
        self.is_paused = true;
    }

    #[inline(always)]
    fn use_token(&mut self) {
        match self.token.kind {
            TokenKind::OpenBrace => self.braces += 1,
            TokenKind::CloseBrace => self.braces = self.braces.saturating_sub(1),
            _ => {}
        }
        self.previous = self.token.span();
    }

    #[inline]
    fn resume(&mut self) {
        if self.is_paused {
            self.advance();
        }
    }

    /// Uses the token, and reads the next.
    #[inline(never)]
    fn advance(&mut self) {
        if !std::mem::take(&mut self.is_paused) {
            self.use_token();
        }
        self.stream.read(&mut self.token, &mut self.env);
    }

    #[inline(always)]
    fn take(&mut self) -> Token {
        let token = self.token;
        self.advance();
        token
    }

    #[inline(always)]
    fn eat(&mut self, kind: TokenKind) -> bool {
        let is_there = self.at(kind);
        if is_there {
            self.advance();
        }
        is_there
    }

    #[inline(always)]
    fn expect(&mut self, kind: TokenKind, what: &str) -> Parsed<Token> {
        if self.at(kind) { Ok(self.take()) } else { Err(self.expected(what)) }
    }

    fn identifier(&mut self, what: &str) -> Parsed<Identifier> {
        let token = self.expect(TokenKind::Identifier, what)?;
        Ok(Identifier { symbol: token.symbol(), span: token.span() })
    }

    /// One or more items with commas between them.
    #[inline]
    fn separated<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<&'a [T]> {
        let mut items = ArenaVec::with_capacity_in((64 / size_of::<T>()).max(1), self.arena);
        loop {
            items.push(item(self)?);
            if !self.eat(TokenKind::Comma) {
                return Ok(items.into_bump_slice());
            }
        }
    }

    /// Goes one level deeper. Whoever recovers from an error puts the depth back.
    #[inline]
    fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth <= limits::SYNTAX_DEPTH { Ok(()) } else { Err(self.too_deep()) }
    }

    #[cold]
    #[inline(never)]
    fn too_deep(&mut self) -> Failed {
        let message = format!("the source nests more than {} deep here", limits::SYNTAX_DEPTH);
        self.stream.give_up(self.token.span(), message, &mut self.env);
        Failed
    }

    #[cold]
    #[inline(never)]
    fn expected(&mut self, what: &str) -> Failed {
        let span = self.token.span();
        let found = match self.token.kind {
            TokenKind::Invalid => return Failed,
            TokenKind::End => "the end of the file".to_owned(),
            TokenKind::String => "a string".to_owned(),
            TokenKind::CodeBlock => "a code block".to_owned(),
            _ => format!("`{}`", self.env.sources.text(span).escape_ascii()),
        };
        let error = Diagnostic::error(span, format!("expected {what}, found {found}"));
        let file = self.env.sources.file(span.file);
        let is_on_later_line =
            self.previous.file != span.file || file.line(self.previous.end as usize) < file.line(span.start as usize);
        // What is missing usually belongs at the end of the line before.
        self.report(if is_on_later_line { error.with_note(self.previous, "after this") } else { error })
    }

    #[cold]
    #[inline(never)]
    fn error(&mut self, span: Span, message: impl Into<String>) -> Failed {
        self.report(Diagnostic::error(span, message))
    }

    fn report(&mut self, error: Diagnostic) -> Failed {
        let is_repeat = self.last_error.replace(error.span) == Some(error.span);
        if !is_repeat && !self.stream.is_cut_short() && self.env.diagnostics.len() <= limits::DIAGNOSTICS {
            self.env.diagnostics.push(error);
        }
        Failed
    }
}
