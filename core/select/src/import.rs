//! Turns selection patterns into rules, as `llvm-tblgen -gen-global-isel` does.
//!
//! Each record is [screened](screen), [expanded](expand) into trees and [typed](infer). Then [variants] are added, and
//! each tree is [lowered](lower) once for each of its modes. Last, the rules are put in [order].

mod checks;
mod clash;
mod collect;
mod describe;
mod expand;
mod failure;
mod fragments;
mod infer;
mod lower;
mod memory;
mod operators;
mod order;
mod relations;
mod screen;
mod signatures;
mod tree;
mod type_sets;
mod variants;

use std::cell::OnceCell;

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};
use tdlab_records::{Database, Record, RecordId, Value};
use tdlab_source::{Diagnostic, Interner, limits};

use self::collect::Pattern;
use self::failure::{Budget, Failure};
use self::memory::MemoryAccess;
use self::operators::Operators;
use self::type_sets::TypeSets;
use crate::rule::Rule;
use crate::target::{Target, definitions, instances};

/// A target and its rules. It holds for the database that it was made from, until that changes.
pub struct Import {
    pub target: Target,
    /// In the order in which they are tried.
    pub rules: Vec<Rule>,
    /// The errors in the target's records and patterns. The rules come from the others.
    pub diagnostics: Vec<Diagnostic>,
    failures: Vec<(RecordId, Failure)>,
    skipped: OnceCell<Vec<Skipped>>,
    memory: MemoryAccess,
}

/// A pattern, or an alternative of one, that gives no rule.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Skipped {
    /// The `Pattern` or `Instruction` record.
    pub pattern: RecordId,
    pub reason: String,
    /// The record that the reason is about, such as a node or a fragment.
    pub culprit: Option<RecordId>,
    /// The pattern is malformed, and [`Import::diagnostics`] has the details.
    pub is_error: bool,
    /// Another alternative, variant or mode of the pattern gives a rule.
    pub is_partial: bool,
}

impl Import {
    pub fn new(db: &Database) -> Import {
        let mut diagnostics = Vec::new();
        let target = Target::new(db, &mut diagnostics);
        let records = pattern_records(db);
        let arena = Bump::new();
        let (mut rules, mut failures) =
            records.first().map(|&first| Importer::new(&target, &arena, first).run(&records)).unwrap_or_default();
        order::sort(db, &mut rules);
        failures.sort_by_key(|failure| failure.0);
        diagnostics.extend(failures.iter().filter_map(|(_, failure)| failure.error().cloned()));
        // A faulty fragment, instruction or set is met by all that use it.
        let mut seen = FxHashSet::default();
        diagnostics.retain(|error| seen.insert((error.span, error.message.clone())));
        diagnostics.truncate(limits::DIAGNOSTICS);
        Import { target, rules, diagnostics, failures, skipped: OnceCell::new(), memory: MemoryAccess::default() }
    }

    /// In order of definition, once for each pattern and reason.
    pub fn skipped(&self, db: &Database) -> &[Skipped] {
        self.skipped.get_or_init(|| {
            let imported: FxHashSet<RecordId> = self.rules.iter().map(|rule| rule.pattern).collect();
            let explain = |&(pattern, ref failure): &(RecordId, Failure)| Skipped {
                pattern,
                reason: failure.reason(db),
                culprit: failure.culprit(),
                is_error: failure.error().is_some(),
                is_partial: imported.contains(&pattern),
            };
            let mut skipped: Vec<Skipped> = self.failures.iter().map(explain).collect();
            skipped.sort_by(|a, b| (a.pattern, &a.reason).cmp(&(b.pattern, &b.reason)));
            skipped.dedup();
            skipped
        })
    }

    /// Whether an instruction may load or store: as declared, or else as its first pattern implies.
    pub fn accesses_memory(&self, db: &Database, opcode: RecordId) -> bool {
        let record = db.record_by_id(opcode);
        self.target.instructions.get(record).is_ok_and(|instruction| self.memory.of(record, instruction))
    }
}

/// The instructions that have a pattern and then the `Pattern` records, in the order that breaks ties between rules.
fn pattern_records(db: &Database) -> Vec<Record<'_>> {
    let keep_filled = |records: &mut Vec<Record>, field| {
        let field = db.field_name(field);
        records.retain(|record| field.and_then(|it| record.get_named(it)?.as_list()).is_some_and(|it| !it.is_empty()));
    };
    let mut records = definitions(db, "Instruction");
    let mut patterns = instances(db, "Pattern");
    keep_filled(&mut records, "Pattern");
    keep_filled(&mut patterns, "ResultInstrs");
    records.extend(patterns);
    records
}

/// The state of one import. Its trees live in `arena`, and are freed together.
struct Importer<'a> {
    db: &'a Database,
    target: &'a Target,
    arena: &'a Bump,
    types: TypeSets<'a>,
    operators: Operators<'a>,
    /// The text of each name met so far.
    names: FxHashMap<u32, Value<'a>>,
    predicate_lists: Interner<RecordId>,
    /// The `Predicates` with a condition, for each of `predicate_lists` met so far.
    conditions: FxHashMap<u32, Vec<RecordId>>,
    /// The pattern or fragment being worked on, where errors are placed.
    subject: Record<'a>,
    budget: Budget,
    /// Tells apart the calls of fragments whose hooks are given their operands.
    scopes: u32,
    /// Counts the changes that inference makes, so that it knows when to stop.
    changes: u64,
    failures: Vec<(RecordId, Failure)>,
}

impl<'a> Importer<'a> {
    fn new(target: &'a Target, arena: &'a Bump, subject: Record<'a>) -> Importer<'a> {
        let db = subject.database();
        Importer {
            db,
            target,
            arena,
            types: TypeSets::new(target),
            operators: Operators::new(db),
            names: FxHashMap::default(),
            predicate_lists: Interner::default(),
            conditions: FxHashMap::default(),
            subject,
            budget: Budget::default(),
            scopes: 0,
            changes: 0,
            failures: Vec::new(),
        }
    }

    fn run(mut self, records: &[Record<'a>]) -> (Vec<Rule>, Vec<(RecordId, Failure)>) {
        let mut patterns: Vec<Pattern> = Vec::new();
        for &record in records {
            self.attempt(record, |importer| importer.collect(record, &mut patterns));
        }
        self.add_variants(&mut patterns);
        let mut rules = Vec::new();
        for alternatives in patterns.chunk_by(|a, b| a.record == b.record) {
            self.attempt(alternatives[0].record, |importer| {
                alternatives.iter().try_for_each(|pattern| importer.lower(pattern, &mut rules))
            });
        }
        (rules, self.failures)
    }

    /// Does one stage of the work on a record, and keeps its failure.
    fn attempt(&mut self, record: Record<'a>, work: impl FnOnce(&mut Self) -> Result<(), Failure>) {
        self.subject = record;
        if self.budget.begin()
            && let Err(failure) = work(self)
        {
            self.failures.push((record.id(), failure));
        }
    }
}
