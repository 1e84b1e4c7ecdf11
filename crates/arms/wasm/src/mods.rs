//! A mod as the menus and the HUD show it.

use arena::{Battle, Mod, TICKS_PER_SECOND, VOCABULARY};
use rng::Digest;
use rules::Document;
use rules::syntax::{Action, Rule};
use serde::Serialize;
use ts_rs::TS;
use wasm_bindgen::prelude::*;

use crate::json;
use crate::rejection::Rejection;

/// Undoing a boost may leave a multiplier a rounding error away from 1.
const ROUNDING_ERROR: f32 = 0.005;

/// What never changes in a mod.
#[derive(Serialize, TS)]
#[ts(export, export_to = "arms/")]
pub struct ModInfo {
    /// The same for any two files with the same rules.
    id: String,
    /// Empty if the mod has no title.
    title: String,
    mechanics: Vec<MechanicInfo>,
    /// The meters that are not hidden.
    meters: Vec<MeterInfo>,
}

#[derive(Serialize, TS)]
#[ts(export_to = "arms/")]
struct MechanicInfo {
    name: String,
    description: String,
}

#[derive(Serialize, TS)]
#[ts(export_to = "arms/")]
struct MeterInfo {
    name: String,
    max: f32,
    /// The index of the mechanic whose colour the meter takes.
    mechanic: usize,
}

/// The `ModInfo` of this source. Throws a `Rejection`.
#[wasm_bindgen(js_name = readMod)]
pub fn read_mod(source: &str) -> Result<String, Rejection> {
    let modded = Mod::parse(source)?;
    let document = modded.document();
    let mechanics = document.mechanics.iter().map(|mechanic| MechanicInfo {
        name: rules::title_of(&mechanic.name.text),
        description: rules::describe(document, mechanic, &VOCABULARY),
    });
    let meters = document.meters.iter().filter(|meter| !meter.hidden);
    let meters = meters.map(|meter| MeterInfo {
        name: rules::title_of(&meter.name.text),
        max: meter.max,
        mechanic: first_to_change(document, &meter.name.text),
    });
    let printed = rules::print(document, &VOCABULARY);
    Ok(json(&ModInfo {
        id: Digest::default().bytes(printed.as_bytes()).hex(),
        title: document.title.clone(),
        mechanics: mechanics.collect(),
        meters: meters.collect(),
    }))
}

/// A rule's actions. An `each` loop gives the action inside it.
fn actions(rule: &Rule) -> impl Iterator<Item = &Action> {
    rule.actions.iter().map(|mut action| {
        while let Action::Each { action: inner, .. } = action {
            action = inner;
        }
        action
    })
}

fn first_to_change(document: &Document, number: &str) -> usize {
    let changes = |action: &Action| match action {
        Action::Change { slot, .. } => slot.thing.is_none() && slot.name.text == number,
        _ => false,
    };
    let mut rules = document.rules();
    let first = rules.find(|(_, rule)| actions(rule).any(changes));
    first.map_or(0, |(mechanic, _)| mechanic)
}

/// What a mod is doing now. Its lists are in the order of its `ModInfo`'s.
#[derive(Serialize, TS)]
#[ts(export_to = "arms/")]
pub struct ModStatus {
    fired: Vec<u32>,
    meters: Vec<f32>,
    /// The multipliers that are not at 1.
    multipliers: Vec<Multiplier>,
    /// How many ticks asked for more work than a mod is allowed.
    overruns: u32,
}

#[derive(Serialize, TS)]
#[ts(export_to = "arms/")]
struct Multiplier {
    #[ts(type = r#""speed" | "pace" | "power" | "haste" | "magnet""#)]
    name: &'static str,
    factor: f32,
    mechanic: usize,
    /// The seconds left, if a boost changed the multiplier.
    left: Option<f32>,
}

impl ModStatus {
    pub fn of(battle: &Battle) -> Option<Self> {
        let document = battle.setup().modded.as_ref()?.document();
        let machine = battle.machine()?;
        let boosts = || {
            let written = document.rules().flat_map(|(mechanic, rule)| {
                actions(rule).filter_map(move |action| match action {
                    Action::Boost { global, .. } => Some((mechanic, global.text.as_str())),
                    _ => None,
                })
            });
            written.zip(machine.boosts())
        };
        let turned = battle.multipliers().into_iter();
        let turned = turned.filter(|(_, factor)| (factor - 1.0).abs() > ROUNDING_ERROR);
        let multipliers = turned.map(|(name, factor)| {
            let running = boosts().filter(|&((_, global), left)| global == name && left > 0);
            let boost = running.max_by_key(|&(_, left)| left);
            Multiplier {
                name,
                factor,
                mechanic: boost.map_or_else(|| first_to_change(document, name), |it| it.0.0),
                left: boost.map(|(_, left)| left as f32 / TICKS_PER_SECOND as f32),
            }
        });
        let meters = document.meters.iter().zip(machine.meters());
        let shown = meters.filter(|(meter, _)| !meter.hidden);
        let mechanics = 0..document.mechanics.len();
        Some(Self {
            fired: mechanics
                .map(|index| machine.fired_visibly(index))
                .collect(),
            meters: shown.map(|(_, &value)| value).collect(),
            multipliers: multipliers.collect(),
            overruns: machine.overruns(),
        })
    }
}
