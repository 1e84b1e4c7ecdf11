//! What was measured of one version: its score, how bots played it, and what each new mechanic does.

use playtest::Finding;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::replay::Replay;
use crate::{Score, Signals};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Judgement {
    #[serde(flatten)]
    pub score: Score,
    /// Null where no bots played: for a free-form game, or a fallback.
    pub play: Option<Play>,
    /// One item for each new mechanic.
    pub evidence: Vec<Evidence>,
    /// What went wrong, or could not be measured.
    pub notes: Vec<String>,
}

/// How the planning bot did against the best careless bot. For a mod, their results are the best
/// streaks of whole battles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Play {
    pub playability: f32,
    pub skill_ratio: f32,
    pub skill_interval: (f32, f32),
    pub planner: f32,
    pub baseline: f32,
    /// Whether the rules always finished within a tick's budget.
    pub sound: bool,
    /// Present only for a mod.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub battles: Option<Battles>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Evidence {
    pub mechanic: String,
    pub outcome: Outcome,
    pub fired_per_minute: f32,
    pub on_against_off: Option<Comparison>,
    pub aware_against_blind: Option<Comparison>,
    /// The ticks that its experiments used, counting those that the bots only imagined.
    pub ticks: u64,
    /// A recording of a bot that uses the mechanic.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub replay: Option<Replay>,
}

/// What a mechanic was shown to do, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "evolve/")]
pub enum Outcome {
    NeverFires,
    NoEffect,
    ChangesResults,
    GivesDecision,
}

impl Outcome {
    /// A phrase to print after the mechanic's name.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::NeverFires => "never fires",
            Self::NoEffect => "has no clear effect",
            Self::ChangesResults => "changes results, with no clear decision",
            Self::GivesDecision => "gives the player a decision",
        }
    }
}

/// A difference in progress over a short episode, or one puzzle. It is real if it exceeds its margin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Comparison {
    pub difference: f32,
    pub margin: f32,
    pub pairs: u32,
}

impl From<Finding> for Comparison {
    fn from(Finding { difference, .. }: Finding) -> Self {
        Self {
            difference: difference.mean,
            margin: difference.margin(),
            pairs: difference.samples,
        }
    }
}

impl Judgement {
    /// Adds the share of the browser's checks that passed, if there was a browser.
    pub fn set_runtime(&mut self, runtime: Option<f32>, notes: Vec<String>) {
        let signals = Signals {
            runtime,
            ..self.score.signals
        };
        let (sound, playability) =
            (self.play.as_ref()).map_or((true, 1.0), |it| (it.sound, it.playability));
        self.score = Score::new(signals, sound, playability);
        self.notes.extend(notes);
    }
}

/// How whole battles ended, with the default hero and weapons.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Battles {
    /// How many battles the novice bot played. It knows nothing of the mod.
    pub played: u32,
    pub won: u32,
    /// Whether a bot that ignores the game's state won nearly all of its battles.
    pub trivial: bool,
    /// Whether any bot won a battle.
    pub winnable: bool,
}

impl Battles {
    pub fn share_won(&self) -> f32 {
        self.won as f32 / self.played.max(1) as f32
    }
}
