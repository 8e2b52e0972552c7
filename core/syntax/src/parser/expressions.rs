//! Values.

use bumpalo::collections::Vec as ArenaVec;
use tdlab_source::Span;

use super::{Parsed, Parser};
use crate::lexer::TokenKind as T;
use crate::stream::Token;
use crate::tree::{Argument, Bang, DagPart, Expr, ExprKind, Identifier, List, RangePiece, Reference, Subscript};
use crate::{Operator, Symbol};

impl<'a> Parser<'a, '_> {
    #[inline]
    pub(super) fn value(&mut self) -> Parsed<&'a Expr<'a>> {
        self.pasted_value(true)
    }

    /// The name of a record, where `{` starts the body.
    pub(super) fn name_value(&mut self) -> Parsed<&'a Expr<'a>> {
        self.pasted_value(false)
    }

    #[inline]
    fn pasted_value(&mut self, takes_bits: bool) -> Parsed<&'a Expr<'a>> {
        let first = self.suffixed_value(takes_bits)?;
        if self.at(T::Hash) { self.paste(first) } else { Ok(first) }
    }

    #[inline(never)]
    fn paste(&mut self, first: &'a Expr<'a>) -> Parsed<&'a Expr<'a>> {
        let mut parts = ArenaVec::with_capacity_in(4, self.arena);
        parts.push(first);
        while self.eat(T::Hash) {
            parts.push(match self.token.kind {
                T::Colon | T::Semicolon | T::OpenBrace => self.finish(self.previous, ExprKind::Omitted),
                _ => self.suffixed_value(false)?,
            });
        }
        Ok(self.finish(first.span, ExprKind::Paste(parts.into_bump_slice())))
    }

    fn suffixed_value(&mut self, takes_bits: bool) -> Parsed<&'a Expr<'a>> {
        let depth = self.depth;
        self.descend()?;
        let mut value = self.simple_value()?;
        while matches!(self.token.kind, T::Dot | T::OpenBracket) || takes_bits && self.at(T::OpenBrace) {
            value = self.suffix(value)?;
        }
        self.depth = depth;
        Ok(value)
    }

    #[inline(never)]
    fn suffix(&mut self, base: &'a Expr<'a>) -> Parsed<&'a Expr<'a>> {
        self.descend()?;
        let kind = match self.take().kind {
            T::Dot => ExprKind::Field(base, self.arena.alloc(self.identifier("the name of a field")?)),
            T::OpenBrace => {
                let pieces = self.range_list(T::CloseBrace, "`,` or `}`")?;
                ExprKind::BitSlice(self.arena.alloc(Subscript { base, pieces, has_trailing_comma: false }))
            }
            _ => {
                let (pieces, has_trailing_comma) = self.until_bracket(Self::range_piece)?;
                ExprKind::ListSlice(self.arena.alloc(Subscript { base, pieces, has_trailing_comma }))
            }
        };
        Ok(self.finish(base.span, kind))
    }

    /// An expression from `start` to the last token used.
    #[inline(always)]
    fn finish(&self, start: Span, kind: ExprKind<'a>) -> &'a Expr<'a> {
        self.arena.alloc_with(|| Expr { kind, span: start.to(self.previous) })
    }

    #[inline(always)]
    fn simple_value(&mut self) -> Parsed<&'a Expr<'a>> {
        let (Token { kind, value, .. }, span, symbol) = (self.token, self.token.span(), self.token.symbol());
        let literal = match kind {
            T::Identifier => ExprKind::Name(symbol),
            T::String => ExprKind::String(symbol),
            T::Integer | T::Hexadecimal => ExprKind::Int(value),
            T::True => ExprKind::Int(1),
            T::False => ExprKind::Int(0),
            T::Binary => ExprKind::Binary(symbol),
            T::CodeBlock => ExprKind::Code(symbol),
            T::Question => ExprKind::Unset,
            T::OpenBrace => return self.bits(),
            T::OpenBracket => return self.list(),
            T::OpenParen => return self.dag(),
            T::Bang if let Some(operator) = Operator::from_repr(value as u8) => return self.bang(operator),
            _ => return Err(self.expected("a value")),
        };
        self.advance();
        match (kind, self.token.kind) {
            (T::Identifier, T::Less) => self.class_value(symbol),
            (T::String, T::String) => Ok(self.adjacent_strings(symbol)),
            _ => Ok(self.arena.alloc_with(|| Expr { kind: literal, span })),
        }
    }

    /// The name is the last token used.
    #[inline(never)]
    fn class_value(&mut self, symbol: Symbol) -> Parsed<&'a Expr<'a>> {
        let reference = self.arena.alloc(self.reference(Identifier { symbol, span: self.previous })?);
        Ok(self.finish(reference.span, ExprKind::ClassValue(reference)))
    }

    /// The first is the last token used.
    #[inline(never)]
    fn adjacent_strings(&mut self, first: Symbol) -> &'a Expr<'a> {
        let (start, mut joined) = (self.previous, self.env.symbols.bytes(first).to_vec());
        while self.at(T::String) {
            let next = self.take().symbol();
            joined.extend_from_slice(self.env.symbols.bytes(next));
        }
        let joined = self.env.symbols.intern(&joined);
        self.finish(start, ExprKind::String(joined))
    }

    pub(super) fn reference(&mut self, name: Identifier) -> Parsed<Reference<'a>> {
        let mut arguments: &[Argument] = &[];
        if self.eat(T::Less) && !self.eat(T::Greater) {
            arguments = self.separated(
                #[inline(always)]
                |parser| parser.argument(),
            )?;
            self.expect(T::Greater, "`,` or `>`")?;
        }
        Ok(Reference { name, arguments, span: name.span.to(self.previous) })
    }

    #[inline(always)]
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

    #[inline(never)]
    fn bits(&mut self) -> Parsed<&'a Expr<'a>> {
        let start = self.take().span();
        let elements = if self.at(T::CloseBrace) { &[] } else { self.separated(Self::value)? };
        self.expect(T::CloseBrace, "`,` or `}`")?;
        Ok(self.finish(start, ExprKind::Bits(elements)))
    }

    #[inline(never)]
    fn list(&mut self) -> Parsed<&'a Expr<'a>> {
        let start = self.take().span();
        let elements = if self.eat(T::CloseBracket) { &[] } else { self.until_bracket(Self::value)?.0 };
        let element_type = if self.at(T::Less) { Some(self.type_argument()?) } else { None };
        Ok(self.finish(start, ExprKind::List(self.arena.alloc(List { elements, element_type }))))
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

    #[inline(never)]
    fn dag(&mut self) -> Parsed<&'a Expr<'a>> {
        let start = self.take().span();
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
        Ok(self.finish(start, ExprKind::Dag(parts.into_bump_slice())))
    }

    #[inline(always)]
    fn dag_part(&mut self) -> Parsed<DagPart<'a>> {
        if self.at(T::DagName) {
            let name = self.take();
            return Ok(DagPart { value: self.finish(name.span(), ExprKind::Unset), name: Some(name.symbol()) });
        }
        let value = self.value()?;
        let name =
            if self.eat(T::Colon) { Some(self.expect(T::DagName, "a name such as `$x`")?.symbol()) } else { None };
        Ok(DagPart { value, name })
    }

    #[inline(never)]
    fn bang(&mut self, operator: Operator) -> Parsed<&'a Expr<'a>> {
        let start = self.take().span();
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
        Ok(self.finish(start, ExprKind::Bang(self.arena.alloc(Bang { operator, ty, operands }))))
    }

    /// The `test: value` pairs of `!cond`; for `!switch`, between its key and its default.
    #[inline(never)]
    fn cases(&mut self, operator: Operator) -> Parsed<&'a [&'a Expr<'a>]> {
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

    #[inline(never)]
    pub(super) fn range_list(&mut self, close: T, what: &str) -> Parsed<&'a [RangePiece<'a>]> {
        let pieces = self.separated(Self::range_piece)?;
        self.expect(close, what)?;
        Ok(pieces)
    }

    #[inline(never)]
    pub(super) fn range_piece(&mut self) -> Parsed<RangePiece<'a>> {
        let first = self.value()?;
        let last = match self.token.kind {
            T::Ellipsis | T::Minus => {
                self.advance();
                Some(self.value()?)
            }
            // `7-0` is read as `7` and `-0`.
            T::Integer if self.token.value <= 0 => {
                let token = self.take();
                Some(self.finish(token.span(), ExprKind::Int(token.value.wrapping_neg())))
            }
            _ => None,
        };
        Ok(RangePiece { first, last })
    }
}

#[cold]
#[inline(never)]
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
