//! What each record means in a pattern, read once and on demand.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;
use tdlab_records::{Database, Record, RecordId};

use super::Importer;
use super::failure::Failure;
use super::fragments::Fragment;
use super::signatures::{InstructionSignature, Intrinsic, OperandSignature, SdNode};
use super::type_sets::Types;
use crate::target::{Mode, NamedClass, instances, optional_record};

pub struct Operator<'a> {
    pub record: Record<'a>,
    pub kind: Kind<'a>,
    /// What it says of its own type as a named leaf.
    pub types: Types,
}

pub enum Kind<'a> {
    Node(&'a SdNode<'a>),
    Intrinsic(&'a Intrinsic<'a>),
    Fragment(&'a Fragment<'a>),
    Instruction(&'a InstructionSignature<'a>),
    /// A `ComplexPattern`, with its `GIComplexOperandMatcher`.
    Complex {
        outputs: usize,
        complexity: i64,
        is_untyped: bool,
        matcher: Option<RecordId>,
    },
    /// An `SDNodeXForm`, with its `GICustomOperandRenderer`.
    Transform {
        renderer: Option<RecordId>,
        takes_operand: bool,
    },
    /// A register class, perhaps by mode, or a `RegisterOperand`.
    Class {
        class: &'a NamedClass,
        is_operand: bool,
        zero: Option<RecordId>,
    },
    Register,
    SubRegisterIndex,
    ValueType,
    CondCode,
    /// An `Operand` or a `PointerLikeRegClass`.
    Operand {
        parts: usize,
    },
    Splat {
        is_ones: bool,
    },
    /// `node`.
    Placeholder,
    SourceValue,
    ZeroRegister,
    UndefinedInput,
}

/// The `SDNode`s that import treats in a way of their own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Constant,
    FloatConstant,
    /// `timm`.
    Immediate,
    Block,
    /// `tframeindex`.
    FrameIndex,
    Bitconvert,
    Other,
}

impl Role {
    pub fn of(node: Record) -> Role {
        match node.name_bytes() {
            b"imm" => Role::Constant,
            b"fpimm" => Role::FloatConstant,
            b"timm" => Role::Immediate,
            b"bb" => Role::Block,
            b"tframeindex" => Role::FrameIndex,
            b"bitconvert" => Role::Bitconvert,
            _ => Role::Other,
        }
    }
}

impl PartialEq for Operator<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.record == other.record
    }
}

impl Eq for Operator<'_> {}

impl Hash for Operator<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.record.hash(state);
    }
}

pub struct Operators<'a> {
    /// By the index of the record.
    read: Vec<Option<&'a Operator<'a>>>,
    /// Those with a fault, and with `None` those being read.
    unread: FxHashMap<RecordId, Option<Failure>>,
    pub operands: FxHashMap<RecordId, &'a OperandSignature<'a>>,
    /// From an `SDNode`, `ComplexPattern` or `SDNodeXForm` to the record that gives its GlobalISel counterpart.
    pub equivalents: FxHashMap<RecordId, Record<'a>>,
    pub null_fragment: Option<Record<'a>>,
}

impl<'a> Operators<'a> {
    pub fn new(db: &'a Database) -> Operators<'a> {
        let mut equivalents = FxHashMap::default();
        let links = [
            ("GINodeEquiv", "Node"),
            ("GIComplexPatternEquiv", "SelDAGEquivalent"),
            ("GISDNodeXFormEquiv", "SelDAGEquivalent"),
        ];
        for (class, field) in links {
            let link = |record| Some((optional_record(record, field)?.id(), record));
            equivalents.extend(instances(db, class).into_iter().filter_map(link));
        }
        Operators {
            read: vec![None; db.record_id_bound()],
            unread: FxHashMap::default(),
            operands: FxHashMap::default(),
            equivalents,
            null_fragment: db.record("null_frag"),
        }
    }
}

impl<'a> Importer<'a> {
    #[inline]
    pub(super) fn operator(&mut self, record: Record<'a>) -> Result<&'a Operator<'a>, Failure> {
        self.operators.read[record.id().index()].map_or_else(|| self.read_operator(record), Ok)
    }

    fn read_operator(&mut self, record: Record<'a>) -> Result<&'a Operator<'a>, Failure> {
        if let Some(known) = self.operators.unread.get(&record.id()) {
            let cycle = || record.error(format!("`{}` is defined through itself", record.name())).into();
            return Err(known.clone().unwrap_or_else(cycle));
        }
        self.operators.unread.insert(record.id(), None);
        let meaning = self.aside(record, |importer| importer.meaning(record));
        self.operators.unread.remove(&record.id());
        match meaning {
            Ok(Some((kind, types))) => {
                let operator = &*self.arena.alloc(Operator { record, kind, types });
                self.operators.read[record.id().index()] = Some(operator);
                Ok(operator)
            }
            Ok(None) => Err(self.error(format!("`{}` has no meaning in a pattern", record.name()))),
            Err(failure) => {
                self.operators.unread.insert(record.id(), Some(failure.clone()));
                Err(failure)
            }
        }
    }

