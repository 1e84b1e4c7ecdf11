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

/// How a model made a version.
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
    /// Each mechanic's rule, in the planner's words.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[ts(as = "Option<BTreeMap<String, String>>", optional)]
    pub rules: BTreeMap<String, String>,
    /// The mechanics that measurement showed to be added, removed or changed, whatever the plan
    /// said.
    pub changed: Vec<String>,
    /// The evaluator's reasons for `llm_creativity`.
    pub opinion: Option<String>,
    pub iterations: Vec<Iteration>,
    /// `worked` and `failed` are this version's part of the lineage's memory.
    pub worked: Vec<String>,
    pub failed: Vec<String>,
    /// The numbers of the versions whose lessons the agents were given. This version's reward
    /// updates the value of those lessons.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<u32>>", optional)]
    pub recalled: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "evolve/")]
pub enum Standing {
    /// The user's own game, unchanged.
    Given,
    /// The model wrote it, and it passed validation.
    Written,
    /// No attempt passed, so the version is a copy of its parent.
    Fallback,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Iteration {
    /// Replies that could not be used, and the validator's findings, in order.
    pub faults: Vec<String>,
    pub repairs: u32,
    /// Null if the iteration produced no game that passed.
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
