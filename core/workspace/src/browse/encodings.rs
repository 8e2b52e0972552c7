//! A `bits` field as runs of fixed bits and operands.

use serde::Serialize;
use tdlab_records::{BitRun, FieldValue, Record, Value};
use tdlab_source::IndexSet;

use super::listing::RecordFilter;
use super::names::BadRequest;
use crate::Workspace;

const MOST_RUNS: usize = 256;
const MOST_FIELDS: usize = 100;
/// What LLVM's code emitters call an instruction's encoding.
const USUAL_FIELD: &str = "Inst";

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub struct EncodingPage {
    /// The field that is shown, unless no record has one of type `bits`.
    pub field: Option<String>,
    /// The `bits` fields of the records that pass the filter.
    pub fields: Vec<String>,
    pub total: usize,
    pub encodings: Vec<Encoding>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct Encoding {
    pub record: String,
    pub width: u32,
    /// From the highest bit down. They stop short of bit 0 if there are too many.
    pub runs: Vec<EncodingRun>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct EncodingRun {
    pub kind: EncodingRunKind,
    pub high: u32,
    pub low: u32,
    /// The digits, a `?` for each bit, or the operand with the bits of it that are used.
    pub text: String,
    /// The same for all the runs of one operand.
    pub operand: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub enum EncodingRunKind {
    Fixed,
    Unset,
    Operand,
}

impl Workspace {
    /// One field of each record that passes the filter. Without that field, it takes `Inst` or else the first.
    pub fn encodings(
        &self,
        filter: &RecordFilter,
        field: &str,
        start: usize,
        count: usize,
    ) -> Result<EncodingPage, BadRequest> {
        let listing = self.listing(filter)?;
        let records = listing.records(self.database());
        let (mut seen, mut fields) = (IndexSet::default(), Vec::new());
        for candidate in records.clone().flat_map(Record::fields) {
            if candidate.value.as_bits().is_some() && seen.insert(candidate.id()) {
                fields.push(candidate);
            }
        }
        let named = |name| fields.iter().find(|field| field.name() == name);
        let chosen = named(field).or_else(|| named(USUAL_FIELD)).or(fields.first()).copied();
        let bits = |record: Record<'_>| record.get_named(chosen?.id())?.as_bits().map(drop);
        let shown = records.filter(|&record| bits(record).is_some());
        let name = |field: FieldValue| field.name().into_owned();
        let draw = |record: Record| encoding(record, record.get_named(chosen?.id())?);
        Ok(EncodingPage {
            field: chosen.map(name),
            fields: fields.iter().copied().take(MOST_FIELDS).map(name).collect(),
            total: shown.clone().count(),
            encodings: shown.skip(start).take(count).filter_map(draw).collect(),
        })
    }
}

pub(super) fn encoding(record: Record, value: Value) -> Option<Encoding> {
    let bits = value.as_bits()?;
    let (mut runs, mut low) = (Vec::<EncodingRun>::new(), 0);
    for run in bits.runs() {
        let (kind, width, text, operand) = match run {
            BitRun::Known { value, width } => {
                (EncodingRunKind::Fixed, width, format!("{value:00$b}", width as usize), None)
            }
            BitRun::Unset { width } => (EncodingRunKind::Unset, width, "?".repeat(width as usize), None),
            BitRun::Single(source) => (EncodingRunKind::Operand, 1, source.brief(), Some(source.brief())),
            BitRun::Slice { source, first, width } => (
                EncodingRunKind::Operand,
                width,
                slice_text(record, source.brief(), first, width),
                Some(source.brief()),
            ),
        };
        let high = low + width - 1;
        match runs.last_mut() {
            Some(last) if last.kind == kind && operand.is_none() => (last.high, last.text) = (high, text + &last.text),
            _ => runs.push(EncodingRun { kind, high, low, text, operand }),
        }
        low += width;
    }
    runs.reverse();
    runs.truncate(MOST_RUNS);
    Some(Encoding { record: record.name().into_owned(), width: bits.width(), runs })
}

/// An operand that is used whole needs no range.
fn slice_text(record: Record, operand: String, first: u32, width: u32) -> String {
    match width {
        _ if record.get(&operand).and_then(Value::as_bits).is_some_and(|bits| bits.width() == width) => operand,
        1 => format!("{operand}{{{first}}}"),
        _ => format!("{operand}{{{}...{first}}}", first + width - 1),
    }
}
