//! The values of fields.

use std::borrow::Cow;
use std::fmt;

use tdlab_source::limits;
use tdlab_syntax::Operator;

use super::{Record, text};
use crate::store::{Database, Tag, Term};

/// Lists and dags may nest deeply and share their parts, so whoever walks them needs a bound of their own.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub(crate) db: &'a Database,
    pub(crate) term: Term,
}

#[derive(Debug, Clone)]
pub enum ValueKind<'a> {
    Unset,
    Bit(bool),
    Int(i64),
    /// A string or a code block.
    String(Cow<'a, str>),
    Bits(Bits<'a>),
    List(List<'a>),
    Dag(Dag<'a>),
    Record(Record<'a>),
    /// A variable or an operator that was never resolved.
    Open,
}

#[derive(Debug, Clone, Copy)]
pub struct List<'a>(Value<'a>);

#[derive(Debug, Clone, Copy)]
pub struct Dag<'a>(Value<'a>);

#[derive(Debug, Clone, Copy)]
pub struct Bits<'a>(Value<'a>);

#[derive(Debug, Clone, Copy)]
pub struct DagArgument<'a> {
    pub value: Value<'a>,
    /// The string after `$`, or `?`.
    pub name: Value<'a>,
}

/// Neighbouring elements of a bits value.
#[derive(Debug, Clone, Copy)]
pub enum BitRun<'a> {
    /// The low `width` bits of `value`.
    Known {
        value: u32,
        width: u32,
    },
    Unset {
        width: u32,
    },
    /// Bits `first..first + width` of an open value, usually a field.
    Slice {
        source: Value<'a>,
        first: u32,
        width: u32,
    },
    /// An open value of one bit.
    Single(Value<'a>),
}

impl<'a> Value<'a> {
    pub fn kind(self) -> ValueKind<'a> {
        let as_int = || self.db.as_int(self.term).map(ValueKind::Int);
        (self.is_unset().then_some(ValueKind::Unset))
            .or_else(|| self.as_record().map(ValueKind::Record))
            .or_else(|| self.as_dag().map(ValueKind::Dag))
            .or_else(|| self.term.as_bit().map(ValueKind::Bit))
            .or_else(as_int)
            .or_else(|| self.as_str().map(ValueKind::String))
            .or_else(|| self.as_list().map(ValueKind::List))
            .or_else(|| self.as_bits().map(ValueKind::Bits))
            .unwrap_or(ValueKind::Open)
    }

    #[inline]
    pub fn is_unset(self) -> bool {
        self.term == Term::UNSET
    }

    /// It holds no variable or operator, however deep.
    pub fn is_concrete(self) -> bool {
        self.term.is_concrete()
    }

    pub fn is_code(self) -> bool {
        self.term.is(Tag::Code)
    }

    /// An int, a bit or known bits.
    #[inline]
    pub fn as_int(self) -> Option<i64> {
        self.db.as_number(self.term)
    }

    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        self.as_int().map(|number| number != 0)
    }

    #[inline]
    pub fn as_bytes(self) -> Option<&'a [u8]> {
        self.term.as_text().map(|symbol| self.db.symbols.bytes(symbol))
    }

    pub fn as_str(self) -> Option<Cow<'a, str>> {
        self.as_bytes().map(text)
    }

    /// Copies of one value share this. Equal values that were made apart need not.
    pub fn identity(self) -> impl std::hash::Hash + Eq + use<> {
        self.term
    }

    /// For a string, a number that equal strings share and no others.
    #[inline]
    pub fn string_id(self) -> Option<u32> {
        self.term.as_text().map(|symbol| symbol.0)
    }

    #[inline]
    pub fn as_record(self) -> Option<Record<'a>> {
        self.term.as_record().map(|id| self.db.record_by_id(id))
    }

    #[inline]
    pub fn as_list(self) -> Option<List<'a>> {
        self.db.terms.is(self.term, Operator::ListLiteral).then_some(List(self))
    }

    #[inline]
    pub fn as_dag(self) -> Option<Dag<'a>> {
        self.db.terms.is(self.term, Operator::DagLiteral).then_some(Dag(self))
    }

    pub fn as_bits(self) -> Option<Bits<'a>> {
        self.db.is_bits(self.term).then_some(Bits(self))
    }

    /// On one short line, for a message.
    pub fn brief(self) -> String {
        self.db.show(self.term)
    }

    /// As it prints, cut off with an ellipsis after about `most` bytes.
    pub fn text_at_most(self, most: usize) -> String {
        self.db.show_at_most(self.term, most)
    }

    #[inline]
    fn operands(self) -> &'a [Term] {
        self.db.terms.operands(self.term)
    }

    #[inline]
    fn with(self, term: Term) -> Value<'a> {
        Value { term, ..self }
    }
}

impl<'a> List<'a> {
    pub fn len(self) -> usize {
        self.0.operands().len()
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    pub fn get(self, index: usize) -> Option<Value<'a>> {
        self.0.operands().get(index).map(|&term| self.0.with(term))
    }

    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = Value<'a>> + DoubleEndedIterator + Clone {
        self.0.operands().iter().map(move |&term| self.0.with(term))
    }
}

impl<'a> Dag<'a> {
    pub fn as_value(self) -> Value<'a> {
        self.0
    }

    #[inline]
    pub fn operator(self) -> Value<'a> {
        self.0.with(self.0.operands()[0])
    }

    /// The string after the operator's `$`, or `?`.
    #[inline]
    pub fn operator_name(self) -> Value<'a> {
        self.0.with(self.0.operands()[1])
    }

    #[inline]
    pub fn arguments(self) -> impl ExactSizeIterator<Item = DagArgument<'a>> + DoubleEndedIterator + Clone {
        let pairs = self.0.operands()[2..].chunks_exact(2);
        pairs.map(move |pair| DagArgument { value: self.0.with(pair[0]), name: self.0.with(pair[1]) })
    }
}

impl<'a> Bits<'a> {
    pub fn width(self) -> u32 {
        self.0.db.type_of(self.0.term).bits_width().unwrap_or_default()
    }

    /// From bit 0 up. A long stretch of known bits comes as several runs.
    pub fn runs(self) -> impl Iterator<Item = BitRun<'a>> {
        self.0.db.runs(self.0.term).map(move |run| match run.source {
            Term::UNSET => BitRun::Unset { width: run.len },
            source if run.is_known() => BitRun::Known { value: source.payload(), width: run.len },
            source if run.is_whole => BitRun::Single(self.0.with(source)),
            source => BitRun::Slice { source: self.0.with(source), first: run.start, width: run.len },
        })
    }
}

/// As `--print-records` prints it.
impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text_at_most(limits::STRING_BYTES))
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.brief())
    }
}
