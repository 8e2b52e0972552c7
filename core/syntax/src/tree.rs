//! The syntax tree of one top-level statement. It lives in an arena that is emptied for the next.

use tdlab_source::Span;

use crate::{Operator, Symbol};

#[derive(Debug, Clone, Copy)]
pub struct Identifier {
    pub symbol: Symbol,
    pub span: Span,
}

#[derive(Debug, Clone, Copy)]
pub struct Statement<'a> {
    pub kind: StatementKind<'a>,
    pub keyword: Span,
    pub span: Span,
}

#[derive(Debug, Clone, Copy)]
pub enum StatementKind<'a> {
    Class {
        name: Identifier,
        parameters: &'a [Parameter<'a>],
        body: RecordBody<'a>,
    },
    Def {
        name: Option<&'a Expr<'a>>,
        body: RecordBody<'a>,
    },
    Multiclass(&'a Multiclass<'a>),
    Defm {
        name: Option<&'a Expr<'a>>,
        parents: &'a [Reference<'a>],
    },
    Defset {
        ty: &'a TypeExpr<'a>,
        name: Identifier,
        body: &'a [Statement<'a>],
    },
    Deftype {
        name: Identifier,
        ty: &'a TypeExpr<'a>,
    },
    Defvar(&'a Defvar<'a>),
    Foreach {
        variable: Identifier,
        iterable: Iterable<'a>,
        body: &'a [Statement<'a>],
    },
    If {
        test: &'a Expr<'a>,
        then: &'a [Statement<'a>],
        otherwise: Option<&'a [Statement<'a>]>,
    },
    Let {
        items: &'a [Let<'a>],
        body: &'a [Statement<'a>],
        has_braces: bool,
    },
    Check(&'a Check<'a>),
    /// Text skipped after a syntax error, with the names that it seems to define.
    Broken(&'a [LostName]),
}

/// A name whose definition is broken, so that its uses need no errors of their own.
#[derive(Debug, Clone, Copy)]
pub struct LostName {
    pub symbol: Symbol,
    /// It is only the start of the names, as for a `defm`.
    pub is_prefix: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Multiclass<'a> {
    pub name: Identifier,
    pub parameters: &'a [Parameter<'a>],
    pub parents: &'a [Reference<'a>],
    pub body: &'a [Statement<'a>],
}

#[derive(Debug, Clone, Copy)]
pub struct RecordBody<'a> {
    pub parents: &'a [Reference<'a>],
    pub items: &'a [Item<'a>],
}

#[derive(Debug, Clone, Copy)]
pub enum Item<'a> {
    Field(&'a Parameter<'a>),
    Let(&'a Let<'a>),
    Defvar(&'a Defvar<'a>),
    Check(&'a Check<'a>),
    /// Text skipped after a syntax error.
    Broken,
}

/// The declaration of a template argument or a field.
#[derive(Debug, Clone, Copy)]
pub struct Parameter<'a> {
    /// Marked with the keyword `field`.
    pub is_marked: bool,
    pub ty: TypeExpr<'a>,
    pub name: Identifier,
    pub value: Option<&'a Expr<'a>>,
}

#[derive(Debug, Clone, Copy)]
pub struct Let<'a> {
    pub mode: LetMode,
    pub name: Identifier,
    pub bits: Option<&'a [RangePiece<'a>]>,
    /// The bits are written in braces, not in angle brackets.
    pub has_braces: bool,
    pub value: &'a Expr<'a>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LetMode {
    Replace,
    Append,
    Prepend,
}

#[derive(Debug, Clone, Copy)]
pub struct Defvar<'a> {
    pub name: Identifier,
    pub value: &'a Expr<'a>,
}

/// An `assert`, or without a condition a `dump`.
#[derive(Debug, Clone, Copy)]
pub struct Check<'a> {
    pub keyword: Span,
    pub condition: Option<&'a Expr<'a>>,
    pub message: &'a Expr<'a>,
}

#[derive(Debug, Clone, Copy)]
pub enum Iterable<'a> {
    /// `{0...3, 7}`
    Ranges(&'a [RangePiece<'a>]),
    /// A list, a number or `first...last`.
    Piece(&'a RangePiece<'a>),
}

impl<'a> Iterable<'a> {
    pub fn pieces(self) -> &'a [RangePiece<'a>] {
        match self {
            Iterable::Ranges(pieces) => pieces,
            Iterable::Piece(piece) => std::slice::from_ref(piece),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct RangePiece<'a> {
    pub first: &'a Expr<'a>,
    pub last: Option<&'a Expr<'a>>,
}

/// A class or multiclass with its arguments.
#[derive(Debug, Clone, Copy)]
pub struct Reference<'a> {
    pub name: Identifier,
    pub arguments: &'a [Argument<'a>],
    pub span: Span,
}

#[derive(Debug, Clone, Copy)]
pub struct Argument<'a> {
    pub name: Option<&'a Identifier>,
    pub value: &'a Expr<'a>,
}

#[derive(Debug, Clone, Copy)]
pub struct TypeExpr<'a> {
    pub kind: TypeKind<'a>,
    pub span: Span,
}

#[derive(Debug, Clone, Copy)]
pub enum TypeKind<'a> {
    Bit,
    Int,
    /// `string` or `code`.
    String,
    Dag,
    Bits(i64),
    List(&'a TypeExpr<'a>),
    /// A class or a `deftype`.
    Named(Symbol),
}

/// Always behind a reference, so that the parser writes each once and never copies it.
#[derive(Debug)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub span: Span,
}

#[derive(Debug, Clone, Copy)]
pub enum ExprKind<'a> {
    Unset,
    Int(i64),
    /// The digits after `0b`.
    Binary(Symbol),
    String(Symbol),
    Code(Symbol),
    Name(Symbol),
    Bits(&'a [&'a Expr<'a>]),
    List(&'a List<'a>),
    /// The operator, then the arguments.
    Dag(&'a [DagPart<'a>]),
    ClassValue(&'a Reference<'a>),
    Bang(&'a Bang<'a>),
    Field(&'a Expr<'a>, &'a Identifier),
    BitSlice(&'a Subscript<'a>),
    ListSlice(&'a Subscript<'a>),
    /// `a # b # c`
    Paste(&'a [&'a Expr<'a>]),
    /// The nothing after a last `#`.
    Omitted,
    /// Text skipped after a syntax error.
    Broken,
}

#[derive(Debug, Clone, Copy)]
pub struct List<'a> {
    pub elements: &'a [&'a Expr<'a>],
    pub element_type: Option<&'a TypeExpr<'a>>,
}

#[derive(Debug, Clone, Copy)]
pub struct DagPart<'a> {
    pub value: &'a Expr<'a>,
    pub name: Option<Symbol>,
}

#[derive(Debug, Clone, Copy)]
pub struct Bang<'a> {
    pub operator: Operator,
    pub ty: Option<&'a TypeExpr<'a>>,
    /// As many as the operator's arity allows. The pairs of `!cond` and `!switch` are laid end to end.
    pub operands: &'a [&'a Expr<'a>],
}

#[derive(Debug, Clone, Copy)]
pub struct Subscript<'a> {
    pub base: &'a Expr<'a>,
    pub pieces: &'a [RangePiece<'a>],
    pub has_trailing_comma: bool,
}
