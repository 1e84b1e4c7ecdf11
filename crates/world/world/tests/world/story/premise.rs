//! What the game master asks of a world's story is what the world is.

use serde_json::json;
use world::entries::EntryWriter;
use world::model::*;
use world::{Audience, Counts, Idea, Language, Recipe, World, validate};

use super::contradictions::{contradictions, leaks};
use crate::worlds::*;

fn premise(fields: serde_json::Value) -> Premise {
    serde_json::from_value(fields).unwrap()
}

fn recipe(seed: u64, fields: serde_json::Value) -> Recipe {
    let premise = premise(fields);
    premise.check(lore()).unwrap();
    Recipe {
        idea: Idea {
            premise,
            ..Idea::default()
        },
        ..Recipe::new(seed, Language::English)
    }
}

fn forged(seed: u64, fields: serde_json::Value) -> World {
    world::forge(&recipe(seed, fields), lore()).unwrap()
}

/// The gazetteer's words, in lower case.
fn words(world: &World) -> Vec<String> {
    let view = world.view(Audience::GameMaster);
    let html = EntryWriter::new(&view, lore()).gazetteer(&str::to_owned);
    let words = html[html.find("<main>").unwrap()..].split(|it: char| !it.is_alphabetic());
    words.map(str::to_lowercase).collect()
}

#[test]
fn three_rival_trading_cities_under_a_dying_sun_god_are_plainly_that() {
    for (seed, language) in [(11, Language::English), (12, Language::Portuguese)] {
        let god = ["um deus do sol moribundo", "a dying sun god"][language as usize];
        let fields = json!({ "vocacao": "comércio", "politica": "rivalidade", "deuses": [god], "sem": ["elves"] });
        let mut recipe = recipe(seed, fields);
        (recipe.language, recipe.idea.land) = (language, Some(LandShape::Archipelago));
        recipe.counts = Counts {
            kingdoms: 3,
            cities: 1,
            ..Counts::default()
        };
        let start = world::forge(&recipe, lore()).unwrap();
        let god = &start.articles[0].name;
        assert_eq!((start.events.len(), start.quests.len()), (6, 8));
        assert!(start.cities.iter().all(|it| it.description.contains(god)));
        assert!(start.schemes[0].goal.contains(god));
        let traders = ["merchant-princes", "company", "free-market", "bank"];
        assert!(
            start
                .kingdoms
                .iter()
                .all(|it| traders.contains(&&*it.regime))
        );

        let world = after(start.clone(), 30);
        let count =
            |test: &dyn Fn(&Event) -> bool| world.events.iter().filter(|it| test(it)).count();
        let of_rivals = ["embargo", "spies", "outdoing", "border"];
        assert!(
            count(&|it| it.description.contains(god)) >= 8,
            "seed {seed}"
        );
        assert!(
            count(&|it| of_rivals.contains(&&*it.template)) >= 3,
            "seed {seed}"
        );
        assert!(world.kingdoms.iter().all(|it| it.rivals.len() == 2));
        assert_eq!(
            [contradictions(&start, &world), leaks(&world)].concat(),
            [""; 0]
        );
        assert_eq!(validate(&world), []);
    }
}

#[test]
fn what_is_excluded_is_in_no_name_or_sentence() {
    let asked = [
        "no elves",
        "Dragons",
        "goblin",
        "wolves",
        "ghosts",
        "assassins",
    ];
    let banned =
        "elf elves dragon dragons wyvern goblin goblins wolf wolves ghost assassin assassins";
    let is_banned = |word: &&String| banned.split(' ').any(|it| it == *word);
    let found = |world| Vec::from_iter(words(&after(world, 60)).iter().filter(is_banned).cloned());
    assert!(found(english(1)).len() > 5);
    for seed in 1..=3 {
        let world = forged(seed, json!({ "sem": asked }));
        assert!(world.npcs.iter().all(|it| !fold(&it.name).contains("elf")));
        assert_eq!(found(world), [""; 0]);
    }
    assert!(forged(1, json!({ "sem": ["gods"] })).articles.is_empty());
}

#[test]
fn a_tone_changes_the_cities_the_words_and_the_events() {
    let [heroic, grim, eerie, whimsical] = ["heroico", "sombrio", "sinistro", "fabuloso"]
        .map(|it| after(forged(4, json!({ "tom": it })), 60));
    let wry = after(english(4), 60);
    for (world, own) in [
        (&heroic, ["deed-of-valour", "call-for-champions"]),
        (&grim, ["purge", "scavengers"]),
        (&eerie, ["wrongness", "returned"]),
        (&whimsical, ["enchantment", "odd-visitor"]),
    ] {
        let count = |world: &World| {
            world
                .events
                .iter()
                .filter(|it| own.contains(&&*it.template))
                .count()
        };
        assert!(count(world) >= 4 && count(&wry) == 0, "{own:?}");
        let is_new = |it: &&Kingdom| wry.kingdoms.iter().all(|usual| usual.custom != it.custom);
        assert_eq!(world.kingdoms.iter().filter(is_new).count(), 4);
    }
    let wealth = |world: &World| {
        world
            .cities
            .iter()
            .map(|it| it.normal.prosperity)
            .sum::<i32>()
    };
    assert!(wealth(&grim) < wealth(&wry) && wealth(&wry) < wealth(&heroic));
    let uncanny = |world: &World| {
        world
            .monsters
            .iter()
            .filter(|it| it.nature == Nature::Uncanny)
            .count()
    };
    assert!(uncanny(&eerie) > uncanny(&wry));
}

