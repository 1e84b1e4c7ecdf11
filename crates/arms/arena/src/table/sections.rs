//! The table's sections: the numbers that hold for every hero, weapon and enemy.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

macro_rules! sections {
    ($($name:ident { $($field:ident: $kind:ty),* $(,)? })*) => {$(
        #[derive(Debug, Serialize, Deserialize, TS)]
        #[serde(deny_unknown_fields)]
        #[ts(export_to = "arena/")]
        pub struct $name {
            $(pub $field: $kind),*
        }
    )*};
}

sections! {
    Arena { duration: f32, limit: f32, margin: f32 }
    DefaultLoadout { hero: String, returning: String, shooter: String }
    Body { invulnerable_after_hit: f32, radius: f32 }
    Dash { speed: f32, radius: f32, duration: f32, invulnerable: f32, knockback: f32 }
    Nova { energy: u32, energy_per_kill: u32, radius: f32, damage: f32, knockback: f32 }
    Critical { every: u32, damage: f32 }
    Frenzy { streak: u32, duration: f32, attack_speed: f32, cooldown: f32 }
    Spawn {
        cap: u32,
        ring: [f32; 2],
        opening_ring: [f32; 2],
        opening: f32,
        interval: f32,
        interval_fall: f32,
        interval_floor: f32,
        hp_scale: f32,
        hp_doubles_in: f32,
        opening_pack: f32,
        pack: [f32; 2],
        pack_spread: f32,
    }
    Surge { every: f32, radius: f32, size: u32, growth: u32, lull: f32 }
    Warnings {
        first: f32,
        interval: f32,
        interval_slope: f32,
        interval_floor: f32,
        fuse: f32,
        radius: f32,
        damage: f32,
    }
    Quests {
        might: f32,
        might_per_level: f32,
        mission_might_per_level: f32,
        last_level: u32,
        chief_hp: f32,
        chief_radius: f32,
        chief_weight: f32,
    }
    Goals {
        hold_for: f32,
        hold_radius: f32,
        escort_for: f32,
        escort_radius: f32,
        wagon_radius: f32,
        wagon_lasts: f32,
        raider_every: u32,
        pieces: u32,
        piece_radius: f32,
        piece_weight: f32,
        exit_for: f32,
        exit_radius: f32,
    }
    Bosses {
        wave: u32,
        hp: f32,
        quarry_hp: f32,
        speed: f32,
        damage: f32,
        signal: f32,
        rest: f32,
        lure_every: f32,
        lure_radius: f32,
        stunned_for: f32,
        stunned_damage: f32,
    }
    Endless { cap: u32, cap_growth: f32, packs_double_in: f32, hp_doubles_in: f32, longest: f32 }
    Crystals { magnet_radius: f32, pickup_radius: f32, pull: f32, cap: u32 }
    Levels { first_need: u32, need_scale: f32, need_step: f32, heal_per_pick: f32 }
    Upgrades {
        orbit_overload: OrbitOverload,
        another_round: AnotherRound,
        full_blast: FullBlast,
        live_a_little: LiveALittle,
    }
    OrbitOverload { count: u32, max_count: u32, damage: f32 }
    AnotherRound { speed: f32, range: f32, damage: f32 }
    FullBlast { damage: f32, speed: f32, count: u32, max_extra: u32 }
    LiveALittle { speed: f32, hp: f32 }
    Slots { orbit: OrbitSlot, returning: ReturningSlot, shooter: ShooterSlot }
    OrbitSlot { damage: f32, knockback: f32, spin: f32, rest: f32 }
    ReturningSlot { damage: f32, knockback: f32, interval: f32, flight: f32, rest: f32 }
    ShooterSlot { damage: f32, knockback: f32 }
}
