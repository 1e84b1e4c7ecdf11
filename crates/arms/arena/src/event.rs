//! What happened in a tick, for sound, effects and statistics.

use rng::Vec2;
use serde::Serialize;
use ts_rs::TS;

use crate::{Card, EnemyKind, Outcome, Slot, WeaponId};

/// What hurt an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "arena/")]
pub enum Source {
    Orbit,
    Returning,
    Shooter,
    Dash,
    Nova,
    Mod,
}

/// What hurt the hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "arena/")]
pub enum Cause {
    Contact,
    Warning,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[ts(export, export_to = "arena/")]
pub enum Event {
    Hit {
        enemy: u32,
        #[ts(as = "[f32; 2]")]
        position: Vec2,
        damage: f32,
        critical: bool,
        source: Source,
    },
    Kill {
        enemy: u32,
        kind: EnemyKind,
        #[ts(as = "[f32; 2]")]
        position: Vec2,
        source: Source,
    },
    Hurt {
        damage: f32,
        cause: Cause,
    },
    Dash {
        #[ts(as = "[f32; 2]")]
        position: Vec2,
        #[ts(as = "[f32; 2]")]
        direction: Vec2,
    },
    NovaReady,
    Nova {
        #[ts(as = "[f32; 2]")]
        position: Vec2,
        radius: f32,
    },
    /// One volley of the shooter.
    Shot {
        weapon: WeaponId,
        #[ts(as = "[f32; 2]")]
        direction: Vec2,
    },
    /// One throw of all the returning blades.
    Throw {
        weapon: WeaponId,
        #[ts(as = "[f32; 2]")]
        direction: Vec2,
    },
    /// A returning blade is back in the hero's hand.
    Catch {
        weapon: WeaponId,
    },
    Splash {
        weapon: WeaponId,
        #[ts(as = "[f32; 2]")]
        position: Vec2,
        radius: f32,
    },
    /// A mod's explosion.
    Blast {
        #[ts(as = "[f32; 2]")]
        position: Vec2,
        radius: f32,
    },
    Pickup {
        value: u32,
    },
    LevelUp {
        level: u32,
    },
    UpgradePicked {
        card: Card,
    },
    Frenzy,
    Surge {
        wave: u32,
        #[ts(as = "[f32; 2]")]
        position: Vec2,
        radius: f32,
    },
    WarningPlaced {
        #[ts(as = "[f32; 2]")]
        position: Vec2,
        radius: f32,
    },
    WarningExploded {
        #[ts(as = "[f32; 2]")]
        position: Vec2,
        radius: f32,
    },
    /// A mission's boss comes in.
    BossArrived {
        #[ts(as = "[f32; 2]")]
        position: Vec2,
    },
    /// The hero took the lure.
    BossStunned {
        #[ts(as = "[f32; 2]")]
        position: Vec2,
    },
    /// The hero picked up a piece of a mission's prize.
    Claimed {
        #[ts(as = "[f32; 2]")]
        position: Vec2,
    },
    End {
        outcome: Outcome,
    },
}

impl From<Slot> for Source {
    fn from(slot: Slot) -> Self {
        match slot {
            Slot::Orbit => Self::Orbit,
            Slot::Returning => Self::Returning,
            Slot::Shooter => Self::Shooter,
        }
    }
}
