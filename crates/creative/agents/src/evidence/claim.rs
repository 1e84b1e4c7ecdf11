//! What a plan says of a mechanic, and what was found when that was put to the test.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Fingerprint;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    Preserve,
    Add,
    Remove,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub name: String,
    /// The functions, methods or classes that hold its rules.
    pub functions: Vec<String>,
    pub intent: Intent,
}

/// What was found of one claim. A field is `None` where it could not be measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proof {
    pub name: String,
    pub intent: Intent,
    /// The child has the mechanic's rules, in code that can be reached. For an added mechanic, only
    /// new rules count.
    pub present: bool,
    /// Those rules fired in play.
    pub ran: Option<bool>,
    /// The same inputs gave a different game with those rules switched off. Only added mechanics
    /// are tested this way.
    pub matters: Option<bool>,
    /// The plan's clause came true.
    pub holds: Option<bool>,
    pub fingerprint: Fingerprint,
    /// The source of its functions in the child.
    pub code: String,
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
                "was not reached in blind play, so its effect is unknown"
            }
            (Intent::Add, Some(true)) => "fired in play, and switching it off changes the game",
            (Intent::Add, Some(false)) => "fired in play, but switching it off changes nothing",
            (Intent::Add, None) if self.ran.is_some() => {
                "fired in play, but could not be tried switched off"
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
