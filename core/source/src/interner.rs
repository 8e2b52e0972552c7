//! Gives each distinct slice a small number.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

/// Slices stored end to end and numbered from 0, so that going back to an earlier state is a truncation.
#[derive(Debug, Clone)]
pub struct Interner<T> {
    items: Vec<T>,
    /// Slice `n` is `items[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<u32>,
    table: HashTable<Slot>,
}

/// The hash is kept so that growing the table reads no slice.
#[derive(Debug, Clone, Copy)]
struct Slot {
    hash: u32,
    id: u32,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Interner { items: Vec::new(), bounds: vec![0], table: HashTable::new() }
    }
}

impl<T: Copy + Eq + Hash> Interner<T> {
    #[inline]
    pub fn intern(&mut self, slice: &[T]) -> u32 {
        let hash = short_hash(slice);
        let Interner { items, bounds, table } = self;
        let is_same = |slot: &Slot| slot.hash == hash && part(items, bounds, slot.id) == slice;
        match table.entry(widen(hash), is_same, |slot| widen(slot.hash)) {
            Entry::Occupied(known) => known.get().id,
            Entry::Vacant(vacant) => {
                let id = bounds.len() as u32 - 1;
                items.extend_from_slice(slice);
                bounds.push(items.len() as u32);
                vacant.insert(Slot { hash, id });
                id
            }
        }
    }

    pub fn find(&self, slice: &[T]) -> Option<u32> {
        let hash = short_hash(slice);
        self.table.find(widen(hash), |slot| slot.hash == hash && self.get(slot.id) == slice).map(|slot| slot.id)
    }

    #[inline]
    pub fn get(&self, id: u32) -> &[T] {
        part(&self.items, &self.bounds, id)
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.items[..]) + self.len() * 2 * size_of::<Slot>()
    }

    /// Forgets all but the first `len` slices.
    pub fn truncate(&mut self, len: usize) {
        let len = len.min(self.len());
        for id in len as u32..self.len() as u32 {
            if let Ok(entry) = self.table.find_entry(widen(short_hash(self.get(id))), |slot| slot.id == id) {
                entry.remove();
            }
        }
        self.items.truncate(self.bounds[len] as usize);
        self.bounds.truncate(len + 1);
    }
}

#[inline]
fn part<'a, T>(items: &'a [T], bounds: &[u32], id: u32) -> &'a [T] {
    &items[bounds[id as usize] as usize..bounds[id as usize + 1] as usize]
}

#[inline]
fn short_hash<T: Hash>(slice: &[T]) -> u32 {
    FxBuildHasher.hash_one(slice) as u32
}

/// The table reads a hash from both ends.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
