//! Reads one function at a time, and finds the next one after an error.

mod expressions;
mod macros;
mod types;

use tdlab_source::{Diagnostic, IndexMap, IndexSet, NOT_UTF8, Span, limits};

use super::tree::{Function, Initialiser, Statement, Variable};
use super::{Token, TokenKind};
use crate::Catalog;
use crate::target::Target;
use crate::types::{CType, Qualified};

type Parsed<T> = Result<T, Diagnostic>;

const CONTROL_KEYWORDS: [&str; 11] =
    ["if", "else", "for", "while", "do", "switch", "case", "default", "break", "continue", "goto"];
const OTHER_KEYWORDS: [&str; 15] = [
    "struct",
    "union",
    "enum",
    "static",
    "extern",
    "inline",
    "register",
    "auto",
    "volatile",
    "sizeof",
    "_Bool",
    "__int128",
    "asm",
    "__asm__",
    "__attribute__",
];

pub struct Parser<'a> {
    /// The next token is last, so that a macro's expansion can be put in front.
    tokens: Vec<Token<'a>>,
    previous: Span,
    target: Target,
    catalog: &'a Catalog,
    file_scope: Scope<'a>,
    /// `None` outside a function.
    function_scope: Option<Scope<'a>>,
    addressed: IndexSet<&'a str>,
    open_braces: u32,
    depth: u32,
    macro_tokens: usize,
    errors: usize,
}

/// Where each name is declared, and what it stands for if it is a typedef.
type Scope<'a> = IndexMap<&'a str, (Span, Option<Qualified>)>;

