//! The one way in which file contents reach the core.

/// A host's answer when asked for a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Lookup {
    Found(Vec<u8>),
    Missing,
    /// The host must fetch the file first. Evaluation pauses, and asks again when it resumes.
    Pending,
}

/// Supplies files: the disk for the command line, header packs and folders for the page.
pub trait Host {
    fn read(&mut self, path: &str) -> Lookup;
}

impl<F: FnMut(&str) -> Lookup> Host for F {
    fn read(&mut self, path: &str) -> Lookup {
        self(path)
    }
}
