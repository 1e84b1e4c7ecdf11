//! What is stored of a model's work.

use std::collections::BTreeMap;

use llm::{Reply, Request, Usage};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Agent;
use crate::evidence::Fingerprint;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "evolve/")]
pub enum Format {
    Html,
    Rules,
}

/// All that a run needs to be resumed or replayed. It says nothing of the service.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Commission {
    pub idea: String,
    pub seed: u64,
    pub format: Format,
    /// The user's own game, if version 1 is that.
    pub origin: Option<String>,
    pub generations: u32,
    /// The most for one version.
    pub iterations: u32,
    /// For each version that is not the child of the one before it, its parent's number.
    pub branches: BTreeMap<u32, u32>,
    /// Whether its latest run had a browser.
    pub browser: bool,
    /// Whether it ended on a version that failed with nothing to fall back on.
    pub failed: bool,
}

/// One request, and what came of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exchange {
    pub version: u32,
    pub agent: Agent,
    /// Counts that agent's requests within the version, from 1.
    pub turn: u32,
    pub model: String,
    pub request: Request,
    /// Absent where tokens were spent and no reply came of them.
    pub reply: Option<Reply>,
    pub usage: Usage,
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

/// An archive entry from a free-form game: a mechanic that ran, and that mattered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Discovery {
    pub name: String,
    pub rule: String,
    pub code: String,
    pub fingerprint: Fingerprint,
}

/// Of the versions asked of a model. A rate is null if there were none.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Success {
    pub attempted: u32,
    pub written: u32,
    pub fallbacks: u32,
    pub rate: Option<f64>,
    pub rate_with_fallbacks: Option<f64>,
}

impl Success {
    pub(crate) fn of(standings: &[Standing], failed: u32) -> Self {
        let count = |wanted| standings.iter().filter(|it| **it == wanted).count() as u32;
        let (written, fallbacks) = (count(Standing::Written), count(Standing::Fallback));
        let attempted = written + fallbacks + failed;
        let share = |part: u32| (attempted > 0).then(|| f64::from(part) / f64::from(attempted));
        Self {
            attempted,
            written,
            fallbacks,
            rate: share(written),
            rate_with_fallbacks: share(written + fallbacks),
        }
    }
}
