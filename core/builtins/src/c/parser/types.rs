//! Type specifiers, pointers and typedefs.

use tdlab_ir::Float;
use tdlab_source::{Diagnostic, Span, limits, nearest};

use super::{Parsed, Parser, outside_subset, too_deep};
use crate::c::{Token, TokenKind};
use crate::target::Target;
use crate::types::{CType, Int, Number, Qualified, Vector};

pub fn is_keyword(word: &str) -> bool {
    matches!(word, "const" | "signed" | "unsigned" | "void" | "char" | "short" | "int" | "long")
        || matches!(word, "float" | "double" | "_Float16" | "__fp16" | "__bf16" | "_Complex" | "__complex__")
}

impl Parser<'_> {
    pub(super) fn starts_type(&self, token: Token) -> bool {
        token.kind == TokenKind::Word && (is_keyword(token.text) || self.named_type(token.text).is_some())
    }

    fn named_type(&self, name: &str) -> Option<Qualified> {
        let from_header = || Some(Qualified { ty: self.target.named_type(name)?, is_const: false });
        self.look_up(name).cloned().unwrap_or_else(from_header)
    }

    /// The words of a type, in any order.
    pub(super) fn specifiers(&mut self, wanted: &str) -> Parsed<Qualified> {
        let first = self.peek().span;
        let (mut keywords, mut named, mut is_const) = (Vec::new(), None, false);
        loop {
            let token = self.peek();
            match token.text {
                "const" => is_const = true,
                "_Complex" | "__complex__" => {
                    let subject = "no builtin gives a complex value, and that third evaluation kind is";
                    return Err(outside_subset(token.span, subject));
                }
                word if is_keyword(word) => keywords.push(word),
                _ if named.is_some() || !keywords.is_empty() => break,
                name => named = Some(self.named_type(name).ok_or_else(|| self.unknown_type(wanted))?),
            }
            self.advance();
        }
        let span = first.to(self.previous);
        match named {
            Some(named) if keywords.is_empty() => Ok(Qualified { is_const: is_const || named.is_const, ..named }),
            Some(_) => Err(no_type(span)),
            None => Ok(Qualified { ty: basic_type(keywords, self.target, span)?, is_const }),
        }
    }

    fn unknown_type(&self, wanted: &str) -> Diagnostic {
        let token = self.peek();
        if !self.is_name(&token) {
            return self.unexpected(wanted);
        }
        if self.target == Target::Other && Target::X86.named_type(token.text).is_some() {
            return unknown_on_target(token.span, token.text);
        }
        let searched = if self.errors < limits::SUGGESTIONS { limits::C_SUGGESTED_NAMES } else { 0 };
        let scopes = self.function_scope.iter().chain([&self.file_scope]).flat_map(|scope| scope.iter().take(searched));
        let typedefs = scopes.filter(|(_, (_, meaning))| meaning.is_some()).map(|(name, _)| name.as_bytes());
        let with_suffix = format!("{}_t", token.text);
        let similar = self.target.named_type(&with_suffix).map(|_| with_suffix);
        Diagnostic::error(token.span, format!("there is no type `{}`", token.text))
            .with_suggestion(similar.or_else(|| nearest(token.text.as_bytes(), typedefs)))
    }

    pub(super) fn pointers(&mut self, mut qualified: Qualified) -> Parsed<Qualified> {
        while self.eat("*") {
            if qualified.ty.indirections() >= limits::C_DEPTH {
                return Err(too_deep(self.previous));
            }
            qualified = Qualified { ty: qualified.ty.pointer(qualified.is_const), is_const: false };
            while self.eat("const") {
                qualified.is_const = true;
            }
        }
        Ok(qualified)
    }

    pub(super) fn typedef(&mut self) -> Parsed<()> {
        self.advance();
        let specified = self.specifiers("a type")?;
        let specified = self.vector_attribute(specified)?;
        loop {
            let qualified = self.pointers(specified.clone())?;
            let name = self.name()?;
            let qualified = self.vector_attribute(qualified)?;
            self.declare(name, Some(qualified))?;
            if !self.eat(",") {
                return self.expect(";").map(drop);
            }
        }
    }

    /// Applies an `__attribute__((vector_size(BYTES)))`, if one is next.
    fn vector_attribute(&mut self, qualified: Qualified) -> Parsed<Qualified> {
        if !self.eat("__attribute__") {
            return Ok(qualified);
        }
        self.expect("(")?;
        self.expect("(")?;
        let attribute = self.peek();
        if !matches!(attribute.text, "vector_size" | "__vector_size__") {
            return Err(outside_subset(attribute.span, "an attribute other than `vector_size` is"));
        }
        self.advance();
        self.expect("(")?;
        let size = self.expression()?;
        self.expect(")")?;
        if self.peek().text == "," {
            return Err(outside_subset(self.peek_second().span, "a second attribute is"));
        }
        self.expect(")")?;
        self.expect(")")?;
        let CType::Number(lane) = qualified.ty else {
            return Err(Diagnostic::error(attribute.span, "a vector's lanes must be integers or floats"));
        };
        let (least, most) = (lane.bits() / 8, limits::VECTOR_BYTES);
        let bytes = size.as_integer().and_then(|size| u32::try_from(size.number).ok());
        let bytes =
            bytes.filter(|bytes| bytes.is_power_of_two() && (least..=most).contains(bytes)).ok_or_else(|| {
                Diagnostic::error(size.span, format!("the size must be a constant power of two from {least} to {most}"))
            })?;
        Ok(Qualified { ty: CType::Vector(Vector { lane, count: bytes / least }), ..qualified })
    }
}

fn basic_type(mut keywords: Vec<&str>, target: Target, span: Span) -> Parsed<CType> {
    let mut take = |word| keywords.iter().position(|&other| other == word).map(|at| keywords.remove(at)).is_some();
    let sign = if take("signed") { Some(true) } else { take("unsigned").then_some(false) };
    let has_int = take("int");
    let int = |bits| CType::int(Int { bits, is_signed: sign.unwrap_or(true) });
    let float = |float| CType::Number(Number::Float(float));
    Ok(match keywords[..] {
        [] => int(32),
        ["short"] => int(16),
        ["long"] => int(target.word_bits().ok_or_else(|| unknown_on_target(span, "long"))?),
        ["long", "long"] => int(64),
        ["char"] if !has_int => {
            let is_signed = sign.or(target.is_char_signed()).ok_or_else(|| unknown_on_target(span, "char"))?;
            CType::int(Int { bits: 8, is_signed })
        }
        _ if has_int || sign.is_some() => return Err(no_type(span)),
        ["void"] => CType::Void,
        ["float"] => float(Float::Single),
        ["double"] => float(Float::Double),
        ["_Float16" | "__fp16"] => float(Float::Half),
        ["__bf16"] => float(Float::BFloat),
        ["long", "double"] | ["double", "long"] => return Err(outside_subset(span, "`long double` is")),
        _ => return Err(no_type(span)),
    })
}

fn no_type(span: Span) -> Diagnostic {
    Diagnostic::error(span, "these words do not make a type")
}

fn unknown_on_target(span: Span, name: &str) -> Diagnostic {
    Diagnostic::error(span, format!("tdlab knows `{name}` on Arm and x86 only; use a type such as `int32_t`"))
}
