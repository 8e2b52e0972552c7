//! Finding records and classes by the names that a user types.

use std::borrow::Cow;
use std::fmt;

use tdlab_records::{Class, FieldValue, Record};
use tdlab_source::nearest;

use crate::{DumpError, Workspace};

const MOST_SUGGESTIONS: usize = 30;

/// A request that names something which does not exist.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BadRequest(String);

impl BadRequest {
    /// `denial` is followed by the name, and by the nearest of the `known` ones.
    pub(super) fn unknown<'a>(denial: &str, name: &str, known: impl Iterator<Item = Cow<'a, str>>) -> BadRequest {
        let known: Vec<Cow<str>> = known.collect();
        let similar = nearest(name.as_bytes(), known.iter().map(|name| name.as_bytes()));
        let hint = similar.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
        BadRequest(format!("{denial} `{name}`{hint}"))
    }
}

impl fmt::Display for BadRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadRequest {}

impl From<BadRequest> for DumpError {
    fn from(BadRequest(message): BadRequest) -> DumpError {
        DumpError::Refused(message)
    }
}

/// Ignores the case of ASCII letters.
pub(super) fn contains(text: &[u8], part: &str) -> bool {
    part.is_empty() || text.windows(part.len()).any(|window| window.eq_ignore_ascii_case(part.as_bytes()))
}

pub(super) fn field_named<'a>(record: Record<'a>, name: &str) -> Result<FieldValue<'a>, BadRequest> {
    record.fields().find(|field| field.name() == name).ok_or_else(|| {
        BadRequest::unknown(&format!("`{}` has no field", record.name()), name, record.fields().map(FieldValue::name))
    })
}

fn suggestions<'a>(names: impl Iterator<Item = Cow<'a, str>>, part: &str) -> Vec<String> {
    names.filter(|name| contains(name.as_bytes(), part)).take(MOST_SUGGESTIONS).map(Cow::into_owned).collect()
}

impl Workspace {
    /// A few names of classes that hold `part`, the last defined first.
    pub fn suggest_classes(&self, part: &str) -> Vec<String> {
        let classes: Vec<Class> = self.database().all_classes().collect();
        suggestions(classes.into_iter().rev().map(Class::name), part)
    }

    /// A few names of records that hold `part`, the last defined first.
    pub fn suggest_records(&self, part: &str) -> Vec<String> {
        suggestions(self.database().all_records().rev().map(Record::name), part)
    }

    pub(crate) fn class_named(&self, name: &str) -> Result<Class<'_>, BadRequest> {
        let db = self.database();
        db.class(name).ok_or_else(|| BadRequest::unknown("there is no class", name, db.all_classes().map(Class::name)))
    }

    pub(super) fn record_named(&self, name: &str) -> Result<Record<'_>, BadRequest> {
        let db = self.database();
        db.record(name).ok_or_else(|| match db.global_value(name).and_then(|value| value.as_record()) {
            Some(record) if record.name() == name => BadRequest(format!("the record `{name}` has an error")),
            _ => BadRequest::unknown("there is no record", name, db.all_records().map(Record::name)),
        })
    }
}
