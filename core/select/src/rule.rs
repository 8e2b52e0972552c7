//! What a pattern becomes: checks on generic instructions, and the instructions to build in their place.

use tdlab_records::RecordId;

use crate::target::{Llt, Mode, RegClassId};

/// One alternative, variant and mode of a pattern.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rule {
    /// The `Pattern` or `Instruction` record that it comes from.
    pub pattern: RecordId,
    pub complexity: i64,
    /// The `Predicate` records that must hold: those with a condition, once each.
    pub predicates: Vec<RecordId>,
    /// `None` if it applies in every mode.
    pub mode: Option<Mode>,
    /// For the default mode's copy, the modes for which the pattern has types of their own.
    pub named_modes: Vec<Mode>,
    /// The root, then the nested instructions, each after the one that uses it.
    pub matchers: Vec<Matcher>,
    /// The types of the registers that it makes.
    pub temporaries: Vec<Llt>,
    /// In the order in which they come to stand in the block, so the outermost is last.
    pub builds: Vec<Build>,
}

impl Rule {
    /// The default mode's copy stands in for every mode that its pattern says nothing of.
    pub fn applies_in(&self, mode: Mode) -> bool {
        match self.mode {
            Some(Mode::DEFAULT) => !self.named_modes.contains(&mode),
            own => own.is_none_or(|own| own == mode),
        }
    }
}

/// The checks on one generic instruction.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Matcher {
    pub opcode: RecordId,
    pub checks: Vec<InstructionCheck>,
    /// The checks on each MIR operand, results first. The instruction must have just this many.
    pub operands: Vec<Vec<OperandCheck>>,
    /// How many of the operands are results.
    pub results: u16,
}

/// An operand of a matched instruction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    /// An index into [`Rule::matchers`].
    pub matcher: u16,
    pub operand: u16,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum InstructionCheck {
    /// The `ImmediateCode` of this fragment holds for the constant that the instruction defines.
    Immediate(RecordId),
    Ordering(OrderingRelation, AtomicOrdering),
    MemoryBytes(u32),
    /// How the size in memory compares with the size of operand 0.
    MemoryAgainstValue(std::cmp::Ordering),
    AddressSpace(Box<[u32]>),
    /// The least alignment, in bytes.
    Alignment(u32),
    NoUse,
    OneUse,
    /// The `GISelPredicateCode` of this fragment.
    Hook(RecordId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum OrderingRelation {
    Exactly,
    AtLeast,
    WeakerThan,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum AtomicOrdering {
    NotAtomic,
    Unordered,
    Monotonic,
    Acquire,
    Release,
    AcquireRelease,
    SequentiallyConsistent,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum OperandCheck {
    /// The `ImmediateCode` of this fragment holds for the immediate operand.
    Immediate(RecordId),
    IsImmediate,
    /// The `GISelLeafPredicateCode` of this fragment.
    LeafHook(RecordId),
    Same {
        place: Place,
        ignores_copies: bool,
    },
    /// A `GIComplexOperandMatcher` accepts the operand. [`Renderer::Complex`] finds its outputs by this place.
    Complex(RecordId),
    Intrinsic(RecordId),
    /// A `CondCode`, whose `FCmpPredicate` or `ICmpPredicate` the operand must be.
    Comparison {
        code: RecordId,
        is_float: bool,
    },
    /// The register is defined by an instruction that this one of [`Rule::matchers`] accepts.
    Nested {
        matcher: u16,
        ignores_copies: bool,
    },
    /// The register is defined by a `G_BUILD_VECTOR` or `G_BUILD_VECTOR_TRUNC` of all ones, or of all zeros.
    Splat {
        is_ones: bool,
    },
    /// A register that holds this constant.
    Constant(i64),
    /// An immediate operand, or the value of a `G_CONSTANT`.
    Literal(i64),
    Type(Llt),
    /// A pointer into any address space. Without `bits`, it has the target's pointer width.
    AnyPointer {
        bits: Option<u32>,
    },
    /// The register's bank covers this class.
    Bank(RegClassId),
    Block,
    /// Always holds: the operand is handed to a hook that has `PredicateCodeUsesOperands`.
    Recorded,
}

/// An instruction to build.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Build {
    pub opcode: RecordId,
    /// The explicit operands, definitions first.
    pub operands: Vec<Renderer>,
    /// How many of the renderers give definitions.
    pub definitions: u16,
    pub constraints: Constraints,
}

/// Gives one operand of a new instruction; a hook may give several.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Renderer {
    Copy(Place),
    /// The physical register `zero` if the operand holds 0, and otherwise the operand.
    CopyOrZero {
        place: Place,
        zero: RecordId,
    },
    CopySubRegister {
        place: Place,
        index: RecordId,
    },
    /// The value of a matched `G_CONSTANT`, sign-extended, as an immediate.
    ConstantValue {
        matcher: u16,
    },
    /// The value of a matched `G_FCONSTANT`.
    FloatValue {
        matcher: u16,
    },
    Immediate(i64),
    /// A physical register, or `$noreg`.
    Register(Option<RecordId>),
    SubRegisterIndex(RecordId),
    /// One of [`Rule::temporaries`], or a sub-register of it.
    Temporary {
        number: u16,
        index: Option<RecordId>,
    },
    /// What the [complex check](OperandCheck::Complex) at `place` yields: one output (or its sub-register), or all.
    Complex {
        place: Place,
        output: Option<u16>,
        index: Option<RecordId>,
    },
    /// A `GICustomOperandRenderer`, given a matched instruction.
    CustomOfInstruction {
        renderer: RecordId,
        matcher: u16,
    },
    /// A `GICustomOperandRenderer`, given a matched operand.
    CustomOfOperand {
        renderer: RecordId,
        place: Place,
    },
}

/// The classes that a new instruction's virtual registers must get.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Constraints {
    /// Each gets the class of its place in the instruction's definition.
    Declared,
    /// These MIR operands get these classes, in this order.
    Listed(Vec<(u16, RegClassId)>),
}
