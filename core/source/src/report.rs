//! Diagnostics with their spans turned into lines and columns, ready to show.

use serde::Serialize;

use crate::{Diagnostic, Severity, Sources, Span};

/// Lines and columns count from 1, and columns count UTF-16 units, as editors do.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub struct Location {
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct Report {
    pub severity: Severity,
    pub message: String,
    #[serde(flatten)]
    pub location: Location,
    pub notes: Vec<ReportNote>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct ReportNote {
    pub message: String,
    #[serde(flatten)]
    pub location: Location,
}

impl Sources {
    pub fn locate(&self, span: Span) -> Location {
        let file = self.file(span.file);
        let (line, column) = file.position(span.start as usize);
        let (end_line, end_column) = file.position(span.end as usize);
        Location { file: file.path().to_owned(), line, column, end_line, end_column }
    }

    pub fn report(&self, diagnostic: &Diagnostic) -> Report {
        let notes = diagnostic.notes.iter();
        Report {
            severity: diagnostic.severity,
            message: diagnostic.message.clone(),
            location: self.locate(diagnostic.span),
            notes: notes
                .map(|note| ReportNote { message: note.message.clone(), location: self.locate(note.span) })
                .collect(),
        }
    }
}
