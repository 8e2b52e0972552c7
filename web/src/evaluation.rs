//! Editing files and evaluating them.

use tdlab_workspace::Step;
use wasm_bindgen::prelude::*;

use crate::{Workspace, js_error, to_js};

#[wasm_bindgen]
impl Workspace {
    /// Adds or changes one of your own files. The next evaluation resumes from before the first changed byte.
    #[wasm_bindgen(js_name = setFile)]
    pub fn set_file(&mut self, path: &str, text: String) {
        self.core.set_file(path, text.into_bytes());
    }

    /// Forgets a file. `readFile` is asked again when it is next needed.
    #[wasm_bindgen(js_name = removeFile)]
    pub fn remove_file(&mut self, path: &str) {
        self.core.remove_file(path);
    }

    /// The text of any file that was set or read.
    #[wasm_bindgen(js_name = fileText)]
    pub fn file_text(&self, path: &str) -> Option<String> {
        self.core.file_text(path)
    }

    /// The files that the last evaluation included, sorted.
    #[wasm_bindgen(js_name = includedFiles)]
    pub fn included_files(&self) -> Vec<String> {
        self.core.included_files().into_iter().map(str::to_owned).collect()
    }

    /// Evaluates `path` and what it includes.
    #[wasm_bindgen(unchecked_return_type = "Outcome")]
    pub fn evaluate(&mut self, path: &str) -> Result<JsValue, JsValue> {
        if let Step::NeedsFile { path } = self.read_file.serve(|host| self.core.evaluate(path, host))? {
            return Err(js_error(format!("{path:?} is pending, and evaluate() cannot wait: use step()")).into());
        }
        Ok(self.outcome()?)
    }

    /// Does a few milliseconds of the evaluation of `path`. Files may change between steps.
    #[wasm_bindgen(unchecked_return_type = "Step")]
    pub fn step(&mut self, path: &str) -> Result<JsValue, JsValue> {
        let step = self.read_file.serve(|host| self.core.step(path, host))?;
        Ok(to_js(&step)?)
    }

    /// The verdict and diagnostics of the last evaluation.
    #[wasm_bindgen(unchecked_return_type = "Outcome")]
    pub fn outcome(&self) -> Result<JsValue, JsError> {
        to_js(&self.core.outcome())
    }
}
