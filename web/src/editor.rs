//! Lints and editor services. Lines and columns count from 1, and columns count UTF-16 units.

use wasm_bindgen::prelude::*;

use crate::{Workspace, to_js};

#[wasm_bindgen]
impl Workspace {
    /// `outcome()`, with the lints of the files that were given to `setFile`.
    #[wasm_bindgen(unchecked_return_type = "Outcome")]
    pub fn lint(&self) -> Result<JsValue, JsError> {
        to_js(&self.core.lint(&|_| false))
    }

    /// The type, the doc comment and the values of the name or expression at a position.
    #[wasm_bindgen(unchecked_return_type = "Hover | null")]
    pub fn hover(&mut self, path: &str, line: u32, column: u32) -> Result<JsValue, JsError> {
        to_js(&self.core.hover(path, line, column))
    }

    /// Where the name at a position is defined, the best place first.
    #[wasm_bindgen(unchecked_return_type = "Location[]")]
    pub fn definitions(&mut self, path: &str, line: u32, column: u32) -> Result<JsValue, JsError> {
        to_js(&self.core.definitions(path, line, column))
    }

    /// What could be written at a position. `paths` are more files, or folders with a last `/`, for an `include`.
    #[wasm_bindgen(unchecked_return_type = "Completions | null")]
    pub fn complete(
        &mut self,
        path: &str,
        line: u32,
        column: u32,
        paths: Option<Vec<String>>,
    ) -> Result<JsValue, JsError> {
        to_js(&self.core.complete(path, line, column, &paths.unwrap_or_default()))
    }
}
