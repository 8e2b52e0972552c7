//! Reading records.

use wasm_bindgen::prelude::*;

use crate::{Workspace, to_js};

#[wasm_bindgen]
impl Workspace {
    /// One record, as `--print-records` prints it.
    pub fn record(&self, name: &str) -> Option<String> {
        self.core.record(name)
    }

    /// A page of the records that are defined in files given to `setFile`.
    #[wasm_bindgen(js_name = ownRecords, unchecked_return_type = "RecordPage")]
    pub fn own_records(&self, start: usize, count: usize) -> Result<JsValue, JsError> {
        to_js(&self.core.own_records(start, count))
    }
}
