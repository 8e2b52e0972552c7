//! The names, types and order of a record's fields, shared by all records that agree on them.

use std::ops::Range;

use tdlab_source::IndexMap;

use super::{Database, Name, Type};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Field {
    pub name: Name,
    pub ty: Type,
    /// Declared with the keyword `field`.
    pub is_marked: bool,
}

/// A stretch of the arena of fields. One layout may be the start of another.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    start: u32,
    len: u32,
}

impl Layout {
    #[inline]
    pub fn len(self) -> usize {
        self.len as usize
    }

    #[inline]
    fn places(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Layouts {
    /// Apart from the types, so that searching is a scan of plain numbers.
    names: Vec<u32>,
    /// The type, shifted left over the mark.
    kinds: Vec<u32>,
    extensions: IndexMap<(Layout, Field), Layout>,
    /// The layout that one gives another when it is added as a parent, and where its fields are in `slots`.
    merges: IndexMap<(Layout, Layout), (Layout, u32)>,
    slots: Vec<u32>,
}

impl Layouts {
    #[inline]
    pub fn field(&self, layout: Layout, slot: usize) -> Field {
        self.field_at(layout.start as usize + slot)
    }

    #[inline]
    pub fn ty(&self, layout: Layout, slot: usize) -> Type {
        Type(self.kinds[layout.start as usize + slot] >> 1)
    }

    pub fn fields(&self, layout: Layout) -> impl Iterator<Item = Field> + Clone {
        layout.places().map(|place| self.field_at(place))
    }

    #[inline]
    fn field_at(&self, place: usize) -> Field {
        let kind = self.kinds[place];
        Field { name: Name(self.names[place]), ty: Type(kind >> 1), is_marked: kind & 1 == 1 }
    }

    /// The slot that the field at `index` of a [merge](Database::merge) went to.
    #[inline]
    pub fn merged_slot(&self, index: usize) -> usize {
        self.slots[index] as usize
    }

    #[inline(never)]
    fn extend(&mut self, layout: Layout, field: Field) -> Layout {
        let (end, longer) = (layout.places().end, Layout { len: layout.len + 1, ..layout });
        if end < self.names.len() {
            if self.field_at(end) == field {
                return longer;
            }
            let copy = Layout { start: self.names.len() as u32, ..longer };
            let known = *self.extensions.entry((layout, field)).or_insert(copy);
            if known != copy {
                return known;
            }
            self.names.extend_from_within(layout.places());
            self.kinds.extend_from_within(layout.places());
        }
        self.names.push(field.name.0);
        self.kinds.push(field.ty.0 << 1 | u32::from(field.is_marked));
        Layout { start: self.names.len() as u32 - longer.len, ..longer }
    }

    pub fn memory(&self) -> usize {
        2 * size_of_val(&self.names[..]) + size_of_val(&self.slots[..])
    }

    pub fn mark(&self) -> [usize; 4] {
        [self.names.len(), self.extensions.len(), self.merges.len(), self.slots.len()]
    }

    pub fn rewind(&mut self, [fields, extensions, merges, slots]: [usize; 4]) {
        self.names.truncate(fields);
        self.kinds.truncate(fields);
        self.extensions.truncate(extensions);
        self.merges.truncate(merges);
        self.slots.truncate(slots);
    }
}

impl Database {
    /// Records of one family keep a field in the same slot, so the last answer for a name is nearly always right.
    #[inline(always)]
    pub(crate) fn slot(&self, layout: Layout, name: Name) -> Option<usize> {
        let guess = self.names.slot_guess(name)?;
        if guess < layout.len() && self.layouts.names[layout.start as usize + guess] == name.0 {
            return Some(guess);
        }
        self.search(layout, name)
    }

    #[inline(never)]
    fn search(&self, layout: Layout, name: Name) -> Option<usize> {
        const CHUNK: usize = 16;
        let names = &self.layouts.names[layout.places()];
        let misses = |chunk: &&[u32]| !chunk.iter().fold(false, |found, &other| found | (other == name.0));
        let skipped = CHUNK * names.chunks_exact(CHUNK).take_while(misses).count();
        let slot = skipped + names[skipped..].iter().position(|&other| other == name.0)?;
        self.names.set_slot_guess(name, slot);
        Some(slot)
    }

    /// Appends a field that `layout` lacks.
    pub(crate) fn extend_layout(&mut self, layout: Layout, field: Field) -> Layout {
        self.names.set_slot_guess(field.name, layout.len());
        self.layouts.extend(layout, field)
    }

    /// Adds a parent's fields. The number is the index, for [`Layouts::merged_slot`], of the first of them.
    #[inline(never)]
    pub(crate) fn merge(&mut self, own: Layout, parent: Layout) -> (Layout, usize) {
        if let Some(&(merged, first)) = self.layouts.merges.get(&(own, parent)) {
            return (merged, first as usize);
        }
        let (mut merged, first) = (own, self.layouts.slots.len());
        for slot in 0..parent.len() {
            let field = self.layouts.field(parent, slot);
            let target = self.slot(own, field.name).unwrap_or_else(|| {
                merged = self.extend_layout(merged, field);
                merged.len() - 1
            });
            self.layouts.slots.push(target as u32);
        }
        self.layouts.merges.insert((own, parent), (merged, first as u32));
        (merged, first)
    }
}
