//! A plan that the world keeps: what changes it, and what does not.

use plans::PartText;
use serde_json::{Value, json};
use world::model::{PartKind, PlanKind};

use crate::*;

fn kept() -> (World, RecordId) {
    let world = forged(2);
    let lair = lairs(&world).remove(0);
    (changed(&world, &lair, PlanChange::Keep), lair)
}

fn saved(world: &World) -> Value {
    serde_json::from_str(&world.to_json().unwrap()).unwrap()
}

#[test]
fn a_kept_plan_is_the_fresh_one_and_outlasts_a_new_seed_name_and_land() {
    let fresh = forged(2);
    let (lair, town) = (lairs(&fresh).remove(0), city(&fresh, 0));
    let world = changed(
        &changed(&fresh, &lair, PlanChange::Keep),
        &town,
        PlanChange::Keep,
    );
    let mut file = saved(&world);
    assert!(file["plantas"].to_string().len() < 60_000);
    file["metadata"]["seed"] = 99.into();
    let world = World::from_json(&file.to_string()).unwrap();
    let world = updated(
        &world,
        lair.list,
        &lair.id,
        json!({ "nome": "Wreck of the Hesperus" }),
    );
    let [x, y] = world::atlas::point_at(world.map.as_deref().unwrap(), [0.5, 0.5]);
    let world = edited(
        &world,
        Edit::MoveCity {
            id: town.id.clone().into(),
            x,
            y,
        },
    );
    for record in [&lair, &town] {
        assert_eq!(plan(&world, record), plan(&fresh, record));
    }
    assert!(sheet(&world, &lair).svg.contains("WRECK OF THE HESPERUS"));
}

#[test]
fn the_plans_of_the_first_format_still_draw() {
    let mut file = saved(&forged(2));
    file["plantas"] = serde_json::from_str(include_str!("../fixtures/plans-3.json")).unwrap();
    let world = World::from_json(&file.to_string()).unwrap();
    assert_eq!(saved(&world)["plantas"], file["plantas"]);
    let lair = RecordId {
        list: Collection::Places,
        id: file["plantas"][0]["id"].as_str().unwrap().into(),
    };
    assert_eq!(
        sheet(&world, &lair).rooms[0].name,
        file["plantas"][0]["salas"][0]["nome"]
    );
    let town = RecordId {
        list: Collection::Cities,
        id: file["plantas"][1]["id"].as_str().unwrap().into(),
    };
    assert!(sheet(&world, &town).is_kept);
    assert_eq!(
        labels::check(&world, &lair).and(labels::check(&world, &town)),
        Ok(())
    );
}

#[test]
fn its_words_follow_a_rename_a_death_and_a_deletion() {
    let (world, lair) = kept();
    let npc = world.npcs.iter().last().unwrap().clone();
    let parts = vec![
        PartText {
            index: None,
            text: format!("A letter from {} {{sic}}.", npc.name),
        },
        PartText {
            index: Some(0),
            text: format!("{} was here.", npc.name),
        },
    ];
    let world = changed(
        &world,
        &lair,
        PlanChange::Write {
            room: 2,
            name: None,
            aloud: None,
            parts,
        },
    );
    let first = |world: &World| sheet(world, &lair).rooms[1].parts[0].text.clone();
    assert!(words(&sheet(&world, &lair)).contains("{sic}."));
    let (list, id) = (Collection::Npcs, npc.id.to_string());
    let world = updated(&world, list, &id, json!({ "nome": "Odo Marsh" }));
    assert_eq!(first(&world), "Odo Marsh was here.");
    assert_eq!(
        first(&updated(&world, list, &id, json!({ "morte_turno": 0 }))),
        "Odo Marsh (now dead) was here."
    );
    assert_eq!(
        first(&edited(&world, Edit::Delete { list, id })),
        "Somebody in town was here."
    );

    let home = world
        .cities
        .get(&world.places.get(&lair.id.clone().into()).unwrap().city)
        .unwrap();
    let renamed = updated(
        &world,
        Collection::Cities,
        home.id.as_ref(),
        json!({ "nome": "Newtown" }),
    );
    let [before, after] = [&world, &renamed].map(|it| words(&sheet(it, &lair)));
    assert!(
        before.contains(&home.name) && after.contains("Newtown") && !after.contains(&home.name)
    );
}

#[test]
fn it_goes_with_its_lair_and_when_that_is_rerolled_into_another() {
    let (world, RecordId { list, id }) = kept();
    let city = world
        .places
        .get(&id.clone().into())
        .unwrap()
        .city
        .to_string();
    for edit in [
        Edit::Delete {
            list,
            id: id.clone(),
        },
        Edit::Delete {
            list: Collection::Cities,
            id: city,
        },
        Edit::Reroll {
            list,
            id: id.clone(),
        },
    ] {
        assert!(edited(&world, edit).plan(list, &id).is_none());
    }
}

