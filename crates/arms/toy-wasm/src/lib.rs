//! The toy bench's bindings. Values cross as JSON text, and a recipe is given as JSON or as its
//! code. A recipe that is refused throws its `RecipeError` as JSON text.

mod meshing;

use serde::de::DeserializeOwned;
use toy_recipe::Recipe;
use wasm_bindgen::prelude::*;

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}

fn read(recipe: &str) -> Result<Recipe, String> {
    Recipe::read(recipe).map_err(|error| json(&error))
}

/// A `Kind` or a `Language`, by the name that it has in JSON.
fn named<T: DeserializeOwned>(name: &str) -> Result<T, JsError> {
    Ok(serde_json::from_value(name.into())?)
}

/// The recipe as the text of its file.
#[wasm_bindgen(js_name = readRecipe)]
pub fn read_recipe(recipe: &str) -> Result<String, String> {
    Ok(read(recipe)?.to_json())
}

#[wasm_bindgen]
pub fn code(recipe: &str) -> Result<String, String> {
    Ok(read(recipe)?.code())
}

/// A name that suits the toy.
#[wasm_bindgen]
pub fn title(recipe: &str, language: &str) -> Result<String, JsValue> {
    Ok(read(recipe)?.title(named(language)?))
}

#[wasm_bindgen]
pub fn plain(kind: &str) -> Result<String, JsError> {
    Ok(Recipe::plain(named(kind)?).to_json())
}

#[wasm_bindgen]
pub fn random(kind: &str, seed: u32) -> Result<String, JsError> {
    Ok(Recipe::random(named(kind)?, seed.into()).to_json())
}

/// A `Reading`.
#[wasm_bindgen(js_name = fromWords)]
pub fn from_words(kind: &str, words: &str) -> Result<String, JsError> {
    Ok(json(&toy_recipe::from_words(named(kind)?, words)))
}

/// A `Catalogue`.
#[wasm_bindgen]
pub fn catalogue(kind: &str, language: &str) -> Result<String, JsError> {
    Ok(json(&toy_recipe::catalogue(named(kind)?, named(language)?)))
}
