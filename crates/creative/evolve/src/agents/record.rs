//! What is stored of a model's work.

use std::collections::BTreeMap;

use llm::{Reply, Request, Usage};
use serde::{Deserialize, Serialize};

use super::{Agent, Format, Standing};
use crate::Taste;
use crate::evidence::Fingerprint;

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
    /// The designer's pins and bans, by the number of the first version that they held for.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub tastes: BTreeMap<u32, Taste>,
    /// Whether its latest run had a browser.
    pub browser: bool,
    /// Whether it ended on a version that failed with nothing to fall back on.
    pub failed: bool,
}

impl Commission {
    /// As it was when a version was planned, so that a replay plans it in the same way.
    pub fn taste(&self, version: u32) -> Taste {
        let latest = self.tastes.range(..=version).next_back();
        latest.map(|it| it.1.clone()).unwrap_or_default()
    }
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
