//! What WorldForge's page loads only when it is used: the party's rules, the arena's
//! battles, imports and exports.
//!
//! It keeps no world. It reads a copy of the engine's, and hands back edits for the engine to make.

mod battles;
mod table;
mod transfer;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use serde::Serialize;
use wasm_bindgen::prelude::*;
use world::{Language, Lore, Refusal};

thread_local! {
    static LORE: RefCell<Rc<Lore>> = RefCell::new(Rc::new(Lore::built_in().clone()));
    static SPOKEN: Cell<Language> = const { Cell::new(Language::English) };
}

fn lore() -> Rc<Lore> {
    LORE.with_borrow(Rc::clone)
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("what the page is told has only text keys")
}

/// It reaches the page as one of the engine's problems.
pub struct Problem(String);

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let mut letters = refusal.said(SPOKEN.get()).chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        Self(first.chain(letters).collect())
    }
}

impl From<serde_json::Error> for Problem {
    fn from(error: serde_json::Error) -> Self {
        Self::of(error)
    }
}

impl Problem {
    fn of(error: impl ToString) -> Self {
        Self(error.to_string())
    }
}

impl From<Problem> for JsValue {
    fn from(problem: Problem) -> Self {
        serde_json::json!({ "code": "other", "values": [problem.0] })
            .to_string()
            .into()
    }
}

/// The language of messages.
#[wasm_bindgen]
pub fn speak(tag: &str) {
    SPOKEN.set(tag.parse().unwrap_or(Language::English));
}

/// Adds the user's lore files, a list of `[name, text]`, to the built-in ones.
#[wasm_bindgen]
pub fn learn(files: &str) -> Result<(), Problem> {
    let files: Vec<(String, String)> = serde_json::from_str(files)?;
    let files = files.iter().map(|(name, text)| (&**name, &**text));
    LORE.set(Rc::new(
        Lore::built_in().extended(files).map_err(Problem::of)?,
    ));
    Ok(())
}
