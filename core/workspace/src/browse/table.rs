//! A class as a table of its records.

use serde::{Deserialize, Serialize};
use tdlab_records::{Class, FieldValue, Fingerprints, Record, Value, natural_order};
use tdlab_source::IndexMap;

use super::fields::{ValuePart, ValuePartKind, known_bits, parts};
use super::listing::RecordFilter;
use super::names::BadRequest;
use crate::Workspace;

const CELL_BYTES: usize = 80;
const MOST_COLUMNS: usize = 200;

#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(default, rename_all = "camelCase")]
pub struct TableRequest {
    /// Without a class, the table is of the parent that most of the records have.
    pub filter: RecordFilter,
    /// A field, or `NAME`. Anything else keeps the order of definition.
    pub sort_by: String,
    pub descending: bool,
    /// Also the fields that are the same in every row.
    pub all_columns: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub struct ClassTable {
    /// Empty if none was asked for and no record has a class.
    pub class: String,
    pub columns: Vec<String>,
    /// How many of the class's fields have no column.
    pub hidden_columns: usize,
    pub total: usize,
    pub rows: Vec<TableRow>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct TableRow {
    pub name: String,
    pub cells: Vec<Vec<ValuePart>>,
}

impl Workspace {
    pub fn class_table(&self, request: &TableRequest, start: usize, count: usize) -> Result<ClassTable, BadRequest> {
        let db = self.database();
        let class = match request.filter.class.trim() {
            "" => commonest_parent(self.listing(&request.filter)?.records(db)),
            name => Some(self.class_named(name)?),
        };
        let Some(class) = class else { return Ok(ClassTable::default()) };
        let filter = RecordFilter { class: class.name().into_owned(), ..request.filter.clone() };
        let mut records: Vec<Record> = self.listing(&filter)?.records(db).collect();

        let mut fingerprints = Fingerprints::new(db);
        let varies = |field: &FieldValue| {
            let mut values = records.iter().map(|record| Some(fingerprints.value(record.get_named(field.id())?)));
            request.all_columns
                || records.len() < 2
                || values.next().is_some_and(|first| values.any(|next| next != first))
        };
        let columns: Vec<FieldValue> = class.fields().filter(varies).take(MOST_COLUMNS).collect();
        sort(&mut records, class, request);
        let row = |record: &Record| TableRow {
            name: record.name().into_owned(),
            cells: columns.iter().map(|field| record.get_named(field.id()).map(cell).unwrap_or_default()).collect(),
        };
        Ok(ClassTable {
            class: filter.class,
            columns: columns.iter().map(|field| field.name().into_owned()).collect(),
            hidden_columns: class.fields().count() - columns.len(),
            total: records.len(),
            rows: records.iter().skip(start).take(count).map(row).collect(),
        })
    }
}

fn commonest_parent<'a>(records: impl Iterator<Item = Record<'a>>) -> Option<Class<'a>> {
    let mut counts: IndexMap<Class, usize> = IndexMap::default();
    records.flat_map(Record::parents).for_each(|parent| *counts.entry(parent).or_default() += 1);
    counts.into_iter().max_by_key(|&(class, count)| (class.fields().next().is_some(), count)).map(|(class, _)| class)
}

fn cell(value: Value) -> Vec<ValuePart> {
    let number = |text| vec![ValuePart { kind: ValuePartKind::Number, text }];
    known_bits(value).map_or_else(|| parts(value, CELL_BYTES), number)
}

/// Numbers come first, by value, and then all else by its text in natural order.
fn sort(records: &mut Vec<Record>, class: Class, request: &TableRequest) {
    let field = class.fields().find(|field| field.name() == request.sort_by);
    if field.is_none() && request.sort_by != "NAME" {
        return;
    }
    let key = |record: Record| match field.and_then(|field| record.get_named(field.id())) {
        Some(value) if let Some(number) = value.as_int() => match value.as_bits() {
            Some(_) => Ok(i128::from(number as u64)),
            None => Ok(i128::from(number)),
        },
        Some(value) => Err(value.text_at_most(4 * CELL_BYTES)),
        None => Err(record.name().into_owned()),
    };
    let mut keyed: Vec<_> = records.iter().map(|&record| (key(record), record)).collect();
    keyed.sort_by(|(a, _), (b, _)| {
        let order = match (a, b) {
            (Err(a), Err(b)) => natural_order(a.as_bytes(), b.as_bytes()),
            _ => a.cmp(b),
        };
        if request.descending { order.reverse() } else { order }
    });
    *records = keyed.into_iter().map(|(_, record)| record).collect();
}
