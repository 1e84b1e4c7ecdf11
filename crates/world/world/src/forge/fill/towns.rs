//! Adds cities where a world has too few to play in, and kingdoms only if it has none.

use rng::Dice;

use super::kept::is_open;
use crate::forge::{Counts, NameGenerator, complete_world, realms};
use crate::geography::roads;
use crate::geography::sites::Terrain;
use crate::lore::Lore;
use crate::model::*;

/// A world with fewer cities than this is given more, so that there is somewhere to go.
const FEWEST_CITIES: usize = 3;
const NEW_KINGDOMS: u32 = 2;
const MAX_NEW_CAPITALS: usize = 12;

pub fn add(world: &mut World, lore: &Lore, names: &mut NameGenerator, mut dice: Dice) {
    if world.kingdoms.is_empty() {
        let counts = Counts {
            kingdoms: NEW_KINGDOMS,
            cities: FEWEST_CITIES as u32,
            ..Counts::default()
        };
        let name = world.metadata.name.clone();
        realms::add_kingdoms_and_cities(world, lore, names, counts, dice);
        world.metadata.name = name;
        return roads::redraw_routes(world);
    }
    let (first, routes) = (world.cities.len(), world.routes.clone());
    for realm in wanting(world) {
        let kingdom = &mut world.kingdoms[realm];
        let row = world.cities.add(City {
            name: names.town(names.culture(Some(kingdom)), &mut dice),
            kingdom: kingdom.id.clone(),
            ..City::default()
        });
        let id = &world.cities[row].id;
        kingdom.cities.push(id.clone());
        kingdom.capital.get_or_insert_with(|| id.clone());
    }
    let Some(map) = world.map.clone().filter(|_| world.cities.len() > first) else {
        return;
    };
    // This gives each new city its site, and its routes.
    complete_world(world, lore);
    let terrain = Terrain::of(&map);
    for row in first..world.cities.len() {
        let old = world.cities[row].clone();
        let kingdom = world.kingdoms.get(&old.kingdom);
        let is_capital = kingdom.is_some_and(|it| it.capital.as_ref() == Some(&old.id));
        if let Some(cell) = old.cell {
            world.cities[row] = City {
                id: old.id,
                name: old.name,
                kingdom: old.kingdom,
                ..realms::city(&terrain, cell, is_capital, &mut dice)
            };
        }
    }
    keep_routes(world, routes, first);
}

/// The row of a kingdom for each city that is to be added.
fn wanting(world: &World) -> Vec<usize> {
    let cities = (0..world.cities.len())
        .filter(|&row| is_open(world, row))
        .count();
    // Nothing says where a picture has land, so its own cities must do.
    let is_pictured = world.map.as_ref().is_some_and(|it| it.picture.is_some());
    if cities >= FEWEST_CITIES || cities > 0 && is_pictured {
        return Vec::new();
    }
    let open = (0..world.kingdoms.len()).filter(|&row| {
        let marks = &world.kingdoms[row].marks;
        !marks.hidden && !marks.locked
    });
    let empty = (open.clone()).filter(|&row| world.kingdoms[row].cities.is_empty());
    let mut realms = Vec::from_iter(empty.take(MAX_NEW_CAPITALS));
    if cities < 2 {
        let missing = FEWEST_CITIES.saturating_sub(cities + realms.len());
        realms.extend(open.cycle().take(missing));
    }
    realms
}

/// Brings back the `routes` that there were, and keeps those that reach a city from row `first` on.
fn keep_routes(world: &mut World, routes: Table<Route>, first: usize) {
    let redrawn = std::mem::replace(&mut world.routes, routes);
    for route in redrawn.iter() {
        let is_new = |id| world.cities.position(id) >= Some(first);
        if is_new(&route.a) || is_new(&route.b) {
            world.routes.add(route.clone());
        }
    }
}
