//! Sets of value types by hardware mode.
//!
//! A target meets only a few hundred distinct sets, but combines them millions of times. So each set is a number, and
//! each combination is worked out once.

use rustc_hash::FxHashMap;
use tdlab_source::IndexSet;

use super::relations::{self, Relation};
use crate::target::{ModalType, Mode, Target, ValueType, ValueTypes, Vt};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Types(u32);

impl Types {
    /// Nothing has been said yet.
    pub const UNKNOWN: Types = Types(0);
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
struct TypeSet {
    /// Both levels are sorted. A mode without an entry has the default mode's.
    by_mode: Vec<(Mode, Vec<Vt>)>,
    /// That of the `PtrValueType` that first filled the set.
    address_space: Option<u32>,
}

impl TypeSet {
    fn in_mode(&self, mode: Mode) -> &[Vt] {
        mode.pick(&self.by_mode).map_or(&[], Vec::as_slice)
    }

    fn modes_with(&self, other: &TypeSet) -> Vec<Mode> {
        sorted(self.by_mode.iter().chain(&other.by_mode).map(|entry| entry.0).collect())
    }
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}

#[derive(Clone, Copy)]
struct Facts {
    /// The same for sets that allow the same types in every mode.
    canonical: Types,
    is_settled: bool,
    is_contradictory: bool,
}

pub struct TypeSets<'a> {
    pub table: &'a ValueTypes,
    sets: IndexSet<TypeSet>,
    facts: Vec<Facts>,
    legal: Vec<Vt>,
    /// `iPTR`.
    pub pointer: Option<Vt>,
    /// `cPTR`.
    pub capability: Option<Vt>,
    pub other: Option<Vt>,
    pub bfloat: Option<Vt>,
    pub only_pointer: Types,
    /// `iPTR`, and `cPTR` in the modes where a class has a capability.
    pub any_pointer: Types,
    pub only_other: Types,
    pub int32: Types,
    merged: FxHashMap<(Types, Types), Types>,
    related: FxHashMap<(Relation, Types, Types), (Types, Types)>,
}

impl<'a> TypeSets<'a> {
    pub fn new(target: &'a Target) -> TypeSets<'a> {
        let table = &target.value_types;
        let mut sets = TypeSets {
            table,
            sets: IndexSet::default(),
            facts: Vec::new(),
            legal: sorted(target.registers.legal_types().flat_map(|ty| &ty.by_mode).map(|entry| entry.1).collect()),
            pointer: table.named("iPTR"),
            capability: table.named("cPTR"),
            other: table.named("OtherVT"),
            bfloat: table.named("bf16"),
            only_pointer: Types::UNKNOWN,
            any_pointer: Types::UNKNOWN,
            only_other: Types::UNKNOWN,
            int32: Types::UNKNOWN,
            merged: FxHashMap::default(),
            related: FxHashMap::default(),
        };
        sets.intern(TypeSet::default());
        [sets.only_pointer, sets.only_other, sets.int32] =
            [sets.pointer, sets.other, table.named("i32")].map(|vt| sets.only(vt));
        let in_mode = |mode: Mode| {
            let legal = target.registers.legal_types().filter_map(|ty| mode.pick(&ty.by_mode));
            (mode, sets.pointers_among(legal))
        };
        let by_mode = target.modes.all().map(in_mode).filter(|entry| !entry.1.is_empty()).collect();
        let any_pointer = sets.intern(TypeSet { by_mode, address_space: None });
        sets.any_pointer = sets.canonical(any_pointer);
        sets
    }

    /// The wildcards for the kinds of pointer that a target with these types has.
    fn pointers_among<'v>(&self, mut legal: impl Iterator<Item = &'v Vt>) -> Vec<Vt> {
        let capability = self.capability.filter(|_| legal.any(|&vt| self.table[vt].is_capability));
        sorted(self.pointer.into_iter().chain(capability).collect())
    }

    fn intern(&mut self, set: TypeSet) -> Types {
        let (index, is_new) = self.sets.insert_full(set);
        let types = Types(index as u32);
        if is_new {
            let set = self.get(types);
            let is_settled = set.by_mode.iter().all(|entry| entry.1.len() <= 1);
            let is_contradictory = types != Types::UNKNOWN && set.by_mode.iter().all(|entry| entry.1.is_empty());
            let is_needed =
                |(mode, own): &&(Mode, Vec<Vt>)| *mode == Mode::DEFAULT || own != set.in_mode(Mode::DEFAULT);
            let by_mode = set.by_mode.iter().filter(is_needed).cloned().collect();
            self.facts.push(Facts { canonical: types, is_settled, is_contradictory });
            self.facts[index].canonical = self.intern(TypeSet { by_mode, address_space: None });
        }
        types
    }

    fn get(&self, types: Types) -> &TypeSet {
        &self.sets[types.0 as usize]
    }

    /// The set of one type in all modes; unknown if the target lacks that type.
    fn only(&mut self, vt: Option<Vt>) -> Types {
        let plain = vt.map(|vt| ModalType { by_mode: vec![(Mode::DEFAULT, vt)], address_space: None });
        self.any_of(plain.as_slice())
    }

