//! The intrinsic checker.

use wasm_bindgen::prelude::*;

use crate::{Workspace, to_js};

#[wasm_bindgen]
impl Workspace {
    /// Checks the declarations of intrinsics in an LLVM IR file, and the calls to them, against the last evaluation.
    #[wasm_bindgen(js_name = checkIr, unchecked_return_type = "Outcome")]
    pub fn check_ir(&mut self, path: &str) -> Result<JsValue, JsValue> {
        Ok(to_js(&self.read_file.serve(|host| self.core.check_ir(path, host))?)?)
    }

    /// The match, step by step, of the last declaration or call that starts on `line` or before it, or else the first.
    #[wasm_bindgen(js_name = explainIr, unchecked_return_type = "IrMatch | null")]
    pub fn explain_ir(&mut self, path: &str, line: u32) -> Result<JsValue, JsValue> {
        Ok(to_js(&self.read_file.serve(|host| self.core.explain_ir(path, line, host))?)?)
    }

    /// Checks the definitions of all intrinsics.
    #[wasm_bindgen(js_name = checkIntrinsics, unchecked_return_type = "Outcome")]
    pub fn check_intrinsics(&mut self) -> Result<JsValue, JsValue> {
        self.reach_intrinsics()?;
        Ok(to_js(&self.core.check_intrinsics())?)
    }

    /// A page of the intrinsics whose names hold every word of `query`, or `null` if the records define none.
    #[wasm_bindgen(js_name = searchIntrinsics, unchecked_return_type = "IntrinsicPage | null")]
    pub fn search_intrinsics(&mut self, query: &str, start: usize, count: usize) -> Result<JsValue, JsValue> {
        self.reach_intrinsics()?;
        Ok(to_js(&self.core.search_intrinsics(query, start, count))?)
    }

    /// The declaration of the intrinsic with this base name, for the overloaded types given as IR.
    #[wasm_bindgen(js_name = declareIntrinsic, unchecked_return_type = "DeclaredIntrinsic | null")]
    pub fn declare_intrinsic(
        &mut self,
        name: &str,
        types: Option<Vec<String>>,
        #[wasm_bindgen(js_name = opaquePointers)] opaque_pointers: Option<bool>,
    ) -> Result<JsValue, JsValue> {
        self.reach_intrinsics()?;
        Ok(to_js(&self.core.declare_intrinsic(name, &types.unwrap_or_default(), opaque_pointers.unwrap_or(false)))?)
    }

    /// While a file is pending there are no intrinsics, and the result says so.
    fn reach_intrinsics(&mut self) -> Result<(), JsValue> {
        self.read_file.serve(|host| self.core.evaluate_intrinsics_file(host)).map(drop)
    }
}
