//! The records that pass a filter, a page at a time.

use std::cell::Cell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tdlab_records::{Class, Database, FieldName, FieldValue, Record, RecordId};
use tdlab_source::{IndexMap, Location};

use super::names::{BadRequest, contains};
use crate::Workspace;

/// How much of a value's text a filter searches.
const SEARCHED_BYTES: usize = 1 << 20;

/// An empty text lets every record pass.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(default, rename_all = "camelCase")]
pub struct RecordFilter {
    /// A part of the name, in any case.
    pub name: String,
    /// A class that the record derives from.
    pub class: String,
    /// `Field` or `Field = value`. A number must be equal, and other text must be part of the value.
    pub field: String,
    /// Also the records of included files, after the user's own.
    pub include_headers: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub struct RecordPage {
    pub total: usize,
    /// How many of the user's own records pass the filter.
    pub own: usize,
    /// How many of the headers' do, whether they are listed or not.
    pub in_headers: usize,
    /// The index of the first of `records`.
    pub start: usize,
    pub records: Vec<ListedRecord>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub struct ListedRecord {
    pub name: String,
    pub parents: Vec<String>,
    pub field_count: usize,
    /// The outermost `defm` that made it, or else its `def`.
    pub location: Location,
}

pub(crate) struct Listing {
    revision: u64,
    filter: RecordFilter,
    /// The user's own, then the headers', each in order of definition.
    ids: Vec<RecordId>,
    pub own: usize,
}

/// Kept so that scrolling does not filter again.
pub(crate) type LastListing = Cell<Option<Rc<Listing>>>;

impl Listing {
    pub fn records<'a>(&self, db: &'a Database) -> impl ExactSizeIterator<Item = Record<'a>> + Clone {
        let listed = if self.filter.include_headers { self.ids.len() } else { self.own };
        self.ids[..listed].iter().map(|&id| db.record_by_id(id))
    }

    pub fn in_headers(&self) -> usize {
        self.ids.len() - self.own
    }
}

impl Workspace {
    pub fn list_records(&self, filter: &RecordFilter, start: usize, count: usize) -> Result<RecordPage, BadRequest> {
        let listing = self.listing(filter)?;
        let records = listing.records(self.database());
        Ok(RecordPage {
            total: records.len(),
            own: listing.own,
            in_headers: listing.in_headers(),
            start,
            records: records.skip(start).take(count).map(|record| self.listed(record)).collect(),
        })
    }

    pub(super) fn listed(&self, record: Record) -> ListedRecord {
        ListedRecord {
            name: record.name().into_owned(),
            parents: class_names(record.parents()),
            field_count: record.fields().count(),
            location: self.sources.locate(record.outermost_span()),
        }
    }

    pub(super) fn listing(&self, filter: &RecordFilter) -> Result<Rc<Listing>, BadRequest> {
        let revision = self.evaluation.revision();
        let listing = match self.last_listing.take() {
            Some(last) if last.revision == revision && last.filter == *filter => last,
            _ => {
                let is_own = |record: &Record| self.sources.file(record.outermost_span().file).is_own();
                let (own, others): (Vec<Record>, Vec<Record>) = self.passing(filter)?.into_iter().partition(is_own);
                let ids = own.iter().chain(&others).map(|record| record.id()).collect();
                Rc::new(Listing { revision, filter: filter.clone(), ids, own: own.len() })
            }
        };
        self.last_listing.set(Some(Rc::clone(&listing)));
        Ok(listing)
    }

    fn passing(&self, filter: &RecordFilter) -> Result<Vec<Record<'_>>, BadRequest> {
        let db = self.database();
        let mut records = match filter.class.trim() {
            "" => db.all_records().collect(),
            class => self.class_named(class)?.instances_in_definition_order(),
        };
        let name = filter.name.trim();
        records.retain(|record| contains(record.name_bytes(), name));
        if !filter.field.trim().is_empty() {
            let (field, wanted) = filter.field.split_once('=').unwrap_or((&filter.field, ""));
            let (field, wanted) = (self.any_field_named(field.trim())?, wanted.trim());
            let number = parse_number(wanted);
            // Most records share a few values, and each is printed once.
            let mut verdicts = IndexMap::default();
            records.retain(|record| match record.get_named(field) {
                None => false,
                Some(_) if wanted.is_empty() => true,
                Some(value) if number.is_some() && value.as_int().is_some() => value.as_int() == number,
                Some(value) if value.as_bits().is_some() && number.is_some() => false,
                Some(value) => *verdicts
                    .entry(value.identity())
                    .or_insert_with(|| contains(value.text_at_most(SEARCHED_BYTES).as_bytes(), wanted)),
            });
        }
        Ok(records)
    }

    pub(super) fn any_field_named(&self, name: &str) -> Result<FieldName, BadRequest> {
        let db = self.database();
        db.field_name(name).ok_or_else(|| {
            let known = db.all_classes().flat_map(Class::fields).map(FieldValue::name);
            BadRequest::unknown("no record has a field", name, known)
        })
    }
}

pub(super) fn class_names(classes: Vec<Class>) -> Vec<String> {
    classes.into_iter().map(|class| class.name().into_owned()).collect()
}

fn parse_number(text: &str) -> Option<i64> {
    let in_radix = |prefix, radix| Some(u64::from_str_radix(text.strip_prefix(prefix)?, radix).ok()? as i64);
    match text {
        "true" => Some(1),
        "false" => Some(0),
        _ => in_radix("0x", 16).or_else(|| in_radix("0b", 2)).or_else(|| text.parse().ok()),
    }
}
