//! What forging promises about counts, seeds and languages.

use proptest::prelude::*;
use serde_json::Value;
use world::{Counts, Language, Recipe, World, selftest, validate};

use crate::worlds::*;

#[test]
fn the_self_test_passes() {
    for check in selftest::run(lore()) {
        assert_eq!(check.result, Ok(()), "{}", check.name);
    }
}

/// The file with every word blanked, which leaves its ids, numbers, tokens and map.
fn without_words(value: &mut Value) {
    const TOKENS: [&str; 8] = [
        "id",
        "tipo",
        "estado",
        "modelo",
        "genero",
        "indicador",
        "celulas",
        "continuacao",
    ];
    match value {
        Value::Array(items) => items.iter_mut().for_each(without_words),
        Value::Object(fields) => {
            fields.retain(|key, field| {
                let is_word = field.is_string() || key == "textos";
                !is_word || key.ends_with("_id") || TOKENS.contains(&key.as_str())
            });
            fields.values_mut().for_each(without_words);
        }
        _ => {}
    }
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn counts_are_exact(seed: u64, kingdoms in 1..7_u32, cities in 1..6_u32, npcs in 0..7_u32, quests in 0..60_u32, events in 0..90_u32) {
        let world = sized(seed, Counts { kingdoms, cities, npcs, quests, events });
        prop_assert_eq!(validate(&world), []);
        prop_assert_eq!(world.kingdoms.len() as u32, kingdoms);
        prop_assert!(world.kingdoms.iter().all(|kingdom| kingdom.cities.len() as u32 == cities));
        prop_assert!(world.cities.iter().all(|city| city.npcs.len() as u32 == npcs));
        prop_assert_eq!((world.quests.len() as u32, world.events.len() as u32, world.turn()), (quests, events, 0));
    }

    #[test]
    fn eight_turns_equal_three_a_save_a_load_and_five(seed: u64, earlier in 0..80_u32) {
        let start = after(usual(seed), earlier);
        let saved = after(start.clone(), 3).to_json().unwrap();
        prop_assert!(after(World::from_json(&saved).unwrap(), 5) == after(start, 8));
    }

    #[test]
    fn more_quests_change_neither_the_map_nor_the_people(seed: u64, quests in 9..50_u32) {
        let (few, mut many) = (usual(seed), sized(seed, Counts { quests, ..Counts::default() }));
        prop_assert!(many.quests.iter().take(8).eq(few.quests.iter()));
        many.quests = few.quests.clone();
        prop_assert!(many == few);
    }

    #[test]
    fn the_language_changes_the_words_and_not_the_world(seed: u64) {
        let [portuguese, english] = [Language::Portuguese, Language::English]
            .map(|language| after(world::forge(&Recipe::new(seed, language), lore()).unwrap(), 60));
        prop_assert_ne!(&portuguese.npcs[0].want, &english.npcs[0].want);
        prop_assert!(portuguese.npcs.iter().map(|npc| &npc.name).eq(english.npcs.iter().map(|npc| &npc.name)));
        let [mut portuguese, mut english] = [json(&portuguese), json(&english)];
        without_words(&mut portuguese);
        without_words(&mut english);
        prop_assert!(portuguese == english);
    }
}

#[test]
fn one_city_can_hold_many_quests_and_events() {
    let world = sized(
        1,
        Counts {
            kingdoms: 1,
            cities: 1,
            npcs: 0,
            quests: 300,
            events: 300,
        },
    );
    assert_eq!((world.quests.len(), world.events.len()), (300, 300));
    assert_eq!(validate(&world), []);
}
