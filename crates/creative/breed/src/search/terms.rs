//! What a search is told, and what it tells.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// How much play a generation's search may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export, export_to = "evolve/")]
pub enum Pace {
    /// A quarter of the ticks.
    Quick,
    #[default]
    Full,
}

impl Pace {
    /// The budget is the ticks that the planning bot spends on this many episodes of the parent.
    pub(super) fn episodes(self) -> u64 {
        match self {
            Self::Quick => 240,
            Self::Full => 960,
        }
    }
}

/// The whole method, or one with a part left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    Full,
    /// No lesson steers a later draft.
    NoMemory,
    /// Entries are drawn whether or not they fit. Nothing is removed, or wired into.
    NoPlanner,
    /// Drafts are well-typed rules made at random. They are playtested like any others.
    RandomMutation,
}

/// What a generation is doing, for a progress display.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "stage", rename_all = "snake_case")]
#[ts(export, export_to = "evolve/")]
pub enum Stage {
    Screening { drafts: usize },
    Playtesting { finalists: usize },
    Tuning,
    Scoring,
}
