//! Sketches of a puzzle's levels, from which the composer lays out ones that need a twist.

use serde::Deserialize;

/// A map with chances left in it. `docs/contributing/twists.md` describes the notation.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sketch {
    /// The names or types of the answers that it is for. It is for any, if there are none.
    #[serde(rename = "for")]
    pub answers: String,
    /// Whether it combines the twist with something else, and so comes after a level that teaches it.
    pub hard: bool,
    pub map: String,
}

/// Some rows that any sketch can take in by name. Rooms that share a name stand in for each other.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Room {
    pub name: String,
    pub map: String,
}
