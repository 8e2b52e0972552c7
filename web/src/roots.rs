//! Finding how to evaluate a file of a project.

use wasm_bindgen::prelude::*;

use crate::{Workspace, to_js};

#[wasm_bindgen]
impl Workspace {
    /// The ways to evaluate `path`, one of a project's `paths`: root files with their include folders, best first.
    #[wasm_bindgen(js_name = proposeRoots, unchecked_return_type = "RootProposal[]")]
    pub fn propose_roots(&self, path: &str, paths: Vec<String>) -> Result<JsValue, JsValue> {
        let proposals = self.read_file.serve(|host| tdlab_workspace::propose_roots(path, &paths, host))?;
        Ok(to_js(&proposals)?)
    }
}
