//! The records as llvm-tblgen prints them.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::{Workspace, js_error};

#[wasm_bindgen]
impl Workspace {
    /// One record, as `--print-records` prints it.
    pub fn record(&self, name: &str) -> Option<String> {
        self.core.record(name)
    }

    /// What `--print-records` prints, in UTF-8.
    #[wasm_bindgen(js_name = printRecords)]
    pub fn print_records(&self) -> Result<Uint8Array, JsError> {
        collect(|out| self.core.print_records(out))
    }

    /// What `--dump-json` prints, in UTF-8.
    #[wasm_bindgen(js_name = dumpJson)]
    pub fn dump_json(&self) -> Result<Uint8Array, JsError> {
        collect(|out| self.core.dump_json(out))
    }
}

fn collect<E: Display>(dump: impl FnOnce(&mut dyn Write) -> Result<(), E>) -> Result<Uint8Array, JsError> {
    let mut out = BufWriter::with_capacity(1 << 20, Chunks::default());
    dump(&mut out).map_err(js_error)?;
    Ok(out.into_inner().map_err(js_error)?.concatenate())
}

/// Holds output on the JavaScript side: a dump can be hundreds of megabytes, and wasm memory never shrinks.
#[derive(Default)]
struct Chunks(Vec<Uint8Array>);

impl Chunks {
    fn concatenate(self) -> Uint8Array {
        let whole = Uint8Array::new_with_length(self.0.iter().map(Uint8Array::length).sum());
        let mut offset = 0;
        for chunk in self.0 {
            whole.set(&chunk, offset);
            offset += chunk.length();
        }
        whole
    }
}

impl Write for Chunks {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.push(bytes.into());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
