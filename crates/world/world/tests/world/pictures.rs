//! A picture as the map: what lies under it, and distances across it.

use serde_json::{Value, json};
use world::atlas::{point_at, trail};
use world::model::Collection::*;
use world::model::{CityId, Picture};
use world::{Audience, Edit, Editor, travel};

use crate::worlds::*;

fn lay(editor: &mut Editor, km: u32) {
    let edit = Edit::Backdrop {
        picture: Picture::from_file(b"\x89PNG").unwrap(),
        pixels: [900, 600],
        km,
    };
    editor.apply(lore(), edit).unwrap();
}

fn pin(editor: &mut Editor, id: &CityId, shares: [f32; 2]) {
    let [x, y] = point_at(editor.world().map.as_ref().unwrap(), shares);
    let id = id.clone();
    editor.apply(lore(), Edit::MoveCity { id, x, y }).unwrap();
}

/// As after saving and opening again, with nothing to undo.
fn reopened(before: &Editor) -> Editor {
    editor(read(&json(before.world())))
}

#[test]
fn the_drawn_map_comes_back_from_under_a_saved_picture() {
    let mut open = editor(usual(2026));
    for route in usual(2026).routes.iter() {
        let note = json!({ "mestre": { "anotacoes": "Tolls", "oculto": true } });
        open.apply(lore(), update(Routes, &route.id, note)).unwrap();
    }
    let drawn = open.world().clone();
    lay(&mut open, 900);
    pin(&mut open, &drawn.cities[0].id, [0.01, 0.01]);
    lay(&mut open, 5000);
    let mut open = reopened(&open);
    open.apply(lore(), Edit::RemoveBackdrop).unwrap();
    let back = open.world();
    assert!(back.map == drawn.map && back.cities == drawn.cities && back.places == drawn.places);
    assert!(back.routes == drawn.routes);
    assert!(open.apply(lore(), Edit::RemoveBackdrop).is_err());
}

#[test]
fn a_city_that_was_founded_on_the_picture_finds_land_under_it() {
    let (drawn, mut open) = (usual(2026), editor(usual(2026)));
    lay(&mut open, 900);
    let city = add(Cities, json!({ "nome": "Corner", "reino_id": "reino-01" }));
    let id: CityId = open.apply(lore(), city).unwrap().id.unwrap().into();
    pin(&mut open, &id, [0.0, 0.0]);
    let (list, gone) = (Cities, "cidade-002".to_owned());
    open.apply(lore(), Edit::Delete { list, id: gone }).unwrap();
    open.apply(lore(), Edit::RemoveBackdrop).unwrap();
    let (world, map) = (open.world(), drawn.map.as_ref().unwrap());
    let cell = world.cities.get(&id).unwrap().cell.unwrap();
    assert!(!map.biome(0).is_land() && map.biome(cell).is_land());
    assert!(travel(world, &id, &drawn.cities[0].id).is_some());
}

#[test]
fn a_picture_with_nothing_kept_under_it_gives_way_to_the_land_of_the_seed() {
    let (drawn, mut open) = (usual(2026), editor(usual(2026)));
    lay(&mut open, 900);
    let mut file = json(open.world());
    file["mapa"]["sob_imagem"] = Value::Null;
    let mut open = editor(read(&file));
    open.apply(lore(), Edit::RemoveBackdrop).unwrap();
    let [back, drawn] = [open.world(), &drawn].map(|world| world.map.as_ref().unwrap());
    assert!(back.altitude == drawn.altitude && back.biomes == drawn.biomes);
    assert_eq!(back.regions.len(), drawn.regions.len());
}

#[test]
fn a_damaged_map_under_a_picture_is_a_fault_with_its_place() {
    let mut open = editor(usual(2026));
    lay(&mut open, 900);
    let mut file = json(open.world());
    file["mapa"]["sob_imagem"]["mapa"]["bioma"] = json!(["1 2 3"]);
    let faults = world::validate(&read(&file));
    assert_eq!(faults[0].place, "mapa.sob_imagem.mapa.bioma");
}

#[test]
fn a_journey_on_a_picture_is_a_straight_line_unless_that_way_is_closed() {
    let counts = world::Counts {
        kingdoms: 1,
        ..Default::default()
    };
    let mut open = editor(sized(2026, counts));
    lay(&mut open, 900);
    let [west, east, aside] = [0, 1, 2].map(|row| open.world().cities[row].id.clone());
    // The picture shows 900 by 600 km.
    pin(&mut open, &west, [0.1, 0.2]);
    pin(&mut open, &east, [0.9, 0.2]);
    pin(&mut open, &aside, [0.5, 0.65]);
    let journey = |open: &Editor, to| {
        let journey = travel(open.world(), &west, to).unwrap();
        (journey.km, journey.days, journey.stops.len())
    };
    assert_eq!(journey(&open, &east), (720, 24, 2));
    // 360 km east and 270 south.
    assert_eq!(journey(&open, &aside), (450, 15, 2));
    assert_eq!(journey(&open, &west), (0, 0, 1));
    let seen = open.world().view(Audience::Players);
    let way = trail(&seen, &west, &east).unwrap();
    assert_eq!((way.journey.km, way.legs.concat().len()), (720, 2));
    assert!(seen.world().map.as_ref().unwrap().covered.is_none());

    let route = |open: &Editor| {
        let mut routes = open.world().routes.iter();
        let joins = |it: &&world::model::Route| it.a == west && it.b == aside;
        routes.find(joins).unwrap().clone()
    };
    assert_eq!(route(&open).km, 450);
    // A nudge of 1.8 km east, which is 1.44 km further.
    pin(&mut open, &aside, [0.502, 0.65]);
    assert_eq!(route(&open).km, 451);
    let closer = json!({ "fechada_por": open.world().events[0].id });
    let closing = update(Routes, route(&open).id, closer);
    open.apply(lore(), closing).unwrap();
    assert_eq!(journey(&open, &aside), (720 + 449, 24 + 15, 3));
}
