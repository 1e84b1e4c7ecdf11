//! A city's plan agrees with the world's map.

use serde_json::json;
use world::Grid;
use world::model::{CityKind, Figure};

use crate::sweep::ensure;
use crate::*;

pub fn check(world: &World, row: usize) -> Result<(), String> {
    let (plan, city, map) = (
        plan(world, &city(world, row)),
        &world.cities[row],
        world.map.as_deref().unwrap(),
    );
    let of = |kinds: &[&str]| lines(&plan.figures, kinds);
    let (grid, cell, middle) = (Grid::of(map), city.cell.unwrap(), Vec2::new(480.0, 370.0));
    let towards = |other| (grid.point(other) - grid.point(cell)).normalize();
    let (shores, rivers) = (of(&["shore", "lakeshore"]), of(&["river"]));
    let is_at_sea = |at| shores.iter().any(|it| !is_inside(it, at));
    let is_in_river = |at| rivers.iter().any(|it| is_inside(it, at));

    let water: Vec<Vec2> = grid
        .neighbours(cell)
        .filter(|&it| !map.biome(it).is_land())
        .map(towards)
        .collect();
    ensure!(
        water.is_empty() == shores.is_empty(),
        "its coast is not the map's"
    );
    for way in water {
        ensure!(
            is_at_sea(middle + way * 360.0),
            "there is no water towards {way}"
        );
    }
    let has_river = map.rivers.iter().any(|it| it.cells.0.contains(&cell));
    ensure!(has_river != rivers.is_empty(), "its river is not the map's");
    let is_walled = !of(&["wall"]).is_empty();
    let is_stronghold = matches!(city.kind, CityKind::Capital | CityKind::Fortress);
    ensure!(
        !is_stronghold || is_walled && !of(&["castle"]).is_empty(),
        "it has no wall or no castle"
    );
    ensure!(
        !is_walled || !of(&["gate"]).is_empty(),
        "its wall has no gate"
    );

    for route in world
        .routes
        .iter()
        .filter(|it| it.a == city.id || it.b == city.id)
    {
        let (other, cells) = (
            if route.a == city.id {
                &route.b
            } else {
                &route.a
            },
            &route.cells.0,
        );
        let next = if cells[0] == cell {
            cells[1]
        } else {
            cells[cells.len() - 2]
        };
        let exit = plan
            .exits
            .iter()
            .find(|it| it.city == *other)
            .ok_or(format!("no way to {other}"))?;
        let end = lines(
            &exit.figures,
            &[if map.biome(next).is_land() {
                "road"
            } else {
                "sealane"
            }],
        );
        let end = *end
            .first()
            .ok_or(format!("the way to {other} is not drawn"))?
            .last()
            .unwrap();
        ensure!(
            (end - middle).dot(towards(next)) > 0.0,
            "the way to {other} leaves on the wrong side"
        );
        ensure!(
            (middle - (end - middle).abs()).min_element() < 24.0 || !map.biome(next).is_land(),
            "the road to {other} ends at {end}, short of the frame"
        );
    }
    let bridges = of(&["bridge"]);
    for pair in of(&["road", "lane"]).iter().flat_map(|it| it.windows(2)) {
        let at = centre(pair);
        let is_on_page = (at - middle).abs().cmplt(middle).all();
        let is_on =
            |span: &[Vec2]| centre(span).distance(at) < span[0].distance(span[1]) / 2.0 + 4.0;
        let is_bridged = || bridges.iter().flat_map(|it| it.windows(2)).any(is_on);
        ensure!(
            !is_on_page || !is_in_river(at) || is_bridged(),
            "a road runs through the river at {at}"
        );
    }
    let houses = of(&["house"]);
    ensure!(
        houses.len() >= 15 && (houses.len() > 200 || city.population < 5_000),
        "{} houses for {}",
        houses.len(),
        city.population
    );
    ensure!(
        houses
            .iter()
            .all(|it| !is_at_sea(centre(it)) && !is_in_river(centre(it))),
        "a house stands in the water"
    );
    let limits = of(&["paving", "bounds"])[0];
    let is_well_inside = |at: Vec2| {
        let around = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|it| at + it * 60.0);
        around
            .iter()
            .all(|&it| is_inside(limits, it) && !is_at_sea(it))
    };
    ensure!(
        rivers
            .iter()
            .copied()
            .flatten()
            .all(|&it| !is_well_inside(it))
            || bridges.iter().any(|it| is_inside(limits, centre(it))),
        "a river parts it, and no bridge joins it"
    );
    for kind in ["graveyard", "mill"] {
        let is_outside =
            |line: &&Vec<Vec2>| !is_inside(limits, centre(line)) && !is_at_sea(centre(line));
        ensure!(
            of(&[kind]).iter().all(is_outside),
            "its {kind} is misplaced"
        );
    }
    let places = world
        .places
        .iter()
        .filter(|it| it.city == city.id && !it.is_lair());
    ensure!(
        places
            .map(|it| Some(&it.id))
            .eq(plan.rooms.iter().map(|it| it.place.as_ref())),
        "its places are not all keyed"
    );
    Ok(())
}

