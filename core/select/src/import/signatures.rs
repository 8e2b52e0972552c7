//! The operands and types of nodes, intrinsics and instructions.

use tdlab_records::{Record, Value};

use super::Importer;
use super::failure::Failure;
use super::operators::Role;
use super::relations::Relation;
use super::tree::Tree;
use super::type_sets::Types;
use crate::target::{Instruction, Mode, Operand, RegClassId, flag, listed, lists, optional_record};

pub struct SdNode<'a> {
    pub results: usize,
    /// `None` if it is variadic.
    pub operands: Option<usize>,
    pub constraints: &'a [Constraint<'a>],
    pub is_commutative: bool,
    pub is_associative: bool,
    pub role: Role,
    pub equivalent: Option<Equivalent<'a>>,
}

/// An entry of a type profile. Its operand numbers count the results, then the children.
pub struct Constraint<'a> {
    pub node: Record<'a>,
    pub class: &'static str,
    pub operand: usize,
    pub demand: Demand,
}

#[derive(Clone, Copy)]
pub enum Demand {
    Is(Types),
    IsOfKind(Relation),
    SameAs(usize),
    Related(Relation, usize),
    HasElement(Types),
    /// The operand is a `ValueType` leaf, and the type that it names is the smaller.
    NamesSmallerThan(usize),
}

/// A `GINodeEquiv`.
#[derive(Clone, Copy)]
pub struct Equivalent<'a> {
    pub plain: Opcode<'a>,
    pub if_float: Option<Opcode<'a>>,
    pub if_convergent: Option<Opcode<'a>>,
    pub if_sign_extend: Option<Opcode<'a>>,
    pub if_zero_extend: Option<Opcode<'a>>,
    /// What it says of the memory operand, if anything.
    pub is_atomic: Option<bool>,
}

#[derive(Clone, Copy)]
pub struct Opcode<'a> {
    pub record: Record<'a>,
    pub definition: &'a Instruction,
}

pub struct Intrinsic<'a> {
    pub results: usize,
    /// The results, then the parameters.
    pub places: &'a [IntrinsicPlace],
    pub is_commutative: bool,
    pub is_convergent: bool,
    pub equivalent: Option<Equivalent<'a>>,
}

#[derive(Clone, Copy)]
pub struct IntrinsicPlace {
    pub types: Types,
    pub is_pointer: bool,
    pub is_immediate: bool,
}

pub struct InstructionSignature<'a> {
    pub definition: &'a Instruction,
    pub outs: &'a [&'a OperandSignature<'a>],
    pub ins: &'a [&'a OperandSignature<'a>],
    /// The outs without default ops, and perhaps the first implicit definition.
    pub results: &'a [(Record<'a>, Types)],
    /// Where the unbroken run of ins with default ops at the end begins. Only those can be given a child.
    overridable: usize,
    pub pseudo: Option<Pseudo>,
}

impl InstructionSignature<'_> {
    /// Whether this one of the ins takes its default ops rather than a child.
    pub fn is_defaulted(&self, index: usize, has_children_left: bool) -> bool {
        !self.ins[index].defaults.is_empty() && (index < self.overridable || !has_children_left)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pseudo {
    CopyToClass,
    Extract,
    Insert,
    Widen,
    Sequence,
}

pub struct OperandSignature<'a> {
    pub record: Record<'a>,
    pub types: Types,
    pub class: Option<RegClassId>,
    /// Its `MIOperandInfo`.
    pub parts: &'a [&'a OperandSignature<'a>],
    pub defaults: &'a [Tree<'a>],
    pub is_optional_definition: bool,
}

impl<'a> Importer<'a> {
    pub(super) fn read_node(&mut self, node: Record<'a>) -> Result<&'a SdNode<'a>, Failure> {
        let profile = node.record("TypeProfile")?;
        let constraints = profile.records("Constraints")?.into_iter().map(|entry| self.read_constraint(node, entry));
        let constraints = constraints.collect::<Result<Vec<_>, _>>()?;
        Ok(self.arena.alloc(SdNode {
            results: count(profile, "NumResults")?,
            operands: usize::try_from(profile.int("NumOperands")?).ok(),
            constraints: self.arena.alloc_slice_fill_iter(constraints),
            is_commutative: lists(node, "Properties", "SDNPCommutative"),
            is_associative: lists(node, "Properties", "SDNPAssociative"),
            role: Role::of(node),
            equivalent: self.read_equivalent(node)?,
        }))
    }

