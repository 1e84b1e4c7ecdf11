//! The game master's commands, and undoing them.

use proptest::prelude::*;
use serde_json::json;
use world::model::*;
use world::{Edit, Ending, World, travel, validate};

use crate::worlds::*;

/// Some edit, which may well be one that must be refused.
fn edit(world: &World, [kind, first, second]: [usize; 3]) -> Edit {
    use Collection::*;
    let file = json(world);
    let id = |list: Collection, pick: usize| {
        let records = file[list.key()].as_array().map_or(&[][..], Vec::as_slice);
        records
            .get(pick % records.len().max(1))
            .map_or("none", |record| record["id"].as_str().unwrap())
            .to_owned()
    };
    let list = Collection::ALL[second % Collection::ALL.len()];
    match kind {
        0 | 1 => Edit::Delete {
            list,
            id: id(list, first),
        },
        2 => Edit::Advance {
            turns: first as u32 % 30,
        },
        3 => Edit::MoveCity {
            id: id(Cities, first).into(),
            x: first as f32 * 1.6,
            y: second as f32 * 1.3,
        },
        4 => Edit::Resolve {
            quest: id(Quests, first).into(),
            ending: [Ending::Choice(0), Ending::Choice(1), Ending::Failed][second % 3],
        },
        5 => add(
            Cities,
            json!({ "nome": "Nova", "reino_id": id(Kingdoms, first), "populacao": second }),
        ),
        6 => add(
            Npcs,
            json!({ "nome": "Alguém", "cidade_id": id(Cities, first) }),
        ),
        7 => add(
            Relations,
            json!({ "npc_a_id": id(Npcs, first), "npc_b_id": id(Npcs, second), "tipo": "dívida", "intensidade": second % 7 }),
        ),
        8 => add(
            Events,
            json!({ "titulo": "Algo", "cidade_id": id(Cities, first), "duracao_turnos": second % 4 }),
        ),
        9 => add(Kingdoms, json!({ "nome": "Novo" })),
        10 => update(
            Cities,
            id(Cities, first),
            json!({ "reino_id": id(Kingdoms, second) }),
        ),
        11 => update(
            Npcs,
            id(Npcs, first),
            json!({ "cidade_id": id(Cities, second) }),
        ),
        12 => update(
            list,
            id(list, first),
            json!({ "nome": format!("Nome {first}") }),
        ),
        13 => update(
            Events,
            id(Events, first),
            json!({ "duracao_turnos": second % 9 }),
        ),
        14 | 15 => Edit::Reroll {
            list,
            id: id(list, first),
        },
        16 => Edit::Invent { list, within: None },
        _ => update(
            list,
            id(list, first),
            json!({ "mestre": { "travado": first % 2 == 0, "oculto": first % 3 == 0 } }),
        ),
    }
}

proptest! {
    #![proptest_config(cases(6))]

    #[test]
    fn any_edits_and_turns_leave_a_valid_world_that_undo_restores(seed: u64, script in prop::collection::vec((0..18_usize, 0..1000_usize, 0..1000_usize), 30)) {
        let mut editor = editor(usual(seed));
        let mut states = vec![editor.world().to_json().unwrap()];
        for step in script {
            let edit = edit(editor.world(), step.into());
            let applied = editor.apply(lore(), edit.clone());
            prop_assert_eq!(validate(editor.world()), []);
            let text = editor.world().to_json().unwrap();
            match applied {
                Ok(_) => states.push(text),
                Err(error) => {
                    prop_assert!(states.last() == Some(&text));
                    // Turns, deletions and the lore have no reason to make a world that must be refused.
                    let sure = matches!(edit, Edit::Advance { .. } | Edit::Delete { .. } | Edit::Resolve { .. } | Edit::Reroll { .. } | Edit::Invent { .. });
                    prop_assert!(!(sure && error.to_string().contains("integrity")), "{edit:?}: {error}");
                }
            }
        }
        prop_assert!(states.len() > 10);
        for earlier in states.iter().rev().skip(1) {
            prop_assert!(editor.undo() && editor.world().to_json().unwrap() == *earlier);
        }
        prop_assert!(!editor.undo());
        while editor.redo() {}
        prop_assert!(editor.world().to_json().ok().as_ref() == states.last());
    }
}

#[test]
fn deleting_a_city_says_what_goes_with_it() {
    let mut editor = editor(usual(1));
    let city = editor.world().cities[0].clone();
    let preview = editor
        .dependents(Collection::Cities, city.id.as_ref())
        .unwrap();
    assert_eq!(editor.world().cities.len(), 12);
    let applied = editor
        .apply(
            lore(),
            Edit::Delete {
                list: Collection::Cities,
                id: city.id.to_string(),
            },
        )
        .unwrap();
    assert_eq!(applied.dependents, preview);

    let removed = |list| {
        preview
            .iter()
            .filter(move |each| each.removed && each.list == list)
            .map(|each| each.id.as_str())
    };
    assert!(removed(Collection::Npcs).eq(city.npcs.iter().map(AsRef::as_ref)));
    assert!(removed(Collection::Relations).count() >= 4);
    assert!(
        preview
            .iter()
            .any(|each| !each.removed && each.id == city.kingdom.as_ref())
    );
    let file = prose(editor.world()).to_string();
    assert!(
        !file.contains(city.id.as_ref()) && city.npcs.iter().all(|id| !file.contains(id.as_ref()))
    );
    assert!(editor.world().kingdoms[0].capital.is_some());
}

