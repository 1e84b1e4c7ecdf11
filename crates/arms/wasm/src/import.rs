//! The check of a player's model.

use wasm_bindgen::prelude::*;

/// A larger file is refused without being read.
#[wasm_bindgen(js_name = glbLimit)]
pub fn glb_limit() -> u32 {
    glb_check::MAX_BYTES
}

/// A `Refusal`, or null.
#[wasm_bindgen(js_name = checkGlb)]
pub fn check_glb(bytes: &[u8]) -> Result<String, JsError> {
    Ok(serde_json::to_string(&glb_check::check(bytes).err())?)
}
