//! Register classes and banks.

mod file;
mod projections;

use std::cell::{OnceCell, RefCell};
use std::cmp::Reverse;
use std::rc::Rc;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;
use tdlab_records::{Database, Record, RecordId};
use tdlab_source::{Diagnostic, limits};

use self::file::RegisterFile;
use self::projections::Projections;
use super::{ModalType, Mode, Modes, ValueTypes, Vt, flag, instances, limited, listed, noting, optional_record};
use crate::sets::Sets;

/// A register class. The declared ones come first, in LLVM's order; those derived from them follow as they are needed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RegClassId(pub(crate) u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BankId(u32);

#[derive(Debug)]
pub struct RegisterClass {
    pub name: String,
    /// `None` for a derived class.
    pub record: Option<RecordId>,
    pub is_allocatable: bool,
    pub(crate) types: Vec<ModalType>,
    members: FixedBitSet,
    count: usize,
    size: Size,
    covering_banks: OnceCell<FixedBitSet>,
}

/// In the default mode.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Size {
    bits: i64,
    spill_bits: i64,
    alignment: i64,
}

impl RegisterClass {
    fn is_subclass_of(&self, other: &RegisterClass) -> bool {
        let (own, others) = (self.size, other.size);
        let is_aligned = own.alignment == others.alignment || own.alignment.checked_rem(others.alignment) == Some(0);
        self.count <= other.count
            && own.bits >= others.bits
            && own.spill_bits >= others.spill_bits
            && is_aligned
            && self.members.is_subset(&other.members)
    }
}

/// What a `RegisterClass` or a `RegClassByHwMode` stands for.
pub(crate) struct NamedClass {
    pub by_mode: Vec<(Mode, RegClassId)>,
    /// The first that is listed. LLVM's rules go by this one in every mode, except in an instruction's own operands.
    pub first: RegClassId,
    pub is_by_mode: bool,
}

struct Bank {
    name: String,
    classes: Vec<RegClassId>,
    /// The sub-registers of its classes' members, however deep.
    parts: OnceCell<FixedBitSet>,
}

pub struct Registers {
    file: RegisterFile,
    declared: Vec<Rc<RegisterClass>>,
    derived: RefCell<Vec<Rc<RegisterClass>>>,
    by_record: FxHashMap<RecordId, NamedClass>,
    by_name: RefCell<FxHashMap<String, RegClassId>>,
    banks: Vec<Bank>,
    common_subclasses: RefCell<FxHashMap<(RegClassId, RegClassId), Option<RegClassId>>>,
    projections: Projections,
}

impl Registers {
    pub(super) fn new(db: &Database, modes: &Modes, types: &ValueTypes, errors: &mut Vec<Diagnostic>) -> Registers {
        let records = limited(instances(db, "RegisterClass"), limits::REGISTER_CLASSES, "register classes", errors);
        let mut sets = Sets::new(RegisterFile::new(db));
        let mut declared = Vec::new();
        for record in records {
            let members = noting(errors, sets.of_record(record)).unwrap_or_default();
            let read_types = |list: Vec<Record>| list.into_iter().map(|ty| types.read(ty, modes)).collect();
            let own_types: Vec<_> = noting(errors, record.records("RegTypes").and_then(read_types)).unwrap_or_default();
            let members: FixedBitSet = members.iter().map(|&register| register as usize).collect();
            declared.push(Rc::new(RegisterClass {
                name: record.name().into_owned(),
                record: Some(record.id()),
                is_allocatable: flag(record, "isAllocatable"),
                size: noting(errors, read_size(record, own_types.first(), modes, types)).unwrap_or_default(),
                types: own_types,
                count: members.count_ones(..),
                members,
                covering_banks: OnceCell::new(),
            }));
        }
        declared.sort_by(|a, b| (a.size, Reverse(a.count), &a.name).cmp(&(b.size, Reverse(b.count), &b.name)));
        let numbered = || declared.iter().zip((0..).map(RegClassId));
        let ids: FxHashMap<_, _> = numbered().filter_map(|(class, id)| Some((class.record?, id))).collect();
        let class_of = |record: Record| ids.get(&record.id()).copied();
        let plain = ids.iter().map(|(&record, &first)| {
            (record, NamedClass { by_mode: vec![(Mode::DEFAULT, first)], first, is_by_mode: false })
        });
        let read_choices = |record: Record| {
            let choices = noting(errors, modes.choices(record))?.into_iter();
            let by_mode = choices.filter_map(|(mode, class)| Some((mode, class_of(class)?))).collect();
            let first = class_of(listed(record, "Objects").next()?)?;
            Some((record.id(), NamedClass { by_mode, first, is_by_mode: true }))
        };
        let by_record = plain.chain(instances(db, "RegClassByHwMode").into_iter().filter_map(read_choices)).collect();
        let read_bank = |record: Record| Bank {
            name: noting(errors, record.string("Name")).unwrap_or_else(|| record.name()).to_lowercase(),
            classes: listed(record, "RegisterClasses").filter_map(class_of).collect(),
            parts: OnceCell::new(),
        };
        Registers {
            banks: instances(db, "RegisterBank").into_iter().map(read_bank).collect(),
            by_name: RefCell::new(numbered().map(|(class, id)| (class.name.to_lowercase(), id)).collect()),
            by_record,
            declared,
            file: sets.universe,
            derived: RefCell::default(),
            common_subclasses: RefCell::default(),
            projections: Projections::default(),
        }
    }

