//! What turns and quests do to a world, and what they must leave alone.

use std::collections::{BTreeSet, HashSet};

use serde_json::json;
use world::model::*;
use world::{Edit, Ending, World, validate, why};

use crate::worlds::*;

#[test]
fn a_thousand_turns_neither_empty_nor_swell_nor_silence_the_world() {
    let people = |world: &World| {
        world
            .cities
            .iter()
            .map(|city| u64::from(city.population))
            .sum::<u64>()
    };
    let (mut changes, mut kinds) = (BTreeSet::new(), HashSet::new());
    for seed in 0..6 {
        let mut world = usual(seed);
        let start = people(&world);
        for _ in 0..10 {
            let before = world.events.len();
            world = after(world, 100);
            assert!((start * 7 / 10..start * 13 / 10).contains(&people(&world)));
            let new = world.events.iter().skip(before);
            let of_schemes = new.clone().filter(|event| event.scheme.is_some()).count();
            let others = new.count() - of_schemes;
            assert!(
                (40..220).contains(&others) && (15..100).contains(&of_schemes),
                "{others}, {of_schemes}"
            );
            assert!(world.quests.iter().any(Quest::is_open));
        }
        assert_eq!(validate(&world), []);
        let at_large = world.npcs.iter().filter(|npc| npc.is_at_large()).count();
        assert!(
            (42..=60).contains(&at_large) && world.cities.len() == 12,
            "{at_large}"
        );
        let crownings = world
            .events
            .iter()
            .filter(|event| event.scheme.is_none())
            .flat_map(|event| &event.effects)
            .filter(|change| matches!(change, Change::Ruler { .. }));
        assert!((1..30).contains(&crownings.count()));
        assert!(world.npcs.iter().filter(|npc| npc.died.is_none()).count() > 24);
        assert!(world.kingdoms.iter().all(|kingdom| {
            world
                .npcs
                .get(kingdom.ruler.as_ref().unwrap())
                .unwrap()
                .died
                .is_none()
        }));
        changes.extend(
            world
                .events
                .iter()
                .flat_map(|event| &event.effects)
                .map(|change| json!(change)["tipo"].as_str().unwrap().to_owned()),
        );
        kinds.extend(
            world
                .events
                .iter()
                .filter(|event| !event.effects.is_empty())
                .map(|event| event.kind.clone()),
        );
    }
    // The rest take a party.
    assert_eq!(
        Vec::from_iter(changes).join(" "),
        "diplomacia dominio fronteira governante indicador libertacao lideranca morte posse prisao relacao rota ruina"
    );
    assert_eq!(kinds.len(), 7);
}

#[test]
fn drought_leads_to_famine_revolt_and_a_new_ruler() {
    let chained = |world: World| {
        let caused = |event: &Event, key: &str| {
            event
                .causes
                .iter()
                .map(|id| world.events.get(id).unwrap())
                .find(|cause| cause.template == key)
        };
        world
            .events
            .iter()
            .filter(|event| matches!(event.effects.first(), Some(Change::Ruler { .. })))
            .any(|crowning| {
                caused(crowning, "revolt")
                    .and_then(|e| caused(e, "famine"))
                    .and_then(|e| caused(e, "drought"))
                    .is_some()
            })
    };
    assert!((0..6).any(|seed| chained(after(usual(seed), 1000))));
}

#[test]
fn every_starving_city_can_say_why() {
    let (mut world, mut starving) = (usual(2), 0);
    for _ in 0..60 {
        world = after(world, 5);
        for city in world.cities.iter().filter(|city| city.now.food < 25) {
            let food = why(&world, city)
                .into_iter()
                .find(|each| each.stat == Stat::Food)
                .unwrap();
            let cause = world.events.get(&food.history[0].event).unwrap();
            assert!(cause.effects.iter().any(|change| matches!(
                change,
                Change::Stat {
                    stat: Stat::Food,
                    by: ..0,
                    ..
                }
            )));
            starving += 1;
        }
    }
    assert!(starving > 3);
}