#[test]
fn routes_follow_a_city_that_is_placed_or_moved_but_not_into_the_sea() {
    let mut editor = editor(usual(1));
    let (first, lair) = (
        editor.world().cities[0].id.clone(),
        editor
            .world()
            .places
            .iter()
            .filter_map(|place| place.cell)
            .next_back(),
    );
    let applied = editor
        .apply(
            lore(),
            add(
                Collection::Cities,
                json!({ "nome": "Nova", "reino_id": "reino-01" }),
            ),
        )
        .unwrap();
    let id = CityId::from(applied.id.unwrap());
    let near = travel(editor.world(), &first, &id).unwrap();

    editor
        .apply(
            lore(),
            update(Collection::Cities, &id, json!({ "celula": lair })),
        )
        .unwrap();
    assert_ne!(travel(editor.world(), &first, &id).unwrap().km, near.km);
    let ends_there =
        |route: &Route| [route.cells.0.first(), route.cells.0.last()].contains(&lair.as_ref());
    assert!(
        editor
            .world()
            .routes
            .iter()
            .filter(|route| route.a == id || route.b == id)
            .all(ends_there)
    );

    let drowned = editor.apply(lore(), Edit::MoveCity { id, x: 0.0, y: 0.0 });
    assert!(drowned.unwrap_err().to_string().contains("not on land"));
}

#[test]
fn a_new_name_reaches_the_sentences_and_quests_that_used_the_old() {
    let mut editor = editor(usual(1));
    let (city, threat) = (
        editor.world().cities[0].clone(),
        editor.world().quests[0].threat.clone(),
    );
    let monster = editor
        .world()
        .monsters
        .iter()
        .find(|monster| monster.name == threat)
        .unwrap()
        .id
        .clone();
    editor
        .apply(
            lore(),
            update(Collection::Cities, &city.id, json!({ "nome": "Xangri" })),
        )
        .unwrap();
    editor
        .apply(
            lore(),
            update(
                Collection::Monsters,
                monster,
                json!({ "nome": format!("{threat} Rei") }),
            ),
        )
        .unwrap();
    assert!(!editor.world().to_json().unwrap().contains(&city.name));
    assert!(editor.world().cities[0].description.contains("Xangri"));
    assert_eq!(editor.world().quests[0].threat, format!("{threat} Rei"));
}

#[test]
fn a_new_capital_becomes_one_and_the_old_one_a_city() {
    let mut editor = editor(usual(7));
    let moved = json!({ "capital_id": "cidade-002" });
    editor
        .apply(lore(), update(Collection::Kingdoms, "reino-01", moved))
        .unwrap();
    let cities = &editor.world().cities;
    assert_eq!(
        [&cities[0].kind, &cities[1].kind],
        [&CityKind::City, &CityKind::Capital]
    );
}

#[test]
fn an_ending_with_no_result_is_told_by_its_choice() {
    let mut editor = editor(usual(7));
    let quest = editor.world().quests[0].id.clone();
    let own = json!({ "escolhas": [{ "escolha": "Bargain" }] });
    editor
        .apply(lore(), update(Collection::Quests, &quest, own))
        .unwrap();
    let ending = Ending::Choice(0);
    editor
        .apply(lore(), Edit::Resolve { quest, ending })
        .unwrap();
    assert_eq!(
        editor
            .world()
            .events
            .iter()
            .next_back()
            .unwrap()
            .description,
        "Bargain"
    );
}

#[test]
fn a_capital_that_goes_leaves_its_rank_to_the_next() {
    let world = usual(2026);
    let (seat, abroad) = (
        world.kingdoms[0].capital.clone().unwrap(),
        world.kingdoms[1].id.clone(),
    );
    for edit in [
        update(Collection::Cities, &seat, json!({ "reino_id": abroad })),
        Edit::Delete {
            list: Collection::Cities,
            id: seat.to_string(),
        },
    ] {
        let mut editor = editor(world.clone());
        editor.apply(lore(), edit).unwrap();
        let world = editor.world();
        for city in world.cities.iter() {
            let is_seat = world
                .kingdoms
                .iter()
                .any(|it| it.capital.as_ref() == Some(&city.id));
            assert_eq!(city.kind == CityKind::Capital, is_seat, "{}", city.name);
        }
    }
}

#[test]
fn an_event_that_is_moved_to_another_city_takes_its_kingdom() {
    let world = usual(2026);
    let event = world.events[0].clone();
    let mut cities = world.cities.iter();
    let abroad = cities
        .find(|it| Some(&it.kingdom) != event.kingdom.as_ref())
        .unwrap()
        .clone();
    let mut editor = editor(world.clone());
    let moved = update(
        Collection::Events,
        &event.id,
        json!({ "cidade_id": abroad.id }),
    );
    editor.apply(lore(), moved).unwrap();
    assert_eq!(editor.world().events[0].kingdom, Some(abroad.kingdom));
}
