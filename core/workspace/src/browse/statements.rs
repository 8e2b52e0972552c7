//! The records that the statement at a position made.

use bumpalo::Bump;
use serde::Serialize;
use tdlab_records::Record;
use tdlab_source::{FileId, Location, Lookup, Sources, Span};
use tdlab_syntax::tree::{Statement, StatementKind};
use tdlab_syntax::{Environment, Parser, Symbols, TokenStream, without_directives};

use super::listing::RecordFilter;
use crate::Workspace;

const MOST_NAMES: usize = 20;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct MadeRecords {
    /// The statement's first word, such as `defm`.
    pub keyword: String,
    pub location: Location,
    pub total: usize,
    /// The first few.
    pub names: Vec<String>,
    /// Where they are in the list that the filter gives, as ranges without their ends.
    pub rows: Vec<(usize, usize)>,
}

/// A statement that can make records.
struct Maker {
    keyword: Span,
    extent: Span,
    class_name: Option<Span>,
}

impl Workspace {
    /// For the innermost statement there that can make records. A class counts as making its instances.
    pub fn records_made_at(&self, path: &str, line: u32, column: u32, filter: &RecordFilter) -> Option<MadeRecords> {
        let (db, file) = (self.database(), self.sources.find(path)?);
        let maker = self.maker_at(file, self.sources.file(file).offset(line, column) as u32)?;
        let made: Vec<Record> = match maker.class_name {
            Some(name) => db.class(self.sources.text(name))?.instances_in_definition_order(),
            None => db.all_records().filter(|record| record.is_made_in(maker.extent)).collect(),
        };
        let mut rows: Vec<(usize, usize)> = Vec::new();
        if let Ok(listing) = self.listing(filter) {
            let is_made = |record: Record| made.binary_search_by_key(&record.id(), |made| made.id()).is_ok();
            for (row, _) in listing.records(db).enumerate().filter(|&(_, record)| is_made(record)) {
                match rows.last_mut() {
                    Some((_, end)) if *end == row => *end += 1,
                    _ => rows.push((row, row + 1)),
                }
            }
        }
        Some(MadeRecords {
            keyword: String::from_utf8_lossy(self.sources.text(maker.keyword)).into_owned(),
            location: self.sources.locate(maker.extent),
            total: made.len(),
            names: made.iter().take(MOST_NAMES).map(|record| record.name().into_owned()).collect(),
            rows,
        })
    }

    /// Parses the file by itself, since evaluation keeps no syntax trees.
    fn maker_at(&self, file: FileId, offset: u32) -> Option<Maker> {
        let (mut sources, mut symbols, mut arena) = (Sources::default(), Symbols::default(), Bump::new());
        sources.set("-", without_directives(self.sources.file(file)));
        let mut stream = TokenStream::new("-", &[], &[]);
        loop {
            arena.reset();
            let host = &mut |_: &str| Lookup::Missing;
            let environment =
                Environment { sources: &mut sources, host, symbols: &mut symbols, diagnostics: &mut Vec::new() };
            let statement = Parser::next_statement(&arena, &mut stream, environment)?;
            if statement.span.end >= offset {
                let (maker, here) = (innermost(&statement, offset)?, |span| Span { file, ..span });
                let class_name =
                    if let StatementKind::Class { name, .. } = maker.kind { Some(here(name.span)) } else { None };
                return Some(Maker { keyword: here(maker.keyword), extent: here(maker.span), class_name });
            }
        }
    }
}

fn innermost<'a>(statement: &Statement<'a>, offset: u32) -> Option<Statement<'a>> {
    if !(statement.span.start..=statement.span.end).contains(&offset) {
        return None;
    }
    let (body, otherwise): (&[Statement], &[Statement]) = match statement.kind {
        StatementKind::Class { .. } | StatementKind::Def { .. } | StatementKind::Defm { .. } => (&[], &[]),
        StatementKind::Multiclass(multiclass) => (multiclass.body, &[]),
        StatementKind::Defset { body, .. } | StatementKind::Foreach { body, .. } | StatementKind::Let { body, .. } => {
            (body, &[])
        }
        StatementKind::If { then, otherwise, .. } => (then, otherwise.unwrap_or_default()),
        _ => return None,
    };
    body.iter().chain(otherwise).find_map(|inner| innermost(inner, offset)).or(Some(*statement))
}
