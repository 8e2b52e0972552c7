//! Parsed functions. Types are resolved and constant expressions folded already.

use tdlab_ir::Float;
use tdlab_source::{Diagnostic, IndexSet, Span};

use crate::types::{CType, Int, Qualified};

#[derive(Debug)]
pub struct Function<'a> {
    pub name: &'a str,
    pub span: Span,
    pub result: CType,
    pub parameters: Vec<Variable<'a>>,
    pub statements: Vec<Statement<'a>>,
    /// The variables whose address is taken.
    pub addressed: IndexSet<&'a str>,
    /// The closing brace, or the error that follows `statements`.
    pub end: Result<Span, Diagnostic>,
}

#[derive(Debug)]
pub struct Variable<'a> {
    pub name: &'a str,
    pub span: Span,
    pub ty: Qualified,
}

#[derive(Debug)]
pub enum Statement<'a> {
    Declare(Variable<'a>, Option<Initialiser<'a>>),
    Evaluate(Expression<'a>),
    Return(Option<Expression<'a>>, Span),
}

#[derive(Debug)]
pub enum Initialiser<'a> {
    Single(Expression<'a>),
    Braces(Vec<Initialiser<'a>>, Span),
}

#[derive(Debug)]
pub struct Expression<'a> {
    pub kind: ExpressionKind<'a>,
    pub span: Span,
    /// Of the tree, which bounds the recursion of whoever walks it.
    pub height: u32,
}

#[derive(Debug)]
pub enum ExpressionKind<'a> {
    /// Any integer constant expression, and nothing else.
    Integer(Integer),
    Float(Float, f64),
    Name(&'a str),
    Call {
        name: &'a str,
        name_span: Span,
        arguments: Vec<Expression<'a>>,
    },
    Assign(Box<Expression<'a>>, Box<Expression<'a>>),
    /// `+` or `-`, on operands that are not both constant.
    Offset {
        left: Box<Expression<'a>>,
        right: Box<Expression<'a>>,
        is_backwards: bool,
    },
    Index(Box<Expression<'a>>, Box<Expression<'a>>),
    Member(Box<Expression<'a>>, &'a str),
    Dereference(Box<Expression<'a>>),
    AddressOf(Box<Expression<'a>>),
    Cast(CType, Box<Expression<'a>>),
}

#[derive(Debug, Clone, Copy)]
pub struct Integer {
    pub ty: Int,
    /// Within the range of `ty`.
    pub number: i128,
}

impl Expression<'_> {
    pub fn as_integer(&self) -> Option<Integer> {
        if let ExpressionKind::Integer(integer) = self.kind { Some(integer) } else { None }
    }
}

impl Initialiser<'_> {
    pub fn span(&self) -> Span {
        match self {
            Initialiser::Single(expression) => expression.span,
            Initialiser::Braces(_, span) => *span,
        }
    }
}

impl Statement<'_> {
    pub fn span(&self) -> Span {
        match self {
            Statement::Declare(variable, _) => variable.span,
            Statement::Evaluate(expression) => expression.span,
            Statement::Return(_, span) => *span,
        }
    }
}
