//! "Fill in the rest".

use proptest::prelude::*;
use serde_json::{Value, json};
use world::fill::Filling;
use world::model::Collection::{self, *};
use world::{Edit, Language, Recipe, World};

use crate::worlds::*;

fn blank(seed: u64, language: Language) -> World {
    world::blank(&Recipe::new(seed, language), lore()).unwrap()
}

/// One kingdom, one town, and a record of each sort that has no town.
fn typed(language: Language) -> World {
    let article = |name, kind| add(Articles, json!({ "nome": name, "tipo": kind }));
    let local = |list, mut fields: Value| {
        fields["cidade_id"] = "cidade-001".into();
        add(list, fields)
    };
    let records = [
        add(Kingdoms, json!({ "nome": "Orl" })),
        add(Cities, json!({ "nome": "Brookby", "reino_id": "reino-01" })),
        local(Npcs, json!({ "nome": "Odo Marsh", "pronomes": "he/him" })),
        local(Npcs, json!({ "nome": "Pia Rook", "genero": "feminino" })),
        local(
            Npcs,
            json!({ "nome": "Ulla Vane", "genero": "feminino", "mestre": { "oculto": true } }),
        ),
        local(Places, json!({ "nome": "Wet Boot Inn" })),
        local(Factions, json!({ "nome": "Salt Guild" })),
        add(Monsters, json!({ "nome": "Ash Dog", "nivel": 2 })),
        add(Wanderers, json!({ "nome": "Tam Reed" })),
        article("Solenne", "divindade"),
        article("Iron Crown", "item"),
        article("Gullwater", "região"),
    ];
    edited(&blank(7, language), records)
}

fn filled(world: &World) -> World {
    edited(world, [Edit::Fill])
}

fn records(world: &World, list: Collection) -> Vec<Value> {
    let parsed = |row| serde_json::from_str(&world.record(list, row).to_json()).unwrap();
    (0..world.count(list)).map(parsed).collect()
}

/// The text of every record that `before` lacks.
fn additions(before: &World, after: &World) -> String {
    let added = |&list: &Collection| records(after, list).split_off(before.count(list));
    Value::from_iter(Collection::ALL.iter().flat_map(added)).to_string()
}

#[track_caller]
fn assert_only_adds(before: &World, after: &World) {
    for &list in Collection::ALL {
        assert!(after.count(list) >= before.count(list));
        for (old, mut new) in records(before, list).into_iter().zip(records(after, list)) {
            for key in ["npc_ids", "cidade_ids"] {
                if let Some(ids) = old[key].as_array() {
                    new[key].as_array_mut().unwrap().truncate(ids.len());
                }
            }
            if list == Kingdoms && old["cidade_ids"] == json!([]) {
                new["capital_id"] = Value::Null;
            }
            assert_eq!(old, new);
        }
    }
    assert_eq!(before.metadata, after.metadata);
}

#[test]
fn a_few_typed_records_become_a_world_to_play_in_that_uses_them() {
    for language in [Language::English, Language::Portuguese] {
        let before = typed(language);
        let mut editor = editor(before.clone());
        editor.apply(lore(), Edit::Fill).unwrap();
        let world = editor.world().clone();
        assert!(editor.undo() && *editor.world() == before);
        assert_only_adds(&before, &world);
        let counts = [Kingdoms, Cities, Wanderers, Schemes, Quests].map(|it| world.count(it));
        assert_eq!(counts, [1, 3, 1, 2, 4]);

        let added = additions(&before, &world);
        for name in [
            "Odo Marsh",
            "Pia Rook",
            "Salt Guild",
            "Tam Reed",
            "Solenne",
            "Iron Crown",
            "Gullwater",
        ] {
            assert!(added.contains(name), "{name}");
        }
        assert!(!added.contains("Ulla") && !added.contains("npc-0003"));
        let dog = Some(before.monsters[0].id.clone());
        assert!(world.places.iter().any(|it| it.monster == dog));
        assert!(world.places.iter().any(|it| it.name.ends_with(" Solenne")));
        let givers = Vec::from_iter(world.quests.iter().flat_map(|it| &it.giver));
        assert!(before.npcs.iter().any(|it| givers.contains(&&it.id)));
        let foreseen = Filling::between(&before, &world);
        assert!(foreseen.used.iter().any(|it| it.names == ["Tam Reed"]));

        let later = after(world.clone(), 30);
        let news = additions(&world, &later);
        assert!(news.contains("Odo Marsh") || news.contains("Pia Rook"));
        assert!(before.npcs.iter().eq(later.npcs.iter().take(3)));
    }
}

