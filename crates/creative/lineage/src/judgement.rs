//! What was measured of one version: its score, how bots played it, and what each new mechanic does.

use playtest::Estimate;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::replay::Replay;
use crate::{Proof, Score, Signals};

/// The number of today's judge. Judge 1 took any bonus that a bot could reach for a decision.
pub const JUDGE: u32 = 2;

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
    /// The [judge](JUDGE) that scored the version.
    #[serde(default = "first_judge", skip_serializing_if = "is_first_judge")]
    #[ts(as = "Option<u32>", optional)]
    pub judge: u32,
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

fn first_judge() -> u32 {
    1
}

fn is_first_judge(judge: &u32) -> bool {
    *judge == first_judge()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Evidence {
    pub mechanic: String,
    pub outcome: Outcome,
    pub fired_per_minute: f32,
    /// The planning bot's progress with the mechanic, less that in the parent.
    pub on_against_off: Option<Comparison>,
    pub aware_against_blind: Option<Comparison>,
    /// Absent where the mechanic never fired, or the earlier judge scored it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub proof: Option<Proof>,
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
    /// It passes the whole [`Proof`].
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

/// A difference in progress over a scene, or one puzzle. It is real if it exceeds its margin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Comparison {
    pub difference: f32,
    pub margin: f32,
    pub pairs: u32,
}

impl From<Estimate> for Comparison {
    fn from(difference: Estimate) -> Self {
        Self {
            difference: difference.mean,
            margin: difference.margin(),
            pairs: difference.samples,
        }
    }
}

impl Judgement {
    /// Whether the bots scored it before today's proof existed.
    pub fn is_by_earlier_judge(&self) -> bool {
        self.play.as_ref().is_some_and(|it| it.judge < JUDGE)
    }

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
