//! The parts of a record: template arguments, parents and the items of its body.

use bumpalo::collections::Vec as ArenaVec;
use tdlab_source::{Diagnostic, Span};

use super::statements::starts_only_statements;
use super::{Parsed, Parser};
use crate::Symbol;
use crate::lexer::TokenKind as T;
use crate::tree::{
    Check, Defvar, Expr, ExprKind, Item, Let, LetMode, Parameter, RecordBody, Reference, TypeExpr, TypeKind,
};

fn starts_item(kind: T) -> bool {
    matches!(kind, T::Assert | T::Defvar | T::Dump | T::Field | T::Let)
        || matches!(kind, T::Bit | T::Bits | T::Code | T::Dag | T::Int | T::List | T::StringType)
}

impl<'a> Parser<'a, '_> {
    #[inline(never)]
    pub(super) fn parameters(&mut self) -> Parsed<&'a [Parameter<'a>]> {
        if !self.eat(T::Less) {
            return Ok(&[]);
        }
        let parameters = self.separated(|parser| parser.declaration(Self::value))?;
        self.expect(T::Greater, "`,` or `>`")?;
        Ok(parameters)
    }

    pub(super) fn parents(&mut self) -> Parsed<&'a [Reference<'a>]> {
        if !self.eat(T::Colon) {
            return Ok(&[]);
        }
        self.separated(|parser| {
            let name = parser.identifier("the name of a parent")?;
            parser.reference(name)
        })
    }

    /// Leaves the parser paused, unless the body is never closed.
    pub(super) fn record_body(&mut self) -> Parsed<RecordBody<'a>> {
        let parents = self.parents()?;
        if self.at(T::Semicolon) {
            self.pause();
            return Ok(RecordBody { parents, items: &[] });
        }
        let open =
            self.expect(T::OpenBrace, if parents.is_empty() { "`:`, `{` or `;`" } else { "`,`, `{` or `;`" })?.span();
        Ok(RecordBody { parents, items: self.items(open) })
    }

    #[inline(never)]
    fn items(&mut self, open: Span) -> &'a [Item<'a>] {
        let (depth, braces) = (self.depth, self.braces);
        let mut items = ArenaVec::new_in(self.arena);
        while !self.at_end_of_body() {
            let item = self.item().unwrap_or_else(|_| {
                self.skip_item(braces);
                Item::Broken
            });
            items.push(item);
            self.depth = depth;
            if !self.eat(T::Semicolon) {
                self.recover_from_missing_semicolon(item, braces, &mut items);
            }
        }
        self.close_brace(open);
        items.into_bump_slice()
    }

    #[cold]
    #[inline(never)]
    fn recover_from_missing_semicolon(&mut self, item: Item, braces: u32, items: &mut ArenaVec<Item>) {
        let was_skipped = match item {
            Item::Broken => true,
            Item::Field(field) => matches!(field.value, Some(Expr { kind: ExprKind::Broken, .. })),
            _ => false,
        };
        if !was_skipped {
            self.expected("`;`");
        }
        if !starts_item(self.token.kind) && !self.at_end_of_body() {
            self.skip_item(braces);
            self.eat(T::Semicolon);
            items.push(Item::Broken);
        }
    }

    fn at_end_of_body(&self) -> bool {
        matches!(self.token.kind, T::CloseBrace | T::End) || starts_only_statements(self.token.kind)
    }

    pub(super) fn close_brace(&mut self, open: Span) {
        if self.at(T::CloseBrace) { self.pause() } else { self.report_unclosed(open) }
    }

    #[cold]
    #[inline(never)]
    fn report_unclosed(&mut self, open: Span) {
        self.braces = self.braces.saturating_sub(1);
        let what = if self.at(T::End) { "the file ends here" } else { "this cannot stand inside a record" };
        self.report(Diagnostic::error(open, "this `{` is never closed").with_note(self.token.span(), what));
    }

    #[inline(never)]
    fn item(&mut self) -> Parsed<Item<'a>> {
        Ok(match self.token.kind {
            T::Assert | T::Dump => Item::Check(self.check()?),
            T::Defvar => {
                self.advance();
                Item::Defvar(self.defvar()?)
            }
            T::Let => {
                self.advance();
                Item::Let(self.arena.alloc(self.let_item(false)?))
            }
            _ => Item::Field(self.arena.alloc(self.declaration(Self::field_value)?)),
        })
    }

    /// A field whose value is broken is still declared.
    fn field_value(&mut self) -> Parsed<&'a Expr<'a>> {
        let (span, braces) = (self.token.span(), self.braces);
        self.value().or_else(|_| {
            self.skip_item(braces);
            Ok(self.arena.alloc(Expr { kind: ExprKind::Broken, span }))
        })
    }

    /// Skips to the `;` of the item, the next `let` or the end of the body that has `braces` braces open.
    #[cold]
    #[inline(never)]
    fn skip_item(&mut self, braces: u32) {
        let ends_item = |kind| matches!(kind, T::Semicolon | T::Let | T::End) || starts_only_statements(kind);
        while !(ends_item(self.token.kind) || self.at(T::CloseBrace) && self.braces <= braces) {
            self.advance();
        }
        self.braces = braces;
    }

    fn declaration(&mut self, value: fn(&mut Self) -> Parsed<&'a Expr<'a>>) -> Parsed<Parameter<'a>> {
        let is_marked = self.eat(T::Field);
        let ty = self.type_expr()?;
        if self.at(T::Equals) && matches!(ty.kind, TypeKind::Named(_)) {
            return Err(self.error(ty.span, "write `let` before a field's name to set it, or a type to declare it"));
        }
        let name = self.identifier("a name after the type")?;
        let value = if self.eat(T::Equals) { Some(value(self)?) } else { None };
        Ok(Parameter { is_marked, ty, name, value })
    }

    pub(super) fn let_item(&mut self, is_outer: bool) -> Parsed<Let<'a>> {
        let mut name = self.identifier("the name of a field")?;
        let mut mode = LetMode::Replace;
        if self.at(T::Identifier) && matches!(name.symbol, Symbol::APPEND | Symbol::PREPEND) {
            mode = if name.symbol == Symbol::APPEND { LetMode::Append } else { LetMode::Prepend };
            name = self.identifier("the name of a field")?;
        }
        let has_braces = self.eat(T::OpenBrace);
        let bits = if has_braces {
            Some(self.range_list(T::CloseBrace, "`,` or `}`")?)
        } else if is_outer && self.eat(T::Less) {
            Some(self.range_list(T::Greater, "`,` or `>`")?)
        } else {
            None
        };
        self.expect(T::Equals, "`=`")?;
        Ok(Let { mode, name, bits, has_braces, value: self.value()? })
    }

    pub(super) fn defvar(&mut self) -> Parsed<&'a Defvar<'a>> {
        let name = self.name_and_equals("the name of the variable")?;
        Ok(self.arena.alloc(Defvar { name, value: self.value()? }))
    }

    #[inline(never)]
    pub(super) fn check(&mut self) -> Parsed<&'a Check<'a>> {
        let keyword = self.take();
        let mut condition = None;
        if keyword.kind == T::Assert {
            condition = Some(self.value()?);
            self.expect(T::Comma, "`,` and a message")?;
        }
        Ok(self.arena.alloc(Check { keyword: keyword.span(), condition, message: self.value()? }))
    }

    #[inline(never)]
    pub(super) fn type_expr(&mut self) -> Parsed<TypeExpr<'a>> {
        let start = self.token;
        let simple = match start.kind {
            T::Bit => Some(TypeKind::Bit),
            T::Int => Some(TypeKind::Int),
            T::StringType | T::Code => Some(TypeKind::String),
            T::Dag => Some(TypeKind::Dag),
            T::Identifier => Some(TypeKind::Named(start.symbol())),
            T::Bits | T::List => None,
            _ => return Err(self.expected("a type")),
        };
        self.advance();
        let kind = match simple {
            Some(kind) => kind,
            None if start.kind == T::List => TypeKind::List(self.type_argument()?),
            None => {
                self.expect(T::Less, "`<` and a width")?;
                if !matches!(self.token.kind, T::Integer | T::Hexadecimal) {
                    return Err(self.expected("a number"));
                }
                let width = self.take().value;
                self.expect(T::Greater, "`>`")?;
                TypeKind::Bits(width)
            }
        };
        Ok(TypeExpr { kind, span: start.span().to(self.previous) })
    }

    /// `<Type>`
    pub(super) fn type_argument(&mut self) -> Parsed<&'a TypeExpr<'a>> {
        self.expect(T::Less, "`<` and a type")?;
        self.descend()?;
        let ty = self.type_expr()?;
        self.depth -= 1;
        self.expect(T::Greater, "`>`")?;
        Ok(self.arena.alloc(ty))
    }
}
