//! What the HUD and the scene show of a mission.

use arena::{Attack, Battle, Beacon};
use rng::Vec2;
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(export_to = "arms/")]
pub struct MissionStatus {
    /// This, `wagon` and `flight` are shares from 0 to 1.
    done: f32,
    beacon: Option<Beacon>,
    pieces: u32,
    /// The health of an escort's wagon, which stands at the beacon.
    wagon: Option<f32>,
    #[ts(as = "Vec<[f32; 2]>")]
    road: Vec<Vec2>,
    attack: Option<Attack>,
    flight: Option<f32>,
    stunned: bool,
    lure: Option<Beacon>,
}

impl MissionStatus {
    pub fn of(battle: &Battle) -> Option<Self> {
        battle.mission()?;
        let wagon = battle.wagon().map(|(_, health)| health);
        Some(Self {
            done: battle.goal_done(),
            beacon: battle.beacon(),
            pieces: battle.pieces_carried(),
            wagon,
            road: wagon.map_or(Vec::new(), |_| battle.road().to_vec()),
            attack: battle.boss_attack(),
            flight: battle.boss_flight(),
            stunned: battle.is_boss_stunned(),
            lure: battle.lure(),
        })
    }
}
