//! A value, or an expression that is not one yet, in 32 bits.

use std::ops::{BitOr, BitOrAssign, Range};

use tdlab_syntax::Symbol;

use super::{Name, RecordId};

/// Four bits of [`Tag`] and 28 of payload. The top bit is clear exactly when the term is concrete.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Term(pub(super) u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tag {
    /// An int that fits in the payload.
    Int = 0,
    /// Up to [`Term::SMALL_BITS`] known bits.
    Bits = 1,
    String = 2,
    Code = 3,
    Record = 4,
    /// A concrete list, dag, bits value or large int in the arena.
    Node = 5,
    /// `?` or one bit.
    Atom = 6,
    /// An operator, or a literal with an open part, in the arena.
    Open = 8,
    Variable = 9,
    /// `anonymous_N`, which acts as a variable until a final pass.
    Anonymous = 10,
    /// What an expression with a reported error gives. It fits anywhere, so no further errors follow.
    Error = 11,
}

const PAYLOAD_BITS: u32 = 28;
const VARIABLE_INDEX_BITS: u32 = 23;

impl Term {
    pub const UNSET: Term = Term::new(Tag::Atom, 2);
    /// Fills the gaps of tables; never a value.
    pub const ABSENT: Term = Term::new(Tag::Atom, 3);
    pub const ERROR: Term = Term::new(Tag::Error, 0);
    pub const EMPTY_STRING: Term = Term::string(Symbol::EMPTY);
    pub const SMALL_BITS: u32 = 23;
    pub const MAX_VARIABLES: usize = 1 << VARIABLE_INDEX_BITS;

    #[inline]
    pub const fn new(tag: Tag, payload: u32) -> Term {
        Term((tag as u32) << PAYLOAD_BITS | payload)
    }

    #[inline(always)]
    pub fn tag(self) -> Tag {
        match self.0 >> PAYLOAD_BITS {
            0 => Tag::Int,
            1 => Tag::Bits,
            2 => Tag::String,
            3 => Tag::Code,
            4 => Tag::Record,
            5 => Tag::Node,
            6 => Tag::Atom,
            8 => Tag::Open,
            9 => Tag::Variable,
            10 => Tag::Anonymous,
            _ => Tag::Error,
        }
    }

    #[inline]
    pub fn is(self, tag: Tag) -> bool {
        self.0 >> PAYLOAD_BITS == tag as u32
    }

    #[inline]
    pub fn payload(self) -> u32 {
        self.0 & ((1 << PAYLOAD_BITS) - 1)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.payload() as usize
    }

    #[inline]
    pub fn is_concrete(self) -> bool {
        (self.0 as i32) >= 0
    }

    #[inline]
    pub fn all_concrete(terms: &[Term]) -> bool {
        Term(terms.iter().fold(0, |any, term| any | term.0)).is_concrete()
    }

    #[inline]
    pub fn is_node(self) -> bool {
        self.is(Tag::Node) | self.is(Tag::Open)
    }

    /// Both are small ints, both strings or both records, and so are equal only if they are the same word.
    #[inline(always)]
    pub fn is_same_kind_of_word(self, other: Term) -> bool {
        (self.0 ^ other.0) >> PAYLOAD_BITS == 0 && (self.is(Tag::Int) | self.is(Tag::String) | self.is(Tag::Record))
    }

    #[inline]
    pub const fn bit(value: bool) -> Term {
        Term::new(Tag::Atom, value as u32)
    }

    #[inline]
    pub fn as_bit(self) -> Option<bool> {
        (self.0 & !1 == Term::bit(false).0).then_some(self.0 & 1 == 1)
    }

    /// An index or id kept among a node's operands, or a small int that is not negative.
    #[inline]
    pub const fn number(value: u32) -> Term {
        Term::new(Tag::Int, value)
    }

    #[inline]
    pub fn small_int(value: i64) -> Option<Term> {
        let term = Term::new(Tag::Int, Term(value as u32).payload());
        (term.small_int_value() == value).then_some(term)
    }

    #[inline]
    pub fn small_int_value(self) -> i64 {
        i64::from((self.0 << 4) as i32 >> 4)
    }

    #[inline]
    pub fn small_bits(value: u32, width: u32) -> Term {
        Term::new(Tag::Bits, width << Term::SMALL_BITS | value)
    }

    /// The value and the width.
    #[inline]
    pub fn small_bits_parts(self) -> (u32, u32) {
        (self.0 & ((1 << Term::SMALL_BITS) - 1), self.payload() >> Term::SMALL_BITS)
    }