impl<'a> Parser<'a> {
    pub fn new(mut tokens: Vec<Token<'a>>, target: Target, catalog: &'a Catalog) -> Parser<'a> {
        tokens.reverse();
        Parser {
            previous: Span::default(),
            tokens,
            target,
            catalog,
            file_scope: Scope::default(),
            function_scope: None,
            addressed: IndexSet::default(),
            open_braces: 0,
            depth: 0,
            macro_tokens: 0,
            errors: 0,
        }
    }

    /// The next function, or an error outside a function's body.
    pub fn next_function(&mut self) -> Option<Parsed<Function<'a>>> {
        loop {
            (self.function_scope, self.open_braces, self.depth) = (None, 0, 0);
            let first = self.tokens.last()?.span;
            let item = match self.peek().text {
                ";" => self.expect(";").map(|_| None),
                "typedef" => self.typedef().map(|()| None),
                _ => self.function().map(Some),
            };
            if !matches!(item, Ok(None | Some(Function { end: Ok(_), .. }))) {
                self.errors += 1;
                self.recover(first);
            }
            if let Some(item) = item.transpose() {
                return Some(item);
            }
        }
    }

    /// Skips the rest of the item that began at `first`.
    fn recover(&mut self, first: Span) {
        let mut is_inside_head = self.previous.start >= first.start && self.open_braces == 0;
        while let Some(&token) = self.tokens.last() {
            let starts_item = token.is_flush_left && token.text == "typedef" && self.open_braces == 0;
            if token.span != first && (starts_item || (self.at_function() && (token.is_flush_left || !is_inside_head)))
            {
                return;
            }
            self.advance();
            is_inside_head = token.kind == TokenKind::Word;
            let ends_item = matches!(token.text, "}" | ";") && self.peek().is_flush_left;
            if self.open_braces == 0 && (ends_item || token.kind == TokenKind::Directive) {
                return;
            }
        }
    }

    /// At a type, a name and a bracket, which begin no statement.
    fn at_function(&self) -> bool {
        let ahead = || self.tokens.iter().rev();
        let length = ahead().take(12).take_while(|token| token.kind == TokenKind::Word || token.text == "*").count();
        let is_head = length >= 2
            && ahead().nth(length).is_some_and(|token| token.text == "(")
            && ahead().nth(length - 1).is_some_and(|token| self.is_name(token));
        is_head && (self.starts_type(self.peek()) || OTHER_KEYWORDS.contains(&self.peek().text))
    }

    fn function(&mut self) -> Parsed<Function<'a>> {
        let specified = self.specifiers("a function or a typedef")?;
        let result = self.pointers(specified)?.ty;
        let name = self.name()?;
        if self.peek().text != "(" {
            return Err(outside_subset(name.span, "a variable outside a function is"));
        }
        self.advance();
        self.declare(name, None)?;
        self.function_scope = Some(Scope::default());
        if self.peek().text == "void" && self.peek_second().text == ")" {
            self.advance();
        }
        let parameters = self.list(")", |parser| {
            let specified = parser.specifiers("a parameter's type")?;
            parser.variable(specified)
        })?;
        if self.peek().text == ";" {
            return Err(outside_subset(name.span, "a function without a body is"));
        }
        self.expect("{")?;
        let mut statements = Vec::new();
        let end = self.body(&mut statements);
        let addressed = std::mem::take(&mut self.addressed);
        Ok(Function { name: name.text, span: name.span, result, parameters, statements, addressed, end })
    }

    fn body(&mut self, statements: &mut Vec<Statement<'a>>) -> Parsed<Span> {
        loop {
            let token = self.peek();
            match token.text {
                "}" => return self.expect("}"),
                _ if token.kind == TokenKind::End || self.at_function() => return self.expect("}"),
                ";" => {}
                "{" => return Err(outside_subset(token.span, "a block inside a function is")),
                "typedef" => {
                    self.typedef()?;
                    continue;
                }
                "return" => {
                    self.advance();
                    let value = if self.peek().text == ";" { None } else { Some(self.expression()?) };
                    statements.push(Statement::Return(value, token.span));
                }
                _ if self.starts_type(token) || self.at_unknown_type() => self.declaration(statements)?,
                _ => statements.push(Statement::Evaluate(self.expression()?)),
            }
            self.expect(";")?;
        }
    }

    fn at_unknown_type(&self) -> bool {
        let (first, second) = (self.peek(), self.peek_second());
        self.is_name(&first) && self.look_up(first.text).is_none() && (self.is_name(&second) || second.text == "*")
    }

    fn declaration(&mut self, statements: &mut Vec<Statement<'a>>) -> Parsed<()> {
        let specified = self.specifiers("a type")?;
        loop {
            let variable = self.variable(specified.clone())?;
            let initialiser = if self.eat("=") { Some(self.initialiser()?) } else { None };
            statements.push(Statement::Declare(variable, initialiser));
            if !self.eat(",") {
                return Ok(());
            }
        }
    }

    fn variable(&mut self, specified: Qualified) -> Parsed<Variable<'a>> {
        let ty = self.pointers(specified)?;
        let name = self.name()?;
        if ty.ty == CType::Void {
            return Err(Diagnostic::error(name.span, format!("`{}` cannot have the type `void`", name.text)));
        }
        if self.peek().text == "[" {
            return Err(outside_subset(self.peek().span, "declaring an array is"));
        }
        self.declare(name, None)?;
        Ok(Variable { name: name.text, span: name.span, ty })
    }

    fn initialiser(&mut self) -> Parsed<Initialiser<'a>> {
        let open = self.peek().span;
        if !self.eat("{") {
            return self.expression().map(Initialiser::Single);
        }
        let parts = self.nested(|parser| parser.list("}", Parser::initialiser))?;
        Ok(Initialiser::Braces(parts, open.to(self.previous)))
    }

    /// Items between commas, and then `close`. Only braces allow a last comma.
    fn list<T>(&mut self, close: &str, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !((items.is_empty() || close == "}") && self.peek().text == close) {
            items.push(item(self)?);
            if !self.eat(",") {
                break;
            }
        }
        self.expect(close).map(|_| items)
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth >= limits::C_DEPTH {
            return Err(too_deep(self.peek().span));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn declare(&mut self, name: Token<'a>, typedef: Option<Qualified>) -> Parsed<()> {
        let scope = self.function_scope.as_mut().unwrap_or(&mut self.file_scope);
        match scope.get(name.text) {
            // C lets a typedef be repeated.
            Some((first, meaning)) if typedef.is_none() || *meaning != typedef => {
                let error = Diagnostic::error(name.span, format!("`{}` is declared twice", name.text));
                Err(error.with_note(*first, "it is first declared here"))
            }
            _ => {
                scope.insert(name.text, (name.span, typedef));
                Ok(())
            }
        }
    }

    /// `Some(None)` for a variable or a function.
    fn look_up(&self, name: &str) -> Option<&Option<Qualified>> {
        self.function_scope.iter().chain([&self.file_scope]).find_map(|scope| Some(&scope.get(name)?.1))
    }

    fn is_name(&self, token: &Token) -> bool {
        token.kind == TokenKind::Word
            && !(types::is_keyword(token.text)
                || matches!(token.text, "return" | "typedef")
                || CONTROL_KEYWORDS.contains(&token.text)
                || OTHER_KEYWORDS.contains(&token.text))
    }

    fn name(&mut self) -> Parsed<Token<'a>> {
        let token = self.peek();
        if !self.is_name(&token) {
            return Err(self.unexpected("a name"));
        }
        if token.text.len() > limits::NAME_BYTES {
            let message = format!("this name has more than {} characters, which is tdlab's limit", limits::NAME_BYTES);
            return Err(Diagnostic::error(token.span, message));
        }
        Ok(self.advance())
    }

    fn peek_at(&self, ahead: usize) -> Token<'a> {
        let end = Token { kind: TokenKind::End, text: "", span: self.previous, is_flush_left: false, expansions: 0 };
        self.tokens.iter().rev().nth(ahead).copied().unwrap_or(end)
    }

    fn peek(&self) -> Token<'a> {
        self.peek_at(0)
    }

    fn peek_second(&self) -> Token<'a> {
        self.peek_at(1)
    }

    fn advance(&mut self) -> Token<'a> {
        let token = self.peek();
        self.tokens.pop();
        self.previous = token.span;
        match token.text {
            "{" => self.open_braces += 1,
            "}" => self.open_braces = self.open_braces.saturating_sub(1),
            _ => {}
        }
        token
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_next = self.peek().text == text;
        if is_next {
            self.advance();
        }
        is_next
    }

    /// What is missing is blamed on the token that it should follow, since the next may be lines away.
    fn expect(&mut self, text: &str) -> Parsed<Span> {
        if self.eat(text) {
            return Ok(self.previous);
        }
        Err(self
            .foreign_token()
            .unwrap_or_else(|| Diagnostic::error(self.previous, format!("expected `{text}` after this"))))
    }

    fn unexpected(&self, wanted: &str) -> Diagnostic {
        let token = self.peek();
        self.foreign_token().unwrap_or_else(|| match token.kind {
            TokenKind::End => Diagnostic::error(token.span, format!("expected {wanted} after this")),
            _ => Diagnostic::error(token.span, format!("expected {wanted}, not `{}`", token.text)),
        })
    }

    /// The error for the next token, if it is wrong wherever it stands.
    fn foreign_token(&self) -> Option<Diagnostic> {
        let Token { kind, text, span, .. } = self.peek();
        Some(match kind {
            TokenKind::Comment => {
                Diagnostic::error(Span { end: span.start + 2, ..span }, "this comment is never closed")
            }
            TokenKind::Stray if text == "\u{fffd}" => Diagnostic::error(span, NOT_UTF8),
            TokenKind::Stray => Diagnostic::error(span, format!("`{}` has no meaning in C", text.escape_debug())),
            TokenKind::Directive => outside_subset(span, "a directive other than `#include` is"),
            TokenKind::Quoted => outside_subset(span, "a string or character is"),
            _ if CONTROL_KEYWORDS.contains(&text) => {
                outside_subset(span, &format!("a function is straight-line code here: `{text}` is"))
            }
            _ if kind == TokenKind::OtherOperator || OTHER_KEYWORDS.contains(&text) => {
                outside_subset(span, &format!("`{text}` is"))
            }
            _ => return None,
        })
    }
}

/// `subject` ends with its verb.
fn outside_subset(span: Span, subject: &str) -> Diagnostic {
    Diagnostic::error(span, format!("{subject} outside the C that tdlab lowers"))
}

fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("this is nested more than {} deep, which is tdlab's limit", limits::C_DEPTH))
}
