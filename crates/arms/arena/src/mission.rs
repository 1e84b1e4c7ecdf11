//! The terms that make one quest's battle differ from another's.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export_to = "arena/")]
pub struct Mission {
    pub goal: Goal,
    /// What the mat is dressed as. It changes no rule.
    pub land: Land,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub boss: Option<Boss>,
}

/// What wins the battle. It must be done within the three minutes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "arena/")]
pub enum Goal {
    /// Defeat the boss.
    Slay,
    /// Stand in one place for long enough.
    Hold,
    /// Keep by a wagon, and keep it whole, to the end of its road.
    Escort,
    /// Pick up each piece of the prize, and then reach the way out.
    Fetch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "arena/")]
pub enum Land {
    Snow,
    Forest,
    Jungle,
    Meadow,
    Desert,
    Marsh,
    Rock,
    Shore,
}

/// A giant of the quest's foe.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export_to = "arena/")]
pub struct Boss {
    /// It makes these in turn.
    pub attacks: Vec<Attack>,
    /// Its weakness, if the players know it. Only then does a lure appear that stuns it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub weakness: Option<String>,
}

/// Each is signalled by red circles on the ground that it will strike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "arena/")]
pub enum Attack {
    /// It runs in a line through the hero.
    Charge,
    /// It jumps to where the hero stands.
    Leap,
    /// It strikes all around itself.
    Stomp,
    /// Things fall on and around the hero, one after another.
    Volley,
    /// A ring closes round the hero, and only its middle is safe.
    Ring,
    /// A line crosses the way that the hero is going.
    Snare,
}
