//! Records, finished and unfinished, and classes.

use std::borrow::Cow;

use tdlab_source::Span;
use tdlab_syntax::Symbol;

use super::{Database, Event, History, Layout, Name, Site, Term, Type};

/// Records are numbered in the order in which they come into being.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RecordId(pub(crate) u32);

/// Classes are numbered in the order in which they are first declared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassId(pub(crate) u32);

impl RecordId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl ClassId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An interned list of direct parents. The default is the empty one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Lineage(u32);

#[derive(Debug, Clone, Copy)]
pub(crate) struct RecordData {
    pub name: Symbol,
    pub ty: Type,
    pub layout: Layout,
    /// Where its values start in [`Database::values`].
    pub first_value: u32,
    pub lineage: Lineage,
    pub history: History,
    pub site: Site,
    pub is_anonymous: bool,
    pub standing: Standing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing {
    /// In its final pass, or dropped because its name was taken.
    Hidden,
    Sound,
    /// It has a reported error. Others may name it, but no output lists it.
    Unsound,
}

/// A record under construction: a def, the body of a class, or a template in a loop or multiclass.
#[derive(Debug, Clone)]
pub(crate) struct Draft {
    pub name: Term,
    pub layout: Layout,
    pub values: Vec<Term>,
    pub checks: Vec<Check>,
    pub lineage: Lineage,
    pub history: History,
    pub site: Site,
    pub is_anonymous: bool,
    /// An error may have cost it parents or fields, so their absence is no further error.
    pub is_broken: bool,
    /// It has an error that left no trace in its fields.
    pub is_unsound: bool,
}

impl Default for Draft {
    fn default() -> Draft {
        Draft {
            name: Term::UNSET,
            layout: Layout::default(),
            values: Vec::new(),
            checks: Vec::new(),
            lineage: Lineage::default(),
            history: History::default(),
            site: Site::default(),
            is_anonymous: false,
            is_broken: false,
            is_unsound: false,
        }
    }
}

impl Draft {
    /// The values of its fields and the operands of its checks.
    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.values.iter().copied().chain(self.checks.iter().flat_map(Check::terms))
    }
}

impl Check {
    pub fn terms(&self) -> impl Iterator<Item = Term> + use<> {
        self.condition.into_iter().chain([self.message])
    }
}

/// An `assert`, or without a condition a `dump`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Check {
    pub condition: Option<Term>,
    pub message: Term,
    pub site: Site,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Parameter {
    /// Without the name of its owner.
    pub name: Symbol,
    pub variable: Term,
    pub ty: Type,
    pub default: Term,
    /// The default is complete, so the argument may be left out.
    pub is_optional: bool,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub(crate) struct ClassData {
    pub ty: Type,
    pub parameters: Vec<Parameter>,
    /// `Class:NAME`
    pub name_variable: Term,
    pub body: Draft,
    /// For each parent, its ancestors and then itself, with repeats.
    pub ancestors: Vec<ClassId>,
    /// The whole statement.
    pub extent: Span,
}

impl Database {
    #[inline]
    pub(crate) fn class_data(&self, id: ClassId) -> &ClassData {
        &self.classes[id.index()]
    }

    #[inline]
    pub(crate) fn class_named(&self, name: Symbol) -> Option<ClassId> {
        self.classes.get_index_of(&name).map(|index| ClassId(index as u32))
    }

    pub(crate) fn class_name(&self, id: ClassId) -> &[u8] {
        self.symbols.bytes(self.classes.keys()[id.index()])
    }

    pub(crate) fn class_text(&self, id: ClassId) -> Cow<'_, str> {
        self.symbols.text(self.classes.keys()[id.index()])
    }

    /// Call before changing a class that an earlier statement made.
    pub(crate) fn save_class(&mut self, id: ClassId) {
        self.replaced_classes.push((id, self.class_data(id).clone()));
    }

    #[inline]
    pub(crate) fn record_named(&self, name: Symbol) -> Option<RecordId> {
        self.global(name)?.as_record().filter(|id| self.records[id.index()].name == name)
    }

    #[inline]
    pub(crate) fn values_of(&self, record: &RecordData) -> &[Term] {
        &self.values[record.first_value as usize..][..record.layout.len()]
    }

    #[inline(always)]
    pub(crate) fn field_value(&self, id: RecordId, name: Name) -> Option<Term> {
        let record = &self.records[id.index()];
        Some(self.values[record.first_value as usize + self.slot(record.layout, name)?])
    }

    /// `lineage` with one more parent, or `None` if that class is an ancestor already.
    pub(crate) fn with_parent(&mut self, lineage: Lineage, class: ClassId) -> Option<Lineage> {
        let index = match self.lineages.get_index_of(&(lineage, class)) {
            Some(index) => index,
            None => self.new_lineage(lineage, class)?,
        };
        Some(Lineage(index as u32 + 1))
    }

    #[inline(never)]
    fn new_lineage(&mut self, lineage: Lineage, class: ClassId) -> Option<usize> {
        if self.derives(self.lineage_type(lineage), class) {
            return None;
        }
        let parents: Vec<ClassId> = self.parents_last_first(lineage).chain([class]).collect();
        let ty = self.types.record(parents);
        Some(self.lineages.insert_full((lineage, class), ty).0)
    }

    #[inline]
    pub(crate) fn lineage_type(&self, lineage: Lineage) -> Type {
        lineage.0.checked_sub(1).map_or(Type::ANY_RECORD, |index| self.lineages[index as usize])
    }

    pub(crate) fn parents_last_first(&self, mut lineage: Lineage) -> impl Iterator<Item = ClassId> {
        std::iter::from_fn(move || {
            let (earlier, class) = self.lineages.keys()[lineage.0.checked_sub(1)? as usize];
            lineage = earlier;
            Some(class)
        })
    }

    pub(crate) fn parents(&self, lineage: Lineage) -> Vec<ClassId> {
        let mut parents: Vec<ClassId> = self.parents_last_first(lineage).collect();
        parents.reverse();
        parents
    }

    /// For each parent, its ancestors and then itself, with repeats.
    pub(crate) fn ancestors(&self, lineage: Lineage) -> Vec<ClassId> {
        let with_ancestors = |parent: ClassId| self.class_data(parent).ancestors.iter().copied().chain([parent]);
        self.parents(lineage).into_iter().flat_map(with_ancestors).collect()
    }

    /// The outermost `defm` that made a record, or else its own place.
    pub(crate) fn outermost_span(&self, record: &RecordData) -> Span {
        let expansion = |event| if let Event::Expand { span, .. } = event { Some(span) } else { None };
        self.histories.newest_first(record.history).find_map(expansion).unwrap_or(self.span(record.site))
    }

    /// The declaration or `let` that last wrote a field.
    pub(crate) fn last_write(&self, history: History, name: Name) -> Option<Span> {
        let mut history = Some(history);
        while let Some(searched) = history.take() {
            for event in self.histories.newest_first(searched) {
                match event {
                    Event::Declare { field, span, .. } | Event::Let { field, span, .. } if field == name => {
                        return Some(span);
                    }
                    Event::Inherit { class, .. } if self.slot(self.class_data(class).body.layout, name).is_some() => {
                        history = Some(self.class_data(class).body.history);
                        break;
                    }
                    _ => {}
                }
            }
        }
        None
    }
}