#[test]
fn locked_records_and_the_game_masters_characters_never_change() {
    let lists = ["reinos", "cidades", "npcs", "missoes", "relacoes", "rotas"];
    for seed in 0..4 {
        let mut start = json(&usual(seed));
        for list in lists {
            for record in start[list].as_array_mut().unwrap().iter_mut().step_by(3) {
                record["mestre"]["travado"] = true.into();
            }
        }
        for npc in start["npcs"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .skip(1)
            .step_by(3)
        {
            npc.as_object_mut().unwrap().remove("mestre");
        }
        let end = json(&after(read(&start), 600));
        for list in lists {
            let pairs = start[list]
                .as_array()
                .unwrap()
                .iter()
                .zip(end[list].as_array().unwrap());
            for (before, now) in pairs.filter(|(before, _)| {
                before["mestre"]["travado"] == true || list == "npcs" && before["mestre"].is_null()
            }) {
                assert_eq!(before, now);
            }
        }
        assert_ne!(start["cidades"], end["cidades"]);
    }
}

#[test]
fn the_game_masters_rulers_fall_only_with_consent() {
    let rulers = |world: &World| {
        world
            .kingdoms
            .iter()
            .map(|kingdom| kingdom.ruler.clone().unwrap())
            .collect::<Vec<_>>()
    };
    for consents in [false, true] {
        let mut editor = editor(usual(1));
        let first = rulers(editor.world());
        for id in &first {
            let fields = json!({ "traco": "do mestre", "mestre": { "permite_destino": consents } });
            editor
                .apply(lore(), update(Collection::Npcs, id, fields))
                .unwrap();
        }
        assert_eq!(
            rulers(&after(editor.world().clone(), 600)) != first,
            consents
        );
    }
}

#[test]
fn a_choice_changes_the_world_and_may_lead_on() {
    let mut editor = editor(usual(2026));
    let quest = editor
        .world()
        .quests
        .iter()
        .find(|quest| quest.choices.iter().any(|c| !c.sequel.is_empty()))
        .unwrap()
        .clone();
    let choice = quest
        .choices
        .iter()
        .position(|choice| !choice.sequel.is_empty())
        .unwrap();
    let before = editor.world().clone();
    let resolve = Edit::Resolve {
        quest: quest.id.clone(),
        ending: Ending::Choice(choice as u32),
    };
    editor.apply(lore(), resolve.clone()).unwrap();

    let world = editor.world();
    let (record, sequel) = (
        world.events.iter().last().unwrap(),
        world.quests.iter().last().unwrap(),
    );
    assert_eq!(world.quests.get(&quest.id).unwrap().state, QuestState::Done);
    assert_eq!(
        (&record.description, &record.quest),
        (&quest.choices[choice].result, &Some(quest.id.clone()))
    );
    assert_eq!(
        (&sequel.previous, &sequel.giver),
        (&Some(quest.id), &quest.giver)
    );
    assert!(!record.effects.is_empty());
    for change in &record.effects {
        if let Change::Stat { city, stat, by } = change {
            assert_eq!(
                world.cities.get(city).unwrap().stat(*stat),
                before.cities.get(city).unwrap().stat(*stat) + i64::from(*by)
            );
        }
    }
    assert!(
        editor
            .apply(lore(), resolve)
            .unwrap_err()
            .to_string()
            .contains("already ended")
    );
}

#[test]
fn ignored_quests_go_wrong_and_ties_and_events_start_new_ones() {
    let world = after(usual(5), 300);
    for quest in world.quests.iter().take(8) {
        assert_eq!(quest.state, QuestState::Expired);
        let record = world
            .events
            .iter()
            .find(|event| event.quest.as_ref() == Some(&quest.id))
            .unwrap();
        assert_eq!(
            (Some(record.start), record.effects.is_empty()),
            (quest.deadline, false)
        );
    }
    let from_ties = world.quests.iter().filter(|quest| quest.relation.is_some());
    for quest in from_ties.clone() {
        let tie = world
            .relations
            .get(quest.relation.as_ref().unwrap())
            .unwrap();
        let pair = HashSet::from([Some(tie.a.clone()), Some(tie.b.clone())]);
        assert_eq!(pair, [quest.giver.clone(), quest.opponent.clone()].into());
    }
    let plots: HashSet<_> = from_ties.map(|quest| &quest.template).collect();
    assert!(plots.len() >= 2, "{plots:?}");
    assert!(world.quests.iter().any(|quest| quest.cause.is_some()));
}