    #[inline]
    pub const fn string(symbol: Symbol) -> Term {
        Term::new(Tag::String, symbol.0)
    }

    #[inline]
    pub fn text(symbol: Symbol, is_code: bool) -> Term {
        Term::new(if is_code { Tag::Code } else { Tag::String }, symbol.0)
    }

    /// The text of a string or a code block.
    #[inline]
    pub fn as_text(self) -> Option<Symbol> {
        (self.is(Tag::String) || self.is(Tag::Code)).then_some(Symbol(self.payload()))
    }

    #[inline]
    pub fn record(id: RecordId) -> Term {
        Term::new(Tag::Record, id.0)
    }

    #[inline]
    pub fn as_record(self) -> Option<RecordId> {
        self.is(Tag::Record).then_some(RecordId(self.payload()))
    }

    pub fn anonymous(number: u32) -> Term {
        Term::new(Tag::Anonymous, number)
    }

    /// A variable carries its bit of the mask, so that most visits pass it by without a memory access.
    pub(super) fn variable(index: usize, mask_bit: u32) -> Term {
        Term::new(Tag::Variable, mask_bit << VARIABLE_INDEX_BITS | index as u32)
    }

    #[inline]
    pub(super) fn variable_index(self) -> usize {
        self.index() & (Term::MAX_VARIABLES - 1)
    }

    #[inline]
    pub fn variable_mask(self) -> Mask {
        Mask(1 << (self.payload() >> VARIABLE_INDEX_BITS))
    }
}

/// What can change a term. A visit passes over any term whose mask misses its own.
///
/// Variables share bits, so a hit may be false. All arguments of one class or multiclass take one bit, as they
/// are always replaced together. Fields and loop variables are spread over some bits by name, and the variables of
/// operators over others, since only their own operator ever replaces those.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Mask(pub(super) u32);

impl Mask {
    pub const NONE: Mask = Mask(0);
    /// Any visit changes it: `!and` of 0, `!or` of -1, or a bit that gains a `{0}`.
    pub const RESTLESS: Mask = Mask(1);
    /// A final visit changes it: a look-up by name, or an anonymous name.
    pub const WAITING: Mask = Mask(2);
    /// It holds a free variable. This bit is exact.
    pub const FREE: Mask = Mask(4);
    /// It holds a fault or an error, other than in an arm that may not be chosen. This bit is exact.
    pub const FAULTY: Mask = Mask(8);
    /// It holds an operator that may fold while an operand is open, and leave that out, as `!size` does.
    pub const LOSSY: Mask = Mask(16);
    const OWNER_BITS: Range<u32> = 5..11;
    const BOUND_BITS: Range<u32> = 11..18;
    const NAME_BITS: Range<u32> = 18..32;
    /// The bits of fields and loop variables.
    pub const PLAIN_NAMES: Mask = Mask::all_of(Mask::NAME_BITS);
    /// The bits of all variables but those of operators.
    pub const NOT_BOUND: Mask = Mask(Mask::all_of(Mask::OWNER_BITS).0 | Mask::PLAIN_NAMES.0);
    /// The bits of the variables of operators.
    pub const BOUND: Mask = Mask::all_of(Mask::BOUND_BITS);

    const fn all_of(bits: Range<u32>) -> Mask {
        Mask(((1_u64 << bits.end) - (1 << bits.start)) as u32)
    }

    #[inline]
    fn one_of(bits: Range<u32>, number: u32) -> u32 {
        bits.start + number % (bits.end - bits.start)
    }

    pub(super) fn owner_bit(owner: u32) -> u32 {
        Mask::one_of(Mask::OWNER_BITS, owner)
    }

    pub(super) fn bound_bit(name: Name) -> u32 {
        Mask::one_of(Mask::BOUND_BITS, name.0)
    }

    #[inline]
    pub(super) fn name_bit(name: Name) -> u32 {
        Mask::one_of(Mask::NAME_BITS, name.0)
    }

    /// Of a field or loop variable with this name.
    #[inline]
    pub fn of_name(name: Name) -> Mask {
        Mask(1 << Mask::name_bit(name))
    }

    #[inline]
    pub fn meets(self, other: Mask) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn without(self, other: Mask) -> Mask {
        Mask(self.0 & !other.0)
    }
}

impl BitOr for Mask {
    type Output = Mask;

    #[inline]
    fn bitor(self, other: Mask) -> Mask {
        Mask(self.0 | other.0)
    }
}

impl BitOrAssign for Mask {
    #[inline]
    fn bitor_assign(&mut self, other: Mask) {
        self.0 |= other.0;
    }
}
