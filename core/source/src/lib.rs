//! What every language in tdlab shares: files, spans, diagnostics and limits.

mod host;

pub use host::{Host, Lookup};
