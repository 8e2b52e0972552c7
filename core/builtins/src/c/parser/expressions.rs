//! Expressions. Constant ones fold as they are read.

use tdlab_source::{Diagnostic, Span, limits};

use super::{Parsed, Parser, outside_subset, too_deep};
use crate::c::tree::{Expression, ExpressionKind as Kind, Integer};
use crate::c::{Token, TokenKind, constants};
use crate::types::{CType, Number};

fn precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        "|" => 1,
        "^" => 2,
        "&" => 3,
        "<<" | ">>" => 4,
        "+" | "-" => 5,
        "*" | "/" | "%" => 6,
        _ => return None,
    })
}

impl<'a> Parser<'a> {
    pub(super) fn expression(&mut self) -> Parsed<Expression<'a>> {
        let target = self.binary(0)?;
        if !self.eat("=") {
            return Ok(target);
        }
        let value = self.nested(Parser::expression)?;
        node(target.span.to(value.span), Kind::Assign(Box::new(target), Box::new(value)))
    }

    /// Operands joined by operators that bind tighter than `floor`.
    fn binary(&mut self, floor: u8) -> Parsed<Expression<'a>> {
        let mut left = self.nested(Parser::unary)?;
        while let Some(level) = precedence(self.peek().text).filter(|&level| level > floor) {
            let operator = self.advance();
            let right = self.nested(|parser| parser.binary(level))?;
            left = join(left, operator, right)?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed<Expression<'a>> {
        self.expand_macros()?;
        let first = self.peek();
        if first.text == "(" && self.starts_type(self.peek_second()) {
            return self.cast();
        }
        if !matches!(first.text, "*" | "&" | "+" | "-" | "~") {
            let operand = self.primary()?;
            return self.suffixes(operand);
        }
        self.advance();
        let operand = self.nested(Parser::unary)?;
        let span = first.span.to(operand.span);
        if let ("&", Kind::Name(name)) = (first.text, &operand.kind) {
            self.addressed.insert(name);
        }
        let kind = match (first.text, &operand.kind) {
            ("*", _) => Kind::Dereference(Box::new(operand)),
            ("&", _) => Kind::AddressOf(Box::new(operand)),
            (operator, Kind::Integer(integer)) => Kind::Integer(integer.unary(operator)),
            ("-", &Kind::Float(float, number)) => Kind::Float(float, -number),
            ("+", Kind::Float(..)) => operand.kind,
            _ => return Err(not_constant(first)),
        };
        node(span, kind)
    }

    fn cast(&mut self) -> Parsed<Expression<'a>> {
        let open = self.advance().span;
        let specified = self.specifiers("a type")?;
        let ty = self.pointers(specified)?.ty;
        self.expect(")")?;
        if self.peek().text == "{" {
            return Err(outside_subset(self.peek().span, "a compound literal is"));
        }
        let operand = self.nested(Parser::unary)?;
        let span = open.to(operand.span);
        let kind = match (&ty, &operand.kind) {
            (&CType::Number(Number::Int(ty)), Kind::Integer(from)) => Kind::Integer(Integer::new(ty, from.number)),
            (&CType::Number(Number::Int(ty)), &Kind::Float(_, from)) if ty.wrap(from as i128) == from as i128 => {
                Kind::Integer(Integer::new(ty, from as i128))
            }
            _ => Kind::Cast(ty, Box::new(operand)),
        };
        node(span, kind)
    }

    fn primary(&mut self) -> Parsed<Expression<'a>> {
        let token = self.peek();
        if self.eat("(") {
            let inner = self.expression()?;
            return Ok(Expression { span: token.span.to(self.expect(")")?), ..inner });
        }
        if token.kind == TokenKind::Number {
            let literal = constants::literal(self.advance().text, self.target);
            return node(token.span, literal.map_err(|message| Diagnostic::error(token.span, message))?);
        }
        if !self.is_name(&token) || self.starts_type(token) {
            return Err(self.unexpected("an expression"));
        }
        self.advance();
        if !self.eat("(") {
            return node(token.span, Kind::Name(token.text));
        }
        if self.look_up(token.text).is_some() {
            return Err(Diagnostic::error(token.span, format!("only builtins can be called, not `{}`", token.text)));
        }
        let arguments = self.list(")", Parser::expression)?;
        node(token.span.to(self.previous), Kind::Call { name: token.text, name_span: token.span, arguments })
    }

    fn suffixes(&mut self, mut operand: Expression<'a>) -> Parsed<Expression<'a>> {
        loop {
            let start = operand.span;
            let kind = if self.eat("[") {
                let index = self.expression()?;
                self.expect("]")?;
                Kind::Index(Box::new(operand), Box::new(index))
            } else if self.eat(".") {
                Kind::Member(Box::new(operand), self.name()?.text)
            } else if self.eat("->") {
                Kind::Member(Box::new(node(start, Kind::Dereference(Box::new(operand)))?), self.name()?.text)
            } else {
                return Ok(operand);
            };
            operand = node(start.to(self.previous), kind)?;
        }
    }
}

fn join<'a>(left: Expression<'a>, operator: Token, right: Expression<'a>) -> Parsed<Expression<'a>> {
    let span = left.span.to(right.span);
    let kind = match (left.as_integer().zip(right.as_integer()), operator.text) {
        (Some((left, right)), text) => {
            Kind::Integer(left.binary(text, right).map_err(|message| Diagnostic::error(span, message))?)
        }
        (None, "+" | "-") => {
            Kind::Offset { left: Box::new(left), right: Box::new(right), is_backwards: operator.text == "-" }
        }
        _ => return Err(not_constant(operator)),
    };
    node(span, kind)
}

fn not_constant(operator: Token) -> Diagnostic {
    outside_subset(operator.span, &format!("`{}` on anything but integer constants is", operator.text))
}

fn node(span: Span, kind: Kind<'_>) -> Parsed<Expression<'_>> {
    let below = match &kind {
        Kind::Integer(_) | Kind::Float(..) | Kind::Name(_) => 0,
        Kind::Call { arguments, .. } => arguments.iter().map(|argument| argument.height).max().unwrap_or(0),
        Kind::Assign(left, right) | Kind::Offset { left, right, .. } | Kind::Index(left, right) => {
            left.height.max(right.height)
        }
        Kind::Member(inner, _) | Kind::Dereference(inner) | Kind::AddressOf(inner) | Kind::Cast(_, inner) => {
            inner.height
        }
    };
    if below >= limits::C_DEPTH { Err(too_deep(span)) } else { Ok(Expression { kind, span, height: below + 1 }) }
}