    pub fn class(&self, id: RegClassId) -> Rc<RegisterClass> {
        let index = id.0 as usize;
        self.declared.get(index).cloned().unwrap_or_else(|| self.derived.borrow()[index - self.declared.len()].clone())
    }

    /// By its name in MIR, which is in lower case.
    pub fn class_named(&self, name: &str) -> Option<RegClassId> {
        self.by_name.borrow().get(name).copied()
    }

    /// The declared classes.
    pub fn classes(&self) -> impl Iterator<Item = RegClassId> + use<> {
        (0..self.declared.len() as u32).map(RegClassId)
    }

    fn numbered(&self) -> impl Iterator<Item = (RegClassId, &RegisterClass)> {
        self.classes().zip(self.declared.iter().map(|class| &**class))
    }

    /// Of a `RegisterClass`, a `RegClassByHwMode` or a `RegisterOperand`.
    pub(crate) fn class_of(&self, operand: Record) -> Option<&NamedClass> {
        let wrapped = || optional_record(operand, "RegClass").filter(|_| operand.is("RegisterOperand"));
        self.by_record.get(&operand.id()).or_else(|| self.by_record.get(&wrapped()?.id()))
    }

    pub fn banks(&self) -> impl Iterator<Item = BankId> + use<> {
        (0..self.banks.len() as u32).map(BankId)
    }

    /// As in MIR, in lower case.
    pub fn bank_name(&self, bank: BankId) -> &str {
        &self.banks[bank.0 as usize].name
    }

    pub fn bank_named(&self, name: &str) -> Option<BankId> {
        self.banks().find(|&bank| self.bank_name(bank) == name)
    }

    /// A bank covers the subclasses of its classes, and the classes that hold a sub-register of their members.
    pub fn covers(&self, bank: BankId, class: RegClassId) -> bool {
        let class = self.class(class);
        let covers = |bank: &Bank| {
            let mut listed = bank.classes.iter().map(|&listed| &self.declared[listed.0 as usize]);
            let members = listed.clone().flat_map(|listed| listed.members.ones());
            listed.any(|listed| class.is_subclass_of(listed))
                || !bank.parts.get_or_init(|| self.file.parts_of(members)).is_disjoint(&class.members)
        };
        let covering = || self.banks.iter().enumerate().filter(|(_, bank)| covers(bank)).map(|(index, _)| index);
        class.covering_banks.get_or_init(|| covering().collect()).contains(bank.0 as usize)
    }

