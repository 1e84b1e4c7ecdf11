//! What the HUD shows.

use arena::{Battle, Card, Slot, Summary, TICKS_PER_SECOND, WeaponId, table};
use serde::Serialize;
use ts_rs::TS;

use crate::mission::MissionStatus;
use crate::mods::ModStatus;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(export, export_to = "arms/")]
pub struct Status {
    tick: u32,
    seconds_left: u32,
    hp: u32,
    max_hp: u32,
    /// This, `dash` and `frenzy` are shares from 0 to 1.
    nova: f32,
    dash: f32,
    frenzy: f32,
    streak: u32,
    defeated: u32,
    wave: u32,
    level: u32,
    xp: u32,
    need: u32,
    /// Orbit, returning and shooter, each with its level.
    arms: [Option<(WeaponId, u32)>; 3],
    cards: Vec<Card>,
    queued: u32,
    summary: Option<Summary>,
    can_go_on: bool,
    endless: bool,
    enemies: usize,
    magnet: f32,
    /// The share of its HP that a quest's chief has left, while it is alive.
    chief: Option<f32>,
    mission: Option<MissionStatus>,
    modded: Option<ModStatus>,
}

impl Status {
    pub fn of(battle: &Battle) -> Self {
        let hero = battle.hero();
        Self {
            tick: battle.tick(),
            seconds_left: battle.ticks_left().div_ceil(TICKS_PER_SECOND),
            hp: hero.hp.ceil() as u32,
            max_hp: hero.max_hp.ceil() as u32,
            nova: hero.energy as f32 / table().nova.energy as f32,
            dash: 1.0 - hero.dash_cooldown(),
            frenzy: battle.frenzy(),
            streak: battle.streak(),
            defeated: battle.defeated(),
            wave: battle.wave(),
            level: battle.level(),
            xp: battle.xp(),
            need: battle.need(),
            arms: Slot::ALL.map(|slot| battle.weapon(slot)),
            cards: battle.cards().to_vec(),
            queued: battle.queued(),
            summary: battle.summary(),
            can_go_on: battle.can_go_on(),
            endless: battle.in_endless_play(),
            enemies: battle.enemies().len(),
            magnet: battle.magnet_reach(),
            chief: battle.chief().map(|chief| chief.hp / chief.max_hp),
            mission: MissionStatus::of(battle),
            modded: ModStatus::of(battle),
        }
    }
}
