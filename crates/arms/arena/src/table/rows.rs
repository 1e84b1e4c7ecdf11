//! The table's rows: one for each hero, weapon and enemy.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export_to = "arena/")]
pub struct HeroRow {
    pub id: String,
    pub name: String,
    pub hp: f32,
    pub speed: f32,
    pub magnet: f32,
    pub dash_cooldown: f32,
    pub dash_damage: f32,
}

#[derive(Debug, Serialize, Deserialize, TS)]
#[ts(export_to = "arena/")]
pub struct WeaponRow {
    pub id: String,
    pub name: String,
    pub count: u32,
    /// Multiplies the slot's damage.
    pub damage: f32,
    /// Multiplies the slot's knockback.
    pub knockback: f32,
    pub hit_radius: f32,
    #[serde(flatten)]
    pub attack: Attack,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
#[serde(tag = "slot", rename_all = "snake_case")]
#[ts(export_to = "arena/")]
pub enum Attack {
    Orbit(Orbit),
    Returning(Throw),
    Shooter(Fire),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
#[ts(export_to = "arena/")]
pub struct Orbit {
    pub radius: f32,
    pub speed: f32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
#[ts(export_to = "arena/")]
pub struct Throw {
    pub speed: f32,
    pub range: f32,
    pub fan: f32,
    pub curve: f32,
    pub hover: f32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
#[ts(export_to = "arena/")]
pub struct Fire {
    pub interval: f32,
    pub shot_speed: f32,
    pub range: f32,
    pub fan: f32,
    pub hits: u32,
    pub splash: f32,
    pub homing: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export, export_to = "arena/")]
pub enum Slot {
    Orbit,
    Returning,
    Shooter,
}

#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export_to = "arena/")]
pub struct EnemyRow {
    pub id: String,
    pub name: String,
    pub hp: f32,
    pub speed: f32,
    pub damage: f32,
    pub xp: u32,
    pub after: f32,
    pub share: f32,
    /// The share of other enemies that it replaces when it stands for a quest's monster.
    pub as_foe: f32,
    pub radius: f32,
    pub weight: f32,
}

impl WeaponRow {
    pub fn slot(&self) -> Slot {
        match self.attack {
            Attack::Orbit(_) => Slot::Orbit,
            Attack::Returning(_) => Slot::Returning,
            Attack::Shooter(_) => Slot::Shooter,
        }
    }
}

impl Slot {
    pub const ALL: [Self; 3] = [Self::Orbit, Self::Returning, Self::Shooter];
}

impl fmt::Display for Slot {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Orbit => "orbit",
            Self::Returning => "returning",
            Self::Shooter => "shooter",
        })
    }
}
