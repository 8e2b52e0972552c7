//! Where a record and the values of its fields came from, as data and as text.

use std::io::Write;

use serde::Serialize;
use tdlab_records::{BitRun, Cause, FieldValue, Record, Value};
use tdlab_source::{Location, Span};

use super::encodings::{Encoding, encoding};
use super::fields::{known_bits, printed_type};
use super::names::{BadRequest, field_named};
use crate::{DumpError, Workspace};

/// How much of an expression or value a step shows.
const STEP_BYTES: usize = 200;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub struct FieldStory {
    /// Each declaration and `let`, oldest first.
    pub writes: Vec<StoryWrite>,
    /// False if there were too many steps to list.
    pub is_whole: bool,
    /// The record's `def`, then each parent, `foreach` and `defm`.
    pub origin: Vec<StoryStep>,
    /// For a `bits` field.
    pub encoding: Option<Encoding>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub struct StoryWrite {
    pub step: StoryStep,
    /// Later writes left nothing of its value.
    pub is_overridden: bool,
    /// The arguments, loop variables and fields that its value was made from.
    pub inputs: Vec<StoryStep>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct StoryStep {
    /// Names are in backticks.
    pub description: String,
    /// The text at the location, on one line.
    pub source: String,
    /// What that came to, unless the source says so already or it takes an operator to tell.
    pub value: Option<String>,
    /// The field of the same record that this step reads.
    pub field: Option<String>,
    pub location: Location,
}

impl Workspace {
    pub fn explain_field(&self, record: &str, field: &str) -> Result<FieldStory, BadRequest> {
        let record = self.record_named(record)?;
        let field = field_named(record, field)?;
        let (writes, is_whole) = self.writes(record, field);
        let encoding = encoding(record, field.value);
        Ok(FieldStory { writes, is_whole, origin: self.steps(record.origin()), encoding })
    }

    /// Prints the story of `RECORD.FIELD`, or of every field of `RECORD`.
    pub fn explain(&self, subject: &str, out: &mut dyn Write) -> Result<(), DumpError> {
        // A record's name may have a dot in it.
        let (record, fields) = match subject.rsplit_once('.').filter(|_| self.database().record(subject).is_none()) {
            Some((name, field)) => {
                let record = self.record_named(name)?;
                (record, vec![field_named(record, field)?])
            }
            None => self.record_named(subject).map(|record| (record, record.fields().collect()))?,
        };
        writeln!(out, "def {}", record.name())?;
        for step in self.steps(record.origin()) {
            writeln!(out, "  {}", step.line())?;
        }
        for field in fields {
            writeln!(out, "\n{} {} = {}", printed_type(field), field.name(), field.value)?;
            let (writes, is_whole) = self.writes(record, field);
            for write in writes {
                writeln!(out, "  {}{}", write.step.line(), if write.is_overridden { " (overridden)" } else { "" })?;
                write.inputs.iter().try_for_each(|input| writeln!(out, "    {}", input.line()))?;
            }
            if !is_whole {
                writeln!(out, "  (there are more steps than can be listed)")?;
            }
        }
        Ok(())
    }

    fn writes(&self, record: Record, field: FieldValue) -> (Vec<StoryWrite>, bool) {
        let story = self.evaluation.story(&self.sources, record, field.id());
        let writes = story.writes.into_iter().map(|write| StoryWrite {
            step: self.story_step(write.cause),
            is_overridden: write.is_overridden,
            inputs: self.steps(write.inputs),
        });
        (writes.collect(), story.is_whole)
    }

    fn steps(&self, causes: Vec<Cause>) -> Vec<StoryStep> {
        causes.into_iter().map(|cause| self.story_step(cause)).collect()
    }

    fn story_step(&self, Cause { description, span, value, field }: Cause) -> StoryStep {
        let source = self.source_line(span);
        let value = value.and_then(step_value);
        let is_news = |value: &String| source != *value && !source.ends_with(&format!("= {value}"));
        StoryStep { description, value: value.filter(is_news), source, field, location: self.sources.locate(span) }
    }

    fn source_line(&self, span: Span) -> String {
        let text = self.sources.text(span);
        let ellipsis = if text.len() > STEP_BYTES { "…" } else { "" };
        one_line(&String::from_utf8_lossy(&text[..text.len().min(STEP_BYTES)])) + ellipsis
    }
}

/// An operand that is still unset has no value worth showing.
fn step_value(value: Value) -> Option<String> {
    let is_blank = value.as_bits().is_some_and(|bits| bits.runs().all(|run| matches!(run, BitRun::Unset { .. })));
    (!is_blank && !value.is_unset())
        .then(|| known_bits(value).unwrap_or_else(|| one_line(&value.text_at_most(STEP_BYTES))))
}

fn one_line(text: &str) -> String {
    text.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

impl StoryStep {
    fn line(&self) -> String {
        let Location { file, line, column, .. } = &self.location;
        let value = self.value.as_ref().map(|value| format!(" -> {value}")).unwrap_or_default();
        format!("{file}:{line}:{column}: {}: {}{value}", self.description, self.source)
    }
}
