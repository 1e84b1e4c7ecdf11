//! The check of a player's model.

use wasm_bindgen::prelude::*;

/// The largest GLB, in bytes. The page refuses a larger one without reading it.
#[wasm_bindgen(js_name = glbLimit)]
pub fn glb_limit() -> u32 {
    glb_check::MAX_BYTES
}

/// As JSON: the file's `Refusal`, or null if it can be imported.
#[wasm_bindgen(js_name = checkGlb)]
pub fn check_glb(bytes: &[u8]) -> Result<String, JsError> {
    Ok(serde_json::to_string(&glb_check::check(bytes).err())?)
}
