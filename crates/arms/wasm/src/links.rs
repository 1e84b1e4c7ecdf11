//! Packs and unpacks what links carry, and reads the text of files.

use arena::{Quest, Replay, link};
use wasm_bindgen::prelude::*;

use crate::json;
use crate::rejection::Rejection;

#[wasm_bindgen]
pub fn pack(text: &str) -> String {
    link::pack(text)
}

/// Throws a `Rejection`.
#[wasm_bindgen]
pub fn unpack(token: &str) -> Result<String, Rejection> {
    Ok(link::unpack(token)?)
}

/// The `Quest` in this JSON. Throws a `Rejection`.
#[wasm_bindgen(js_name = readQuest)]
pub fn read_quest(text: &str) -> Result<String, Rejection> {
    let quest: Quest = serde_json::from_str(text).map_err(|error| Rejection::NotAQuest {
        detail: error.to_string().chars().take(200).collect(),
    })?;
    Ok(json(&quest))
}

/// A file's text, however it was saved.
#[wasm_bindgen]
pub fn decode(file: &[u8]) -> String {
    files::decode(file)
}

/// The largest replay or mod file. The page refuses a larger one without reading it.
#[wasm_bindgen(js_name = replayLimitMb)]
pub fn replay_limit_mb() -> u32 {
    Replay::LIMIT_MB as u32
}

#[wasm_bindgen(js_name = dailySeed)]
pub fn daily_seed(unix_seconds: f64) -> String {
    arena::daily_seed(unix_seconds as u64).to_string()
}