    fn read_constraint(&mut self, node: Record<'a>, entry: Record<'a>) -> Result<Constraint<'a>, Failure> {
        type Reader = fn(&mut Importer, Record) -> Result<Demand, Failure>;
        fn related(relation: Relation, entry: Record, field: &str) -> Result<Demand, Failure> {
            Ok(Demand::Related(relation, count(entry, field)?))
        }
        const READERS: [(&str, Reader); 13] = [
            ("SDTCisSameAs", |_, entry| Ok(Demand::SameAs(count(entry, "OtherOperandNum")?))),
            ("SDTCisVT", |importer, entry| Ok(Demand::Is(importer.value_type(entry.record("VT")?)?))),
            ("SDTCisPtrTy", |importer, _| Ok(Demand::Is(importer.types.any_pointer))),
            ("SDTCisInt", |_, _| Ok(Demand::IsOfKind(Relation::Integer))),
            ("SDTCisFP", |_, _| Ok(Demand::IsOfKind(Relation::Float))),
            ("SDTCisVec", |_, _| Ok(Demand::IsOfKind(Relation::Vector))),
            ("SDTCisVTSmallerThanOp", |_, entry| Ok(Demand::NamesSmallerThan(count(entry, "OtherOperandNum")?))),
            ("SDTCisOpSmallerThanOp", |_, entry| related(Relation::SmallerThan, entry, "BigOperandNum")),
            ("SDTCisEltOfVec", |_, entry| related(Relation::ElementOf, entry, "OtherOpNum")),
            ("SDTCisSubVecOfVec", |_, entry| related(Relation::SubVectorOf, entry, "OtherOpNum")),
            ("SDTCVecEltisVT", |importer, entry| Ok(Demand::HasElement(importer.value_type(entry.record("VT")?)?))),
            ("SDTCisSameNumEltsAs", |_, entry| related(Relation::SameLanes, entry, "OtherOperandNum")),
            ("SDTCisSameSizeAs", |_, entry| related(Relation::SameSize, entry, "OtherOperandNum")),
        ];
        let Some(&(class, read)) = READERS.iter().find(|(class, _)| entry.is(class)) else {
            return Err(self.error(format!("`{}` is a type constraint of no known kind", entry.name())));
        };
        Ok(Constraint { node, class, operand: count(entry, "OperandNum")?, demand: read(self, entry)? })
    }

    fn read_equivalent(&self, node: Record) -> Result<Option<Equivalent<'a>>, Failure> {
        let Some(&link) = self.operators.equivalents.get(&node.id()) else { return Ok(None) };
        let opcode = |record| self.target.instructions.get(record).map(|definition| Opcode { record, definition });
        let optional = |field| optional_record(link, field).map(opcode).transpose();
        let is_non_atomic = flag(link, "CheckMMOIsNonAtomic");
        Ok(Some(Equivalent {
            plain: opcode(link.record("I")?)?,
            if_float: optional("IfFloatingPoint")?,
            if_convergent: optional("IfConvergent")?,
            if_sign_extend: optional("IfSignExtend")?,
            if_zero_extend: optional("IfZeroExtend")?,
            is_atomic: (is_non_atomic || flag(link, "CheckMMOIsAtomic")).then_some(!is_non_atomic),
        }))
    }

    pub(super) fn read_intrinsic(&mut self, record: Record<'a>) -> Result<&'a Intrinsic<'a>, Failure> {
        let mut places = Vec::new();
        for ty in record.record("TypeInfo")?.records("Types")? {
            let is_pointer = ty.is("LLVMQualPointerType") || ty.is("LLVMAnyPointerType");
            places.push(IntrinsicPlace { types: self.value_type(ty.record("VT")?)?, is_pointer, is_immediate: false });
        }
        let results = record.list("RetTypes")?.len().min(places.len());
        for property in listed(record, "IntrProperties").filter(|property| property.is("ImmArg")) {
            let parameter = count(property, "ArgNo")?.checked_sub(1);
            if let Some(place) = parameter.and_then(|parameter| places.get_mut(results + parameter)) {
                place.is_immediate = true;
            }
        }
        let has = |property| lists(record, "IntrProperties", property);
        let node = match results {
            0 => "intrinsic_void",
            _ if has("IntrNoMem") && !has("IntrHasSideEffects") => "intrinsic_wo_chain",
            _ => "intrinsic_w_chain",
        };
        Ok(self.arena.alloc(Intrinsic {
            results,
            places: self.arena.alloc_slice_copy(&places),
            is_commutative: has("Commutative"),
            is_convergent: has("IntrConvergent"),
            equivalent: self.db.record(node).map_or(Ok(None), |node| self.read_equivalent(node))?,
        }))
    }

    pub(super) fn read_instruction(&mut self, record: Record<'a>) -> Result<&'a InstructionSignature<'a>, Failure> {
        let definition = self.target.instructions.get(record)?;
        let operands = definition.operands.iter().map(|operand| self.operand_signature(operand));
        let operands = operands.collect::<Result<Vec<_>, _>>()?;
        let (outs, ins) = self.arena.alloc_slice_copy(&operands).split_at(definition.outs);
        let mut results: Vec<_> =
            outs.iter().filter(|out| out.defaults.is_empty()).map(|out| (out.record, out.types)).collect();
        if let Some(&register) = definition.defs.first() {
            let register = self.operator(self.db.record_by_id(register))?;
            if self.types.modes(register.types).eq([Mode::DEFAULT]) && self.types.is_settled(register.types) {
                results.push((register.record, register.types));
            }
        }
        let pseudo = match record.name_bytes() {
            b"COPY_TO_REGCLASS" => Some(Pseudo::CopyToClass),
            b"EXTRACT_SUBREG" => Some(Pseudo::Extract),
            b"INSERT_SUBREG" => Some(Pseudo::Insert),
            b"SUBREG_TO_REG" => Some(Pseudo::Widen),
            b"REG_SEQUENCE" => Some(Pseudo::Sequence),
            _ => None,
        };
        let overridable = ins.iter().rposition(|operand| operand.defaults.is_empty()).map_or(0, |last| last + 1);
        let results = self.arena.alloc_slice_copy(&results);
        Ok(self.arena.alloc(InstructionSignature { definition, outs, ins, results, overridable, pseudo }))
    }

    fn operand_signature(&mut self, operand: &Operand) -> Result<&'a OperandSignature<'a>, Failure> {
        if let Some(known) = self.operators.operands.get(&operand.record) {
            return Ok(known);
        }
        let record = self.db.record_by_id(operand.record);
        let mut parts = Vec::new();
        for &part in &operand.parts {
            parts.push(&*self.arena.alloc(self.simple_operand(self.db.record_by_id(part))?));
        }
        let defaults = self.aside(record, |importer| importer.read_defaults(record))?;
        let parts = self.arena.alloc_slice_copy(&parts);
        let signature = &*self.arena.alloc(OperandSignature { parts, defaults, ..self.simple_operand(record)? });
        self.operators.operands.insert(operand.record, signature);
        Ok(signature)
    }

    fn simple_operand(&mut self, record: Record<'a>) -> Result<OperandSignature<'a>, Failure> {
        Ok(OperandSignature {
            record,
            types: self.operand_types(record)?,
            class: self.target.registers.class_of(record).map(|class| class.first),
            parts: &[],
            defaults: &[],
            is_optional_definition: record.is("OptionalDefOperand"),
        })
    }

    fn read_defaults(&mut self, operand: Record<'a>) -> Result<&'a [Tree<'a>], Failure> {
        let mut defaults = Vec::new();
        for argument in operand.get("DefaultOps").and_then(Value::as_dag).into_iter().flat_map(|dag| dag.arguments()) {
            let mut tree = [self.expand_result(argument.value)?];
            self.infer_alone(&mut tree)?;
            defaults.extend(tree);
        }
        Ok(self.arena.alloc_slice_copy(&defaults))
    }
}

fn count(record: Record, field: &str) -> Result<usize, Failure> {
    Ok(record.require(field, "a number from 0 to 65535", |value| u16::try_from(value.as_int()?).ok())?.into())
}
