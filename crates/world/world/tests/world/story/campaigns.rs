//! Whole campaigns. With `ODDFORGE_ALL_STORIES` set, as `cargo xtask long` does, there are more of
//! them and they are longer.

use std::collections::{BTreeMap, HashSet};

use world::model::*;
use world::{Audience, Language, Recipe, World};

use super::contradictions::{contradictions, leaks};
use super::party::{BUSY, Campaign, Habits};
use crate::worlds::{after, lore};

fn is_full() -> bool {
    std::env::var_os("ODDFORGE_ALL_STORIES").is_some()
}

fn forged(seed: u64) -> World {
    let language = [Language::English, Language::Portuguese][seed as usize % 2];
    world::forge(&Recipe::new(seed, language), lore()).unwrap()
}

/// How often each plot has come up: a quest's, a scheme's, or one text of an event.
fn plots(world: &World) -> BTreeMap<String, usize> {
    let quests = world
        .quests
        .iter()
        .map(|it| format!("quest {}", it.template));
    let schemes = world.schemes.iter().map(|it| it.template.clone());
    let events = world
        .events
        .iter()
        .filter(|it| !it.template.is_empty() && !it.template.contains('/'));
    let events = events.map(|it| format!("event {} {}", it.template, it.variant));
    let mut plots = BTreeMap::new();
    for plot in quests.chain(schemes).chain(events) {
        *plots.entry(plot).or_default() += 1;
    }
    plots
}

#[test]
fn campaigns_are_driven_by_schemes_repeat_little_and_never_contradict_themselves() {
    let mut openings = HashSet::new();
    let seeds = if is_full() { 1..=10 } else { 1..=2 };
    for seed in seeds.clone() {
        let mut campaign = Campaign::new(forged(seed), BUSY);
        campaign.play(100, |before, world| {
            if is_full() || world.turn() % 4 == 0 {
                let faults = [contradictions(before, world), leaks(world)].concat();
                assert!(
                    faults.is_empty(),
                    "seed {seed}, turn {}: {faults:#?}",
                    world.turn()
                );
            }
        });
        let world = campaign.world();
        let of_schemes = world.events.iter().filter(|it| it.scheme.is_some()).count();
        let (plot, most) = plots(world).into_iter().max_by_key(|it| it.1).unwrap();
        let is_in_a_lair = |it: &&Quest| {
            it.place
                .as_ref()
                .is_some_and(|id| world.places.get(id).unwrap().is_lair())
        };
        let in_lairs = world.quests.iter().filter(is_in_a_lair).count();
        let (events, quests) = (world.events.len(), world.quests.len());
        println!(
            "seed {seed}: {of_schemes} of {events} events from {} schemes, {in_lairs} of {quests} \
             quests in lairs, the commonest plot {most} times",
            world.schemes.len()
        );
        assert!(
            of_schemes * 5 >= events,
            "seed {seed}: {of_schemes} of {events}"
        );
        assert!(most <= 2, "seed {seed}: {plot}, {most} times");
        assert!(
            in_lairs * 2 <= quests,
            "seed {seed}: {in_lairs} of {quests}"
        );
        let names_a_faction = |it: &Event| {
            world
                .factions
                .iter()
                .any(|f| it.description.contains(&f.name))
        };
        assert!(world.events.iter().any(names_a_faction), "seed {seed}");
        assert!(
            world.npcs.iter().any(|it| it.arrived.is_some()),
            "seed {seed}"
        );
        openings.insert(Vec::from_iter(
            world.schemes.iter().take(3).map(|it| it.template.clone()),
        ));
    }
    assert_eq!(openings.len(), seeds.count());
}

#[test]
fn opposing_the_antagonists_and_ignoring_them_give_two_different_histories() {
    for seed in if is_full() { 21..=30 } else { 21..=21 } {
        let [opposed, ignored] = [1.0, 0.0].map(|schemes| {
            let habits = Habits {
                schemes,
                others: 0.0,
                failures: 0.0,
            };
            let mut campaign = Campaign::new(forged(seed), habits);
            campaign.play(60, |_, _| {});
            campaign.world().clone()
        });
        let held = |world: &World| {
            let is_fallen = |it: &&City| world.holder(it).is_some() || it.ruined;
            world.cities.iter().filter(is_fallen).count()
        };
        let first =
            |world: &World| Vec::from_iter(world.schemes.iter().take(3).map(|it| it.state.clone()));
        let titles = |world: &World| {
            let events = world.events.iter().filter(|it| it.start > 0);
            HashSet::<String>::from_iter(events.map(|it| it.description.clone()))
        };
        let shared = titles(&opposed).intersection(&titles(&ignored)).count();
        println!(
            "seed {seed}: opposed {:?}, ignored {:?} with {} cities fallen; {shared} of {} events shared",
            first(&opposed),
            first(&ignored),
            held(&ignored),
            titles(&ignored).len()
        );
        assert!(
            first(&opposed).iter().all(|it| *it == SchemeState::Lost),
            "seed {seed}"
        );
        assert_eq!(first(&ignored)[0], SchemeState::Won, "seed {seed}");
        assert!(opposed.cities.iter().all(|it| opposed.holder(it).is_none()));
        assert!(held(&ignored) > held(&opposed), "seed {seed}");
        assert!(shared * 2 < titles(&ignored).len(), "seed {seed}");
        assert!(opposed.cities.iter().any(|it| it.reputation >= 30));
        assert!(ignored.cities.iter().all(|it| it.reputation <= 0));
        let map = |world: &World| {
            world::atlas::svg(&world.view(Audience::Players), lore(), true).unwrap()
        };
        assert!(!map(&opposed).contains("href=\"#held\""));
        assert!(
            ["#held", "#ruin"]
                .iter()
                .any(|it| map(&ignored).contains(&format!("href=\"{it}\"")))
        );
    }
}

