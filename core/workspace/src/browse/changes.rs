//! What an edit changed. The earlier text is evaluated again when asked for, so that editing itself keeps nothing.

use serde::{Deserialize, Serialize};
use tdlab_records::{Fingerprints, Record};
use tdlab_source::{Host, IndexMap, Lookup};

use super::comparison::{RecordComparison, Snapshot};
use crate::Workspace;

const MOST_CHANGES: usize = 50;

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct EarlierFile {
    pub path: String,
    /// Absent if the file was not one of the user's own.
    pub text: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct RecordChanges {
    pub changed: usize,
    pub added: usize,
    pub removed: usize,
    /// The first few: the changed ones, then the added, then the removed.
    pub records: Vec<RecordChange>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
pub struct RecordChange {
    pub name: String,
    #[cfg_attr(feature = "typescript", ts(type = r#""changed" | "added" | "removed""#))]
    pub kind: &'static str,
    /// For a changed record, its fields before, on the left, and after.
    pub comparison: Option<RecordComparison>,
}

/// What makes a record the same one in two evaluations.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Named(Vec<u8>),
    /// Its contents, and how many others had those before it.
    Anonymous(u64, usize),
}

/// The name and fingerprint of each record.
type Census = IndexMap<Identity, (String, u64)>;

type Texts = Vec<(String, Option<Vec<u8>>)>;

impl Workspace {
    /// How the records differ from those that `earlier` gives in place of today's files. The evaluation must be done.
    pub fn changes_since(&mut self, earlier: Vec<EarlierFile>, host: &mut dyn Host) -> RecordChanges {
        let main = self.evaluation.main_path().to_owned();
        let current: Texts = earlier.iter().map(|file| (file.path.clone(), self.own_text(&file.path))).collect();
        let earlier: Texts = earlier.into_iter().map(|file| (file.path, file.text.map(String::into_bytes))).collect();

        // The records that survive the rewind are the same on both sides. If as many survive as did the last edit,
        // today's are counted before it, which saves evaluating them once more.
        let mut first = self.kept_by_last_edit.min(self.database().record_id_bound());
        let mut after = self.census(first);
        self.put_texts(&earlier);
        if self.database().record_id_bound() < first {
            first = self.database().record_id_bound();
            self.put_texts(&current);
            self.evaluate(&main, host);
            after = self.census(first);
            self.put_texts(&earlier);
        }
        self.evaluate(&main, host);
        let before = self.census(first);

        let only_in = |census: &Census, other: &Census| -> Vec<String> {
            census
                .iter()
                .filter(|(identity, _)| !other.contains_key(*identity))
                .map(|(_, (name, _))| name.clone())
                .collect()
        };
        let (added, removed) = (only_in(&after, &before), only_in(&before, &after));
        let differs = |identity, fingerprint| before.get(identity).is_some_and(|&(_, old)| old != fingerprint);
        let changed: Vec<&String> =
            after.iter().filter(|(identity, entry)| differs(*identity, entry.1)).map(|(_, (name, _))| name).collect();
        let detailed = &changed[..changed.len().min(MOST_CHANGES)];

        let old = self.snapshots(detailed);
        self.put_texts(&current);
        self.evaluate(&main, host);
        let new = self.snapshots(detailed);
        let change = |name: &String, kind, comparison| RecordChange { name: name.clone(), kind, comparison };
        let comparisons = old.iter().zip(&new).map(|(old, new)| old.compare(new, false));
        let records = (detailed.iter().zip(comparisons).map(|(name, fields)| change(name, "changed", Some(fields))))
            .chain(added.iter().take(MOST_CHANGES).map(|name| change(name, "added", None)))
            .chain(removed.iter().take(MOST_CHANGES).map(|name| change(name, "removed", None)));
        RecordChanges { changed: changed.len(), added: added.len(), removed: removed.len(), records: records.collect() }
    }

    fn own_text(&mut self, path: &str) -> Option<Vec<u8>> {
        let (id, _) = self.sources.load(path, &mut |_: &str| Lookup::Pending);
        let file = self.sources.file(id);
        file.is_own().then(|| file.text().to_vec())
    }

    fn put_texts(&mut self, texts: &Texts) {
        for (path, text) in texts {
            match text {
                Some(text) => self.set_file(path, text.clone()),
                None => self.remove_file(path),
            }
        }
    }

    /// Of the records from the index `first` on.
    fn census(&self, first: usize) -> Census {
        let (mut fingerprints, mut repeats) = (Fingerprints::new(self.database()), IndexMap::default());
        let count = |record: Record| {
            let fingerprint = fingerprints.record(record);
            let identity = match record.is_anonymous() {
                true => {
                    Identity::Anonymous(fingerprint, *repeats.entry(fingerprint).and_modify(|n| *n += 1).or_insert(0))
                }
                false => Identity::Named(record.name_bytes().to_vec()),
            };
            (identity, (record.name().into_owned(), fingerprint))
        };
        self.database().all_records().filter(|record| record.id().index() >= first).map(count).collect()
    }

    fn snapshots(&self, names: &[&String]) -> Vec<Snapshot> {
        let mut fingerprints = Fingerprints::new(self.database());
        let records = names.iter().map(|name| self.database().record(name));
        records.map(|record| record.map(|record| Snapshot::of(record, &mut fingerprints)).unwrap_or_default()).collect()
    }
}
