//! Gives each distinct slice a small number.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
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
    #[inline(always)]
    pub fn intern(&mut self, slice: &[T]) -> u32 {
        let hash = short_hash(slice);
        self.find_hashed(hash, slice).unwrap_or_else(|| self.insert(hash, slice))
    }

    pub fn find(&self, slice: &[T]) -> Option<u32> {
        self.find_hashed(short_hash(slice), slice)
    }

    #[inline(always)]
    fn find_hashed(&self, hash: u32, slice: &[T]) -> Option<u32> {
        self.table
            .find(widen(hash), |slot| slot.hash == hash && are_equal(self.get(slot.id), slice))
            .map(|slot| slot.id)
    }

    #[inline(never)]
    fn insert(&mut self, hash: u32, slice: &[T]) -> u32 {
        let id = self.len() as u32;
        self.items.extend_from_slice(slice);
        self.bounds.push(self.items.len() as u32);
        self.table.insert_unique(widen(hash), Slot { hash, id }, |slot| widen(slot.hash));
        id
    }

    #[inline(always)]
    pub fn get(&self, id: u32) -> &[T] {
        &self.items[self.bounds[id as usize] as usize..self.bounds[id as usize + 1] as usize]
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Sets aside room for this many slices and items. The table's room is touched, so `slices` should be modest.
    pub fn make_room(&mut self, slices: usize, items: usize) {
        make_room(&mut self.items, items);
        make_room(&mut self.bounds, 4 * slices);
        self.table.reserve(slices.saturating_sub(self.len()), |slot| widen(slot.hash));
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

/// Untouched room costs nothing, while growing step by step copies an arena, and in WebAssembly touches twice the memory.
pub fn make_room<T>(arena: &mut Vec<T>, capacity: usize) {
    arena.reserve_exact(capacity.saturating_sub(arena.len()));
}

/// Compares eight items at a time, where `==` in WebAssembly compares single bytes.
#[inline(always)]
fn are_equal<T: Eq>(a: &[T], b: &[T]) -> bool {
    match (a.last_chunk::<8>(), b.last_chunk::<8>()) {
        _ if a.len() != b.len() => false,
        (Some(a_end), Some(b_end)) => {
            a_end == b_end && a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0).all(|(a, b)| a == b)
        }
        _ => a.iter().zip(b).all(|(a, b)| a == b),
    }
}

#[inline(always)]
fn short_hash<T: Hash>(slice: &[T]) -> u32 {
    FxBuildHasher.hash_one(slice) as u32
}

/// The table reads a hash from both ends.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
