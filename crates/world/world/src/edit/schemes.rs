//! The game master's word on schemes.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::EditError;
use crate::lore::Lore;
use crate::model::*;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export, export_to = "world/")]
pub enum SchemeAction {
    /// Stops its clock.
    Pause,
    Resume,
    /// The party has foiled the present step, with no need of its quest.
    Foil,
    /// The present step happens now.
    CarryOut,
    /// The party has stopped the antagonist for good.
    Defeat,
}

pub fn add_antagonists(_world: &mut World, _lore: &Lore) -> Result<(), EditError> {
    Err(EditError::NothingFits)
}

pub fn act(_: &mut World, _: &Lore, _: &SchemeId, _: SchemeAction) -> Result<(), EditError> {
    Err(EditError::NothingFits)
}
