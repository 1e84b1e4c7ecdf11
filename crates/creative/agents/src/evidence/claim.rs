//! What a plan says of a mechanic, and what was found when that was put to the test.

use std::fmt;

use lineage::Outcome;
use serde::{Deserialize, Serialize};

use super::Fingerprint;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    Preserve,
    #[default]
    Add,
    Remove,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub name: String,
    /// The functions, methods or classes that hold its rules.
    pub functions: Vec<String>,
    pub intent: Intent,
    /// False for a first version's plain rules, such as moving and scoring.
    pub is_twist: bool,
}

/// What was found of one claim. A field is `None` where it could not be measured.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Proof {
    pub name: String,
    pub intent: Intent,
    /// The child has the mechanic's rules, in code that can be reached. For an added mechanic, only
    /// new rules count.
    pub present: bool,
    /// Play reached those rules, and they fired.
    pub ran: Option<bool>,
    /// How often its busiest rule began to change something, in the best run in which it fired.
    pub fired_per_minute: Option<f32>,
    /// The same inputs gave another score, level or death with those rules switched off. Only added
    /// mechanics are tested this way, and the points that they pay are left out.
    pub matters: Option<bool>,
    pub pays_points: bool,
    /// It matters, and the twist that it is part of passes the whole proof.
    pub gives_decision: bool,
    /// The plan's clause came true.
    pub holds: Option<bool>,
    pub fingerprint: Fingerprint,
    /// The source of its functions in the child.
    pub code: String,
}

impl Proof {
    /// What an added mechanic was shown to do. `None` where play says nothing, since a mechanic that
    /// was not reached may only need skill.
    pub fn outcome(&self) -> Option<Outcome> {
        Some(match (self.present, self.matters) {
            (false, _) => Outcome::NeverFires,
            _ if self.gives_decision => Outcome::GivesDecision,
            (_, Some(true)) => Outcome::ChangesResults,
            (_, Some(false)) => Outcome::NoEffect,
            (_, None) => return None,
        })
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let outcome = match (self.intent, self.holds) {
            (Intent::Add, _) if self.code.is_empty() => {
                "is not in the code: no function has the planned name"
            }
            (Intent::Add, _) if !self.present => {
                "adds no rule: its code is never called, only draws, or was there before"
            }
            (Intent::Add, _) if self.ran == Some(false) => {
                "was not reached in play, so its effect is unknown"
            }
            _ if self.gives_decision => "fired in play, and passes the whole proof",
            (Intent::Add, Some(true)) => "fired in play, and switching it off changes the results",
            (Intent::Add, Some(false)) if self.pays_points => {
                "fired in play, but only pays points, which are left out"
            }
            (Intent::Add, Some(false)) => "fired in play, but makes no difference to the results",
            (Intent::Add, None) if self.ran.is_some() => {
                "fired in play, but the runs that were tried do not show whether it changes the results"
            }
            (Intent::Add, None) => "is in the code, and was not played",
            (Intent::Preserve, Some(true)) => "is preserved",
            (Intent::Preserve, Some(false)) if self.present => "no longer fires in play",
            (Intent::Preserve, Some(false)) => "was lost",
            (Intent::Remove, Some(true)) => "is gone, as planned",
            (Intent::Remove, Some(false)) => "is still there",
            (_, None) => {
                "could not be checked: the parent has no rules in functions of those names"
            }
        };
        write!(out, "{} {outcome}.", self.name)
    }
}
