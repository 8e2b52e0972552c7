//! Two records side by side, which may be of two evaluations.

use serde::Serialize;
use tdlab_records::{Fingerprints, Record};
use tdlab_source::IndexMap;

use super::fields::{VALUE_BYTES, ValuePart, ValuePartKind, parts, printed_type};
use super::listing::class_names;
use super::names::BadRequest;
use crate::Workspace;

const MOST_FIELDS: usize = 500;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct RecordComparison {
    /// The classes come first, under the name `(classes)`.
    pub fields: Vec<ComparedField>,
    /// How many more there are than can be listed.
    pub omitted: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct ComparedField {
    pub name: String,
    /// Absent if that record lacks the field. It starts with the type if the types differ.
    pub left: Option<Vec<ValuePart>>,
    pub right: Option<Vec<ValuePart>>,
    pub differs: bool,
}

/// A copy of a record that outlives its evaluation.
#[derive(Default)]
pub(super) struct Snapshot(IndexMap<String, Entry>);

struct Entry {
    ty: String,
    fingerprint: u64,
    value: Vec<ValuePart>,
}

impl Snapshot {
    pub fn of(record: Record, fingerprints: &mut Fingerprints) -> Snapshot {
        let names = class_names(record.ancestors()).join(" ");
        let classes = Entry { ty: names.clone(), fingerprint: 0, value: vec![plain(names)] };
        let fields = record.fields().map(|field| {
            let (fingerprint, value) = (fingerprints.value(field.value), parts(field.value, VALUE_BYTES));
            (field.name().into_owned(), Entry { ty: printed_type(field), fingerprint, value })
        });
        Snapshot((!classes.ty.is_empty()).then(|| (CLASSES.to_owned(), classes)).into_iter().chain(fields).collect())
    }

    pub fn compare(&self, other: &Snapshot, keeps_equal: bool) -> RecordComparison {
        let names = self.0.keys().chain(other.0.keys().filter(|name| !self.0.contains_key(*name)));
        let mut fields = names.filter_map(|name| {
            let (left, right) = (self.0.get(name), other.0.get(name));
            let types_differ = left.zip(right).is_some_and(|(left, right)| left.ty != right.ty);
            let differs = types_differ || left.map(|left| left.fingerprint) != right.map(|right| right.fingerprint);
            let show = |entry: &Entry| {
                let ty = (types_differ && name != CLASSES).then(|| plain(format!("{} ", entry.ty)));
                ty.into_iter().chain(entry.value.iter().cloned()).collect()
            };
            (differs || keeps_equal).then(|| ComparedField {
                name: name.clone(),
                left: left.map(show),
                right: right.map(show),
                differs,
            })
        });
        RecordComparison { fields: fields.by_ref().take(MOST_FIELDS).collect(), omitted: fields.count() }
    }
}

const CLASSES: &str = "(classes)";

fn plain(text: String) -> ValuePart {
    ValuePart { kind: ValuePartKind::Plain, text }
}

impl Workspace {
    /// The fields in which two records differ, or with `keeps_equal` all their fields.
    pub fn compare_records(&self, left: &str, right: &str, keeps_equal: bool) -> Result<RecordComparison, BadRequest> {
        let mut fingerprints = Fingerprints::new(self.database());
        let mut snapshot = |name| self.record_named(name).map(|record| Snapshot::of(record, &mut fingerprints));
        Ok(snapshot(left)?.compare(&snapshot(right)?, keeps_equal))
    }
}