#[test]
fn everybody_is_of_one_of_the_peoples_and_so_are_their_kin_and_newcomers() {
    let peoples = json!(["humans", "anões", "Tidefolk: gilled pearl divers"]);
    let world = after(forged(5, json!({ "povos": peoples })), 80);
    let kinds = ["human", "dwarf", "Tidefolk"];
    assert!(world.npcs.iter().all(|it| kinds.contains(&&*it.ancestry)));
    assert!(world.npcs.iter().any(|it| it.arrived.is_some()));
    for (kingdom, kind) in world.kingdoms.iter().zip(kinds) {
        let people = Vec::from_iter(world.npcs.iter().filter(|it| it.kingdom == kingdom.id));
        assert!(people.iter().filter(|it| it.ancestry == kind).count() * 2 >= people.len());
    }
    for kin in world
        .relations
        .iter()
        .filter(|it| it.kind == RelationKind::Kinship)
    {
        let [a, b] = [&kin.a, &kin.b].map(|id| &world.npcs.get(id).unwrap().ancestry);
        assert_eq!(a, b);
    }
    let own = world
        .articles
        .iter()
        .find(|it| it.name == "Tidefolk")
        .unwrap();
    assert_eq!(own.description, "Gilled pearl divers.");
    let renamed = edited(&world, [rename(Collection::Articles, &own.id, "Merrow")]);
    assert!(!prose(&renamed).to_string().contains("Tidefolk"));
}

#[test]
fn every_quest_is_near_the_partys_level() {
    for level in [1, 7, 18] {
        let world = after(forged(6, json!({ "nivel": level })), 40);
        let levels = Vec::from_iter(world.quests.iter().map(|it| it.level));
        assert!(
            levels.iter().all(|it| it + 2 >= level && *it <= level + 4),
            "{level}: {levels:?}"
        );
        assert_eq!(world.places.iter().filter(|it| it.is_lair()).count(), 24);
    }
}

#[test]
fn a_central_threat_is_the_first_scheme_and_is_felt_but_kept_secret() {
    let typed = "A lich queen is gathering the bones of every drowned sailor";
    let listed = Premise::choices(lore(), Language::English).threats;
    for (seed, threat) in (0..).zip(
        listed
            .iter()
            .map(|it| &*it.key)
            .chain([typed, "Zorblax {returns}"]),
    ) {
        // One world has too few people for a scheme.
        let mut recipe = recipe(seed, json!({ "ameaca": threat }));
        (recipe.counts.kingdoms, recipe.counts.npcs) = (2, if seed == 0 { 0 } else { 4 });
        let start = world::forge(&recipe, lore()).unwrap();
        let scheme = &start.schemes[0];
        let of_it = |id: &Option<SchemeId>| id.as_ref() == Some(&scheme.id);
        assert!(!scheme.omens.is_empty(), "{threat}");
        assert!(start.quests.iter().any(|it| of_it(&it.scheme)), "{threat}");
        assert_eq!(
            start
                .rumours
                .iter()
                .filter(|it| it.truth.contains(&scheme.goal))
                .count(),
            2
        );
        let world = after(start.clone(), 25);
        let omens = world
            .events
            .iter()
            .filter(|it| it.template.starts_with("omen/"));
        assert_eq!(omens.count(), 4, "{threat}");
        assert_eq!(
            [contradictions(&start, &world), leaks(&world)].concat(),
            [""; 0]
        );
        if threat.contains(' ') {
            assert!(scheme.title == threat && scheme.goal.contains(threat));
            assert!(!seen_text(&world.with_all_revealed()).contains(threat));
        }
    }
    let world = forged(1, json!({ "ameaca": typed }));
    assert_eq!(world.schemes[0].omens, "undead");
}

#[test]
fn a_premise_that_cannot_be_met_is_refused_with_its_cause() {
    for (fields, cause) in [
        (
            json!({ "povos": ["elves"], "sem": ["no elfos"] }),
            "is excluded",
        ),
        (
            json!({ "ameaca": "dragon", "sem": ["dragons"] }),
            "is excluded",
        ),
        (json!({ "povos": ["dwarves", "Anões"] }), "twice"),
        (json!({ "sem": ["the"] }), "no world can be written"),
        (json!({ "nivel": 21 }), "from 1 to 20"),
        (json!({ "ameaca": "a".repeat(601) }), "over 600 letters"),
        (json!({ "deuses": vec!["a"; 41] }), "more than 40"),
    ] {
        let refusal = premise(fields).check(lore()).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
