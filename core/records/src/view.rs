//! The typed, read-only way into a database.
//!
//! Users edit records live, so a field may be missing or of another type at any time. The accessors that say what
//! they want, such as [`Record::int`], give a located error then.

mod fingerprint;
mod record;
mod story;
mod value;

use std::borrow::Cow;

pub use fingerprint::Fingerprints;
pub use record::{Class, FieldValue, Record};
pub use story::{Cause, Story, Write};
pub use value::{BitRun, Bits, Dag, DagArgument, List, Value, ValueKind};

use crate::store::{ClassId, Database, Name, RecordId, Standing};

/// A field's name, looked up once for reading it from many records.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct FieldName(Name);

impl Database {
    /// The def of this name, unless it has an error.
    pub fn record(&self, name: impl AsRef<[u8]>) -> Option<Record<'_>> {
        let id = self.record_named(self.symbols.find(name.as_ref())?)?;
        (self.records[id.index()].standing == Standing::Sound).then(|| self.record_by_id(id))
    }

    /// An id holds only until the evaluation's [revision](crate::Evaluation::revision) changes.
    pub fn record_by_id(&self, id: RecordId) -> Record<'_> {
        Record { db: self, id }
    }

    /// All defs without errors, in the order in which they came into being.
    pub fn all_records(&self) -> impl DoubleEndedIterator<Item = Record<'_>> + Clone {
        self.sound_records().map(|id| self.record_by_id(id))
    }

    /// Every [`RecordId::index`] is below this.
    pub fn record_id_bound(&self) -> usize {
        self.records.len()
    }

    pub fn class(&self, name: impl AsRef<[u8]>) -> Option<Class<'_>> {
        self.class_named(self.symbols.find(name.as_ref())?).map(|id| self.class_by_id(id))
    }

    pub fn class_by_id(&self, id: ClassId) -> Class<'_> {
        Class { db: self, id }
    }

    /// In order of declaration.
    pub fn all_classes(&self) -> impl ExactSizeIterator<Item = Class<'_>> {
        (0..self.classes.len() as u32).map(|index| self.class_by_id(ClassId(index)))
    }

    /// The value of a top-level `defvar` or `defset`, or a def.
    pub fn global_value(&self, name: impl AsRef<[u8]>) -> Option<Value<'_>> {
        self.global(self.symbols.find(name.as_ref())?).map(|term| Value { db: self, term })
    }

    /// `None` if no record has such a field.
    pub fn field_name(&self, name: &str) -> Option<FieldName> {
        self.names.find(self.symbols.find(name.as_bytes())?).map(FieldName)
    }
}

#[inline]
fn text(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}