    /// The largest class within both. If none is declared but they share registers, it is derived.
    pub fn common_subclass(&self, a: RegClassId, b: RegClassId) -> Option<RegClassId> {
        if a == b {
            return Some(a);
        }
        let key = (a.min(b), a.max(b));
        *self.common_subclasses.borrow_mut().entry(key).or_insert_with(|| {
            let (first, second) = (self.class(key.0), self.class(key.1));
            let is_common = |class: &RegisterClass| class.is_subclass_of(&first) && class.is_subclass_of(&second);
            let members = &first.members & &second.members;
            let count = members.count_ones(..);
            let declared = self.numbered().find(|(_, class)| class.count == count && is_common(class));
            declared.map(|(id, _)| id).or_else(|| {
                let stricter = if second.size > first.size { key.1 } else { key.0 };
                let within = [key.0, key.1].into_iter().find(|&id| is_common(&self.class(id)));
                let name = format!("{}_and_{}", first.name, second.name);
                within.or_else(|| (count > 0).then(|| self.subset(stricter, members, name)))
            })
        })
    }

    /// The class itself if it is allocatable, or else the first subclass that is.
    pub fn allocatable_subclass(&self, id: RegClassId) -> Option<RegClassId> {
        let class = self.class(id);
        if class.is_allocatable {
            return Some(id);
        }
        self.numbered().find(|(_, other)| other.is_allocatable && other.is_subclass_of(&class)).map(|(id, _)| id)
    }

    /// The class of just these members of `parent`, which is derived under `name` if none is declared.
    fn subset(&self, parent: RegClassId, members: FixedBitSet, name: String) -> RegClassId {
        let (whole, count) = (self.class(parent), members.count_ones(..));
        if count == whole.count {
            return parent;
        }
        let is_same = |class: &RegisterClass| {
            class.count == count && class.size == whole.size && class.members.is_subset(&members)
        };
        if let Some((id, _)) = self.numbered().find(|(_, class)| is_same(class)) {
            return id;
        }
        let mut derived = self.derived.borrow_mut();
        let index = derived.iter().position(|class| is_same(class)).unwrap_or(derived.len());
        let id = RegClassId((self.declared.len() + index) as u32);
        if index == derived.len() {
            self.by_name.borrow_mut().entry(name.to_lowercase()).or_insert(id);
            derived.push(Rc::new(RegisterClass {
                name,
                record: None,
                is_allocatable: whole.is_allocatable,
                types: whole.types.clone(),
                members,
                count,
                size: whole.size,
                covering_banks: OnceCell::new(),
            }));
        }
        id
    }

    fn containing(&self, register: RecordId) -> impl Iterator<Item = (RegClassId, &RegisterClass)> {
        let number = self.file.number(register);
        self.numbered().filter(move |(_, class)| number.is_some_and(|number| class.members.contains(number as usize)))
    }

    /// The types of all the classes that contain a register, sorted and once each.
    pub(crate) fn types_of(&self, register: RecordId) -> Vec<ModalType> {
        let mut types: Vec<_> = self.containing(register).flat_map(|(_, class)| &class.types).cloned().collect();
        types.sort();
        types.dedup_by(|a, b| a.by_mode == b.by_mode);
        types
    }

    /// The smallest class that contains the register and has the type in some mode.
    pub(crate) fn smallest_class(&self, register: RecordId, vt: Vt) -> Option<RegClassId> {
        let has_type = |class: &RegisterClass| class.types.iter().flat_map(|ty| &ty.by_mode).any(|entry| entry.1 == vt);
        let candidates = self.containing(register).filter(|(_, class)| has_type(class));
        candidates.reduce(|best, next| if next.1.is_subclass_of(best.1) { next } else { best }).map(|(id, _)| id)
    }

    /// The types of all the classes.
    pub(crate) fn legal_types(&self) -> impl Iterator<Item = &ModalType> {
        self.declared.iter().flat_map(|class| &class.types)
    }
}

fn read_size(class: Record, first: Option<&ModalType>, modes: &Modes, types: &ValueTypes) -> Result<Size, Diagnostic> {
    let infos = optional_record(class, "RegInfos").map(|infos| modes.choices(infos)).transpose()?.unwrap_or_default();
    if let Some((_, info)) = infos.first() {
        let (bits, spill_bits) = (info.int("RegSize")?, info.int("SpillSize")?);
        return Ok(Size { bits, spill_bits, alignment: info.int("SpillAlignment")? });
    }
    let bits = match (class.int("Size")?, first.and_then(|ty| ty.by_mode.first())) {
        (0, Some(&(_, vt))) => types[vt].bits.into(),
        (bits, _) => bits,
    };
    Ok(Size { bits, spill_bits: bits, alignment: class.int("Alignment")? })
}
