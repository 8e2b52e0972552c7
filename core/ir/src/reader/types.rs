//! Types, and their definitions.

use std::ops::RangeInclusive;

use tdlab_source::{Diagnostic, IndexMap, Span, limits};

use super::keywords::{INSTRUCTIONS, is_among};
use super::{Parsed, Pointees, Reader};
use crate::lexer::{Bracket, Token};
use crate::{Float, FunctionType, Lanes, TargetType, Type};

const LAST_ADDRESS_SPACE: u64 = (1 << 24) - 1;

/// A name for a type that is not a struct.
pub(super) struct Alias {
    ty: Type,
    /// Of its text, with other aliases spelt out.
    bytes: usize,
}

impl Reader<'_> {
    /// `%name = type …`. A local name at the top level may also be a use of a type, which is passed over.
    pub(super) fn type_definition(&mut self) -> Parsed<()> {
        self.note_statement_start();
        let (name, span) = (self.type_name(), self.cursor.previous_span);
        if !self.cursor.eat(Token::Equals) {
            return Ok(());
        }
        self.is_defining = false;
        if !self.cursor.eat_word("type") {
            let is_instruction = is_among(self.cursor.text(), INSTRUCTIONS);
            return if is_instruction { self.stray_instruction(span) } else { Err(self.cursor.unexpected("`type`")) };
        }
        if self.cursor.eat_word("opaque") {
            return Ok(());
        }
        let (start, aliased_before) = (self.cursor.span.start, self.aliased_bytes);
        let ty = self.ty()?;
        let bytes = (self.cursor.previous_span.end - start) as usize + (self.aliased_bytes - aliased_before);
        match ty {
            Type::Struct { .. } if bytes > limits::IR_RESULT_STRUCT_BYTES => {}
            Type::Struct { members, .. } => drop(self.outline.structs.insert(name, members)),
            ty => drop(self.aliases.insert(name, Alias { ty, bytes })),
        }
        Ok(())
    }

    pub(super) fn is_at_type(&self) -> bool {
        match (self.cursor.token, self.cursor.text()) {
            (Token::Local, _) | (Token::Word, b"ptr" | b"target") => true,
            (Token::Open(bracket), _) => bracket != Bracket::Round,
            (Token::Word, word) => simple_type(word).is_some(),
            _ => false,
        }
    }

    pub(super) fn ty(&mut self) -> Parsed<Type> {
        self.nested_type(0)
    }

    /// The type of a parameter, an argument or a member.
    pub(super) fn value_type(&mut self, depth: u32) -> Parsed<Type> {
        let start = self.cursor.span;
        match self.nested_type(depth)? {
            Type::Void => Err(self.refuse(start, "`void` can only be a result; an empty list is written `()`")),
            Type::Function(_) => Err(self.refuse(start, "a function is not a value; pass a pointer to it")),
            ty => Ok(ty),
        }
    }

    fn nested_type(&mut self, depth: u32) -> Parsed<Type> {
        let start = self.cursor.span;
        self.check_depth(depth, start)?;
        let mut ty = self.base_type(depth)?;
        let mut known_height = None;
        while matches!(self.cursor.token, Token::Star | Token::Open(Bracket::Round))
            || self.cursor.text() == b"addrspace"
        {
            // A suffix puts what has been read further down.
            let height = known_height.map_or_else(|| height_of(&ty), |height| height + 1);
            known_height = Some(height);
            self.check_depth(depth + height, start)?;
            ty = if self.cursor.token == Token::Open(Bracket::Round) {
                let (parameters, is_vararg) = self.parameter_list(|reader| reader.value_type(depth + 1))?;
                known_height = parameters.iter().map(height_of).chain([height]).max();
                Type::Function(Box::new(FunctionType { result: ty, parameters, is_vararg }))
            } else {
                let space = self.address_space()?;
                self.cursor.expect(Token::Star, "`*`")?;
                if matches!(ty, Type::Void | Type::Label | Type::Metadata | Type::Token) {
                    return Err(self.refuse(start, &format!("nothing can point to `{ty}`; write `ptr` or `i8*`")));
                }
                Type::Pointer { space, pointee: (self.pointees == Pointees::Kept).then(|| Box::new(ty)) }
            };
        }
        Ok(ty)
    }

    fn base_type(&mut self, depth: u32) -> Parsed<Type> {
        let start = self.cursor.span;
        if self.cursor.token == Token::Local {
            return self.named_type(depth);
        }
        if self.cursor.eat_word("ptr") {
            self.outline.has_opaque_pointers = true;
            let ty = Type::pointer(self.address_space()?);
            let is_starred = self.cursor.token == Token::Star;
            return if is_starred { Err(self.refuse(start, "`ptr*` is not a type; write `ptr`")) } else { Ok(ty) };
        }
        if let Some(ty) = simple_type(self.cursor.text()) {
            self.cursor.bump();
            return match ty {
                Type::Int(bits) if !(1..=Type::MAX_INT_BITS).contains(&bits) => {
                    Err(self.refuse(start, &format!("an integer has from 1 to {} bits", Type::MAX_INT_BITS)))
                }
                ty => Ok(ty),
            };
        }
        if self.cursor.eat_word("target") {
            return self.target_type(depth);
        }
        let Token::Open(bracket @ (Bracket::Curly | Bracket::Square | Bracket::Angle)) = self.cursor.token else {
            return Err(self.cursor.unexpected("a type"));
        };
        self.cursor.bump();
        let ty = match bracket {
            Bracket::Curly => Type::structure(self.members(depth)?),
            Bracket::Square => Type::array(self.length(0..=u64::MAX)?, self.value_type(depth + 1)?),
            _ if self.cursor.eat(Token::Open(Bracket::Curly)) => {
                let members = self.members(depth)?;
                self.close(Bracket::Curly, start)?;
                Type::Struct { members, is_packed: true }
            }
            _ => self.vector(depth)?,
        };
        self.close(bracket, start).map(|()| ty)
    }

    fn type_name(&mut self) -> Type {
        let number = decimal(&self.cursor.text()[1..]).and_then(|number| number.try_into().ok());
        let name = number.map_or_else(|| Type::Named(self.cursor.name().into()), Type::Numbered);
        self.cursor.bump();
        name
    }

    fn named_type(&mut self, depth: u32) -> Parsed<Type> {
        let (name, span) = (self.type_name(), self.cursor.previous_span);
        let Some(Alias { ty, bytes }) = self.aliases.get(&name) else { return Ok(name) };
        if self.aliased_bytes + bytes > limits::IR_ALIASED_BYTES {
            let most = limits::IR_ALIASED_BYTES >> 20;
            return Err(Diagnostic::error(span, format!("type aliases expand to more than {most} MiB, the limit")));
        }
        self.aliased_bytes += bytes;
        self.check_depth(depth + height_of(ty), span).map(|()| ty.clone())
    }

    fn members(&mut self, depth: u32) -> Parsed<Vec<Type>> {
        let mut members = Vec::new();
        while if members.is_empty() {
            self.cursor.token != Token::Close(Bracket::Curly)
        } else {
            self.cursor.eat(Token::Comma)
        } {
            members.push(self.value_type(depth + 1)?);
        }
        Ok(members)
    }

    fn vector(&mut self, depth: u32) -> Parsed<Type> {
        let is_scalable = self.cursor.eat_word("vscale");
        if is_scalable {
            self.times()?;
        }
        let count = self.length(1..=u32::MAX.into())? as u32;
        let start = self.cursor.span;
        match self.nested_type(depth + 1)? {
            element @ (Type::Int(_) | Type::Float(_) | Type::Pointer { .. } | Type::Target(_)) => {
                Ok(Type::Vector(Lanes { count, is_scalable }, Box::new(element)))
            }
            _ => Err(self.refuse(start, "the element of a vector must be an integer, a float or a pointer")),
        }
    }

    /// `4 x`, or `4x`.
    fn length(&mut self, range: RangeInclusive<u64>) -> Parsed<u64> {
        if let Some(length) = self.cursor.text().strip_suffix(b"x").and_then(decimal).filter(|n| range.contains(n)) {
            self.cursor.bump();
            return Ok(length);
        }
        let length = self.number(range)?;
        self.times().map(|()| length)
    }

    fn times(&mut self) -> Parsed<()> {
        if self.cursor.eat_word("x") { Ok(()) } else { Err(self.cursor.unexpected("`x`")) }
    }

    fn target_type(&mut self, depth: u32) -> Parsed<Type> {
        let opened = self.cursor.expect(Token::Open(Bracket::Round), "`(`")?;
        if self.cursor.token != Token::String {
            return Err(self.cursor.unexpected("the type's name in quotes"));
        }
        let mut target = TargetType { name: self.cursor.name().into_owned(), types: Vec::new(), numbers: Vec::new() };
        self.cursor.bump();
        while self.cursor.eat(Token::Comma) {
            if target.numbers.is_empty() && self.is_at_type() {
                target.types.push(self.nested_type(depth + 1)?);
            } else {
                target.numbers.push(self.number(0..=u32::MAX.into())? as u32);
            }
        }
        self.close(Bracket::Round, opened).map(|()| Type::Target(Box::new(target)))
    }

    /// 0 unless there is an `addrspace(…)`.
    fn address_space(&mut self) -> Parsed<u32> {
        if !self.cursor.eat_word("addrspace") {
            return Ok(0);
        }
        let opened = self.cursor.expect(Token::Open(Bracket::Round), "`(`")?;
        let space = if let &[b'"', letter @ (b'A' | b'G' | b'P'), b'"'] = self.cursor.text() {
            self.cursor.bump();
            self.named_spaces.get(&letter).copied().unwrap_or(0)
        } else {
            self.number(0..=LAST_ADDRESS_SPACE)? as u32
        };
        self.close(Bracket::Round, opened).map(|()| space)
    }

    /// `(item, item)`, and whether it ends in `...`.
    pub(super) fn parameter_list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<(Vec<T>, bool)> {
        let opened = self.cursor.expect(Token::Open(Bracket::Round), "`(`")?;
        let mut items = Vec::new();
        if self.cursor.eat(Token::Close(Bracket::Round)) {
            return Ok((items, false));
        }
        loop {
            if self.cursor.eat_word("...") {
                return self.close(Bracket::Round, opened).map(|()| (items, true));
            }
            items.push(item(self)?);
            if !self.cursor.eat(Token::Comma) {
                return self.cursor.expect(Token::Close(Bracket::Round), "`,` or `)`").map(|_| (items, false));
            }
        }
    }

    fn number(&mut self, range: RangeInclusive<u64>) -> Parsed<u64> {
        let number = decimal(self.cursor.text()).filter(|number| range.contains(number));
        let number = number
            .ok_or_else(|| self.cursor.unexpected(&format!("a number from {} to {}", range.start(), range.end())))?;
        self.cursor.bump();
        Ok(number)
    }

    fn close(&mut self, bracket: Bracket, opened: Span) -> Parsed<()> {
        if self.cursor.eat(Token::Close(bracket)) { Ok(()) } else { Err(self.cursor.unclosed(bracket, opened)) }
    }

    fn check_depth(&self, depth: u32, span: Span) -> Parsed<()> {
        match depth <= limits::IR_TYPE_DEPTH {
            true => Ok(()),
            false => {
                Err(Diagnostic::error(span, format!("types nest more than {} deep, the limit", limits::IR_TYPE_DEPTH)))
            }
        }
    }

    pub(super) fn refuse(&self, start: Span, message: &str) -> Diagnostic {
        Diagnostic::error(self.cursor.since(start), message)
    }
}

