//! The ODD ARMS page's bindings. Structured values cross as JSON text, and crowds as flat arrays.

mod fight;
mod import;
mod links;
mod mission;
mod mods;
mod rejection;
mod seekable_replay;
mod status;

use arena::{Loadout, Replay};
use wasm_bindgen::prelude::*;

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}

#[wasm_bindgen(js_name = rulesVersion)]
pub fn rules_version() -> u32 {
    arena::RULES_VERSION
}

/// The game's numbers: a `Table` as JSON.
#[wasm_bindgen]
pub fn numbers() -> String {
    json(arena::table())
}

#[wasm_bindgen(js_name = ticksPerSecond)]
pub fn ticks_per_second() -> u32 {
    arena::TICKS_PER_SECOND
}

/// The `Loadout` of these ids, however they were typed. Throws if one is unknown.
#[wasm_bindgen]
pub fn loadout(hero: &str, returning: &str, shooter: &str) -> Result<String, JsError> {
    Ok(json(&Loadout::new(hero, returning, shooter)?))
}

/// Plays a replay file and gives its `Summary`. Throws unless that is the one it claims.
#[wasm_bindgen(js_name = verifyReplay)]
pub fn verify_replay(text: &str) -> Result<String, JsError> {
    Ok(json(&Replay::from_json(text)?.verify()?))
}
