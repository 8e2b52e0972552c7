//! The names of fields and variables, numbered densely so that tables by name are arrays.

use std::cell::Cell;

use tdlab_source::IndexSet;
use tdlab_syntax::Symbol;

use super::{Mask, Term, Type};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Name(pub u32);

impl Name {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

const NONE: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(crate) struct Names {
    by_symbol: Vec<u32>,
    entries: Vec<Entry>,
    variables: IndexSet<(Name, Type)>,
}

#[derive(Debug)]
struct Entry {
    symbol: Symbol,
    /// Where a field of this name was last found, or `NONE` if there never was one.
    slot_guess: Cell<u32>,
}

impl Names {
    #[inline]
    pub fn find(&self, symbol: Symbol) -> Option<Name> {
        self.by_symbol.get(symbol.index()).filter(|&&name| name != NONE).map(|&name| Name(name))
    }

    pub fn intern(&mut self, symbol: Symbol) -> Name {
        self.find(symbol).unwrap_or_else(|| {
            if self.by_symbol.len() <= symbol.index() {
                self.by_symbol.resize(symbol.index() + 1024, NONE);
            }
            self.by_symbol[symbol.index()] = self.entries.len() as u32;
            self.entries.push(Entry { symbol, slot_guess: Cell::new(NONE) });
            Name(self.entries.len() as u32 - 1)
        })
    }

    #[inline]
    pub fn symbol(&self, name: Name) -> Symbol {
        self.entries[name.index()].symbol
    }

    #[inline]
    pub(super) fn slot_guess(&self, name: Name) -> Option<usize> {
        Some(self.entries[name.index()].slot_guess.get()).filter(|&slot| slot != NONE).map(|slot| slot as usize)
    }

    #[inline]
    pub(super) fn set_slot_guess(&self, name: Name, slot: usize) {
        self.entries[name.index()].slot_guess.set(slot as u32);
    }

    /// A field or a loop variable.
    pub fn variable(&mut self, name: Name, ty: Type) -> Term {
        self.variable_with_bit(name, ty, Mask::name_bit(name))
    }

    /// The variable of an operator. It captures any field or loop variable of its name.
    pub fn bound_variable(&mut self, name: Name, ty: Type) -> Term {
        self.variable_with_bit(name, ty, Mask::bound_bit(name))
    }

    /// A template argument, whose name is qualified. `owner` tells one class or multiclass from its neighbours.
    pub fn argument(&mut self, name: Name, ty: Type, owner: u32) -> Term {
        self.variable_with_bit(name, ty, Mask::owner_bit(owner))
    }

    /// The same variable under another type.
    pub fn retyped(&mut self, variable: Term, ty: Type) -> Term {
        self.variable_with_bit(self.variable_name(variable), ty, variable.variable_mask().0.trailing_zeros())
    }

    fn variable_with_bit(&mut self, name: Name, ty: Type, bit: u32) -> Term {
        Term::variable(self.variables.insert_full((name, ty)).0, bit)
    }

    #[inline]
    pub fn variable_name(&self, variable: Term) -> Name {
        self.variables[variable.variable_index()].0
    }

    #[inline]
    pub fn variable_type(&self, variable: Term) -> Type {
        self.variables[variable.variable_index()].1
    }

    pub fn variable_count(&self) -> usize {
        self.variables.len()
    }

    pub fn expect_large_input(&mut self) {
        tdlab_source::make_room(&mut self.by_symbol, 1 << 18);
    }

    pub fn mark(&self) -> [usize; 2] {
        [self.entries.len(), self.variables.len()]
    }

    pub fn rewind(&mut self, [entries, variables]: [usize; 2]) {
        for entry in self.entries.drain(entries..) {
            self.by_symbol[entry.symbol.index()] = NONE;
        }
        self.variables.truncate(variables);
    }
}
