//! Hashes of values and records that mean the same in every database, for telling what an edit changed.

use std::hash::{DefaultHasher, Hash, Hasher};

use tdlab_source::IndexMap;
use tdlab_syntax::Operator;

use super::{Record, Value};
use crate::store::{Database, Layout, Lineage, Tag, Term};

/// Values nested deeper than this count by their text, and so do those that are not lists, dags or records.
const DEEPEST: u32 = 100;
const TEXT_BYTES: usize = 1 << 20;

/// An anonymous record counts by its contents, since its number shifts with every edit before it.
pub struct Fingerprints<'a> {
    db: &'a Database,
    terms: IndexMap<Term, u64>,
    shapes: IndexMap<(Layout, Lineage), u64>,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Far cheaper than [`hash`], which matters for the millions of fields of a back end.
fn mix(earlier: u64, next: u64) -> u64 {
    let product = u128::from(earlier ^ next ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

impl<'a> Fingerprints<'a> {
    pub fn new(db: &'a Database) -> Fingerprints<'a> {
        Fingerprints { db, terms: IndexMap::default(), shapes: IndexMap::default() }
    }

    pub fn value(&mut self, value: Value) -> u64 {
        self.term(value.term, 0)
    }

    /// Of its classes and fields, but not of its name.
    pub fn record(&mut self, record: Record) -> u64 {
        self.contents(record, 0)
    }

    fn contents(&mut self, record: Record, depth: u32) -> u64 {
        let data = record.data();
        let shape = *self.shapes.entry((data.layout, data.lineage)).or_insert_with(|| {
            let classes = record.ancestors().into_iter().map(|class| hash(class.name()));
            let fields = record.fields().map(|field| hash((field.name(), field.type_name(), field.is_marked())));
            classes.chain(fields).fold(0, mix)
        });
        self.all(shape, record.db.values_of(data), depth)
    }

    fn all(&mut self, start: u64, terms: &[Term], depth: u32) -> u64 {
        terms.iter().fold(start, |earlier, &term| mix(earlier, self.term(term, depth + 1)))
    }

    fn term(&mut self, term: Term, depth: u32) -> u64 {
        if matches!(term.tag(), Tag::Int | Tag::Bits | Tag::Atom) {
            return u64::from(term.payload()) << 8 | term.tag() as u64;
        }
        if let Some(&known) = self.terms.get(&term) {
            return known;
        }
        let db = self.db;
        let is_literal = |operator| depth < DEEPEST && db.terms.is(term, operator);
        let fingerprint = match term.as_record().map(|id| db.record_by_id(id)) {
            Some(record) if record.is_anonymous() && depth < DEEPEST => {
                // It may name itself.
                self.terms.insert(term, 0);
                self.contents(record, depth)
            }
            _ if is_literal(Operator::ListLiteral) => self.all(1 << 62, db.terms.operands(term), depth),
            _ if is_literal(Operator::DagLiteral) => self.all(1 << 63, db.terms.operands(term), depth),
            _ => term.as_text().map_or_else(
                || hash(db.show_at_most(term, TEXT_BYTES)),
                |text| hash((term.is(Tag::Code), db.symbols.bytes(text))),
            ),
        };
        self.terms.insert(term, fingerprint);
        fingerprint
    }
}
