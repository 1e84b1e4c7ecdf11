//! What a version records when a language model wrote it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "evolve/")]
pub enum Format {
    Html,
    Rules,
}

/// How a version came to be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Authorship {
    pub model: String,
    pub format: Format,
    pub standing: Standing,
    pub title: String,
    pub concept: String,
    /// For a free-form game, the functions behind each mechanic.
    pub code: BTreeMap<String, Vec<String>>,
    /// The mechanics that were measured to have come, gone or changed, whatever the plan said.
    pub changed: Vec<String>,
    /// The evaluator's reasons for `llm_creativity`.
    pub opinion: Option<String>,
    pub iterations: Vec<Iteration>,
    /// With `failed`, this version's part of the lineage's memory.
    pub worked: Vec<String>,
    pub failed: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "evolve/")]
pub enum Standing {
    /// The user's own game, unchanged.
    Given,
    /// The model wrote it, and it passed validation.
    Written,
    /// No attempt passed, so it is its parent again.
    Fallback,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Iteration {
    /// Replies that could not be used, and the validator's findings, in order.
    pub faults: Vec<String>,
    pub repairs: u32,
    /// Null if it gave no game that passed.
    pub reward: Option<f32>,
    pub decision: Decision,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "evolve/")]
pub enum Decision {
    Continue,
    Stop,
}
