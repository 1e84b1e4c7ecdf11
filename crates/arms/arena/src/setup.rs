//! What a battle starts from: a loadout, and perhaps a mod and a quest.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Loadout, Mod, Quest};

/// All that decides a battle, apart from its dice and its inputs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(export, export_to = "arena/")]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    pub loadout: Loadout,
    #[serde(rename = "mod", default, skip_serializing_if = "Option::is_none")]
    #[ts(as = "Option<String>", optional)]
    pub modded: Option<Mod>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub quest: Option<Quest>,
}

impl From<Loadout> for Setup {
    fn from(loadout: Loadout) -> Self {
        Self {
            loadout,
            ..Self::default()
        }
    }
}
