//! The user's own records, a page at a time.

use serde::Serialize;
use tdlab_records::Record;
use tdlab_source::Location;

use crate::Workspace;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct RecordPage {
    pub total: usize,
    pub records: Vec<ListedRecord>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct ListedRecord {
    pub name: String,
    /// As `--print-records` prints it.
    pub text: String,
    pub location: Location,
}

impl Workspace {
    /// The defs that the user's own files make, in order of definition.
    pub fn own_records(&self, start: usize, count: usize) -> RecordPage {
        let is_own = |record: &Record| self.sources.file(record.outermost_span().file).is_own();
        let own: Vec<Record> = self.database().all_records().filter(is_own).collect();
        let list = |record: &Record| ListedRecord {
            name: record.name().into_owned(),
            text: record.to_string(),
            location: self.sources.locate(record.outermost_span()),
        };
        RecordPage { total: own.len(), records: own.iter().skip(start).take(count).map(list).collect() }
    }
}
