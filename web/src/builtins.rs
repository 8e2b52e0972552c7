//! Lowering C that calls builtins, and finding builtins.

use tdlab_workspace::LoweringError;
use wasm_bindgen::prelude::*;

use crate::{Workspace, js_error, to_js};

#[wasm_bindgen]
impl Workspace {
    /// Lowers a C file to LLVM IR with the builtins of the last evaluation. Gives `undefined` if `readFile` answered
    /// `"pending"`: call it again once that file has arrived.
    #[wasm_bindgen(unchecked_return_type = "Lowering | undefined")]
    pub fn lower(&mut self, path: &str) -> Result<JsValue, JsValue> {
        match self.read_file.serve(|host| self.core.lower(path, host))? {
            Ok(lowering) => Ok(to_js(&lowering)?),
            Err(LoweringError::NeedsFile(_)) => Ok(JsValue::UNDEFINED),
            Err(error) => Err(js_error(error).into()),
        }
    }

    /// The first `count` builtins that have each word of `query` in their names.
    #[wasm_bindgen(js_name = findBuiltins, unchecked_return_type = "BuiltinPage")]
    pub fn find_builtins(&self, query: &str, count: usize) -> Result<JsValue, JsError> {
        to_js(&self.core.find_builtins(query, count))
    }
}
