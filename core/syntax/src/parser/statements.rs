//! Statements, and recovery at the next one.

use bumpalo::collections::Vec as ArenaVec;

use super::{Parsed, Parser};
use crate::lexer::TokenKind as T;
use crate::tree::{Expr, ExprKind, Identifier, Iterable, LostName, Multiclass, Statement, StatementKind};

/// Keywords that cannot stand in a record's body.
pub(super) fn starts_only_statements(kind: T) -> bool {
    matches!(kind, T::Class | T::Def | T::Defm | T::Defset | T::Deftype | T::Foreach | T::If | T::Multiclass)
}

fn starts_statement(kind: T) -> bool {
    starts_only_statements(kind) || matches!(kind, T::Assert | T::Defvar | T::Dump | T::Let)
}

impl<'a> Parser<'a, '_> {
    /// May leave the parser paused.
    pub(super) fn statement(&mut self) -> Statement<'a> {
        let (keyword, depth, braces) = (self.token.span(), self.depth, self.braces);
        let (mut defined, has_block) = (None, !matches!(self.token.kind, T::Class | T::Def | T::Defm | T::Defvar));
        let kind =
            self.statement_kind(&mut defined).unwrap_or_else(|_| self.skip_statement(braces, defined, has_block));
        self.depth = depth;
        Statement { kind, keyword, span: keyword.to(self.previous) }
    }

    fn statement_kind(&mut self, defined: &mut Option<LostName>) -> Parsed<StatementKind<'a>> {
        let keyword = self.token.kind;
        if !starts_statement(keyword) {
            let failed = self.not_a_statement();
            self.advance();
            return Err(failed);
        }
        if matches!(keyword, T::Assert | T::Dump) {
            let check = self.check()?;
            return self.end_statement(StatementKind::Check(check));
        }
        self.advance();
        self.descend()?;
        *defined = self.name_defined_by(keyword);
        match keyword {
            T::Class => self.class(),
            T::Def => Ok(StatementKind::Def { name: self.record_name(defined)?, body: self.record_body()? }),
            T::Multiclass => self.multiclass(),
            T::Defm => self.defm(defined),
            T::Defset => self.defset(),
            T::Deftype => self.deftype(),
            T::Defvar => self.defvar().and_then(|defvar| self.end_statement(StatementKind::Defvar(defvar))),
            T::Foreach => self.foreach(),
            T::If => self.if_statement(),
            _ => self.let_statement(),
        }
    }

    #[cold]
    #[inline(never)]
    fn not_a_statement(&mut self) -> super::Failed {
        match self.token.kind {
            T::Semicolon => self.error(self.token.span(), "stray `;`; none is needed after a closing brace"),
            T::Hash => {
                self.error(self.token.span(), "unknown directive; to include a file, write `include` without `#`")
            }
            _ => self.expected("a statement such as `class`, `def`, `defm` or `let`"),
        }
    }

    /// A missing `;` right before the next statement spoils nothing.
    fn end_statement(&mut self, kind: StatementKind<'a>) -> Parsed<StatementKind<'a>> {
        if self.at(T::Semicolon) {
            self.pause();
            return Ok(kind);
        }
        let failed = self.expected("`;`");
        if starts_statement(self.token.kind) || self.at(T::End) { Ok(kind) } else { Err(failed) }
    }

    #[inline(never)]
    fn class(&mut self) -> Parsed<StatementKind<'a>> {
        let name = self.identifier("the name of the class")?;
        Ok(StatementKind::Class { name, parameters: self.parameters()?, body: self.record_body()? })
    }

    fn record_name(&mut self, defined: &mut Option<LostName>) -> Parsed<Option<&'a Expr<'a>>> {
        if matches!(self.token.kind, T::Colon | T::Semicolon | T::OpenBrace) {
            return Ok(None);
        }
        let name = self.name_value()?;
        if let (Some(defined), ExprKind::Paste(_)) = (defined, name.kind) {
            defined.is_prefix = true;
        }
        Ok(Some(name))
    }

    #[inline(never)]
    fn multiclass(&mut self) -> Parsed<StatementKind<'a>> {
        let name = self.identifier("the name of the multiclass")?;
        let (parameters, parents) = (self.parameters()?, self.parents()?);
        let body = if !parents.is_empty() && self.at(T::Semicolon) {
            self.pause();
            &[]
        } else {
            let body = self.block()?;
            if body.is_empty() {
                self.error(self.previous, "a multiclass needs at least one statement in its body");
            }
            body
        };
        Ok(StatementKind::Multiclass(self.arena.alloc(Multiclass { name, parameters, parents, body })))
    }

    #[inline(never)]
    fn defm(&mut self, defined: &mut Option<LostName>) -> Parsed<StatementKind<'a>> {
        let name = self.record_name(defined)?;
        if !self.at(T::Colon) {
            return Err(self.expected("`:` and a multiclass"));
        }
        let parents = self.parents()?;
        self.end_statement(StatementKind::Defm { name, parents })
    }

    #[inline(never)]
    fn defset(&mut self) -> Parsed<StatementKind<'a>> {
        let ty = self.arena.alloc(self.type_expr()?);
        let name = self.name_and_equals("the name of the set")?;
        Ok(StatementKind::Defset { ty, name, body: self.block()? })
    }

    #[inline(never)]
    fn deftype(&mut self) -> Parsed<StatementKind<'a>> {
        let name = self.name_and_equals("the name of the type")?;
        let ty = self.arena.alloc(self.type_expr()?);
        self.end_statement(StatementKind::Deftype { name, ty })
    }

    pub(super) fn name_and_equals(&mut self, what: &str) -> Parsed<Identifier> {
        let name = self.identifier(what)?;
        self.expect(T::Equals, "`=`")?;
        Ok(name)
    }

    #[inline(never)]
    fn foreach(&mut self) -> Parsed<StatementKind<'a>> {
        let variable = self.name_and_equals("the name of the loop variable")?;
        let iterable = match self.eat(T::OpenBrace) {
            true => Iterable::Ranges(self.range_list(T::CloseBrace, "`,` or `}`")?),
            false => Iterable::Piece(self.arena.alloc(self.range_piece()?)),
        };
        self.expect(T::In, "`in`")?;
        Ok(StatementKind::Foreach { variable, iterable, body: self.block_or_statement()? })
    }

    #[inline(never)]
    fn if_statement(&mut self) -> Parsed<StatementKind<'a>> {
        let test = self.value()?;
        self.expect(T::Then, "`then`")?;
        let then = self.block_or_statement()?;
        self.resume();
        let otherwise = if self.eat(T::Else) { Some(self.block_or_statement()?) } else { None };
        Ok(StatementKind::If { test, then, otherwise })
    }

    #[inline(never)]
    fn let_statement(&mut self) -> Parsed<StatementKind<'a>> {
        let items = self.separated(|parser| parser.let_item(true))?;
        self.expect(T::In, "`,` or `in`")?;
        let has_braces = self.at(T::OpenBrace);
        Ok(StatementKind::Let { items, body: self.block_or_statement()?, has_braces })
    }

    fn block_or_statement(&mut self) -> Parsed<&'a [Statement<'a>]> {
        if self.at(T::OpenBrace) {
            return self.block();
        }
        if !starts_statement(self.token.kind) {
            return Err(self.expected("`{` or a statement"));
        }
        Ok(std::slice::from_ref(self.arena.alloc(self.statement())))
    }

    fn block(&mut self) -> Parsed<&'a [Statement<'a>]> {
        let open = self.expect(T::OpenBrace, "`{`")?.span();
        let mut statements = ArenaVec::new_in(self.arena);
        while !matches!(self.token.kind, T::CloseBrace | T::End) {
            statements.push(self.statement());
            self.resume();
        }
        self.close_brace(open);
        Ok(statements.into_bump_slice())
    }

    fn name_defined_by(&self, keyword: T) -> Option<LostName> {
        let defines = matches!(keyword, T::Class | T::Def | T::Defm | T::Deftype | T::Defvar | T::Multiclass);
        (defines && matches!(self.token.kind, T::Identifier | T::String))
            .then(|| LostName { symbol: self.token.symbol(), is_prefix: keyword == T::Defm })
    }

    /// Skips to the next statement of the block that has `braces` braces open, or to the end of that block.
    #[cold]
    #[inline(never)]
    fn skip_statement(&mut self, braces: u32, defined: Option<LostName>, has_block: bool) -> StatementKind<'a> {
        let mut lost = ArenaVec::from_iter_in(defined, self.arena);
        // Braces that the failed statement opened belong to values, and may never close.
        let mut unclosed = self.braces.saturating_sub(braces);
        loop {
            let kind = self.token.kind;
            let is_outside_blocks = self.braces <= braces + unclosed;
            match kind {
                T::End => break,
                T::CloseBrace if self.braces <= braces && braces > 0 => break,
                T::CloseBrace if is_outside_blocks => unclosed = unclosed.saturating_sub(1),
                _ if is_outside_blocks && starts_statement(kind) || !has_block && starts_only_statements(kind) => break,
                _ => {}
            }
            self.advance();
            lost.extend(self.name_defined_by(kind).map(|name| LostName { is_prefix: true, ..name }));
        }
        self.braces = braces;
        StatementKind::Broken(lost.into_bump_slice())
    }
}
