//! Checks that an installed build forges, validates, advances and stores worlds correctly.

use rng::Digest;

use crate::model::*;
use crate::{Counts, Lore, Recipe, advance, forge, validate};

/// The digest of the brief's example after eight turns. It changes with any rule or any lore.
const KNOWN_DIGEST: &str = "f9d88107c819bd3b";

pub struct Check {
    pub name: &'static str,
    pub result: Result<(), String>,
}

type Outcome = Result<(), String>;
type Trial = fn(&Lore) -> Outcome;

/// Runs every check with `lore`. Only the built-in lore has a known digest to compare with.
pub fn run(lore: &Lore) -> Vec<Check> {
    let trials: [(&str, Trial); 8] = [
        ("counts are as asked", counts),
        ("references hold, in both languages", references),
        ("broken worlds are caught", faults),
        ("events start and end with the turns", turns),
        ("a seed gives one world", seeds),
        ("a saved world reads back and goes on the same", saving),
        (
            "the smallest worlds work, and absurd ones are refused",
            extremes,
        ),
        ("this build gives the published world", |_| digest()),
    ];
    trials
        .into_iter()
        .map(|(name, trial)| Check {
            name,
            result: trial(lore),
        })
        .collect()
}

fn expect(holds: bool, otherwise: &str) -> Outcome {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

fn made(lore: &Lore, recipe: &Recipe, turns: u32) -> Result<World, String> {
    let mut world = forge(recipe, lore).map_err(|error| error.to_string())?;
    advance(&mut world, lore, turns).map_err(|error| error.to_string())?;
    world.check().map_err(|error| error.to_string())?;
    Ok(world)
}

/// The example in the brief.
fn example(seed: u64) -> Recipe {
    let counts = Counts {
        kingdoms: 3,
        cities: 2,
        npcs: 3,
        quests: 5,
        events: 4,
    };
    Recipe {
        counts,
        ..Recipe::new(seed, Language::Portuguese)
    }
}

fn counts(lore: &Lore) -> Outcome {
    let world = made(lore, &example(2026), 0)?;
    let found = [
        world.kingdoms.len(),
        world.cities.len(),
        world.npcs.len(),
        world.quests.len(),
        world.events.len(),
    ];
    expect(
        found == [3, 6, 18, 5, 4],
        &format!("kingdoms, cities, NPCs, quests and events are {found:?}, not [3, 6, 18, 5, 4]"),
    )
}

fn references(lore: &Lore) -> Outcome {
    [Language::Portuguese, Language::English]
        .into_iter()
        .try_for_each(|language| made(lore, &Recipe::new(1, language), 50).map(drop))
}

fn faults(lore: &Lore) -> Outcome {
    let world = made(lore, &example(2026), 0)?;
    expect(
        world.relations.len() > 1 && !world.events.is_empty(),
        "there is too little in the world to break",
    )?;
    type Damage = fn(&mut World);
    let damages: [(&str, Damage); 6] = [
        ("cidades[0].reino_id", |world| {
            world.cities[0].kingdom = String::from("nowhere").into()
        }),
        ("npcs[0].cidade_id", |world| {
            world.npcs[0].city = String::from("nowhere").into()
        }),
        ("relacoes[0].npc_b_id", |world| {
            world.relations[0].b = world.relations[0].a.clone()
        }),
        ("relacoes[1].npc_b_id", |world| {
            (world.relations[1].a, world.relations[1].b) =
                (world.relations[0].b.clone(), world.relations[0].a.clone())
        }),
        ("relacoes[0].intensidade", |world| {
            world.relations[0].intensity = 6
        }),
        ("eventos[0].estado", |world| {
            world.events[0].state = EventState::Ended
        }),
    ];
    damages.into_iter().try_for_each(|(place, damage)| {
        let mut broken = world.clone();
        damage(&mut broken);
        expect(
            validate(&broken).iter().any(|fault| fault.place == place),
            &format!("a fault at {place} was missed"),
        )
    })
}

fn turns(lore: &Lore) -> Outcome {
    let world = made(lore, &example(2026), 30)?;
    expect(world.turn() == 30, "the calendar did not advance")?;
    expect(
        world
            .events
            .iter()
            .any(|event| event.state == EventState::Ended),
        "no event ended",
    )?;
    expect(
        world.events.iter().any(|event| event.start > 0),
        "no event began",
    )
}

fn seeds(lore: &Lore) -> Outcome {
    let world = made(lore, &example(1234), 8)?;
    expect(
        world == made(lore, &example(1234), 8)?,
        "one seed gave two worlds",
    )?;
    expect(
        world.cities != made(lore, &example(1235), 8)?.cities,
        "two seeds gave one world",
    )
}

fn saving(lore: &Lore) -> Outcome {
    let saved = made(lore, &example(7), 3)?
        .to_json()
        .map_err(|error| error.to_string())?;
    let mut world = World::from_json(&saved).map_err(|error| error.to_string())?;
    advance(&mut world, lore, 5).map_err(|error| error.to_string())?;
    expect(
        world == made(lore, &example(7), 8)?,
        "3 turns, a save and 5 turns differ from 8 turns",
    )
}

fn extremes(lore: &Lore) -> Outcome {
    let least = Counts {
        kingdoms: 1,
        cities: 1,
        npcs: 0,
        quests: 0,
        events: 0,
    };
    made(
        lore,
        &Recipe {
            counts: least,
            ..example(3)
        },
        20,
    )?;
    let absurd = [
        Counts {
            kingdoms: 0,
            ..least
        },
        Counts {
            npcs: u32::MAX,
            ..least
        },
    ];
    expect(
        absurd.iter().all(|counts| counts.check(0).is_err()),
        "an absurd count was accepted",
    )
}

fn digest() -> Outcome {
    let saved = made(Lore::built_in(), &example(2026), 8)?
        .to_json()
        .map_err(|error| error.to_string())?;
    let found = Digest::default().bytes(saved.as_bytes()).hex();
    expect(
        found == KNOWN_DIGEST,
        &format!("its digest is {found}, not {KNOWN_DIGEST}"),
    )
}
