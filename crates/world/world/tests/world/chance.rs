//! Blank worlds, inventing records, and rerolling them.

use serde_json::json;
use world::model::Collection::{self, *};
use world::model::Record;
use world::{Edit, EditError, Editor, Language, Recipe, World};

use crate::worlds::*;

fn reroll(editor: &mut Editor, list: Collection, id: impl ToString) -> Result<(), EditError> {
    editor
        .apply(
            lore(),
            Edit::Reroll {
                list,
                id: id.to_string(),
            },
        )
        .map(drop)
}

fn invent(editor: &mut Editor, list: Collection) -> Result<String, EditError> {
    let applied = editor.apply(lore(), Edit::Invent { list, within: None })?;
    Ok(applied.id.unwrap())
}

fn blank(seed: u64) -> World {
    world::blank(&Recipe::new(seed, Language::English), lore()).unwrap()
}

#[test]
fn a_blank_world_has_land_and_nothing_else_and_can_be_saved_and_advanced() {
    let world = after(blank(1), 5);
    assert!(Collection::ALL.iter().all(|&list| world.count(list) == 0));
    assert!(!world.metadata.name.is_empty() && !world.map.as_ref().unwrap().regions.is_empty());
    assert!(World::from_json(&world.to_json().unwrap()).unwrap() == world);
}

#[test]
fn a_blank_world_can_be_filled_from_the_lore_with_no_gap_in_any_sentence() {
    for seed in 1..=4 {
        let mut editor = editor(blank(seed));
        assert!(matches!(
            invent(&mut editor, Cities),
            Err(EditError::Nowhere(Kingdoms))
        ));
        assert!(matches!(
            invent(&mut editor, Npcs),
            Err(EditError::Nowhere(Cities))
        ));
        for list in [
            Kingdoms, Kingdoms, Cities, Npcs, Npcs, Npcs, Places, Factions, Rumours, Monsters,
            Quests, Events,
        ] {
            let id = invent(&mut editor, list).unwrap_or_else(|error| panic!("{list:?}: {error}"));
            let file = json(editor.world());
            let records = file[list.key()].as_array().unwrap();
            assert!(records.iter().any(|record| record["id"] == id));
        }
        let world = editor.world();
        for kingdom in world.kingdoms.iter() {
            let ruler = world.npcs.get(kingdom.ruler.as_ref().unwrap()).unwrap();
            assert!(!ruler.name.is_empty() && !ruler.trade.is_empty() && !ruler.want.is_empty());
            assert!(
                [
                    &kingdom.name,
                    &kingdom.government,
                    &kingdom.biome,
                    &kingdom.resource,
                    &kingdom.conflict
                ]
                .iter()
                .all(|text| !text.is_empty()),
                "{kingdom:?}"
            );
        }
        assert!(
            world
                .cities
                .iter()
                .all(|city| city.population > 0 && !city.description.is_empty())
        );
        assert!(
            world
                .npcs
                .iter()
                .all(|npc| npc.age > 0 && !npc.trade.is_empty() && !npc.want.is_empty())
        );
        let text = String::from_utf8(editor.stored()).unwrap();
        assert_eq!(
            ["  ", " .", " ,", "\" "]
                .into_iter()
                .find(|gap| text.contains(gap)),
            None
        );
    }
}

#[test]
fn a_rerolled_character_keeps_their_place_and_notes_and_is_renamed_everywhere() {
    let mut editor = editor(usual(7));
    let old = editor.world().npcs[1].clone();
    editor
        .apply(
            lore(),
            update(
                Npcs,
                &old.id,
                json!({ "mestre": { "anotacoes": "owes us" } }),
            ),
        )
        .unwrap();
    reroll(&mut editor, Npcs, &old.id).unwrap();
    let new = editor.world().npcs[1].clone();
    assert_eq!(
        (&new.id, new.age, &new.trade, &new.city),
        (&old.id, old.age, &old.trade, &old.city)
    );
    assert!(new.name != old.name && new.look != old.look && new.secret != old.secret);
    assert_eq!(new.marks.notes, "owes us");
    assert!(!editor.world().to_json().unwrap().contains(&old.name));
    reroll(&mut editor, Npcs, &old.id).unwrap();
    assert!(![&old.name, &new.name].contains(&&editor.world().npcs[1].name));
}

#[test]
fn most_records_of_each_kind_can_be_rerolled_and_no_count_changes() {
    let world = usual(11);
    for list in [
        Kingdoms, Cities, Npcs, Monsters, Quests, Relations, Events, Places, Factions, Rumours,
    ] {
        let mut editor = editor(world.clone());
        let file = json(&world);
        let ids: Vec<_> = file[list.key()]
            .as_array()
            .unwrap()
            .iter()
            .take(6)
            .map(|record| record["id"].as_str().unwrap())
            .collect();
        let rolled = ids
            .iter()
            .filter(|id| reroll(&mut editor, list, id).is_ok())
            .count();
        assert!(
            rolled * 2 >= ids.len(),
            "{list:?}: {rolled} of {}",
            ids.len()
        );
        assert!(
            Collection::ALL
                .iter()
                .all(|&list| editor.world().count(list) == world.count(list))
        );
    }
}

#[test]
fn a_locked_record_is_not_rerolled() {
    let mut editor = editor(usual(7));
    let city = editor.world().cities[0].clone();
    editor
        .apply(
            lore(),
            update(Cities, &city.id, json!({ "mestre": { "travado": true } })),
        )
        .unwrap();
    assert!(
        reroll(&mut editor, Cities, &city.id)
            .unwrap_err()
            .to_string()
            .contains("locked")
    );
    assert_eq!(editor.world().cities[0].label(), city.name);
}

#[test]
fn rerolling_a_monster_does_not_go_back_and_forth_between_two() {
    let mut editor = editor(blank(2));
    let id = invent(&mut editor, Monsters).unwrap();
    let mut seen = std::collections::HashSet::new();
    for _ in 0..12 {
        let (list, id) = (Monsters, id.clone());
        editor.apply(lore(), Edit::Reroll { list, id }).unwrap();
        seen.insert(editor.world().monsters[0].name.clone());
    }
    assert!(seen.len() > 4, "{seen:?}");
}
