//! The upgrade cards that a level offers. `battle/cards.rs` deals and applies them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::WeaponId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "id", rename_all = "snake_case")]
#[ts(export, export_to = "arena/")]
pub enum Card {
    /// Unlocks an orbit weapon. The first offer is of these alone.
    Orbit {
        weapon: WeaponId,
    },
    OrbitOverload,
    AnotherRound,
    FullBlast,
    LiveALittle,
}
