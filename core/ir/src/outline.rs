//! What the reader keeps of a module: its declarations of intrinsics, and its calls to them.

use std::borrow::Cow;
use std::rc::Rc;

use tdlab_source::{IndexMap, Span};

use crate::{FunctionType, Type};

#[derive(Debug, Default)]
pub struct Outline<'a> {
    /// In order of position.
    pub uses: Vec<Use<'a>>,
    /// The members of each named or numbered struct that is small enough to be the results of an intrinsic.
    pub structs: IndexMap<Type, Vec<Type>>,
    /// Some type was spelt `ptr`.
    pub has_opaque_pointers: bool,
}

/// A declaration of, or a call to, a function whose name starts with `llvm.`.
#[derive(Debug)]
pub struct Use<'a> {
    pub is_call: bool,
    pub name: Cow<'a, str>,
    pub name_span: Span,
    /// From `declare` or `call` to the end of the list.
    pub span: Span,
    /// `None` if it is malformed.
    pub shape: Option<Shape>,
}

#[derive(Debug)]
pub struct Shape {
    /// A call's is the one that it spells out, or else is made of its result's and its arguments' types.
    pub ty: Rc<FunctionType>,
    pub result_span: Span,
    /// One for each parameter, and in a call one more for each variable argument.
    pub operands: Box<[Operand]>,
}

#[derive(Debug, Clone, Copy)]
pub struct Operand {
    /// In a declaration the type, and in a call the type and the value.
    pub span: Span,
    pub literal: Option<Literal>,
}

/// A scalar constant that is written as such.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Literal {
    Int(Integer),
    Float,
}

/// The low 128 bits of an integer as written, not yet cut to its type's width. Packed, as every operand has room for one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(Rust, packed(1))]
pub struct Integer(pub i128);
