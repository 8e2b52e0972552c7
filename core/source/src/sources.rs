//! All the files of a workspace: the user's own, and those that the host supplied.

use std::sync::Arc;

use crate::{FileId, Host, IndexMap, Lookup, SourceFile, Span, limits};

#[derive(Debug, Default)]
pub struct Sources {
    /// Every path asked for, as spelt. Missing ones are kept too, since a later edit may create them.
    entries: IndexMap<String, Entry>,
    /// The user's own files, by normalised path.
    own: IndexMap<String, Arc<Vec<u8>>>,
}

#[derive(Debug)]
struct Entry {
    file: SourceFile,
    normalised: String,
    state: Loaded,
}

/// What is known of a path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Loaded {
    Found,
    Missing,
    /// Larger than [`limits::FILE_BYTES`].
    TooLarge,
    /// The host has not answered yet.
    Pending,
}

/// A file whose bytes before `offset` are as they were.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Change {
    pub file: FileId,
    pub offset: usize,
}

impl Sources {
    /// Finds `path` among the user's files, or else asks the host once and remembers the answer.
    pub fn load(&mut self, path: &str, host: &mut dyn Host) -> (FileId, Loaded) {
        let id = self.entries.get_index_of(path).unwrap_or_else(|| {
            let file = SourceFile::new(path.to_owned(), Arc::default(), false);
            self.entries
                .insert_full(path.to_owned(), Entry { file, normalised: normalise(path), state: Loaded::Pending })
                .0
        });
        let entry = &mut self.entries[id];
        if entry.state == Loaded::Pending {
            match self.own.get(&entry.normalised) {
                Some(text) => entry.fill(Arc::clone(text), true),
                None => match host.read(path) {
                    Lookup::Found(text) => entry.fill(Arc::new(text), false),
                    Lookup::Missing => entry.state = Loaded::Missing,
                    Lookup::Pending => {}
                },
            }
        }
        (FileId(id as u32), entry.state)
    }

    /// Makes `path` one of the user's own files, and tells what changed under each spelling of it.
    pub fn set(&mut self, path: &str, text: Vec<u8>) -> Vec<Change> {
        let (normalised, text) = (normalise(path), Arc::new(text));
        let mut changes = Vec::new();
        for (file, entry) in self.spellings(&normalised) {
            if entry.state != Loaded::Found {
                changes.push(Change { file, offset: 0 });
            } else if entry.file.text() != *text {
                changes.push(Change { file, offset: common_prefix(entry.file.text(), &text) });
            }
            entry.fill(Arc::clone(&text), true);
        }
        self.own.insert(normalised, text);
        changes
    }

    /// Forgets `path`, so that the host is asked for it again.
    pub fn remove(&mut self, path: &str) -> Vec<Change> {
        let normalised = normalise(path);
        self.own.swap_remove(&normalised);
        let forget = |(file, entry): (FileId, &mut Entry)| {
            entry.fill(Arc::default(), false);
            entry.state = Loaded::Pending;
            Change { file, offset: 0 }
        };
        self.spellings(&normalised).map(forget).collect()
    }

    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.entries[id.0 as usize].file
    }

    /// A file that has been loaded, under this or another spelling of its path.
    pub fn find(&self, path: &str) -> Option<FileId> {
        let is_found = |entry: &Entry| entry.state == Loaded::Found;
        let exact = self.entries.get_index_of(path).filter(|&index| is_found(&self.entries[index]));
        let index = exact.or_else(|| {
            let normalised = normalise(path);
            self.entries.values().position(|entry| is_found(entry) && entry.normalised == normalised)
        });
        index.map(|index| FileId(index as u32))
    }

    /// The normalised paths of the user's own files, whether or not they have been read.
    pub fn own_paths(&self) -> impl Iterator<Item = &str> {
        self.own.keys().map(String::as_str)
    }

    /// The bytes that `span` covers.
    pub fn text(&self, span: Span) -> &[u8] {
        self.file(span.file).text().get(span.range()).unwrap_or_default()
    }

    fn spellings<'a>(&'a mut self, normalised: &'a str) -> impl Iterator<Item = (FileId, &'a mut Entry)> {
        let entries = (0..).map(FileId).zip(self.entries.values_mut());
        entries.filter(move |(_, entry)| entry.normalised == normalised)
    }
}

impl Entry {
    fn fill(&mut self, text: Arc<Vec<u8>>, is_own: bool) {
        let fits = text.len() <= limits::FILE_BYTES;
        self.state = if fits { Loaded::Found } else { Loaded::TooLarge };
        self.file = SourceFile::new(self.file.path().to_owned(), if fits { text } else { Arc::default() }, is_own);
    }
}

fn common_prefix(old: &[u8], new: &[u8]) -> usize {
    const CHUNK: usize = 256;
    let equal = CHUNK * old.chunks_exact(CHUNK).zip(new.chunks_exact(CHUNK)).take_while(|(a, b)| a == b).count();
    equal + old[equal..].iter().zip(&new[equal..]).take_while(|(a, b)| a == b).count()
}

/// Drops `.`, `name/..` and doubled slashes, by spelling alone.
pub fn normalise(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    format!("{}{}", if path.starts_with('/') { "/" } else { "" }, parts.join("/"))
}