    /// Many records are an `Operand` and something else too, so the order of the tests matters.
    fn meaning(&mut self, record: Record<'a>) -> Result<Option<(Kind<'a>, Types)>, Failure> {
        let kind = if record.is("Instruction") {
            Kind::Instruction(self.read_instruction(record)?)
        } else if record.is("SDNode") {
            Kind::Node(self.read_node(record)?)
        } else if record.is("PatFrags") {
            Kind::Fragment(self.read_fragment(record)?)
        } else if record.is("Intrinsic") {
            Kind::Intrinsic(self.read_intrinsic(record)?)
        } else if record.is("SDNodeXForm") {
            let takes_operand = Role::of(record.record("Opcode")?) == Role::Immediate;
            Kind::Transform { renderer: self.equivalent_id(record), takes_operand }
        } else {
            return self.meaning_of_leaf(record);
        };
        Ok(Some((kind, Types::UNKNOWN)))
    }

    fn meaning_of_leaf(&mut self, record: Record<'a>) -> Result<Option<(Kind<'a>, Types)>, Failure> {
        Ok(Some(if let Some(class) = self.target.registers.class_of(record) {
            let zero = optional_record(record, "GIZeroRegister").map(Record::id);
            (Kind::Class { class, is_operand: record.is("RegisterOperand"), zero }, self.class_types(class))
        } else if record.is("Register") {
            (Kind::Register, self.types.any_of(&self.target.registers.types_of(record.id())))
        } else if record.is("SubRegIndex") {
            (Kind::SubRegisterIndex, self.types.int32)
        } else if record.is("ValueType") {
            (Kind::ValueType, self.value_type(record)?)
        } else if record.is("CondCode") {
            (Kind::CondCode, self.types.only_other)
        } else if record.is("ComplexPattern") {
            let (ty, outputs) = (record.record("Ty")?, record.int("NumOperands")?.clamp(0, u16::MAX.into()));
            let complexity = Some(record.int("Complexity")?).filter(|&given| given != -1).unwrap_or(3 * outputs);
            let (is_untyped, matcher) = (ty.name_bytes() == b"untyped", self.equivalent_id(record));
            (Kind::Complex { outputs: outputs as usize, complexity, is_untyped, matcher }, self.value_type(ty)?)
        } else if record.is("Operand") || record.is("PointerLikeRegClass") {
            let parts =
                record.get("MIOperandInfo").and_then(|info| info.as_dag()).map_or(0, |dag| dag.arguments().len());
            (Kind::Operand { parts }, self.operand_types(record)?)
        } else {
            let kind = match record.name_bytes() {
                b"immAllOnesV" => Kind::Splat { is_ones: true },
                b"immAllZerosV" => Kind::Splat { is_ones: false },
                b"node" => Kind::Placeholder,
                b"srcvalue" => Kind::SourceValue,
                b"zero_reg" => Kind::ZeroRegister,
                b"undef_tied_input" => Kind::UndefinedInput,
                _ => return Ok(None),
            };
            (kind, Types::UNKNOWN)
        }))
    }

    fn equivalent_id(&self, record: Record) -> Option<RecordId> {
        self.operators.equivalents.get(&record.id()).map(|equivalent| equivalent.id())
    }

    pub(super) fn value_type(&mut self, record: Record) -> Result<Types, Failure> {
        Ok(self.types.any_of(&[self.target.value_types.read(record, &self.target.modes)?]))
    }

    fn class_types(&mut self, class: &NamedClass) -> Types {
        let of_class = |&(mode, class)| (mode, self.types.any_of(&self.target.registers.class(class).types));
        match class.by_mode.iter().map(of_class).collect::<Vec<_>>()[..] {
            [(Mode::DEFAULT, types)] => types,
            ref choices => self.types.by_mode(choices),
        }
    }

    /// What a record says of its type in an instruction's list of operands.
    pub(super) fn operand_types(&mut self, record: Record) -> Result<Types, Failure> {
        if record.is("Operand") {
            self.value_type(record.record("Type")?)
        } else if record.is("PointerLikeRegClass") {
            Ok(self.types.only_pointer)
        } else {
            Ok(self.target.registers.class_of(record).map_or(Types::UNKNOWN, |class| self.class_types(class)))
        }
    }
}
