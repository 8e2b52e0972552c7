//! Values.

use bumpalo::collections::Vec as ArenaVec;
use tdlab_source::Span;

use super::{Parsed, Parser};
use crate::lexer::TokenKind as T;
use crate::tree::{Argument, Bang, DagPart, Expr, ExprKind, Identifier, List, RangePiece, Reference, Subscript};
use crate::{Operator, Symbol};

impl<'a> Parser<'a, '_> {
    #[inline]
    pub(super) fn value(&mut self) -> Parsed<Expr<'a>> {
        self.pasted_value(true)
    }

    /// The name of a record, where `{` starts the body.
    pub(super) fn name_value(&mut self) -> Parsed<Expr<'a>> {
        self.pasted_value(false)
    }

    #[inline]
    fn pasted_value(&mut self, takes_bits: bool) -> Parsed<Expr<'a>> {
        let first = self.suffixed_value(takes_bits)?;
        if self.at(T::Hash) { self.paste(first) } else { Ok(first) }
    }

    fn paste(&mut self, first: Expr<'a>) -> Parsed<Expr<'a>> {
        let mut parts = ArenaVec::with_capacity_in(4, self.arena);
        parts.push(first);
        while self.eat(T::Hash) {
            parts.push(match self.token.kind {
                T::Colon | T::Semicolon | T::OpenBrace => Expr { kind: ExprKind::Omitted, span: self.previous },
                _ => self.suffixed_value(false)?,
            });
        }
        Ok(self.finish(first.span, ExprKind::Paste(parts.into_bump_slice())))
    }

    fn suffixed_value(&mut self, takes_bits: bool) -> Parsed<Expr<'a>> {
        let (start, depth) = (self.token.span, self.depth);
        self.descend()?;
        let mut kind = self.simple_value()?;
        loop {
            let base = self.finish(start, kind);
            kind = match self.token.kind {
                T::Dot | T::OpenBracket => self.suffix(base)?,
                T::OpenBrace if takes_bits => self.suffix(base)?,
                _ => {
                    self.depth = depth;
                    return Ok(base);
                }
            };
        }
    }

    fn suffix(&mut self, base: Expr<'a>) -> Parsed<ExprKind<'a>> {
        self.descend()?;
        Ok(match self.advance().kind {
            T::Dot => {
                ExprKind::Field(self.arena.alloc(base), self.arena.alloc(self.identifier("the name of a field")?))
            }
            T::OpenBrace => {
                let pieces = self.range_list(T::CloseBrace, "`,` or `}`")?;
                ExprKind::BitSlice(self.arena.alloc(Subscript { base, pieces, has_trailing_comma: false }))
            }
            _ => {
                let (pieces, has_trailing_comma) = self.until_bracket(Self::range_piece)?;
                ExprKind::ListSlice(self.arena.alloc(Subscript { base, pieces, has_trailing_comma }))
            }
        })
    }

    #[inline]
    fn finish(&self, start: Span, kind: ExprKind<'a>) -> Expr<'a> {
        Expr { kind, span: start.to(self.previous) }
    }

    #[inline]
    fn simple_value(&mut self) -> Parsed<ExprKind<'a>> {
        let token = self.token;
        let literal = match token.kind {
            T::Identifier => {
                self.advance();
                if !self.at(T::Less) {
                    return Ok(ExprKind::Name(token.symbol()));
                }
                let reference = self.reference(Identifier { symbol: token.symbol(), span: token.span })?;
                return Ok(ExprKind::ClassValue(self.arena.alloc(reference)));
            }
            T::String => return Ok(ExprKind::String(self.adjacent_strings())),
            T::OpenBrace => return self.bits(),
            T::OpenBracket => return self.list(),
            T::OpenParen => return self.dag(),
            T::Bang if let Some(operator) = Operator::from_repr(token.value as u8) => return self.bang(operator),
            T::Integer | T::Hexadecimal => ExprKind::Int(token.value),
            T::True => ExprKind::Int(1),
            T::False => ExprKind::Int(0),
            T::Binary => ExprKind::Binary(token.symbol()),
            T::CodeBlock => ExprKind::Code(token.symbol()),
            T::Question => ExprKind::Unset,
            _ => return Err(self.expected("a value")),
        };
        self.advance();
        Ok(literal)
    }

    fn adjacent_strings(&mut self) -> Symbol {
        let first = self.advance().symbol();
        if !self.at(T::String) {
            return first;
        }
        let mut joined = self.env.symbols.bytes(first).to_vec();
        while self.at(T::String) {
            let next = self.advance().symbol();
            joined.extend_from_slice(self.env.symbols.bytes(next));
        }
        self.env.symbols.intern(&joined)
    }

    pub(super) fn reference(&mut self, name: Identifier) -> Parsed<Reference<'a>> {
        let mut arguments: &[Argument] = &[];
        if self.eat(T::Less) && !self.eat(T::Greater) {
            arguments = self.separated(Self::argument)?;
            self.expect(T::Greater, "`,` or `>`")?;
        }
        Ok(Reference { name, arguments, span: name.span.to(self.previous) })
    }

    #[inline]
    fn argument(&mut self) -> Parsed<Argument<'a>> {
        let value = self.value()?;
        match value.kind {
            ExprKind::Name(symbol) | ExprKind::String(symbol) if self.eat(T::Equals) => {
                let name = self.arena.alloc(Identifier { symbol, span: value.span });
                Ok(Argument { name: Some(name), value: self.value()? })
            }
            _ => Ok(Argument { name: None, value }),
        }
    }

    fn bits(&mut self) -> Parsed<ExprKind<'a>> {
        self.advance();
        let elements = if self.at(T::CloseBrace) { &[] } else { self.separated(Self::value)? };
        self.expect(T::CloseBrace, "`,` or `}`")?;
        Ok(ExprKind::Bits(elements))
    }

    fn list(&mut self) -> Parsed<ExprKind<'a>> {
        self.advance();
        let elements = if self.eat(T::CloseBracket) { &[] } else { self.until_bracket(Self::value)?.0 };
        let element_type = if self.at(T::Less) { Some(self.type_argument()?) } else { None };
        Ok(ExprKind::List(self.arena.alloc(List { elements, element_type })))
    }

    /// One or more items and a `]`, and whether a comma came before it.
    #[inline]
    fn until_bracket<I>(&mut self, item: impl Fn(&mut Self) -> Parsed<I>) -> Parsed<(&'a [I], bool)> {
        let mut items = ArenaVec::with_capacity_in(4, self.arena);
        loop {
            items.push(item(self)?);
            let has_comma = self.eat(T::Comma);
            if !has_comma || self.at(T::CloseBracket) {
                self.expect(T::CloseBracket, "`,` or `]`")?;
                return Ok((items.into_bump_slice(), has_comma));
            }
        }
    }

    fn dag(&mut self) -> Parsed<ExprKind<'a>> {
        self.advance();
        let is_operator = match self.token.kind {
            T::Bang => [Operator::Cast, Operator::GetDagOp].iter().any(|&operator| operator as i64 == self.token.value),
            kind => matches!(kind, T::Identifier | T::Question | T::OpenBracket),
        };
        if !is_operator {
            return Err(self.expected("the operator of a dag (parentheses do not group values)"));
        }
        let mut parts = ArenaVec::with_capacity_in(4, self.arena);
        parts.push(self.dag_part()?);
        while !self.at(T::CloseParen) {
            if parts.len() > 1 {
                self.expect(T::Comma, "`,` or `)`")?;
            }
            parts.push(self.dag_part()?);
        }
        self.advance();
        Ok(ExprKind::Dag(parts.into_bump_slice()))
    }

    #[inline]
    fn dag_part(&mut self) -> Parsed<DagPart<'a>> {
        if self.at(T::DagName) {
            let name = self.advance();
            return Ok(DagPart { value: Expr { kind: ExprKind::Unset, span: name.span }, name: Some(name.symbol()) });
        }
        let value = self.value()?;
        let name =
            if self.eat(T::Colon) { Some(self.expect(T::DagName, "a name such as `$x`")?.symbol()) } else { None };
        Ok(DagPart { value, name })
    }

    fn bang(&mut self, operator: Operator) -> Parsed<ExprKind<'a>> {
        let start = self.advance().span;
        let has_type = operator.needs_type() || operator == Operator::GetDagOp && self.at(T::Less);
        let ty = if has_type { Some(self.type_argument()?) } else { None };
        self.expect(T::OpenParen, "`(`")?;
        let operands = match operator {
            _ if self.at(T::CloseParen) => &[],
            Operator::Cond | Operator::Switch => self.cases(operator)?,
            _ => self.separated(Self::value)?,
        };
        self.expect(T::CloseParen, "`,` or `)`")?;
        if !operator.arity().contains(&operands.len()) {
            return Err(self.error(start.to(self.previous), wrong_count(operator, operands.len())));
        }
        Ok(ExprKind::Bang(self.arena.alloc(Bang { operator, ty, operands })))
    }

    /// The `test: value` pairs of `!cond`; for `!switch`, between its key and its default.
    fn cases(&mut self, operator: Operator) -> Parsed<&'a [Expr<'a>]> {
        let is_switch = operator == Operator::Switch;
        let mut operands = ArenaVec::new_in(self.arena);
        if is_switch {
            operands.push(self.value()?);
            self.expect(T::Comma, "`,` and a case")?;
        }
        loop {
            operands.push(self.value()?);
            if is_switch && self.at(T::CloseParen) {
                break;
            }
            self.expect(T::Colon, "`:` and a value")?;
            operands.push(self.value()?);
            if is_switch {
                self.expect(T::Comma, "`,` and a case or the default")?;
            } else if !self.eat(T::Comma) || self.at(T::CloseParen) {
                break;
            }
        }
        Ok(operands.into_bump_slice())
    }

    pub(super) fn range_list(&mut self, close: T, what: &str) -> Parsed<&'a [RangePiece<'a>]> {
        let pieces = self.separated(Self::range_piece)?;
        self.expect(close, what)?;
        Ok(pieces)
    }

    pub(super) fn range_piece(&mut self) -> Parsed<RangePiece<'a>> {
        let first = self.value()?;
        let last = match self.token.kind {
            T::Ellipsis | T::Minus => {
                self.advance();
                Some(self.value()?)
            }
            // `7-0` is read as `7` and `-0`.
            T::Integer if self.token.value <= 0 => {
                let token = self.advance();
                Some(Expr { kind: ExprKind::Int(token.value.wrapping_neg()), span: token.span })
            }
            _ => None,
        };
        Ok(RangePiece { first, last })
    }
}

fn wrong_count(operator: Operator, found: usize) -> String {
    let wanted = match (operator, *operator.arity().start(), *operator.arity().end()) {
        (Operator::Cond, ..) => return "`!cond` needs at least one `test: value` pair".to_owned(),
        (Operator::Switch, ..) => return "`!switch` needs a key, at least one case and a default".to_owned(),
        (_, 1, 1) => "1 operand".to_owned(),
        (_, least, usize::MAX) => format!("at least {least} operands"),
        (_, least, most) if least == most => format!("{least} operands"),
        (_, least, most) => format!("{least} to {most} operands"),
    };
    format!("`!{}` takes {wanted}, not {found}", operator.name())
}
