//! Every way of making a value out of others.

use std::ops::RangeInclusive;

use strum::{EnumString, FromRepr, IntoStaticStr, VariantArray};

/// The bang operators, then the forms that are written with brackets or punctuation.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, EnumString, FromRepr, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
#[repr(u8)]
pub enum Operator {
    Add,
    And,
    Cast,
    Con,
    Cond,
    Dag,
    Div,
    Empty,
    Eq,
    Exists,
    Filter,
    Find,
    Foldl,
    Foreach,
    Ge,
    GetDagArg,
    GetDagName,
    GetDagOp,
    GetDagOpName,
    Gt,
    Head,
    If,
    Initialized,
    Instances,
    Interleave,
    IsA,
    Le,
    ListConcat,
    ListFlatten,
    ListRemove,
    ListSplat,
    LogTwo,
    Lt,
    Match,
    Mul,
    Ne,
    Not,
    Or,
    Range,
    Repr,
    SetDagArg,
    SetDagName,
    SetDagOp,
    SetDagOpName,
    Shl,
    Size,
    Sort,
    Sra,
    Srl,
    StrConcat,
    Sub,
    Subst,
    Substr,
    Switch,
    Tail,
    ToLower,
    ToUpper,
    Xor,
    /// `[a, b]`
    ListLiteral,
    /// `(op a, b)`
    DagLiteral,
    /// `{a, b}`
    BitsLiteral,
    /// A number.
    IntLiteral,
    /// `K<a, b>`
    ClassValue,
    /// `r.f`
    Field,
    /// `b{3}`
    Bit,
    /// `l[i]`
    Element,
    /// `l[i, j]`
    Slice,
    /// `i...j`
    Through,
    /// Stands for one of the others, which has no result.
    Fault,
}

impl Operator {
    /// The operator written `!name`.
    pub fn from_name(name: &str) -> Option<Operator> {
        name.parse().ok().filter(|&operator| operator < Operator::ListLiteral)
    }

    /// All that are written with a `!`, in alphabetical order.
    pub fn bangs() -> &'static [Operator] {
        &Operator::VARIANTS[..Operator::ListLiteral as usize]
    }

    /// The name without its `!`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether it takes any number of operands, which then nest to the right.
    #[inline(always)]
    pub fn is_chain(self) -> bool {
        use Operator::*;
        matches!(self, Add | And | Con | ListConcat | Mul | Or | StrConcat | Xor)
    }

    /// How many operands may be written. A `test: value` pair counts as two.
    pub fn arity(self) -> RangeInclusive<usize> {
        use Operator::*;
        match self {
            _ if self.is_chain() => 2..=usize::MAX,
            Cond => 2..=usize::MAX,
            Switch => 4..=usize::MAX,
            Instances => 0..=1,
            Range => 1..=3,
            Find | Substr => 2..=3,
            Cast | Empty | Exists | GetDagOp | GetDagOpName | Head | Initialized | IsA | ListFlatten | LogTwo | Not
            | Repr | Size | Tail | ToLower | ToUpper => 1..=1,
            Dag | Filter | Foreach | If | SetDagArg | SetDagName | Sort | Subst => 3..=3,
            Foldl => 5..=5,
            _ => 2..=2,
        }
    }

    /// Whether `<Type>` must follow the name. `!getdagop` may have one.
    pub fn needs_type(self) -> bool {
        use Operator::*;
        matches!(self, Cast | Exists | GetDagArg | Instances | IsA)
    }
}
