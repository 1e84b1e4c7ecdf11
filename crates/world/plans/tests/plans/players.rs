//! What players get of a plan.

use serde_json::json;
use world::model::{Barrier, PlanKind};
use world::{Audience, Reveal};

use crate::sweep::ensure;
use crate::*;

/// The players' drawing, key and tabletop file.
fn copies(world: &World, record: &RecordId, all_rooms: bool) -> [String; 3] {
    let options = PlanOptions {
        all_rooms,
        ..PLAYERS
    };
    let tabletop = plans::tabletop(world, lore(), record, options).unwrap();
    let sheet = plans::sheet(world, lore(), record, options).unwrap();
    [
        serde_json::to_string(&sheet).unwrap(),
        tabletop.svg.clone(),
        tabletop.file(&[]),
    ]
}

/// Their copy of a kept plan must be, byte for byte, that of a lair that never had its secrets.
pub fn check(world: &World, record: &RecordId) -> Result<(), String> {
    let mut plain = plan(world, record);
    plain.rooms.retain(|it| !it.template.ends_with("vault"));
    plain.ways.retain(|it| it.barrier != Barrier::Secret);
    plain.notes.clear();
    plain.rooms.iter_mut().for_each(|it| it.parts.clear());
    for way in &mut plain.ways {
        (way.barrier, way.text, way.difficulty) = (Barrier::None, String::new(), None);
    }
    let (rooms, mut innocent) = (plain.rooms.len(), world.clone());
    innocent.keep_plan(plain);
    let copy = copies(world, record, true);
    ensure!(
        copy == copies(&innocent, record, true),
        "the players' copy depends on a secret"
    );
    ensure!(
        copy[0].matches("\"aloud\"").count() == rooms,
        "the players' copy lacks a room"
    );
    Ok(())
}

fn crypt_with_a_vault() -> (World, RecordId) {
    let mut world = forged(2);
    let lair = lairs(&world).remove(0);
    while !plan(&world, &lair)
        .rooms
        .last()
        .unwrap()
        .template
        .ends_with("crypt.vault")
    {
        world = changed(
            &world,
            &lair,
            PlanChange::Redraw {
                kind: Some(PlanKind::Crypt),
            },
        );
    }
    (world, lair)
}

fn seen(world: &World, record: &RecordId) -> PlanSheet {
    plans::sheet(world, lore(), record, PLAYERS).unwrap()
}

fn revealed(world: &World, lair: &RecordId, rooms: &[u32]) -> World {
    changed(
        world,
        lair,
        PlanChange::Reveal {
            rooms: rooms.into(),
            revealed: true,
        },
    )
}

#[test]
fn players_get_only_the_rooms_that_were_revealed_numbered_without_a_gap() {
    let (world, lair) = crypt_with_a_vault();
    let (whole, outside) = (sheet(&world, &lair), seen(&world, &lair));
    assert!(outside.rooms.is_empty() && outside.title.is_empty() && outside.description.is_empty());
    assert!(
        world
            .view(Audience::Players)
            .world()
            .plan(lair.list, &lair.id)
            .is_none()
    );

    let world = revealed(&world, &lair, &[1, 4]);
    let seen = seen(&world, &lair);
    let rooms: Vec<_> = seen
        .rooms
        .iter()
        .map(|it| (it.number, &it.aloud, it.parts.len() + it.ways.len()))
        .collect();
    assert_eq!(
        rooms,
        [(1, &whole.rooms[0].aloud, 0), (2, &whole.rooms[3].aloud, 0)]
    );
    assert_eq!(
        (&seen.title, seen.level, seen.notes.len()),
        (&whole.title, 0, 0)
    );
    assert!(
        ["data-room", "trap", "secret", "badge", "lock"]
            .iter()
            .all(|it| whole.svg.contains(it) && !seen.svg.contains(it))
    );
}

#[test]
fn a_secret_door_is_shown_once_it_is_found_or_its_room_is_entered() {
    let (world, lair) = crypt_with_a_vault();
    let plan = plan(&world, &lair);
    let vault = plan.rooms.len() as u32;
    let way = plan.ways.iter().position(|it| it.to == vault).unwrap();
    let world = revealed(&world, &lair, &[plan.ways[way].from]);
    let doors = |world: &World| {
        copies(world, &lair, false)[2]
            .matches("freestanding")
            .count()
    };
    let found = changed(
        &world,
        &lair,
        PlanChange::Find {
            way: way as u32 + 1,
            found: true,
        },
    );
    let entered = revealed(&world, &lair, &[vault]);
    assert_eq!([doors(&found), doors(&entered)], [doors(&world) + 2; 2]);
    let forgotten = changed(
        &entered,
        &lair,
        PlanChange::Reveal {
            rooms: vec![vault],
            revealed: false,
        },
    );
    assert_eq!(
        copies(&forgotten, &lair, false),
        copies(&world, &lair, false)
    );
}

#[test]
fn a_name_that_players_do_not_know_is_kept_out_of_a_typed_line() {
    let (world, lair) = crypt_with_a_vault();
    let npc = world.npcs.iter().last().unwrap().clone();
    let aloud = Some(format!("A statue of {}.", npc.name));
    let world = changed(
        &world,
        &lair,
        PlanChange::Write {
            room: 1,
            name: None,
            aloud,
            parts: vec![],
        },
    );
    let world = revealed(&world, &lair, &[1]);
    assert_eq!(seen(&world, &lair).rooms[0].aloud, "A statue of […].");
    let what = Reveal::Records(vec![RecordId {
        list: Collection::Npcs,
        id: npc.id.to_string(),
    }]);
    assert!(
        seen(&edited(&world, Edit::Reveal { what }), &lair).rooms[0]
            .aloud
            .contains(&npc.name)
    );
}

#[test]
fn a_hidden_lair_has_no_copy_for_players() {
    let (world, lair) = crypt_with_a_vault();
    let world = updated(
        &world,
        lair.list,
        &lair.id,
        json!({ "mestre": { "oculto": true } }),
    );
    let refusal = plans::sheet(&world, lore(), &lair, PLAYERS).unwrap_err();
    assert!(refusal.to_string().contains("is hidden from players"));
}

#[test]
fn a_town_names_only_the_places_and_cities_that_players_know() {
    let world = forged(2);
    let town = city(&world, 1);
    let (whole, plan) = (sheet(&world, &town), plan(&world, &town));
    let place = RecordId {
        list: Collection::Places,
        id: plan.rooms[1].place.as_ref().unwrap().to_string(),
    };
    let beyond = world.cities.get(&plan.exits[0].city).unwrap();
    let known = edited(
        &world,
        Edit::Reveal {
            what: Reveal::Records(vec![place]),
        },
    );
    let known = updated(
        &known,
        Collection::Cities,
        beyond.id.as_ref(),
        json!({ "mestre": { "oculto": true } }),
    );
    let seen = seen(&known, &town);
    assert_eq!(
        seen.rooms
            .iter()
            .map(|it| (it.number, &it.name))
            .collect::<Vec<_>>(),
        [(1, &whole.rooms[1].name)]
    );
    assert!(whole.svg.contains(&beyond.name) && !seen.svg.contains(&beyond.name));
}
