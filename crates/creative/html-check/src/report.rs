//! The result of the browser check: its findings, which checks passed, and how far play got.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Check, Coverage, Finding, Run, Scoreboard};

/// Which of the play checks passed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayChecks {
    /// The page ran to the end without hanging or running out of memory.
    pub loads: bool,
    /// It raised no error, and got every script and picture that it asked for.
    pub clean: bool,
    /// It showed more than one colour.
    pub paints: bool,
    /// It looked different from the same run without input.
    pub reacts: bool,
    /// It has no start screen, or got past it.
    pub starts: bool,
    /// It looked different from the same run with no input after the first that it answered.
    pub steers: bool,
    /// It did not show "game over" from the moment that it started.
    pub lasts: bool,
    /// A number on its screen changed.
    pub advances: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Screenshot {
    /// "start", "play", "end" or "fault".
    pub name: String,
    #[serde(serialize_with = "to_base64", deserialize_with = "from_base64")]
    pub png: Vec<u8>,
}

/// How far the search and the players got.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reach {
    /// The game time that the best run took to reach its score, or the last new code.
    pub seconds: f32,
    /// The highest that was seen. Each is null if the game shows none that could be read.
    pub score: Option<f64>,
    pub level: Option<f64>,
    /// Whether a score, a level or a count of anything else ever rose.
    pub advanced: bool,
    /// The game was played and lost, or most of its code ran, and still its score never rose.
    pub blocked: bool,
    /// The share of the game's own syntax nodes that ran. Null for packed code.
    pub code_share: Option<f32>,
    /// The largest functions that never ran, or else those with a part that never did.
    pub not_reached: Vec<String>,
    /// The best score, or level, in the replay of each player's run.
    pub player_scores: Vec<Option<f64>>,
    pub runs: u32,
    /// The game time of all the runs.
    pub seconds_played: f32,
}

/// A run, with the code that ran in it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlayedRun {
    pub run: Run,
    pub coverage: Coverage,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub findings: Vec<Finding>,
    pub checks: PlayChecks,
    /// The check could not start or steer the game, and cannot tell whether a person could.
    pub missed_way_in: bool,
    /// `None` if only the blind player played.
    pub reach: Option<Reach>,
    pub screenshots: Vec<Screenshot>,
    pub scoreboard: Scoreboard,
    /// The best run first, and then each that reached new code.
    pub runs: Vec<PlayedRun>,
}

impl Report {
    pub fn ok(&self) -> bool {
        !self.findings.iter().any(Finding::is_fault)
    }

    fn ignores_input(&self) -> bool {
        let is_about_input = |it: &Finding| matches!(it.check, Check::Input | Check::Start);
        (self.findings.iter()).any(|it| it.is_fault() && is_about_input(it))
    }

    /// The `runtime` signal: the share that passed of loads, paints, reacts to input and raises no
    /// error. Input is left out if the way in was missed.
    pub fn runtime(&self) -> f32 {
        let it = self.checks;
        let reacts = it.reacts && !self.ignores_input();
        share(&[it.loads, it.paints, it.clean, reacts][..4 - usize::from(self.missed_way_in)])
    }

    /// The playability gate: 0 for a game that cannot be played at all, or in which nobody
    /// advanced, and otherwise the share that passed of `clean`, `steers` and `advances`. `None`
    /// if the way in was missed.
    pub fn playability(&self) -> Option<f32> {
        let it = self.checks;
        let is_blocked = self.reach.as_ref().is_some_and(|it| it.blocked);
        let works = it.reacts && it.starts && it.lasts && !self.ignores_input() && !is_blocked;
        match it.loads && it.paints {
            true if self.missed_way_in => None,
            true if works => Some(share(&[it.clean, it.steers, it.advances])),
            _ => Some(0.0),
        }
    }
}

fn share(checks: &[bool]) -> f32 {
    checks.iter().filter(|it| **it).count() as f32 / checks.len() as f32
}

impl fmt::Display for Reach {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let gains = [("a score of", self.score), ("level", self.level)];
        let gains = gains.map(|(name, value)| value.map(|it| format!("{name} {it}")));
        let (gains, seconds) = (Vec::from_iter(gains.into_iter().flatten()), self.seconds);
        match gains.is_empty() {
            true => write!(
                out,
                "Play got {seconds:.0} s in, and no score could be read."
            )?,
            false => write!(
                out,
                "Play reached {} in {seconds:.0} s.",
                gains.join(" and ")
            )?,
        }
        for score in self.player_scores.iter().flatten() {
            write!(out, " The player reached {score}.")?;
        }
        if let Some(share) = self.code_share {
            write!(out, " {}% of the code ran.", (100.0 * share).floor())?;
        }
        match self.not_reached.is_empty() {
            true => Ok(()),
            false => write!(out, " Not reached: {}.", self.not_reached.join(", ")),
        }
    }
}

fn to_base64<S: Serializer>(bytes: &[u8], out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&STANDARD.encode(bytes))
}

fn from_base64<'a, D: Deserializer<'a>>(given: D) -> Result<Vec<u8>, D::Error> {
    (STANDARD.decode(String::deserialize(given)?)).map_err(serde::de::Error::custom)
}
