//! The WorldForge page's bindings. Values cross as JSON text, files as bytes, and seeds as strings.
//!
//! What a first world does not need is marked `#[on_demand]`, and so is left out of the first
//! download. Its call in web/world/engine/calls.ts must be among the `extraCalls`.

mod battles;
mod campaign;
mod days;
mod evening;
mod fights;
mod forging;
mod import_export;
mod library;
mod maps;
mod plans;
mod problem;
mod story;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use on_demand::on_demand;
use serde::Serialize;
use wasm_bindgen::prelude::*;
use world::{Counts, Language, Lore, catalogue};

use self::problem::Problem;

thread_local! {
    static LORE: RefCell<Rc<Lore>> = RefCell::new(Rc::new(Lore::built_in().clone()));
    static MESSAGE_LANGUAGE: Cell<Language> = const { Cell::new(Language::English) };
}

fn lore() -> Rc<Lore> {
    LORE.with_borrow(Rc::clone)
}

fn message_language() -> Language {
    MESSAGE_LANGUAGE.get()
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every map sent to the page has text keys")
}

fn language(tag: &str) -> Language {
    tag.parse().unwrap_or(Language::English)
}

/// Parses the lore ahead of need, while the page is still waiting for its user.
#[wasm_bindgen]
pub fn prepare() {
    lore();
}

/// Sets the language of refusals, of import previews, and of a world made from an Azgaar map.
#[wasm_bindgen]
pub fn set_message_language(tag: &str) {
    MESSAGE_LANGUAGE.set(language(tag));
}

/// Adds the user's lore files, a list of `[name, text]`, to the built-in ones.
#[wasm_bindgen]
pub fn use_lore(files: &str) -> Result<(), Problem> {
    let files: Vec<(String, String)> = serde_json::from_str(files)?;
    let files = files
        .iter()
        .map(|(name, text)| (name.as_str(), text.as_str()));
    LORE.set(Rc::new(Lore::built_in().extended(files)?));
    Ok(())
}

/// A text file's contents, however it was saved.
#[on_demand]
#[wasm_bindgen]
pub fn decode(file: &[u8]) -> String {
    files::decode(file)
}

/// The counts of a default world.
#[wasm_bindgen]
pub fn usual_counts() -> String {
    json(&Counts::default())
}

#[wasm_bindgen]
pub fn vocabulary(tag: &str) -> String {
    json(&catalogue::vocabulary(&lore(), language(tag)))
}
