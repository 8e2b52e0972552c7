//! The npm package's `Workspace`: the core's, with its results turned into JavaScript values.
//!
//! Each module adds methods in a `#[wasm_bindgen] impl` block of its own. A method names the TypeScript type of its
//! result with `unchecked_return_type`; every type that the core exports through ts-rs is in scope there.

mod browse;
#[cfg(feature = "checkers")]
mod builtins;
mod dumps;
mod editor;
mod evaluation;
mod host;
#[cfg(feature = "checkers")]
mod intrinsics;
mod memory;
mod roots;
#[cfg(feature = "checkers")]
mod selection;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::host::ReadFile;

/// A set of TableGen files and the records that they evaluate to. Make one with `createWorkspace`.
#[wasm_bindgen]
pub struct Workspace {
    core: tdlab_workspace::Workspace,
    read_file: ReadFile,
}

#[wasm_bindgen]
impl Workspace {
    #[wasm_bindgen(constructor)]
    pub fn new(settings: JsValue, read_file: ReadFile) -> Result<Workspace, JsError> {
        console_error_panic_hook::set_once();
        let core = tdlab_workspace::Workspace::new(from_js(settings)?).map_err(js_error)?;
        Ok(Workspace { core, read_file })
    }
}

/// Gives plain objects and `null`, as the exported types declare.
fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).map_err(js_error)
}

fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, JsError> {
    serde_wasm_bindgen::from_value(value).map_err(js_error)
}

fn js_error(error: impl std::fmt::Display) -> JsError {
    JsError::new(&error.to_string())
}