#[test]
fn it_does_not_lie_once_its_monster_is_gone_or_replaced() {
    let (world, lair) = kept();
    let tenants = |world: &World| {
        let parts = sheet(world, &lair)
            .rooms
            .into_iter()
            .flat_map(|it| it.parts);
        parts
            .filter_map(|it| it.monster.filter(|_| it.count > 0))
            .collect::<Vec<_>>()
    };
    let old = tenants(&world).pop().unwrap();
    let new = world
        .monsters
        .iter()
        .find(|it| it.id != old)
        .unwrap()
        .id
        .clone();
    let cleared = updated(&world, lair.list, &lair.id, json!({ "monstro_id": null }));
    let deleted = edited(
        &world,
        Edit::Delete {
            list: Collection::Monsters,
            id: old.to_string(),
        },
    );
    for world in [&cleared, &deleted] {
        assert_eq!(tenants(world), []);
        assert!(words(&sheet(world, &lair)).contains("No monster lives here now."));
    }
    let taken = updated(
        &changed(&cleared, &lair, PlanChange::Keep),
        lair.list,
        &lair.id,
        json!({ "monstro_id": new }),
    );
    assert_eq!(tenants(&taken), [new]);
    let rest = |world: &World| {
        let mut rooms = plan(world, &lair).rooms;
        rooms
            .iter_mut()
            .for_each(|it| it.parts.retain(|it| it.kind != PartKind::Tenant));
        rooms
    };
    assert_eq!(rest(&taken), rest(&world));
}

#[test]
fn it_holds_the_clues_of_a_scheme_for_as_long_as_that_lasts() {
    let mut world = forged(2);
    let is_in_lair = |it: &world::Lead| {
        it.clue
            .place
            .as_ref()
            .is_some_and(|id| world.places.get(id).unwrap().is_lair())
    };
    let clue = world
        .leads()
        .into_iter()
        .find(is_in_lair)
        .unwrap()
        .clue
        .clone();
    let lair = RecordId {
        list: Collection::Places,
        id: clue.place.unwrap().to_string(),
    };
    world = changed(&world, &lair, PlanChange::Keep);
    assert!(words(&sheet(&world, &lair)).contains(&clue.text));
    let has_clue = |world: &World, lair| words(&sheet(world, lair)).contains("\nClue: ");
    let all = lairs(&world);
    assert!(all.iter().take(6).all(|it| has_clue(&world, it)));
    let mut file = saved(&world);
    file[Collection::Schemes.key()] = json!([]);
    assert!(!has_clue(
        &World::from_json(&file.to_string()).unwrap(),
        &lair
    ));
}

#[test]
fn a_reroll_changes_one_room_and_leaves_the_lair_playable() {
    let (mut world, lair) = kept();
    let parts = vec![PartText {
        index: None,
        text: "Mine.".into(),
    }];
    world = changed(
        &world,
        &lair,
        PlanChange::Write {
            room: 1,
            name: None,
            aloud: None,
            parts,
        },
    );
    for room in 1..=plan(&world, &lair).rooms.len() {
        let mut before = plan(&world, &lair).rooms;
        world = changed(&world, &lair, PlanChange::Reroll { room: room as u32 });
        let mut after = plan(&world, &lair).rooms;
        let (old, new) = (before.remove(room - 1), after.remove(room - 1));
        assert!(old.aloud != new.aloud && before == after);
        let coins = |room: &world::model::Room| room.parts.iter().map(|it| it.coins).sum::<u32>();
        assert_eq!(coins(&old), coins(&new));
    }
    assert_eq!(
        lairs::check(&world, &lair).and(labels::check(&world, &lair)),
        Ok(())
    );
    assert!(words(&sheet(&world, &lair)).contains("Mine."));
}

