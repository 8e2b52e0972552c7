//! The database as text, byte for byte as llvm-tblgen writes it.

mod first_uses;
mod json;
mod order;
mod records;
mod terms;

use std::{fmt, io};

pub use order::natural_order;
use tdlab_source::{Diagnostic, Span, limits};
pub(crate) use terms::Printer;

#[derive(Debug)]
pub enum DumpError {
    Io(io::Error),
    /// A record is past the limits on printing.
    TooLarge(Diagnostic),
}

impl DumpError {
    fn too_large(span: Span) -> DumpError {
        let (size, depth) = (limits::PRINTED_RECORD_BYTES >> 20, limits::EVALUATION_DEPTH);
        let message = format!("this record is too large to print: over {size} MiB, or nested more than {depth} deep");
        DumpError::TooLarge(Diagnostic::error(span, message))
    }
}

impl From<io::Error> for DumpError {
    fn from(error: io::Error) -> DumpError {
        DumpError::Io(error)
    }
}

impl fmt::Display for DumpError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            DumpError::Io(error) => error.fmt(f),
            DumpError::TooLarge(diagnostic) => f.write_str(&diagnostic.message),
        }
    }
}

impl std::error::Error for DumpError {}

/// Hands the buffer to the writer once it is worth a call, while it is still in the cache.
fn flush_if_full(buffer: &mut Vec<u8>, out: &mut dyn io::Write) -> io::Result<()> {
    if buffer.len() >= 128 << 10 {
        out.write_all(buffer)?;
        buffer.clear();
    }
    Ok(())
}
