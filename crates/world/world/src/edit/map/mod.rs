//! The game master's changes to the map.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::EditError;
use crate::lore::Lore;
use crate::model::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[ts(export, export_to = "world/")]
pub enum MapChange {
    Name { name: String },
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Remark {
    pub name: String,
}

impl MapChange {
    /// Whether it rewrites the texts that depend on it by itself.
    pub(super) fn rewrites_texts(&self) -> bool {
        matches!(self, Self::Name { .. })
    }
}

pub(super) fn apply(_: &mut World, _: &Lore, _: MapChange) -> Result<Vec<Remark>, EditError> {
    Err(EditError::Unchanged)
}
