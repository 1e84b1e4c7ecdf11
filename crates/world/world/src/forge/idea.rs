//! What the game master asks of a new world, besides its seed and its size.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::model::*;

/// Whatever is left out is the seed's to decide.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export, export_to = "world/")]
pub struct Idea {
    pub land: Option<LandShape>,
    pub climate: Option<ClimateKind>,
}
