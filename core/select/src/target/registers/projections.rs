//! Which classes go together through a sub-register index.

use std::cell::RefCell;
use std::cmp::Reverse;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;
use tdlab_records::{Record, RecordId};

use super::{RegClassId, RegisterClass, Registers};
use crate::target::Vt;

/// The sub-registers that an index picks from the members of `whole` are all in `part`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ClassPair {
    pub whole: RegClassId,
    pub part: RegClassId,
}

/// The answers so far. A target asks for only a few dozen.
#[derive(Default)]
pub(super) struct Projections {
    pairs: RefCell<FxHashMap<(RegClassId, RecordId), Option<ClassPair>>>,
    holders: RefCell<FxHashMap<(Vt, RecordId), Option<RegClassId>>>,
}

impl Registers {
    /// The most of `class` from which `index` leads into one class, and that class.
    pub(crate) fn pair(&self, class: RegClassId, index: Record) -> Option<ClassPair> {
        let mut pairs = self.projections.pairs.borrow_mut();
        *pairs.entry((class, index.id())).or_insert_with(|| self.find_pair(class, index))
    }

    fn find_pair(&self, id: RegClassId, index: Record) -> Option<ClassPair> {
        let class = self.class(id);
        let projected = self.project(&class, index);
        let held_by = |other: &RegisterClass| -> FixedBitSet {
            projected.iter().filter(|(_, part)| other.members.contains(*part)).map(|(whole, _)| *whole).collect()
        };
        let counted = self.numbered().map(|(id, other)| (held_by(other).count_ones(..), id, other));
        let mut candidates: Vec<_> = counted.filter(|candidate| candidate.0 > 0).collect();
        let most = candidates.iter().map(|candidate| candidate.0).max()?;
        candidates.retain(|candidate| candidate.0 == most);
        candidates.sort_by_key(|&(_, other_id, other)| (Reverse(other.count), other_id != id));
        let is_tight = |id| self.class(id).count <= most;
        let declared = candidates.iter().map(|candidate| candidate.1).find(|&id| is_tight(id));
        // LLVM also has a class for each intersection, which may be tighter than any declared one.
        let tighten = |id, other| if is_tight(id) { id } else { self.common_subclass(id, other).unwrap_or(id) };
        let part = declared.or_else(|| candidates.iter().rev().map(|candidate| candidate.1).reduce(tighten))?;
        let holder = &*self.class(part);
        let restriction = if most < projected.len() { format!("_in_{}", holder.name) } else { String::new() };
        let name = format!("{}_with_{}{restriction}", class.name, index.name());
        Some(ClassPair { whole: self.subset(id, held_by(holder), name), part })
    }

    /// The largest allocatable class of type `vt` whose members all have the sub-register `index`.
    pub(crate) fn holder(&self, vt: Vt, index: Record) -> Option<RegClassId> {
        *self.projections.holders.borrow_mut().entry((vt, index.id())).or_insert_with(|| {
            let suits =
                |class: &RegisterClass| class.is_allocatable && class.types.iter().any(|ty| ty.plain() == Some(vt));
            let cut_down = self.numbered().filter(|(_, class)| suits(class)).filter_map(|(id, class)| {
                let members: FixedBitSet = self.project(class, index).into_iter().map(|(whole, _)| whole).collect();
                let name = format!("{}_with_{}", class.name, index.name());
                (!members.is_clear()).then(|| self.subset(id, members, name))
            });
            cut_down.min_by_key(|&id| {
                let class = self.class(id);
                (Reverse(class.count), class.name.clone())
            })
        })
    }

    /// Each member that has the sub-register, with that sub-register.
    fn project(&self, class: &RegisterClass, index: Record) -> Vec<(usize, usize)> {
        let part = |whole: usize| Some((whole, self.file.sub_register(whole as u32, index.id())? as usize));
        class.members.ones().filter_map(part).collect()
    }
}
