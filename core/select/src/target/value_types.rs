//! The value types of `ValueTypes.td`.

use rustc_hash::FxHashMap;
use tdlab_records::{Database, Record, RecordId, Value};
use tdlab_source::{Diagnostic, limits};

use super::{Llt, Mode, Modes, flag, limited, optional_record};

/// A place in the list `ValueTypes`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vt(u16);

#[derive(Debug)]
pub struct ValueType {
    pub record: RecordId,
    pub name: String,
    pub bits: u32,
    /// Of a scalar, the type itself.
    pub element: Vt,
    pub element_bits: u32,
    /// `None` for a scalar.
    pub lanes: Option<u32>,
    pub is_scalable: bool,
    pub is_integer: bool,
    pub is_float: bool,
    /// A CHERI pointer, such as `c128`.
    pub is_capability: bool,
}

impl ValueType {
    pub fn is_vector(&self) -> bool {
        self.lanes.is_some()
    }

    pub fn llt(&self) -> Option<Llt> {
        match self.lanes {
            Some(lanes) if lanes != 1 || self.is_scalable => {
                Some(Llt::Vector { lanes, element_bits: self.element_bits, is_scalable: self.is_scalable })
            }
            _ => (self.is_integer || self.is_float).then_some(Llt::Scalar { bits: self.bits }),
        }
    }
}

/// What a `ValueType` record stands for.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct ModalType {
    pub by_mode: Vec<(Mode, Vt)>,
    pub address_space: Option<u32>,
}

impl ModalType {
    /// The type, if it does not depend on the mode.
    pub fn plain(&self) -> Option<Vt> {
        if let [(Mode::DEFAULT, vt)] = self.by_mode[..] { Some(vt) } else { None }
    }
}

/// What tells types apart: a number up to LLVM 21, a name since.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Number(i64),
    Name(u32),
}

impl Identity {
    fn of(record: Record) -> Option<Identity> {
        let number = record.get("Value").and_then(Value::as_int).map(Identity::Number);
        number.or_else(|| record.get("LLVMName")?.string_id().map(Identity::Name))
    }
}

pub struct ValueTypes {
    types: Vec<ValueType>,
    by_identity: FxHashMap<Identity, Vt>,
}

impl ValueTypes {
    pub(super) fn new(db: &Database, errors: &mut Vec<Diagnostic>) -> ValueTypes {
        let list = db.global_value("ValueTypes").and_then(Value::as_list);
        let records = list.into_iter().flat_map(|list| list.iter()).filter_map(Value::as_record).collect();
        let mut table = ValueTypes { types: Vec::new(), by_identity: FxHashMap::default() };
        for record in limited(records, limits::VALUE_TYPES, "value types", errors) {
            let vt = Vt(table.types.len() as u16);
            let number = |field| record.get(field).and_then(Value::as_int).and_then(|n| u32::try_from(n).ok());
            let (bits, is_vector) = (number("Size").unwrap_or(0), flag(record, "isVector"));
            let element = optional_record(record, "ElementType").filter(|_| is_vector).and_then(|it| table.find(it));
            table.types.push(ValueType {
                record: record.id(),
                name: record.name().into_owned(),
                bits,
                element: element.unwrap_or(vt),
                element_bits: element.map_or(bits, |element| table[element].bits),
                lanes: number("nElem").filter(|_| is_vector),
                is_scalable: flag(record, "isScalable"),
                is_integer: flag(record, "isInteger"),
                is_float: flag(record, "isFP"),
                is_capability: flag(record, "isCheriCapability"),
            });
            table.by_identity.extend(Identity::of(record).map(|identity| (identity, vt)));
        }
        table
    }

    fn find(&self, record: Record) -> Option<Vt> {
        self.by_identity.get(&Identity::of(record)?).copied()
    }

    pub fn named(&self, name: &str) -> Option<Vt> {
        self.types.iter().position(|ty| ty.name == name).map(|index| Vt(index as u16))
    }

    pub fn read(&self, record: Record, modes: &Modes) -> Result<ModalType, Diagnostic> {
        let choices = if record.is("HwModeSelect") { modes.choices(record)? } else { vec![(Mode::DEFAULT, record)] };
        let resolve = |(mode, ty): (Mode, Record)| match self.find(ty) {
            Some(vt) => Ok((mode, vt)),
            None => Err(ty.error(format!("`{}` stands for none of the types in `ValueTypes`", ty.name()))),
        };
        let address_space = record.get("AddrSpace").and_then(Value::as_int).map(|space| space as u32);
        Ok(ModalType { by_mode: choices.into_iter().map(resolve).collect::<Result<_, _>>()?, address_space })
    }
}

impl std::ops::Index<Vt> for ValueTypes {
    type Output = ValueType;

    fn index(&self, vt: Vt) -> &ValueType {
        &self.types[usize::from(vt.0)]
    }
}