#[test]
fn a_change_that_cannot_be_made_names_its_cause() {
    let (world, lair) = kept();
    let locked = updated(
        &world,
        lair.list,
        &lair.id,
        json!({ "mestre": { "travado": true } }),
    );
    let parts = vec![PartText {
        index: Some(50),
        text: "x".into(),
    }];
    for (world, record, change, cause) in [
        (
            &world,
            &lair,
            PlanChange::Reroll { room: 0 },
            "there is no room 0",
        ),
        (
            &world,
            &lair,
            PlanChange::Reveal {
                rooms: vec![13],
                revealed: true,
            },
            "there is no room 13",
        ),
        (
            &world,
            &lair,
            PlanChange::Write {
                room: 1,
                name: None,
                aloud: None,
                parts,
            },
            "has no part 51",
        ),
        (
            &world,
            &lair,
            PlanChange::Find {
                way: 1,
                found: true,
            },
            "not a secret way",
        ),
        (
            &world,
            &lair,
            PlanChange::Level { level: 0 },
            "is not a level",
        ),
        (
            &world,
            &lair,
            PlanChange::Redraw {
                kind: Some(PlanKind::Town),
            },
            "cannot have that kind",
        ),
        (
            &world,
            &city(&world, 0),
            PlanChange::Reroll { room: 1 },
            "is a city",
        ),
        (&locked, &lair, PlanChange::Reroll { room: 1 }, "is locked"),
    ] {
        let refusal = plans::change(world, lore(), record, &change)
            .unwrap_err()
            .to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_plan_that_was_damaged_by_hand_is_refused_or_still_draws() {
    let (world, lair) = kept();
    let (town, file) = (
        city(&world, 0),
        saved(&changed(&world, &city(&world, 0), PlanChange::Keep)),
    );
    let read = |path: &str, value: Value| {
        let mut file = file.clone();
        *file.pointer_mut(&format!("/plantas/{path}")).unwrap() = value;
        let world = World::from_json(&file.to_string()).map_err(|it| it.to_string())?;
        world.check().map(|()| world).map_err(|it| it.to_string())
    };
    for (path, value, fault) in [
        (
            "0/id",
            json!("lugar-999"),
            "plantas[0].id: refers to \"lugar-999\"",
        ),
        (
            "0/passagens/1/para",
            json!(40),
            "plantas[0].passagens[1]: leads to room 40",
        ),
        ("0/salas/0/figuras/0", json!("floor ???"), "is not a figure"),
    ] {
        assert!(read(path, value).err().unwrap().contains(fault), "{path}");
    }
    // Each kind of figure, as one point and as two that are the same.
    let kinds = "floor cave mouth door grate rails stream pool number caption timber shell keyed house hall field river shore road sealane market temple castle gate bridge";
    let points = json!(
        kinds
            .split(' ')
            .map(|it| format!("{it} AA AAAA"))
            .collect::<Vec<_>>()
    );
    for (record, path) in [
        (&lair, "0/figuras"),
        (&lair, "0/salas/0/figuras"),
        (&lair, "0/passagens/0/figuras"),
        (&town, "1/figuras"),
    ] {
        for value in [json!([]), points.clone()] {
            let world = read(path, value).unwrap();
            assert!(sheet(&world, record).svg.ends_with("</svg>"));
            assert!(plans::tabletop(&world, lore(), record, PLAYERS).is_ok());
            assert_eq!(
                plans::change(&world, lore(), record, &PlanChange::Reroll { room: 1 }).is_ok(),
                *record == lair
            );
        }
    }
}

#[test]
fn rewritten_occupants_are_those_that_the_words_begin_with() {
    let (world, lair) = kept();
    let world = changed(&world, &lair, PlanChange::Level { level: 5 });
    for kind in [PartKind::Occupants, PartKind::Person] {
        let rooms = sheet(&world, &lair).rooms;
        let mut found = rooms
            .iter()
            .flat_map(|room| room.parts.iter().map(|it| (room.number, it)));
        let (room, old) = found.find(|it| it.1.kind == kind).unwrap();
        let written = |text: &str| {
            let (index, text) = (old.index, text.into());
            let change = PlanChange::Write {
                room,
                name: None,
                aloud: None,
                parts: vec![PartText { index, text }],
            };
            changed(&world, &lair, change)
        };
        let same = written(&format!("{} {}", old.lead, old.text));
        assert_eq!(plan(&same, &lair), plan(&world, &lair));
        let mended = format!("{} They knit.", old.lead);
        for (typed, lead, count, text) in [
            (&*mended, &*old.lead, old.count, "They knit."),
            ("Goblin ×4. At dice.", "Goblin ×4.", 4, "At dice."),
            ("Cave ox x1", "Cave ox.", 1, ""),
            ("Two nuns. Jam x4.", "", 0, "Two nuns. Jam x4."),
        ] {
            let sheet = sheet(&written(typed), &lair);
            let new = &sheet.rooms[room as usize - 1].parts[old.index.unwrap() as usize];
            assert_eq!((&*new.lead, new.count, &*new.text), (lead, count, text));
            assert!(lead != "Goblin ×4." || new.level == 2, "{}", new.level);
        }
    }
}

#[test]
fn a_new_part_that_begins_with_a_name_and_a_number_puts_occupants_in_any_room() {
    let (world, lair) = kept();
    for (text, kind, count) in [
        ("Goblin x4. Mine.", PartKind::Occupants, 4),
        ("A shelf. Jam x4.", PartKind::Feature, 0),
    ] {
        let (index, text) = (None, text.into());
        let change = PlanChange::Write {
            room: 1,
            name: None,
            aloud: None,
            parts: vec![PartText { index, text }],
        };
        let plan = plan(&changed(&world, &lair, change), &lair);
        let new = plan.rooms[0].parts.last().unwrap();
        assert_eq!((new.kind, new.count), (kind, count));
    }
}
