//! All the intrinsics of a database, by name.

use std::cell::OnceCell;

use tdlab_ir::Pointees;
use tdlab_records::{Database, Record, RecordId};
use tdlab_source::{Diagnostic, nearest};

use crate::intrinsic::{Intrinsic, base_name};
use crate::mangle::reads_as_type;
use crate::schema::Schema;

/// Names offered in place of an unknown one.
const SUGGESTIONS: usize = 3;

/// Good for as long as the database that it was made from does not change.
#[derive(Debug)]
pub struct Catalog {
    pub(crate) schema: Schema,
    /// By name, and then in order of definition.
    pub(crate) entries: Vec<Entry>,
    /// Why the other records of the class have no name.
    pub(crate) nameless: Vec<Diagnostic>,
}

#[derive(Debug)]
pub(crate) struct Entry {
    pub name: String,
    pub record: RecordId,
    /// A module uses few of the many thousands, so each is decoded when it is first needed.
    decoded: OnceCell<Box<Result<Intrinsic, Diagnostic>>>,
}

/// A catalog together with its database.
#[derive(Clone, Copy)]
pub struct Intrinsics<'a> {
    pub(crate) catalog: &'a Catalog,
    pub(crate) database: &'a Database,
}

impl Catalog {
    /// `None` if the records lack LLVM's classes.
    pub fn new(database: &Database) -> Option<Catalog> {
        let (mut entries, mut nameless) = (Vec::new(), Vec::new());
        for record in intrinsic_records(database)? {
            match base_name(record) {
                Ok(name) => entries.push(Entry { name, record: record.id(), decoded: OnceCell::new() }),
                Err(error) => nameless.push(error),
            }
        }
        entries.sort_unstable_by(|a, b| (&a.name, a.record.index()).cmp(&(&b.name, b.record.index())));
        Some(Catalog { schema: Schema::of(database), entries, nameless })
    }

    pub fn with<'a>(&'a self, database: &'a Database) -> Intrinsics<'a> {
        Intrinsics { catalog: self, database }
    }
}

impl<'a> Intrinsics<'a> {
    /// Whether these records tell `i8*` from `i32*`.
    pub fn pointees(self) -> Pointees {
        if matches!(self.catalog.schema, Schema::TypedPointers) { Pointees::Kept } else { Pointees::Dropped }
    }

    /// The intrinsic with just this base name, or the fault in its record.
    pub fn named(self, name: &str) -> Option<Result<&'a Intrinsic, &'a Diagnostic>> {
        self.entry(name).map(|entry| self.decode(entry))
    }

    pub fn record_named(self, name: &str) -> Option<Record<'a>> {
        self.entry(name).map(|entry| self.record(entry))
    }

    /// The base names that hold every word of `query`, or whose records' names do. The closest come first.
    pub fn search(self, query: &str) -> Vec<&'a str> {
        let query = query.trim().trim_start_matches('@').to_ascii_lowercase();
        let is_match = |entry: &&Entry| {
            let holds = |name: &str, word: &str| name.to_ascii_lowercase().contains(word);
            query.split_whitespace().all(|word| holds(&entry.name, word) || holds(&self.record(entry).name(), word))
        };
        let mut found: Vec<&str> = self.catalog.entries.iter().filter(is_match).map(|entry| &*entry.name).collect();
        found.dedup();
        if !query.is_empty() {
            found.sort_by_key(|name| name.len());
        }
        // A name pasted from IR has suffixes.
        if found.is_empty() {
            found.extend(self.lookup(&query).map(|entry| &*entry.name));
        }
        found
    }

    pub(crate) fn record(self, entry: &Entry) -> Record<'a> {
        self.database.record_by_id(entry.record)
    }

    pub(crate) fn decode(self, entry: &'a Entry) -> Result<&'a Intrinsic, &'a Diagnostic> {
        let decode = || Box::new(Intrinsic::decode(self.record(entry), &self.catalog.schema));
        Result::as_ref(entry.decoded.get_or_init(decode))
    }

    pub(crate) fn entry(self, name: &str) -> Option<&'a Entry> {
        starting_with(&self.catalog.entries, name).first().filter(|entry| entry.name == name)
    }

    /// The intrinsic that LLVM takes a function's name for. It narrows the names down component by component, as plain
    /// text, and tries only the first of the last that were left.
    pub(crate) fn lookup(self, name: &str) -> Option<&'a Entry> {
        let (mut left, mut candidate) = (&self.catalog.entries[..], None);
        for prefix in dotted_prefixes(name) {
            left = starting_with(left, prefix);
            let Some(first) = left.first() else { break };
            candidate = Some(first);
        }
        candidate.filter(|entry| match name.strip_prefix(&entry.name) {
            Some("") => true,
            Some(rest) => rest.starts_with('.') && self.may_be_overloaded(entry),
            None => false,
        })
    }

    fn may_be_overloaded(self, entry: &'a Entry) -> bool {
        !self.decode(entry).is_ok_and(|intrinsic| intrinsic.overload_count() == 0)
    }

    /// The intrinsics whose names `name` continues with further components, shortest first.
    pub(crate) fn stems(self, name: &str) -> impl Iterator<Item = &'a Entry> {
        let narrow = |left: &mut &'a [Entry], prefix| {
            *left = starting_with(left, prefix);
            left.first().map(|first| (first, prefix))
        };
        let firsts = dotted_prefixes(name).scan(&self.catalog.entries[..], narrow);
        firsts.filter(|(first, prefix)| first.name == *prefix && prefix.len() < name.len()).map(|(first, _)| first)
    }

    /// The base names closest to one that is unknown, with or without what look like its suffixes.
    pub(crate) fn similar_names(self, name: &str) -> Vec<String> {
        let mut stem = name;
        while let Some((head, _)) = stem.rsplit_once('.').filter(|&(head, last)| head != "llvm" && reads_as_type(last))
        {
            stem = head;
        }
        let mut found: Vec<String> = Vec::new();
        for spelling in [stem, name] {
            while found.len() < SUGGESTIONS {
                let others = self.catalog.entries.iter().filter(|entry| !found.contains(&entry.name));
                let Some(near) = nearest(own_part(spelling), others.map(|entry| own_part(&entry.name))) else { break };
                found.push(format!("llvm.{near}"));
            }
            if !found.is_empty() || stem == name {
                break;
            }
        }
        found
    }
}

/// Clang's descriptions have a class `Intrinsic` of their own, but no `LLVMType`.
pub(crate) fn intrinsic_records(database: &Database) -> Option<Vec<Record<'_>>> {
    database.class("LLVMType").and(database.class("Intrinsic")).map(|class| class.instances_in_definition_order())
}

fn own_part(name: &str) -> &[u8] {
    name.strip_prefix("llvm.").unwrap_or_default().as_bytes()
}

/// `llvm.a`, `llvm.a.b`, and so on up to the whole name.
fn dotted_prefixes(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices('.').skip(1).map(|(dot, _)| &name[..dot]).chain([name])
}

fn starting_with<'a>(sorted: &'a [Entry], prefix: &str) -> &'a [Entry] {
    let rest = &sorted[sorted.partition_point(|entry| *entry.name < *prefix)..];
    &rest[..rest.partition_point(|entry| entry.name.starts_with(prefix))]
}
