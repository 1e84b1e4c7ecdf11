//! The game's numbers, read from `content/arena/numbers.toml`, which says what each one means.

mod rows;
mod sections;

use std::sync::LazyLock;

pub use rows::*;
pub use sections::*;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export, export_to = "arena/")]
pub struct Table {
    pub arena: Arena,
    pub default_loadout: DefaultLoadout,
    pub body: Body,
    pub dash: Dash,
    pub nova: Nova,
    pub critical: Critical,
    pub frenzy: Frenzy,
    pub spawn: Spawn,
    pub surge: Surge,
    pub warning: Warnings,
    pub quest: Quests,
    pub goal: Goals,
    pub boss: Bosses,
    pub endless: Endless,
    pub crystals: Crystals,
    pub levels: Levels,
    pub upgrades: Upgrades,
    pub slots: Slots,
    pub heroes: Vec<HeroRow>,
    pub weapons: Vec<WeaponRow>,
    pub enemies: Vec<EnemyRow>,
}

pub fn table() -> &'static Table {
    static TABLE: LazyLock<Table> = LazyLock::new(|| {
        let text = include_str!("../../../../../content/arena/numbers.toml");
        let mut value = toml::from_str(text).expect("the built-in table is TOML");
        fold_ours(&mut value);
        value
            .try_into()
            .expect("the built-in table has every number")
    });
    &TABLE
}

/// Moves each `ours.` key up beside the brief's keys: the mark is for readers only.
fn fold_ours(value: &mut toml::Value) {
    match value {
        toml::Value::Array(rows) => rows.iter_mut().for_each(fold_ours),
        toml::Value::Table(section) => {
            if let Some(toml::Value::Table(ours)) = section.remove("ours") {
                for (key, number) in ours {
                    let brief = section.insert(key, number);
                    assert!(brief.is_none(), "a number is both the brief's and ours");
                }
            }
            section.iter_mut().for_each(|(_, inner)| fold_ours(inner));
        }
        _ => {}
    }
}
