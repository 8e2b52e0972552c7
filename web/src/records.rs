//! Reading records.

use wasm_bindgen::prelude::*;

use crate::Workspace;

#[wasm_bindgen]
impl Workspace {
    /// One record, as `--print-records` prints it.
    pub fn record(&self, name: &str) -> Option<String> {
        self.core.record(name)
    }
}
