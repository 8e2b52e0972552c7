//! Instruction selection.

use wasm_bindgen::prelude::*;

use crate::{Workspace, from_js, js_error, to_js};

#[wasm_bindgen]
impl Workspace {
    /// Selects the functions of a MIR file with the patterns of the last evaluation.
    #[wasm_bindgen(unchecked_return_type = "Selection")]
    pub fn select(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "SelectionRequest")] request: JsValue,
    ) -> Result<JsValue, JsValue> {
        let request = from_js(request)?;
        let selection = self.read_file.serve(|host| self.core.select(&request, host))?;
        Ok(to_js(&selection.map_err(js_error)?)?)
    }

    /// How each rule fares on one instruction, or `null` if the line holds none.
    #[wasm_bindgen(js_name = explainSelection, unchecked_return_type = "SelectionExplanation | null")]
    pub fn explain_selection(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "SelectionRequest")] request: JsValue,
        #[wasm_bindgen(unchecked_param_type = "SelectionQuery")] query: JsValue,
    ) -> Result<JsValue, JsValue> {
        let (request, query) = (from_js(request)?, from_js(query)?);
        let explanation = self.read_file.serve(|host| self.core.explain_selection(&request, &query, host))?;
        Ok(to_js(&explanation.map_err(js_error)?)?)
    }

    /// The text of a hook file with one more answer, such as `isSmall %1 = yes`, for a function.
    #[wasm_bindgen(js_name = withHookAnswer)]
    pub fn with_hook_answer(&self, text: &str, function_name: &str, answer: &str) -> String {
        tdlab_workspace::with_hook_answer(text, function_name, answer)
    }

    /// A page of the rules, in the order in which they are tried.
    #[wasm_bindgen(unchecked_return_type = "RulePage")]
    pub fn rules(&self, start: usize, count: usize) -> Result<JsValue, JsError> {
        to_js(&self.core.rules(start, count))
    }

    /// A page of the patterns that GlobalISel does not import, with the reasons.
    #[wasm_bindgen(js_name = skippedPatterns, unchecked_return_type = "SkippedPage")]
    pub fn skipped_patterns(&self, start: usize, count: usize) -> Result<JsValue, JsError> {
        to_js(&self.core.skipped_patterns(start, count))
    }
}
