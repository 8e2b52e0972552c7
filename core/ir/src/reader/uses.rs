//! Declarations and calls.

use std::borrow::Cow;
use std::rc::Rc;

use tdlab_source::{Diagnostic, Span};

use super::{Parsed, Reader};
use crate::lexer::{Bracket, Token};
use crate::{FunctionType, Shape, Type, Use};

impl<'a> Reader<'a> {
    /// From the keyword on. Of a function that is no intrinsic, only as far as its name.
    pub(super) fn function_use(&mut self, is_call: bool) -> Parsed<()> {
        let start = self.cursor.bump();
        let result = self.skip_to_result().and_then(|()| {
            let start = self.cursor.span;
            Ok((self.ty()?, self.cursor.since(start)))
        });
        let is_at_name = match self.cursor.token {
            Token::Global => true,
            Token::Local | Token::Word => is_call,
            _ => false,
        };
        let result = result.and_then(|result| match is_at_name {
            true => Ok(result),
            false => Err(self.cursor.unexpected("the function's name, with its `@`")),
        });
        // The name of a malformed declaration still counts, or its calls would seem to have none.
        while result.is_err() && !is_call && self.cursor.token != Token::Global && self.is_within_line() {
            self.cursor.bump();
        }
        let Some(name) = self.cursor.intrinsic_name() else { return result.map(drop) };
        let name_span = self.cursor.bump();
        self.operands.clear();
        let shape = result.and_then(|(result, result_span)| {
            let ty = if is_call { self.call(result, result_span) } else { self.declaration(result) }?;
            Ok(Shape { ty: self.share(name.clone(), ty), result_span, operands: self.operands[..].into() })
        });
        let (shape, outcome) = shape.map_or_else(|error| (None, Err(error)), |shape| (Some(shape), Ok(())));
        self.outline.uses.push(Use { is_call, name, name_span, span: self.cursor.since(start), shape });
        outcome
    }

    fn is_within_line(&self) -> bool {
        !self.cursor.is_at_boundary() && self.cursor.indentation().is_none()
    }

    /// Passes linkage, fast-math flags, a calling convention, attributes and metadata.
    fn skip_to_result(&mut self) -> Parsed<()> {
        let mut last_word = None;
        while !self.is_at_type() {
            match self.cursor.token {
                Token::Word if !self.cursor.is_at_boundary() => last_word = Some(self.cursor.bump()),
                Token::String | Token::Equals | Token::Metadata | Token::Reference => drop(self.cursor.bump()),
                Token::Open(Bracket::Round) => self.cursor.skip_group()?,
                Token::Bang => {
                    self.cursor.bump();
                    self.cursor.skip_group()?;
                }
                token => {
                    let word = last_word.filter(|&word| token == Token::Global && word == self.cursor.previous_span);
                    let not_a_type =
                        |word| Diagnostic::error(word, "expected the result's type, but this is not a type");
                    return Err(word.map_or_else(|| self.cursor.unexpected("the result's type"), not_a_type));
                }
            }
        }
        Ok(())
    }

    fn share(&mut self, name: Cow<'a, str>, ty: FunctionType) -> Rc<FunctionType> {
        if let Some(last) = self.last_types.get(&name).filter(|last| ***last == ty) {
            return Rc::clone(last);
        }
        let ty = Rc::new(ty);
        self.last_types.insert(name, Rc::clone(&ty));
        ty
    }

    fn declaration(&mut self, result: Type) -> Parsed<FunctionType> {
        let (parameters, is_vararg) = self.parameter_list(Self::parameter)?;
        Ok(FunctionType { result, parameters, is_vararg })
    }

    fn call(&mut self, before_name: Type, result_span: Span) -> Parsed<FunctionType> {
        let start = self.cursor.span;
        let (arguments, _) = self.parameter_list(Self::argument)?;
        let Type::Function(spelt) = before_name else {
            return Ok(FunctionType { result: before_name, parameters: arguments, is_vararg: false });
        };
        let (wanted, given) = (spelt.parameters.len(), arguments.len());
        let (span, fault) = match spelt.parameters.iter().zip(&arguments).position(|(wanted, given)| wanted != given) {
            Some(index) => (self.operands[index].span, "this argument's type is not that of its parameter in"),
            None if given < wanted => (self.cursor.since(start), "there are too few arguments for"),
            None if given > wanted && !spelt.is_vararg => {
                (self.operands[wanted].span, "there are too many arguments for")
            }
            None => return Ok(*spelt),
        };
        let error = Diagnostic::error(span, format!("{fault} the function type that the call spells out"));
        Err(error.with_note(result_span, "the function type is here"))
    }
}
