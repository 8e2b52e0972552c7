//! Instructions, each read when it is first asked for.

use std::cell::OnceCell;

use tdlab_records::{DagArgument, Database, Record, RecordId, Value};
use tdlab_source::Diagnostic;

use super::{flag, listed, tristate};

#[derive(Debug)]
pub struct Instruction {
    /// As declared: the outs, then the ins.
    pub operands: Vec<Operand>,
    pub outs: usize,
    /// The registers that it defines and uses implicitly.
    pub defs: Vec<RecordId>,
    pub uses: Vec<RecordId>,
    /// `None` where the record leaves it unset.
    pub may_load: Option<bool>,
    pub may_store: Option<bool>,
    pub has_side_effects: Option<bool>,
    pub is_call: bool,
    pub is_terminator: bool,
    pub is_convergent: bool,
    pub is_generic: bool,
    pub may_raise_fp_exception: bool,
    pub is_variadic: bool,
}

#[derive(Debug)]
pub struct Operand {
    pub record: RecordId,
    /// The [`Value::string_id`] of its name.
    pub(crate) name: Option<u32>,
    /// Its `MIOperandInfo`.
    pub parts: Box<[RecordId]>,
    pub has_default: bool,
    /// What a generic instruction declares.
    pub is_pointer: bool,
    pub is_immediate: bool,
}

impl Operand {
    /// The record of each MIR operand that it stands for.
    pub fn flattened(&self) -> &[RecordId] {
        if self.parts.is_empty() { std::slice::from_ref(&self.record) } else { &self.parts }
    }
}

type Read = Result<Instruction, Diagnostic>;

pub struct Instructions {
    /// By the index of the record.
    read: Vec<OnceCell<Box<Read>>>,
}

impl Instructions {
    pub(super) fn new(db: &Database) -> Instructions {
        Instructions { read: std::iter::repeat_with(OnceCell::new).take(db.record_id_bound()).collect() }
    }

    pub fn get(&self, record: Record) -> Result<&Instruction, Diagnostic> {
        let read = self.read[record.id().index()].get_or_init(|| Box::new(Instruction::read(record)));
        Result::as_ref(read).map_err(Clone::clone)
    }
}

impl Instruction {
    fn read(record: Record) -> Read {
        if !record.is("Instruction") {
            return Err(record.error(format!("`{}` is not an instruction", record.name())));
        }
        let (mut operands, mut is_variadic) = (Vec::new(), false);
        let mut add = |field| {
            for argument in record.dag(field)?.arguments() {
                match read_operand(record, argument)? {
                    Some(operand) => operands.push(operand),
                    None => is_variadic = true,
                }
            }
            Ok(operands.len())
        };
        let outs = add("OutOperandList")?;
        add("InOperandList")?;
        Ok(Instruction {
            operands,
            outs,
            defs: listed(record, "Defs").map(Record::id).collect(),
            uses: listed(record, "Uses").map(Record::id).collect(),
            may_load: tristate(record, "mayLoad"),
            may_store: tristate(record, "mayStore"),
            has_side_effects: tristate(record, "hasSideEffects"),
            is_call: flag(record, "isCall"),
            is_terminator: flag(record, "isTerminator"),
            is_convergent: flag(record, "isConvergent"),
            is_generic: flag(record, "isPreISelOpcode"),
            may_raise_fp_exception: flag(record, "mayRaiseFPException"),
            is_variadic,
        })
    }
}

/// `None` for `variable_ops`.
fn read_operand(instruction: Record, argument: DagArgument) -> Result<Option<Operand>, Diagnostic> {
    let record_of = |value: Value<'_>| {
        let record = value.as_dag().map_or(value, |dag| dag.operator()).as_record().map(Record::id);
        record.ok_or_else(|| instruction.error(format!("`{}` cannot be an operand of an instruction", value.brief())))
    };
    let record = instruction.database().record_by_id(record_of(argument.value)?);
    if record.name_bytes() == b"variable_ops" {
        return Ok(None);
    }
    let arguments = |field| record.get(field).and_then(Value::as_dag).into_iter().flat_map(|dag| dag.arguments());
    Ok(Some(Operand {
        record: record.id(),
        name: argument.name.string_id(),
        parts: arguments("MIOperandInfo").map(|part| record_of(part.value)).collect::<Result<_, _>>()?,
        has_default: arguments("DefaultOps").next().is_some(),
        is_pointer: flag(record, "IsPointer"),
        is_immediate: flag(record, "IsImmediate"),
    }))
}