#[test]
fn a_thread_follows_a_rename_and_keeps_an_unknown_name_from_players() {
    let world = filled(&typed(Language::English));
    let town = world.cities.iter().map(|it| it.id.clone()).collect();
    let what = world::Reveal::Towns(town);
    let told = seen_text(&edited(&world, [Edit::Reveal { what }]));
    assert!(
        told.contains("Odo Marsh") && !told.contains("Tam Reed") && !told.contains("Iron Crown")
    );
    let id = &world.wanderers[0].id;
    let text = json(&edited(&world, [rename(Wanderers, id, "Wat Sedge")])).to_string();
    assert!(text.matches("Wat Sedge").count() >= 3 && !text.contains("Tam Reed"));
    let god = &world.articles[0].id;
    let renamed = edited(&world, [rename(Articles, god, "Umbra")]);
    assert!(renamed.places.iter().any(|it| it.name.ends_with(" Umbra")));
    assert!(!told.contains("Solenne") && !json(&renamed).to_string().contains("Solenne"));
}

#[test]
fn a_forged_world_lacks_nothing_and_empty_land_lacks_everything() {
    let forged = usual(2026);
    assert!(Filling::between(&forged, &filled(&forged)).added.is_empty());
    let world = filled(&blank(3, Language::English));
    assert_eq!((world.kingdoms.len(), world.cities.len()), (2, 6));
    assert!(world.kingdoms.iter().all(|it| it.ruler.is_some()) && !world.lacks_antagonists());
}

#[test]
fn a_king_of_the_game_masters_asks_for_no_errand_and_hidden_cities_get_nobody() {
    let king = rename(Npcs, "npc-0001", "King Odo");
    let world = filled(&edited(&typed(Language::English), [king]));
    let king = Some(world.npcs[0].id.clone());
    assert!(
        world
            .quests
            .iter()
            .all(|it| it.giver != king && it.opponent != king)
    );

    let before = edited(&typed(Language::English), [hide(Cities, "cidade-001")]);
    let world = filled(&before);
    assert!(world.cities[0] == before.cities[0] && !world.lacks_antagonists());
    assert_eq!(
        Filling::between(&before, &world).left_alone[0].names,
        ["Brookby"]
    );
}

/// A world that was forged without something and played, or else blank land, with `own` typed in.
fn mixed(seed: u64, own: &[(usize, usize, u8)]) -> World {
    let counts = world::Counts {
        kingdoms: 2,
        cities: 2,
        npcs: seed as u32 % 3,
        quests: 0,
        events: 1,
    };
    let mut editor = editor(match seed % 2 {
        0 => after(sized(seed, counts), 3),
        _ => blank(seed, Language::English),
    });
    let lists = [
        Kingdoms, Cities, Cities, Npcs, Npcs, Npcs, Places, Factions, Monsters, Wanderers, Articles,
    ];
    for (number, &(list, home, marks)) in own.iter().enumerate() {
        let (list, world) = (lists[list % lists.len()], editor.world());
        let mut fields = json!({
            "nome": format!("Own{number}x"),
            "mestre": { "oculto": marks % 7 == 0, "travado": marks % 5 == 0, "permite_destino": marks % 3 == 0 },
        });
        let id = |list| {
            (world.count(list) > 0).then(|| world.record(list, home % world.count(list)).id())
        };
        match list {
            Cities => fields["reino_id"] = json!(id(Kingdoms)),
            Npcs | Places | Factions => fields["cidade_id"] = json!(id(Cities)),
            Articles => fields["tipo"] = ["divindade", "item", "facção"][home % 3].into(),
            Monsters => fields["nivel"] = (home % 9).into(),
            _ => {}
        }
        if list == Npcs && marks % 2 == 0 {
            (fields["genero"], fields["idade"]) = ("feminino".into(), 40.into());
        }
        // One that has nowhere to be yet is refused.
        let _ = editor.apply(lore(), add(list, fields));
    }
    editor.world().clone()
}

proptest! {
    #![proptest_config(cases(12))]
    #[test]
    fn filling_changes_no_record_and_adds_nothing_the_second_time(
        seed in 0..1000_u64,
        own in prop::collection::vec(any::<(usize, usize, u8)>(), 0..30),
    ) {
        let before = mixed(seed, &own);
        let world = filled(&before);
        assert_only_adds(&before, &world);
        let reopened = read(&json(&world));
        prop_assert!(filled(&reopened) == reopened);
    }
}
