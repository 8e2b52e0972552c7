//! The parameters of a declaration, and the arguments of a call.

use tdlab_source::Diagnostic;

use super::keywords::is_constant;
use super::types::simple_type;
use super::{Parsed, Reader};
use crate::lexer::{Bracket, Token};
use crate::{Integer, Literal, Operand, Type};

impl Reader<'_> {
    pub(super) fn parameter(&mut self) -> Parsed<Type> {
        let start = self.cursor.span;
        let ty = self.value_type(0)?;
        self.operands.push(Operand { span: self.cursor.since(start), literal: None });
        self.skip_words()?;
        self.cursor.eat(Token::Local);
        Ok(ty)
    }

    pub(super) fn argument(&mut self) -> Parsed<Type> {
        let start = self.cursor.span;
        let ty = self.value_type(0)?;
        let literal = if ty == Type::Metadata { self.metadata().map(|()| None) } else { self.value(&ty) }?;
        self.operands.push(Operand { span: self.cursor.since(start), literal });
        Ok(ty)
    }

    /// Passes attributes, which look just like constant expressions: words, some with a list in brackets.
    fn skip_words(&mut self) -> Parsed<()> {
        loop {
            match (self.cursor.token, self.cursor.text()) {
                (Token::Word, b"align") => {
                    self.cursor.bump();
                    self.cursor.eat(Token::Word);
                }
                (Token::Word, word) if is_constant(word) || word == b"ptr" || simple_type(word).is_some() => break,
                (Token::Word, _) if !self.cursor.is_at_boundary() => drop(self.cursor.bump()),
                (Token::String | Token::Equals, _) => drop(self.cursor.bump()),
                (Token::Open(Bracket::Round), _) if self.cursor.previous == Token::Word => self.cursor.skip_group()?,
                _ => break,
            }
        }
        Ok(())
    }

    fn value(&mut self, ty: &Type) -> Parsed<Option<Literal>> {
        let start = self.cursor.span;
        self.skip_words()?;
        let ends_expression =
            matches!(self.cursor.previous, Token::Close(_) | Token::String) && self.cursor.span != start;
        let literal = match (self.cursor.token, self.cursor.text()) {
            (Token::Local | Token::Global, _) => None,
            (Token::Word, word) if is_constant(word) => {
                literal(word, ty).map_err(|fault| Diagnostic::error(self.cursor.span, fault))?
            }
            (Token::Open(_), _) => return self.cursor.skip_group().map(|()| None),
            _ if ends_expression => return Ok(None),
            _ if self.cursor.span == start => return Err(self.cursor.unexpected("a value")),
            _ => return Err(self.refuse(start, "expected a value; a name starts with `%` or `@`")),
        };
        self.cursor.bump();
        Ok(literal)
    }

    /// `!7`, `!{…}`, `!"text"`, `!DIExpression(…)`, or a type and a value.
    fn metadata(&mut self) -> Parsed<()> {
        if self.is_at_type() {
            let ty = self.value_type(0)?;
            return self.value(&ty).map(drop);
        }
        if !self.cursor.eat(Token::Metadata) {
            self.cursor.expect(Token::Bang, "metadata")?;
            if self.cursor.eat(Token::String) {
                return Ok(());
            }
        }
        if matches!(self.cursor.token, Token::Open(_)) { self.cursor.skip_group() } else { Ok(()) }
    }
}

fn literal(word: &[u8], ty: &Type) -> Result<Option<Literal>, &'static str> {
    match (word, ty) {
        (b"zeroinitializer", Type::Int(_)) | (b"false", Type::Int(1)) => Ok(Some(Literal::Int(Integer(0)))),
        (b"zeroinitializer", Type::Float(_)) => Ok(Some(Literal::Float)),
        (b"true", Type::Int(1)) => Ok(Some(Literal::Int(Integer(1)))),
        (b"true" | b"false", _) => Err("`true` and `false` are of type `i1`"),
        (b"undef" | b"poison" | b"zeroinitializer", _) => Ok(None),
        (b"null", Type::Pointer { .. }) | (b"none", Type::Token) => Ok(None),
        (b"null", _) => Err("`null` must be a pointer"),
        (b"none", _) => Err("`none` must be a token"),
        (_, Type::Int(_)) => {
            integer(word).map(|value| Some(Literal::Int(Integer(value)))).ok_or("this is not an integer")
        }
        (_, Type::Float(_)) if integer(word).is_some() => Err("a floating-point literal needs a point, as in `1.0`"),
        (_, Type::Float(_)) => Ok(Some(Literal::Float)),
        _ => Err("a number must have an integer or floating-point type"),
    }
}

fn integer(word: &[u8]) -> Option<i128> {
    let value = |digits: &[u8], radix: u32| {
        let add = |value: i128, &digit: &u8| {
            Some(value.wrapping_mul(radix.into()).wrapping_add(char::from(digit).to_digit(radix)?.into()))
        };
        digits.iter().try_fold(0, add).filter(|_| !digits.is_empty())
    };
    match word {
        [b'u', b'0', b'x', digits @ ..] => value(digits, 16),
        // The highest bit that is set is the sign.
        [b's', b'0', b'x', digits @ ..] => {
            value(digits, 16).map(|bits| bits.wrapping_shl(bits.leading_zeros()).wrapping_shr(bits.leading_zeros()))
        }
        [b'-', digits @ ..] => value(digits, 10).map(i128::wrapping_neg),
        _ => value(word, 10),
    }
}
