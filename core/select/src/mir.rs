//! Machine IR as llc prints it. Nothing here knows a target: opcodes, banks and classes are still names.

pub(crate) mod body;
mod documents;
pub(crate) mod lexer;
pub(crate) mod operands;
pub(crate) mod print;

use std::ops::Range;

pub use documents::{Document, File, read};
use tdlab_source::{IndexMap, Span};

use crate::rule::AtomicOrdering;

#[derive(Debug, Default)]
pub struct Function {
    pub name: String,
    pub name_span: Span,
    pub blocks: Vec<Block>,
    /// Those of all blocks, from the top down.
    pub instructions: Vec<Instruction>,
    pub registers: VirtualRegisters,
}

/// By their names without the `%`. [`Register::Virtual`] holds an index into this.
pub type VirtualRegisters = IndexMap<String, VirtualRegister>;

#[derive(Debug, Clone, Default)]
pub struct VirtualRegister {
    pub bank_or_class: Option<(String, Span)>,
    pub ty: Option<Type>,
    pub first_mention: Span,
}

#[derive(Debug)]
pub struct Block {
    pub number: u32,
    pub label: String,
    pub span: Span,
    /// The `successors:` and `liveins:` lines.
    pub preamble: Vec<String>,
    /// `None` if they are left to be inferred.
    pub successors: Option<Vec<(u32, Span)>>,
    pub instructions: Range<usize>,
}

#[derive(Debug, Clone, Default)]
pub struct Instruction {
    pub opcode: String,
    pub opcode_span: Span,
    pub span: Span,
    /// Such as `nsw`.
    pub flags: Vec<String>,
    /// The explicit operands, definitions first.
    pub operands: Vec<Operand>,
    /// How many operands stand before the `=`.
    pub definitions: usize,
    pub implicit: Vec<Operand>,
    /// Such as `debug-location !7`.
    pub annotations: Vec<String>,
    pub memory: Vec<MemoryOperand>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Operand {
    Register(RegisterOperand),
    Immediate(i64),
    /// The value of a `G_CONSTANT`, sign-extended. Only the low 128 bits of a wider one are in `value`.
    Integer {
        bits: u32,
        value: i128,
        text: String,
    },
    Block {
        number: u32,
        text: String,
    },
    /// Without the `@`.
    Intrinsic(String),
    /// As in `intpred(eq)`.
    Comparison {
        is_float: bool,
        name: String,
    },
    /// What selection only passes on: a float, a global, a stack slot and the like.
    Other(String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RegisterOperand {
    pub register: Register,
    pub sub_register: Option<String>,
    /// Such as `implicit-def` and `undef`.
    pub flags: Vec<&'static str>,
    /// The `N` of `(tied-def N)`.
    pub tied_to: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Register {
    Virtual(usize),
    /// Without the `$`.
    Physical(String),
}

/// Unlike a pattern's type, a pointer here does not say how wide it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Type {
    pub element: Element,
    /// `None` unless it is a vector.
    pub lanes: Option<u32>,
    pub is_scalable: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Element {
    Scalar { bits: u32 },
    Pointer { address_space: u32 },
}

#[derive(Debug, Clone)]
pub struct MemoryOperand {
    pub text: String,
    /// `None` for `unknown-size`.
    pub ty: Option<Type>,
    pub is_volatile: bool,
    pub ordering: AtomicOrdering,
    /// `None` if it is the size.
    pub alignment: Option<u64>,
    pub address_space: u32,
}

impl Instruction {
    /// Each register operand, and whether the instruction defines it.
    pub fn registers(&self) -> impl Iterator<Item = (&RegisterOperand, bool)> {
        self.operands.iter().chain(&self.implicit).enumerate().filter_map(|(index, operand)| {
            let Operand::Register(operand) = operand else { return None };
            let is_marked = operand.flags.iter().any(|flag| matches!(*flag, "def" | "implicit-def"));
            Some((operand, index < self.definitions || is_marked))
        })
    }

    pub fn virtual_definitions(&self) -> impl Iterator<Item = usize> {
        self.registers().filter_map(|(operand, is_defined)| operand.as_virtual().filter(|_| is_defined))
    }

    pub fn virtual_uses(&self) -> impl Iterator<Item = usize> {
        self.registers().filter_map(|(operand, is_defined)| operand.as_virtual().filter(|_| !is_defined))
    }

    /// A debug instruction keeps nothing alive.
    pub fn is_debug(&self) -> bool {
        self.opcode.starts_with("DBG_")
    }

    /// The result and the source of an instruction that only tells the optimiser something.
    pub fn as_hint(&self) -> Option<(usize, usize)> {
        let [result, source, ..] = &self.operands[..] else { return None };
        let is_hint = self.opcode.starts_with("G_ASSERT_") || self.opcode == "G_CONSTANT_FOLD_BARRIER";
        result.as_virtual().zip(source.as_virtual()).filter(|_| is_hint && self.definitions == 1)
    }

    /// The result and the source of a `COPY` between whole virtual registers.
    pub fn as_virtual_copy(&self) -> Option<(usize, usize)> {
        let [Operand::Register(result), Operand::Register(source)] = &self.operands[..] else { return None };
        let is_whole = self.opcode == "COPY" && result.sub_register.is_none() && source.sub_register.is_none();
        result.as_virtual().zip(source.as_virtual()).filter(|_| is_whole && self.definitions == 1)
    }
}

impl Operand {
    pub fn register(register: Register) -> Operand {
        Operand::Register(RegisterOperand { register, sub_register: None, flags: Vec::new(), tied_to: None })
    }

    pub fn as_virtual(&self) -> Option<usize> {
        if let Operand::Register(operand) = self { operand.as_virtual() } else { None }
    }
}

impl RegisterOperand {
    pub fn as_virtual(&self) -> Option<usize> {
        if let Register::Virtual(index) = self.register { Some(index) } else { None }
    }
}

/// The words for orderings in a memory operand.
pub(crate) const ORDERINGS: [(&str, AtomicOrdering); 6] = [
    ("unordered", AtomicOrdering::Unordered),
    ("monotonic", AtomicOrdering::Monotonic),
    ("acquire", AtomicOrdering::Acquire),
    ("release", AtomicOrdering::Release),
    ("acq_rel", AtomicOrdering::AcquireRelease),
    ("seq_cst", AtomicOrdering::SequentiallyConsistent),
];

/// Acquire and release are not comparable.
pub(crate) fn is_at_least(ordering: AtomicOrdering, least: AtomicOrdering) -> bool {
    (ordering, least) != (AtomicOrdering::Release, AtomicOrdering::Acquire) && ordering as u8 >= least as u8
}

/// The low `bits` of `value`, as a signed number.
pub(crate) fn sign_extend(value: i128, bits: u32) -> i128 {
    let unused = 128 - bits.clamp(1, 128);
    value << unused >> unused
}

pub(crate) fn zero_extend(value: i128, bits: u32) -> i128 {
    value & (u128::MAX >> (128 - bits.clamp(1, 128))) as i128
}
