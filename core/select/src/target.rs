//! The machine that the records describe.

mod instructions;
mod llt;
mod modes;
mod registers;
mod value_types;

use std::borrow::Cow;

pub use instructions::{Instruction, Instructions, Operand};
pub use llt::Llt;
pub use modes::{Mode, Modes};
pub(crate) use registers::NamedClass;
pub use registers::{BankId, RegClassId, RegisterClass, Registers};
use tdlab_records::{Database, Record, Value};
use tdlab_source::Diagnostic;
pub(crate) use value_types::{ModalType, ValueType, ValueTypes, Vt};

pub struct Target {
    pub modes: Modes,
    pub registers: Registers,
    pub instructions: Instructions,
    pub(crate) value_types: ValueTypes,
}

impl Target {
    /// A record with a fault adds to `errors`, and the rest of the target still works.
    pub fn new(db: &Database, errors: &mut Vec<Diagnostic>) -> Target {
        let modes = Modes::new(db, errors);
        let value_types = ValueTypes::new(db, errors);
        let registers = Registers::new(db, &modes, &value_types, errors);
        let instructions = Instructions::new(db);
        Target { modes, registers, instructions, value_types }
    }
}

/// The name of an `Intrinsic` record in IR and MIR, such as `llvm.riscv.orc.b`.
pub fn intrinsic_name(intrinsic: Record) -> String {
    if let Some(name) = text(intrinsic, "LLVMName") {
        return name.into_owned();
    }
    let name = intrinsic.name();
    format!("llvm.{}", name.strip_prefix("int_").unwrap_or(&name).replace('_', "."))
}

/// What a `CondCode` is in a generic comparison, such as `ICMP_EQ` or `FCMP_OLT`. Empty if it has no such meaning.
pub fn comparison_name(code: Record<'_>, is_float: bool) -> Cow<'_, str> {
    text(code, if is_float { "FCmpPredicate" } else { "ICmpPredicate" }).unwrap_or_default()
}

/// The instances of a class in natural order; none if there is no such class.
pub(crate) fn instances<'a>(db: &'a Database, class: &str) -> Vec<Record<'a>> {
    db.class(class).map(|class| class.instances()).unwrap_or_default()
}

/// The same in order of definition, which needs no sorting.
pub fn definitions<'a>(db: &'a Database, class: &str) -> Vec<Record<'a>> {
    db.class(class).map(|class| class.instances_in_definition_order()).unwrap_or_default()
}

/// `None` if the bit is unset or missing.
pub(crate) fn tristate(record: Record, field: &str) -> Option<bool> {
    record.get(field).and_then(Value::as_bool)
}

pub(crate) fn flag(record: Record, field: &str) -> bool {
    tristate(record, field) == Some(true)
}

/// A string or code field, unless it is empty, unset or missing.
pub(crate) fn text<'a>(record: Record<'a>, field: &str) -> Option<Cow<'a, str>> {
    record.get(field)?.as_str().filter(|text| !text.is_empty())
}

/// A field that may be unset or missing.
pub(crate) fn optional_record<'a>(record: Record<'a>, field: &str) -> Option<Record<'a>> {
    record.get(field)?.as_record()
}

/// The records in a list field that may be unset or missing.
pub(crate) fn listed<'a>(record: Record<'a>, field: &str) -> impl Iterator<Item = Record<'a>> + use<'a> {
    record.get(field).and_then(Value::as_list).into_iter().flat_map(|list| list.iter()).filter_map(Value::as_record)
}

/// Whether a list field holds the def of this name.
pub(crate) fn lists(record: Record, field: &str, name: &str) -> bool {
    listed(record, field).any(|entry| entry.name_bytes() == name.as_bytes())
}

/// Keeps the value, or adds the error to `errors`.
fn noting<T>(errors: &mut Vec<Diagnostic>, result: Result<T, Diagnostic>) -> Option<T> {
    result.map_err(|error| errors.push(error)).ok()
}

/// Cuts `records` down to a stated limit, with an error at the first one past it.
fn limited<'a>(mut records: Vec<Record<'a>>, most: usize, what: &str, errors: &mut Vec<Diagnostic>) -> Vec<Record<'a>> {
    errors.extend(records.get(most).map(|record| record.error(format!("a target may have at most {most} {what}"))));
    records.truncate(most);
    records
}