/// A type of one word. The width of an integer is not checked.
pub(super) fn simple_type(word: &[u8]) -> Option<Type> {
    Some(match word {
        [b'i', digits @ ..] => Type::Int(decimal(digits)?.try_into().unwrap_or(u32::MAX)),
        b"void" => Type::Void,
        b"metadata" => Type::Metadata,
        b"token" => Type::Token,
        b"label" => Type::Label,
        b"x86_amx" => Type::X86Amx,
        b"x86_mmx" => Type::X86Mmx,
        _ => Type::Float(Float::ALL.into_iter().find(|float| float.keyword().as_bytes() == word)?),
    })
}

/// The parts of a data layout that are a letter and a number, such as `A5`.
pub(super) fn named_spaces(data_layout: &[u8]) -> IndexMap<u8, u32> {
    let parts = data_layout.split(|&byte| byte == b'-' || byte == b'"').filter_map(<[u8]>::split_first);
    parts.filter_map(|(&letter, digits)| Some((letter, decimal(digits)?.try_into().ok()?))).collect()
}

fn decimal(digits: &[u8]) -> Option<u64> {
    let add = |number: u64, &digit: &u8| number.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into());
    digits.iter().try_fold(0, add).filter(|_| !digits.is_empty())
}

fn height_of(ty: &Type) -> u32 {
    let tallest = |types: &[Type]| types.iter().map(height_of).max().unwrap_or(0);
    1 + match ty {
        Type::Pointer { pointee: Some(inner), .. } | Type::Vector(_, inner) | Type::Array(_, inner) => height_of(inner),
        Type::Struct { members, .. } => tallest(members),
        Type::Function(function) => tallest(&function.parameters).max(height_of(&function.result)),
        Type::Target(target) => tallest(&target.types),
        _ => 0,
    }
}
