//! What every language in tdlab shares: files, spans, diagnostics and limits.

mod diagnostic;
mod excerpt;
mod file;
mod host;
mod interner;
pub mod limits;
mod problems;
mod report;
mod sources;
mod span;
mod suggest;

pub use diagnostic::{Diagnostic, Note, Severity};
pub use excerpt::Excerpt;
pub use file::{NOT_UTF8, SourceFile};
pub use host::{Host, Lookup};
pub use interner::{Interner, make_room};
pub use problems::Problems;
pub use report::{Location, Report, ReportNote};
pub use sources::{Change, Loaded, Sources, normalise};
pub use span::{FileId, Span};
pub use suggest::nearest;

/// A map that iterates in insertion order, so that hash order never reaches the output.
pub type IndexMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;
/// A set that iterates in insertion order.
pub type IndexSet<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;
