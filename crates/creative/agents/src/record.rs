//! What is stored of a model's work.

use lineage::authorship::Standing;
use lineage::{MechanicSource, PASTE};
use llm::{Reply, Request, Usage};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::agent::Agent;
use crate::evidence::Fingerprint;

/// One request, and what came of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exchange {
    pub version: u32,
    pub agent: Agent,
    /// Counts that agent's requests within the version, from 1.
    pub turn: u32,
    pub model: String,
    /// Its picture is kept only while it waits for a pasted reply.
    pub request: Request,
    /// Why the last reply was discarded, if this request asks the same question again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub discarded: Option<String>,
    /// `None` where tokens were spent but no reply came, or where one is still to be pasted.
    pub reply: Option<Reply>,
    pub usage: Usage,
}

impl Exchange {
    /// Whether its prompt waits for a pasted reply.
    pub fn is_waiting(&self) -> bool {
        self.reply.is_none() && self.model.starts_with(PASTE)
    }
}

/// An archive entry from a free-form game: a mechanic that ran, and that mattered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Discovery {
    pub name: String,
    pub rule: String,
    pub code: String,
    pub fingerprint: Fingerprint,
}

impl Discovery {
    pub fn to_source(&self) -> MechanicSource {
        MechanicSource::Code {
            name: self.name.clone(),
            rule: self.rule.clone(),
            code: self.code.clone(),
            fingerprint: json!(self.fingerprint),
        }
    }

    /// Fails for a mechanic in the rule language, or one whose fingerprint is damaged.
    pub fn from_source(source: &MechanicSource) -> serde_json::Result<Self> {
        serde_json::from_value(json!(source)["code"].take())
    }
}

/// How the versions that were asked of a model turned out. A rate is null if none was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Success {
    pub attempted: u32,
    pub written: u32,
    pub fallbacks: u32,
    pub rate: Option<f64>,
    pub rate_with_fallbacks: Option<f64>,
}

impl Success {
    /// `failed` counts the versions that could not be made at all.
    pub fn of(standings: &[Standing], failed: u32) -> Self {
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
