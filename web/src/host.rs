//! Supplies the core with files from the caller's `readFile`.

use js_sys::Uint8Array;
use tdlab_workspace::{Host, Lookup};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const READ_FILE: &str = r#"
/** Gives a file's contents, `undefined` if there is none, or `"pending"` to make `step` ask for it. */
export type ReadFile = (path: string) => Uint8Array | undefined | "pending";
"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "ReadFile")]
    pub type ReadFile;

    #[wasm_bindgen(method, catch)]
    fn call(function: &ReadFile, this: JsValue, path: &str) -> Result<JsValue, JsValue>;
}

impl ReadFile {
    /// Runs `work` with this as its host. If `readFile` throws, the core pauses as it does for a pending file, so
    /// the exception reaches the caller and the workspace stays usable.
    pub fn serve<T>(&self, work: impl FnOnce(&mut dyn Host) -> T) -> Result<T, JsValue> {
        let mut thrown = None;
        let result = work(&mut |path: &str| {
            self.look_up(path).unwrap_or_else(|error| {
                thrown = Some(error);
                Lookup::Pending
            })
        });
        thrown.map_or(Ok(result), Err)
    }

    fn look_up(&self, path: &str) -> Result<Lookup, JsValue> {
        let answer = self.call(JsValue::UNDEFINED, path)?;
        if let Some(bytes) = answer.dyn_ref::<Uint8Array>() {
            Ok(Lookup::Found(bytes.to_vec()))
        } else if answer.is_null_or_undefined() {
            Ok(Lookup::Missing)
        } else if answer == "pending" {
            Ok(Lookup::Pending)
        } else {
            let message = format!("readFile must return a Uint8Array, undefined or \"pending\" for {path:?}");
            Err(js_sys::TypeError::new(&message).into())
        }
    }
}