    pub fn any_of(&mut self, list: &[ModalType]) -> Types {
        let mut by_mode: Vec<(Mode, Vec<Vt>)> = Vec::new();
        for ty in list {
            // As in LLVM, a mode that is first named here does not get the types listed earlier.
            for &(mode, _) in &ty.by_mode {
                if let Err(place) = by_mode.binary_search_by_key(&mode, |entry| entry.0) {
                    by_mode.insert(place, (mode, Vec::new()));
                }
            }
            for (mode, types) in &mut by_mode {
                types.extend(mode.pick(&ty.by_mode).into_iter().flat_map(|&vt| self.without_overloads(vt)));
            }
        }
        let by_mode = by_mode.into_iter().map(|(mode, types)| (mode, sorted(types))).collect();
        self.intern(TypeSet { by_mode, address_space: list.first().and_then(|ty| ty.address_space) })
    }

    /// In each of these modes, the types that its choice has there.
    pub fn by_mode(&mut self, choices: &[(Mode, Types)]) -> Types {
        let by_mode = choices.iter().map(|&(mode, types)| (mode, self.in_mode(types, mode).to_vec())).collect();
        self.intern(TypeSet { by_mode, address_space: None })
    }

    fn without_overloads(&self, vt: Vt) -> Vec<Vt> {
        let admits: fn(&ValueType) -> bool = match &*self.table[vt].name {
            "iAny" => |ty| ty.is_integer,
            "fAny" => |ty| ty.is_float,
            "vAny" => ValueType::is_vector,
            "Any" => |_| true,
            "pAny" => return self.pointers_among(self.legal.iter()),
            _ => return vec![vt],
        };
        self.legal.iter().copied().filter(|&legal| admits(&self.table[legal])).collect()
    }

    /// What is left of `own` when it must also be `other`.
    #[inline]
    pub fn merge(&mut self, own: Types, other: Types) -> Types {
        if own == other || other == Types::UNKNOWN {
            own
        } else if own == Types::UNKNOWN {
            other
        } else {
            self.merged.get(&(own, other)).copied().unwrap_or_else(|| self.merge_anew(own, other))
        }
    }

    #[cold]
    fn merge_anew(&mut self, own: Types, other: Types) -> Types {
        let (a, b) = (self.get(own), self.get(other));
        let has_mode = |mode: &Mode| mode.pick(&a.by_mode).is_some();
        let intersect = |mode| (mode, relations::intersect(self, a.in_mode(mode), b.in_mode(mode)));
        let by_mode = a.modes_with(b).into_iter().filter(has_mode).map(intersect).collect();
        let set = TypeSet { by_mode, address_space: a.address_space };
        let merged = if self.canonical(own) == self.canonical(other) { own } else { self.intern(set) };
        self.merged.insert((own, other), merged);
        merged
    }

    /// What is left of both sides when the relation must hold between them.
    #[inline]
    pub fn relate(&mut self, relation: Relation, first: Types, second: Types) -> (Types, Types) {
        let known = self.related.get(&(relation, first, second)).copied();
        known.unwrap_or_else(|| self.relate_anew(relation, first, second))
    }

    #[cold]
    fn relate_anew(&mut self, relation: Relation, first: Types, second: Types) -> (Types, Types) {
        let legal = TypeSet { by_mode: vec![(Mode::DEFAULT, self.legal.clone())], address_space: None };
        let [a, b] = [first, second].map(|types| if types == Types::UNKNOWN { &legal } else { self.get(types) });
        let narrow = |mode| {
            let (mut left, mut right) = (a.in_mode(mode).to_vec(), b.in_mode(mode).to_vec());
            relation.narrow(self, &mut left, &mut right);
            ((mode, left), (mode, right))
        };
        let (left, right) = a.modes_with(b).into_iter().map(narrow).unzip();
        let sets = [(left, a), (right, b)].map(|(by_mode, old)| TypeSet { by_mode, address_space: old.address_space });
        let related = sets.map(|set| self.intern(set)).into();
        self.related.insert((relation, first, second), related);
        related
    }

    /// Keeps the lowest-numbered type of each mode.
    pub fn first_of(&mut self, types: Types) -> Types {
        let mut set = self.get(types).clone();
        set.by_mode.iter_mut().for_each(|entry| entry.1.truncate(1));
        self.intern(set)
    }

    pub fn canonical(&self, types: Types) -> Types {
        self.facts[types.0 as usize].canonical
    }

    /// No mode has several types.
    pub fn is_settled(&self, types: Types) -> bool {
        self.facts[types.0 as usize].is_settled
    }

    /// No mode has a type left.
    pub fn is_contradictory(&self, types: Types) -> bool {
        self.facts[types.0 as usize].is_contradictory
    }

    pub fn modes(&self, types: Types) -> impl Iterator<Item = Mode> {
        self.get(types).by_mode.iter().map(|entry| entry.0)
    }

    pub fn in_mode(&self, types: Types, mode: Mode) -> &[Vt] {
        self.get(types).in_mode(mode)
    }

    pub fn address_space(&self, types: Types) -> Option<u32> {
        self.get(types).address_space
    }
}
