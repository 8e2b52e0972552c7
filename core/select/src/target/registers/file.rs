//! The registers, tuples included, and their sub-registers.

use std::cell::{OnceCell, RefCell};

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;
use tdlab_records::{Database, Record, RecordId};
use tdlab_source::{Diagnostic, limits};

use crate::sets::{Sets, Universe};
use crate::target::{instances, listed};

/// Registers are numbered as the classes come to mention them.
pub(super) type Register = u32;

/// How a `SubRegIndex` follows from others.
struct Derivation {
    composed_of: Vec<RecordId>,
    covered_by: Vec<RecordId>,
}

pub(super) struct RegisterFile {
    numbers: FxHashMap<RecordId, Register>,
    /// The declared sub-registers of each register, with their indices.
    parts: Vec<Vec<(RecordId, Register)>>,
    derivations: FxHashMap<RecordId, Derivation>,
    by_parts: OnceCell<FxHashMap<Vec<Register>, Register>>,
    found: RefCell<FxHashMap<(Register, RecordId), Option<Register>>>,
}

impl<'a> Universe<'a> for RegisterFile {
    type Element = Register;

    fn meaning(sets: &mut Sets<'a, Self>, record: Record<'a>) -> Result<Vec<Register>, Diagnostic> {
        if record.is("RegisterClass") {
            return sets.of_field(record, "MemberList");
        }
        let is_tuples = record.is("RegisterTuples");
        if !is_tuples && !record.is("Register") {
            return Err(record.error(format!("`{}` is in a register class, but is not a register", record.name())));
        }
        let (indices, values) = (record.records("SubRegIndices")?, record.list("SubRegs")?);
        if indices.len() != values.len() {
            let (name, indices, values) = (record.name(), indices.len(), values.len());
            return Err(record.error(format!("`{name}` has {values} `SubRegs` but {indices} `SubRegIndices`")));
        }
        let columns = values.iter().map(|value| sets.of_value(record, value)).collect::<Result<Vec<_>, _>>()?;
        let rows = if is_tuples { columns.iter().map(Vec::len).min().unwrap_or(0) } else { 1 };
        let file = &mut sets.universe;
        let first = file.parts.len();
        if first + rows > limits::REGISTERS {
            return Err(record.error(format!("a target may have at most {} registers", limits::REGISTERS)));
        }
        for row in 0..rows {
            let part = |(index, column): (&Record, &Vec<Register>)| Some((index.id(), *column.get(row)?));
            let parts: Option<_> = indices.iter().zip(&columns).map(part).collect();
            file.parts.push(parts.ok_or_else(|| record.error(format!("`{}` is a part of itself", record.name())))?);
        }
        if !is_tuples {
            file.numbers.insert(record.id(), first as Register);
        }
        Ok((first as Register..file.parts.len() as Register).collect())
    }
}

impl RegisterFile {
    pub fn new(db: &Database) -> RegisterFile {
        let derivation = |index: Record| {
            let ids = |field| listed(index, field).map(Record::id).collect();
            (index.id(), Derivation { composed_of: ids("ComposedOf"), covered_by: ids("CoveringSubRegIndices") })
        };
        RegisterFile {
            numbers: FxHashMap::default(),
            parts: Vec::new(),
            derivations: instances(db, "SubRegIndex").into_iter().map(derivation).collect(),
            by_parts: OnceCell::new(),
            found: RefCell::default(),
        }
    }

    /// `None` if no class holds the register or anything that it is a part of.
    pub fn number(&self, register: RecordId) -> Option<Register> {
        self.numbers.get(&register).copied()
    }

    /// All the sub-registers of `registers`, however deep.
    pub fn parts_of(&self, registers: impl Iterator<Item = usize>) -> FixedBitSet {
        let mut parts = FixedBitSet::with_capacity(self.parts.len());
        let mut pending: Vec<usize> = registers.collect();
        while let Some(register) = pending.pop() {
            pending.extend(self.parts[register].iter().map(|part| part.1 as usize).filter(|&part| !parts.put(part)));
        }
        parts
    }

    pub fn sub_register(&self, register: Register, index: RecordId) -> Option<Register> {
        self.search(register, index, 0)
    }

    fn search(&self, register: Register, index: RecordId, depth: u32) -> Option<Register> {
        let parts = &self.parts[register as usize];
        if let Some(&(_, part)) = parts.iter().find(|part| part.0 == index) {
            return Some(part);
        }
        if parts.is_empty() || depth > limits::SET_DEPTH {
            return None;
        }
        if let Some(&known) = self.found.borrow().get(&(register, index)) {
            return known;
        }
        // Indices may be defined through one another.
        self.found.borrow_mut().insert((register, index), None);
        let inherited = parts.iter().find_map(|part| self.search(part.1, index, depth + 1));
        let found = inherited.or_else(|| self.derive(register, self.derivations.get(&index)?, depth + 1));
        self.found.borrow_mut().insert((register, index), found);
        found
    }

    fn derive(&self, register: Register, derivation: &Derivation, depth: u32) -> Option<Register> {
        if let [outer, inner] = derivation.composed_of[..] {
            return self.search(self.search(register, outer, depth)?, inner, depth);
        }
        let parts = derivation.covered_by.iter().map(|&index| self.search(register, index, depth));
        let parts: Vec<Register> = parts.collect::<Option<_>>()?;
        let by_parts = self.by_parts.get_or_init(|| {
            let compound = self.parts.iter().zip(0..).filter(|(parts, _)| parts.len() > 1);
            compound.map(|(parts, whole)| (parts.iter().map(|part| part.1).collect(), whole)).collect()
        });
        by_parts.get(&parts).copied().filter(|&found| found != register)
    }
}
