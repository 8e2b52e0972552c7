//! Everything that evaluation leaves behind, in arenas that only grow.

mod bits;
mod history;
mod keys;
mod layout;
mod names;
mod nodes;
mod open_slots;
mod records;
mod term;
mod terms;
mod types;

pub(crate) use bits::Run;
pub(crate) use history::{Event, EventId, Histories, History};
pub(crate) use keys::Keys;
pub(crate) use layout::{Field, Layout, Layouts};
pub(crate) use names::{Name, Names};
pub(crate) use nodes::binder_places;
pub(crate) use open_slots::OpenSlots;
pub(crate) use records::{Check, ClassData, Draft, Lineage, Parameter, RecordData, Standing};
pub use records::{ClassId, RecordId};
use tdlab_source::{IndexMap, Span, make_room};
use tdlab_syntax::{Symbol, Symbols};
pub(crate) use term::{Mask, Tag, Term};
pub(crate) use terms::Terms;
pub(crate) use types::{Type, Types};

/// The classes and records of one evaluation.
#[derive(Debug, Default)]
pub struct Database {
    pub(crate) symbols: Symbols,
    pub(crate) types: Types,
    pub(crate) terms: Terms,
    pub(crate) names: Names,
    pub(crate) layouts: Layouts,
    pub(crate) histories: Histories,
    pub(crate) classes: IndexMap<Symbol, ClassData>,
    pub(crate) records: Vec<RecordData>,
    /// The field values of all records, end to end.
    pub(crate) values: Vec<Term>,
    /// Each list of direct parents, as an earlier list and one more class, with the type that it gives.
    lineages: IndexMap<(Lineage, ClassId), Type>,
    /// By symbol: the def, or else the top-level `defvar` or `defset`, of that name.
    globals: Vec<Term>,
    replaced_globals: Vec<(Symbol, Term)>,
    /// The earlier states of classes that were declared and later defined.
    replaced_classes: Vec<(ClassId, ClassData)>,
    sites: Vec<Span>,
    /// Each class value that is open or made a record, and the one that it came from; if read from source, itself.
    pub(crate) class_value_origins: Vec<(Term, Term)>,
    /// The LLVM release whose behaviour is followed.
    pub(crate) llvm_version: u32,
}

/// A span in one word, for terms and records to carry.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Site(u32);

/// The lengths of all arenas.
#[derive(Debug, Clone)]
pub(crate) struct DatabaseMark {
    symbols: usize,
    types: usize,
    terms: usize,
    names: [usize; 2],
    layouts: [usize; 4],
    histories: [usize; 2],
    classes: usize,
    records: usize,
    values: usize,
    lineages: usize,
    replaced_globals: usize,
    replaced_classes: usize,
    sites: usize,
    class_value_origins: usize,
}

impl Database {
    #[inline]
    pub(crate) fn site(&mut self, span: Span) -> Site {
        self.sites.push(span);
        Site(self.sites.len() as u32 - 1)
    }

    pub(crate) fn span(&self, site: Site) -> Span {
        self.sites[site.0 as usize]
    }

    #[inline]
    pub(crate) fn global(&self, name: Symbol) -> Option<Term> {
        self.globals.get(name.index()).copied().filter(|&term| term != Term::ABSENT)
    }

    pub(crate) fn set_global(&mut self, name: Symbol, value: Term) {
        if self.globals.len() <= name.index() {
            self.globals.resize(name.index() + 1024, Term::ABSENT);
        }
        let old = std::mem::replace(&mut self.globals[name.index()], value);
        self.replaced_globals.push((name, old));
    }

    /// The names of all defs and top-level variables, in order of definition.
    pub(crate) fn global_names(&self) -> impl Iterator<Item = Symbol> {
        self.replaced_globals.iter().map(|&(name, _)| name)
    }

    /// Sets aside room for a real back end.
    #[inline(never)]
    pub(crate) fn expect_large_input(&mut self) {
        make_room(&mut self.records, 1 << 17);
        make_room(&mut self.values, 1 << 22);
        make_room(&mut self.globals, 1 << 18);
        make_room(&mut self.replaced_globals, 1 << 17);
        make_room(&mut self.sites, 1 << 17);
        make_room(&mut self.class_value_origins, 1 << 17);
        self.symbols.expect_large_input();
        self.names.expect_large_input();
        self.terms.expect_large_input();
        self.histories.expect_large_input();
    }

    /// Roughly the bytes in use.
    pub(crate) fn memory(&self) -> usize {
        self.symbols.memory()
            + self.terms.memory()
            + self.layouts.memory()
            + self.histories.memory()
            + size_of_val(&self.records[..])
            + size_of_val(&self.values[..])
    }

    pub(crate) fn mark(&self) -> DatabaseMark {
        DatabaseMark {
            symbols: self.symbols.count(),
            types: self.types.mark(),
            terms: self.terms.mark(),
            names: self.names.mark(),
            layouts: self.layouts.mark(),
            histories: self.histories.mark(),
            classes: self.classes.len(),
            records: self.records.len(),
            values: self.values.len(),
            lineages: self.lineages.len(),
            replaced_globals: self.replaced_globals.len(),
            replaced_classes: self.replaced_classes.len(),
            sites: self.sites.len(),
            class_value_origins: self.class_value_origins.len(),
        }
    }

    pub(crate) fn rewind(&mut self, mark: &DatabaseMark) {
        for (name, old) in self.replaced_globals.drain(mark.replaced_globals..).rev() {
            self.globals[name.index()] = old;
        }
        for (id, old) in self.replaced_classes.drain(mark.replaced_classes..).rev() {
            self.classes[id.index()] = old;
        }
        self.symbols.truncate(mark.symbols);
        self.types.rewind(mark.types);
        self.terms.rewind(mark.terms);
        self.names.rewind(mark.names);
        self.layouts.rewind(mark.layouts);
        self.histories.rewind(mark.histories);
        self.classes.truncate(mark.classes);
        self.records.truncate(mark.records);
        self.values.truncate(mark.values);
        self.lineages.truncate(mark.lineages);
        self.sites.truncate(mark.sites);
        self.class_value_origins.truncate(mark.class_value_origins);
    }
}
