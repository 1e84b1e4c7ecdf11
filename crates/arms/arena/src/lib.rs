//! ODD ARMS: three minutes of horde survival as a pure, cloneable, fixed-step simulation.
//!
//! The mat is a plane with the origin at its centre. On screen, +x is right and +y is down.

mod battle;
mod bots;
mod card;
mod daily;
mod event;
mod input;
pub mod link;
mod loadout;
mod mission;
mod mods;
mod outcome;
mod quest;
mod replay;
mod setup;
pub mod table;

pub use battle::{
    Battle, Beacon, Crystal, DamageDealt, EffectKind, Enemy, Habit, Hero, ModEffect, Move, Piece,
    Summary, Warning,
};
pub use bots::{Bot, Skill};
pub use card::Card;
pub use daily::daily_seed;
pub use event::{Cause, Event, Source};
pub use input::Input;
pub use loadout::{EnemyKind, HeroId, Loadout, LoadoutError, WeaponId};
pub use mission::{Attack, Boss, Goal, Land, Mission};
pub use mods::{Mod, VOCABULARY};
pub use outcome::Outcome;
pub use quest::{Foe, Quest};
pub use replay::{Playback, Recorder, Replay, ReplayError};
pub use setup::Setup;
pub use table::{Slot, Table, table};

/// Raised by any change of code or numbers that makes the same inputs play differently.
pub const RULES_VERSION: u32 = 1;

pub const TICKS_PER_SECOND: u32 = 60;

/// One tick, in seconds.
const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The nearest whole number of ticks.
fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as u32
}
