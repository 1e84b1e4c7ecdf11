//! The studio's bindings. Values cross as JSON text, and what is thrown is a `Refusal` as JSON.

mod games;
mod scene;
mod stored;

use lineage::{Cause, Refusal};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

pub struct Thrown(Refusal);

impl<T: Into<Refusal>> From<T> for Thrown {
    fn from(refusal: T) -> Self {
        Self(refusal.into())
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(refusal): Thrown) -> Self {
        json(&refusal).into()
    }
}

type Answer<T = String> = Result<T, Thrown>;

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("what the page is told has only text keys")
}

fn parse<T: DeserializeOwned>(json: &str) -> Answer<T> {
    serde_json::from_str(json).map_err(|fault| Cause::BadOrder.because(fault).into())
}