#[test]
fn a_kept_town_keys_new_places_and_drops_deleted_ones_without_moving_the_rest() {
    let world = forged(2);
    let town = city(&world, 0);
    let world = changed(&world, &town, PlanChange::Keep);
    let buildings = |world: &World| {
        plan(world, &town)
            .rooms
            .into_iter()
            .map(|it| it.figures)
            .collect::<Vec<Vec<Figure>>>()
    };
    let (before, first) = (
        buildings(&world),
        plan(&world, &town).rooms[0].place.clone().unwrap(),
    );
    let world = edited(
        &world,
        Edit::Delete {
            list: Collection::Places,
            id: first.to_string(),
        },
    );
    let fields = json!({ "nome": "The Wet Dog", "cidade_id": town.id })
        .as_object()
        .unwrap()
        .clone();
    let world = edited(
        &world,
        Edit::Add {
            list: Collection::Places,
            fields,
        },
    );
    assert_eq!(buildings(&world)[..before.len() - 1], before[1..]);
    assert_eq!(
        sheet(&world, &town).rooms.last().unwrap().name,
        "The Wet Dog"
    );
    assert_eq!(labels::check(&world, &town), Ok(()));
}

#[test]
fn a_city_of_nobody_or_of_millions_has_a_plan_that_can_be_kept() {
    let world = forged(2);
    let town = city(&world, 1);
    for (people, kind) in [
        (0, "porto"),
        (1, "fortaleza"),
        (4_000_000_000_u32, "aldeia"),
    ] {
        let world = updated(
            &world,
            town.list,
            &town.id,
            json!({ "populacao": people, "tipo": kind }),
        );
        assert!(sheet(&changed(&world, &town, PlanChange::Keep), &town).is_kept);
    }
}

#[test]
fn houses_and_shops_stand_in_town_and_a_farm_or_a_crossroads_outside() {
    let world = forged(4);
    let mut editor = Editor::open(world.clone(), lore()).unwrap();
    let inside = [
        "House of Ada Mill",
        "The bakery",
        "The council hall",
        "The inn",
        "The gaol",
        "Casa de Rui",
        "The baths",
    ];
    let names = inside.iter().chain(&["The farm", "A encruzilhada"]);
    for row in 0..6 {
        for name in names.clone() {
            let fields = json!({ "nome": name, "cidade_id": world.cities[row].id });
            let (list, fields) = (Collection::Places, fields.as_object().unwrap().clone());
            editor.apply(lore(), Edit::Add { list, fields }).unwrap();
        }
        let plan = plan(editor.world(), &city(&world, row));
        let limits = lines(&plan.figures, &["paving", "bounds"])[0];
        for (name, room) in names.clone().rev().zip(plan.rooms.iter().rev()) {
            let at = centre(lines(&room.figures, &["keyed"])[0]);
            assert_eq!(
                is_inside(limits, at),
                inside.contains(name),
                "{name} in city {row}"
            );
        }
    }
}
