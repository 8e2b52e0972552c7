//! One record's fields, with their values in parts to colour and link.

use serde::Serialize;
use tdlab_records::{FieldValue, Fingerprints, Value, ValueKind};
use tdlab_source::IndexMap;

use super::listing::{ListedRecord, class_names};
use super::names::BadRequest;
use crate::Workspace;

/// How much of a value is shown among others.
pub(super) const VALUE_BYTES: usize = 2_000;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct DescribedRecord {
    pub record: ListedRecord,
    /// All that it derives from, as the dump lists them.
    pub classes: Vec<String>,
    /// In the order of the dump.
    pub fields: Vec<DescribedField>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub struct DescribedField {
    pub name: String,
    /// As the dump prints it before the name.
    pub r#type: String,
    pub value: Vec<ValuePart>,
    /// It has the value that the class which declares it gives to all.
    pub is_default: bool,
}

/// End to end, the parts of a value are its text in the dump. A long value is cut off with an ellipsis.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct ValuePart {
    pub kind: ValuePartKind,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub enum ValuePartKind {
    Plain,
    Number,
    String,
    /// The text is the name of a record.
    Record,
}

impl Workspace {
    /// A record with its first `most_fields` fields.
    pub fn describe_record(&self, name: &str, most_fields: usize) -> Result<DescribedRecord, BadRequest> {
        let record = self.record_named(name)?;
        let mut defaults = IndexMap::default();
        for field in record.ancestors().into_iter().flat_map(|class| class.fields()) {
            defaults.entry(field.id()).or_insert(field.value);
        }
        let mut fingerprints = Fingerprints::new(self.database());
        let mut is_default = |field: FieldValue| {
            defaults.get(&field.id()).is_some_and(|&value| {
                value.is_concrete() && fingerprints.value(value) == fingerprints.value(field.value)
            })
        };
        let in_group = |is_marked| record.fields().filter(move |field| field.is_marked() == is_marked);
        let fields = in_group(true).chain(in_group(false)).take(most_fields).map(|field| DescribedField {
            name: field.name().into_owned(),
            r#type: printed_type(field),
            value: parts(field.value, VALUE_BYTES),
            is_default: is_default(field),
        });
        let fields = fields.collect();
        Ok(DescribedRecord { record: self.listed(record), classes: class_names(record.ancestors()), fields })
    }
}

pub(super) fn printed_type(field: FieldValue) -> String {
    let name = if field.value.is_code() { "code".to_owned() } else { field.type_name() };
    if field.is_marked() { format!("field {name}") } else { name }
}

/// Fully known bits as one number, which is far narrower than the dump's list.
pub(super) fn known_bits(value: Value) -> Option<String> {
    let (width, number) = (value.as_bits()?.width() as usize, value.as_int()?);
    Some(if width <= 16 { format!("0b{number:0width$b}") } else { format!("{number:#x}") })
}

enum Piece<'a> {
    Text(String),
    Value(Value<'a>),
}

/// Stops after about `most` bytes.
pub(super) fn parts(value: Value, most: usize) -> Vec<ValuePart> {
    let (mut parts, mut pending, mut room) = (Vec::<ValuePart>::new(), vec![Piece::Value(value)], most);
    while let Some(piece) = pending.pop() {
        let (kind, text) = match piece {
            _ if room == 0 => {
                pending.clear();
                (
                    ValuePartKind::Plain,
                    if parts.last().is_some_and(|last| last.text.ends_with('…')) { "" } else { "…" }.into(),
                )
            }
            Piece::Text(text) => (ValuePartKind::Plain, text),
            Piece::Value(value) => match value.kind() {
                ValueKind::List(_) | ValueKind::Dag(_) => {
                    pending.extend(pieces(value, room).into_iter().rev());
                    continue;
                }
                ValueKind::Record(record) if record.name_bytes().len() <= VALUE_BYTES => {
                    (ValuePartKind::Record, record.name().into_owned())
                }
                ValueKind::Bit(_) | ValueKind::Int(_) => (ValuePartKind::Number, value.to_string()),
                ValueKind::String(_) => (ValuePartKind::String, value.text_at_most(room)),
                _ => (ValuePartKind::Plain, value.text_at_most(room)),
            },
        };
        room = room.saturating_sub(text.len());
        match parts.last_mut() {
            Some(last) if last.kind == kind && kind == ValuePartKind::Plain => last.text += &text,
            _ => parts.push(ValuePart { kind, text }),
        }
    }
    parts
}

/// A list or dag as its punctuation and its first `most` elements, which is more than `most` bytes can show.
fn pieces(value: Value, most: usize) -> Vec<Piece> {
    let text = |text: &str| Piece::Text(text.to_owned());
    let mut pieces = Vec::new();
    if let Some(dag) = value.as_dag() {
        let arguments = dag.arguments().map(|argument| (argument.value, argument.name));
        for (index, (value, name)) in
            [(dag.operator(), dag.operator_name())].into_iter().chain(arguments).enumerate().take(most)
        {
            pieces.extend([text(["(", " ", ", "][index.min(2)]), Piece::Value(value)]);
            pieces.extend(name.as_str().map(|name| Piece::Text(format!(":${name}"))));
        }
        pieces.push(text(")"));
    } else if let Some(list) = value.as_list() {
        pieces.push(text("["));
        for (index, element) in list.iter().enumerate().take(most) {
            pieces.extend((index > 0).then(|| text(", ")).into_iter().chain([Piece::Value(element)]));
        }
        pieces.push(text("]"));
    }
    pieces
}
