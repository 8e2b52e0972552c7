//! The start of a dump, which may be hundreds of megabytes in all.

use std::io::Cursor;

use serde::Serialize;

use crate::{DumpError, Workspace};

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "camelCase")]
pub struct DumpPreview {
    pub text: String,
    pub is_whole: bool,
}

const PREVIEW_BYTES: usize = 60_000;

impl Workspace {
    pub fn preview_dump(&self, as_json: bool) -> Result<DumpPreview, DumpError> {
        let mut buffer = vec![0; PREVIEW_BYTES];
        // A full buffer refuses to be written to, which ends the dump.
        let mut out = Cursor::new(&mut buffer[..]);
        let is_whole = match if as_json { self.dump_json(&mut out) } else { self.print_records(&mut out) } {
            Ok(()) => true,
            Err(DumpError::Io(_)) => false,
            Err(error) => return Err(error),
        };
        let length = out.position() as usize;
        Ok(DumpPreview { text: String::from_utf8_lossy(&buffer[..length]).into_owned(), is_whole })
    }
}
