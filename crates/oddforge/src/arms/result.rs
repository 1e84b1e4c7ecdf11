//! A finished battle, in words or as JSON.

use arena::{Battle, Loadout, Outcome, Slot, Summary, WeaponId};
use serde::Serialize;

use crate::failure::Failure;
use crate::output::{json, say};

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    summary: Summary,
    seed: u64,
    #[serde(flatten)]
    loadout: Loadout,
    orbit: Option<WeaponId>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    mechanics: Vec<Mechanic>,
}

/// A mechanic of the battle's mod, and how often it fired.
#[derive(Serialize)]
struct Mechanic {
    name: String,
    says: String,
    fired: u32,
}

fn mechanics(battle: &Battle) -> Vec<Mechanic> {
    let Some((modded, machine)) = battle.setup().modded.as_ref().zip(battle.machine()) else {
        return Vec::new();
    };
    let document = modded.document();
    let all = document.mechanics.iter().enumerate();
    all.map(|(index, mechanic)| Mechanic {
        name: rules::title_of(&mechanic.name.text),
        says: rules::describe(document, mechanic, &arena::VOCABULARY),
        fired: machine.fired_visibly(index),
    })
    .collect()
}

pub fn print(battle: &Battle, seed: u64, as_json: bool) -> Result<(), Failure> {
    let summary = battle.summary().expect("the battle was played to its end");
    if as_json {
        json(&Report {
            summary,
            seed,
            loadout: battle.setup().loadout,
            orbit: battle.weapon(Slot::Orbit).map(|(weapon, _)| weapon),
            mechanics: mechanics(battle),
        })
    } else {
        say(as_text(battle, &summary, seed))
    }
}

fn as_text(battle: &Battle, summary: &Summary, seed: u64) -> String {
    let hero = &battle.hero().id.row().name;
    let ending = match (summary.outcome, summary.endless) {
        (Outcome::Won, false) => "won",
        (Outcome::Lost, false) => "lost",
        (Outcome::Won, true) => "won, and outlasted endless play",
        (Outcome::Lost, true) => "won, and fell in endless play",
    };
    let dealt = summary.damage;
    let weapons = Slot::ALL
        .into_iter()
        .zip([dealt.orbit, dealt.returning, dealt.shooter]);
    let weapons = weapons.filter_map(|(slot, damage)| {
        let (weapon, level) = battle.weapon(slot)?;
        Some((format!("{}, level {level}", weapon.row().name), damage))
    });
    let damage: String = weapons
        .chain([("Dash".into(), dealt.dash), ("Nova".into(), dealt.nova)])
        .chain((dealt.modded > 0.0).then(|| ("Mod".into(), dealt.modded)))
        .map(|(source, damage)| format!("  {source:<28}{damage:>8.0}\n"))
        .collect();
    let mechanics: String = mechanics(battle)
        .iter()
        .map(|it| format!("\n{} (fired {} times)\n  {}\n", it.name, it.fired, it.says))
        .collect();
    format!(
        "{hero} {ending} after {:.1} s: {} defeated, best streak {}, level {}.\n\n\
         Damage dealt\n{damage}{mechanics}\nSeed {seed}, digest {}",
        summary.seconds, summary.defeated, summary.best_streak, summary.level, summary.digest
    )
}