#[test]
fn a_thousand_turns_neither_kill_explode_nor_quiet_the_world_and_leak_no_scheme() {
    for seed in if is_full() { 41..=44 } else { 41..=41 } {
        let start = forged(seed);
        let mut world = start.clone();
        for century in 1..=10 {
            let before = world.clone();
            // The party plays all of every other campaign, and in the rest does nothing.
            world = match is_full() && seed % 2 == 0 {
                true => {
                    let mut campaign = Campaign::new(world, BUSY);
                    campaign.play(100, |_, _| {});
                    campaign.world().clone()
                }
                false => after(world, 100),
            };
            let at = format!("seed {seed}, turn {}", century * 100);
            let new = || world.events.iter().skip(before.events.len());
            let of_schemes = new().filter(|it| it.scheme.is_some()).count();
            let people = |world: &World| world.npcs.iter().filter(|it| it.is_at_large()).count();
            let souls = |world: &World| world.cities.iter().map(|it| it.population).sum::<u32>();
            let standing = world.cities.iter().filter(|it| !it.ruined).count();
            let quests = world.quests.len() - before.quests.len();
            println!(
                "{at}: {} events, {of_schemes} of schemes, {quests} quests, {} people, {} souls, {standing} cities",
                new().count(),
                people(&world),
                souls(&world)
            );
            assert!(
                (60..=320).contains(&new().count()) && of_schemes >= 15 && quests >= 20,
                "{at}"
            );
            assert!(
                (people(&start) * 3 / 4..=people(&start) * 3 / 2).contains(&people(&world)),
                "{at}"
            );
            assert!(
                (souls(&start) / 2..=souls(&start) * 2).contains(&souls(&world)),
                "{at}"
            );
            assert!(standing * 3 >= world.cities.len() * 2, "{at}");
            let faults = [contradictions(&world, &world), leaks(&world)].concat();
            assert!(faults.is_empty(), "{at}: {faults:#?}");
        }
        assert_eq!(world::validate(&world), []);
    }
}

/// `ODDFORGE_CHRONICLES=FOLDER` writes three chronicles and their recaps there, to be read by a person.
#[test]
#[allow(clippy::disallowed_methods, reason = "these are not a user's files")]
fn a_chronicle_tells_who_wanted_what_and_what_the_party_changed() {
    let folder = std::env::var("ODDFORGE_CHRONICLES").ok();
    let first = std::env::var("ODDFORGE_SEED").map_or(70, |it| it.parse().unwrap());
    for (number, seed) in (1..).zip(first..first + folder.as_ref().map_or(1, |_| 3)) {
        let mut campaign = Campaign::new(forged(seed), BUSY);
        campaign.play(60, |_, _| {});
        let world = campaign.world();
        let text = world
            .view(Audience::GameMaster)
            .chronicle(lore())
            .to_string();
        if let Some(folder) = &folder {
            std::fs::write(
                format!("{folder}/chronicle-{number}.txt"),
                format!("{text}\n"),
            )
            .unwrap();
            let recap = world.recap(lore()).join("\n\n");
            std::fs::write(format!("{folder}/recap-{number}.txt"), recap + "\n").unwrap();
        }
        for scheme in world.schemes.iter().filter(|it| !it.is_untouched()) {
            let villain = world.npcs.get(scheme.villain.as_ref().unwrap()).unwrap();
            let foiled = scheme
                .steps
                .iter()
                .filter(|it| it.state == StepState::Foiled);
            // A finale that ended on the antagonist's terms is told by those.
            let is_settled = !scheme.terms.is_empty() && text.contains(&scheme.terms);
            let foiled = foiled.rev().skip(is_settled.into());
            for told in foiled
                .map(|it| &it.deed)
                .chain([&villain.name, &scheme.goal])
            {
                assert!(text.contains(told), "seed {seed}: {told}");
            }
        }
        assert!(!text.contains(['{', '}']) && !text.contains(" ."), "{text}");
    }
}
