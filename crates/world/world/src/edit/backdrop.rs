//! Lays the game master's own picture over the drawn map, and takes it off again.

use std::collections::HashMap;
use std::sync::Arc;

use super::EditError;
use crate::forge::{Recipe, blank};
use crate::geography::{Grid, roads};
use crate::limits::PICTURE_KM;
use crate::lore::Lore;
use crate::model::*;

const MIN_CELLS: u32 = 12_000;
const CELLS_PER_CITY: u32 = 40;

/// Makes a picture the map. Nothing is known of its land, so every cell is grassland. Cities and
/// lairs keep their places in proportion, for the user to drag to where the picture shows them.
pub fn add_picture(
    world: &mut World,
    picture: Picture,
    pixels: [u32; 2],
    km: u32,
) -> Result<(), EditError> {
    let shape = pixels[0] as f32 / pixels[1].max(1) as f32;
    if !(1.0 / 3.0..=3.0).contains(&shape) {
        return Err(EditError::Refused(
            "a map's picture can be up to three times as long as it is wide. Crop it.",
        ));
    }
    if !PICTURE_KM.contains(&km) {
        return Err(EditError::Refused(
            "a map's picture can be 50 to 50,000 km wide. Give a width in that range.",
        ));
    }
    let cells = MIN_CELLS.max(world.cities.len() as u32 * CELLS_PER_CITY);
    let wanted = Grid::shaped(cells, shape).columns;
    let km_per_cell = ((km + wanted / 2) / wanted).clamp(1, 1000);
    let grid = Grid::across(km / km_per_cell, shape);
    let old = world.map.as_deref().map_or(grid, Grid::of);
    let moved = |point| point / old.size() * grid.size();
    let covered = world.map.as_ref().and_then(|map| match map.picture {
        Some(_) => map.covered.clone(),
        None => Some(Arc::new(cover(world, map))),
    });

    let mut taken = vec![false; grid.len()];
    for row in 0..world.cities.len() {
        let city = &mut world.cities[row];
        let Some(point) = old.city_position(city).map(moved) else {
            continue;
        };
        let cell = grid.nearest(point, f32::MAX, |cell| !taken[cell as usize]);
        let cell = cell.ok_or(EditError::Refused(
            "so many cities do not fit on a map so small. Give a greater width.",
        ))?;
        taken[cell as usize] = true;
        (city.cell, city.point) = (Some(cell), Some(crate::atlas::stored(point)));
    }
    for row in 0..world.places.len() {
        if let Some(cell) = world.places[row].cell {
            world.places[row].cell = Some(grid.cell_at(moved(old.point(cell))));
        }
    }
    let level = |value: i16| Layer(vec![value; grid.len()]);
    world.map = Some(Arc::new(Map {
        columns: grid.columns,
        rows: grid.rows,
        km_per_cell,
        altitude: level(100),
        temperature: level(14),
        rain: level(100),
        biomes: level(Biome::Grassland as i16),
        provinces: level(0),
        picture: Some(picture),
        extent: Some([km, (km as f32 / shape).round() as u32]),
        covered,
        ..Map::default()
    }));
    roads::redraw_routes(world);
    Ok(())
}

fn cover(world: &World, map: &Arc<Map>) -> Covered {
    let spot = |id: &str, cell: Option<Cell>| {
        let id = id.to_owned();
        cell.map(|cell| Spot { id, cell })
    };
    let (cities, places) = (world.cities.iter(), world.places.iter());
    Covered {
        map: map.clone(),
        cities: (cities.filter_map(|it| spot(it.id.as_ref(), it.cell))).collect(),
        lairs: (places.filter_map(|it| spot(it.id.as_ref(), it.cell))).collect(),
        routes: world.routes.iter().cloned().collect(),
        extra: Extra::new(),
    }
}

/// Brings back the drawn map, with each city and lair where it stood. One that was added since
/// goes to the land nearest to its place on the picture.
pub fn remove_picture(world: &mut World, lore: &Lore) -> Result<(), EditError> {
    let pictured = world.map.clone().filter(|map| map.picture.is_some());
    let pictured = pictured.ok_or(EditError::Refused(
        "the map has no picture to take off. It is the drawn one.",
    ))?;
    let covered = match &pictured.covered {
        Some(covered) => covered.clone(),
        None => Arc::new(regenerate_land(world, lore)?),
    };
    let map = &covered.map;
    let (old, grid) = (Grid::of(&pictured), Grid::of(map));
    let moved = |point| point / old.size() * grid.size();
    let is_land = |cell: Cell| (cell as usize) < grid.len() && map.biome(cell).is_land();

    let (stood, mut taken) = (cells_by_id(&covered.cities), vec![false; grid.len()]);
    let mut rows: Vec<usize> = (0..world.cities.len()).collect();
    rows.sort_by_key(|&row| !stood.contains_key(world.cities[row].id.as_ref()));
    for row in rows {
        let city = &mut world.cities[row];
        let is_free = |cell: Cell| is_land(cell) && !taken[cell as usize];
        let pin = old.city_position(city).map(moved).unwrap_or_default();
        let cell = (stood.get(city.id.as_ref()).copied())
            .filter(|&cell| is_free(cell))
            .or_else(|| grid.nearest(pin, f32::MAX, is_free))
            .ok_or(EditError::Refused(
                "the drawn map has too little land for so many cities. Keep the picture.",
            ))?;
        taken[cell as usize] = true;
        (city.cell, city.point) = (Some(cell), None);
    }
    let stood = cells_by_id(&covered.lairs);
    for row in 0..world.places.len() {
        if let Some(cell) = world.places[row].cell {
            let ashore = || grid.nearest(moved(old.point(cell)), f32::MAX, is_land);
            let former = stood.get(world.places[row].id.as_ref()).copied();
            world.places[row].cell = former.or_else(ashore);
        }
    }
    world.map = Some(map.clone());
    restore_routes(world, &covered.routes);
    roads::redraw_routes(world);
    Ok(())
}

fn cells_by_id(spots: &[Spot]) -> HashMap<&str, Cell> {
    spots.iter().map(|it| (it.id.as_str(), it.cell)).collect()
}

/// Generates the land again from the world's seed, for a picture that has no drawn map kept under
/// it.
fn regenerate_land(world: &World, lore: &Lore) -> Result<Covered, EditError> {
    let mut recipe = Recipe::new(world.seed().unwrap_or(0), world.language());
    (recipe.counts.kingdoms, recipe.counts.cities) = (1, world.cities.len().max(1) as u32);
    Ok(Covered {
        map: blank(&recipe, lore)?.map.unwrap_or_default(),
        ..Covered::default()
    })
}

/// Restores the routes that only the drawn map had, with the game master's marks. A route that is
/// on both maps stays as it is now.
fn restore_routes(world: &mut World, former: &[Route]) {
    let ends = |route: &Route| {
        let mut ends = [route.a.clone(), route.b.clone()];
        ends.sort();
        ends
    };
    let current = world.routes.clone();
    let mut unplaced: HashMap<_, _> = current.iter().map(|it| (ends(it), it)).collect();
    world.routes.retain(|_| false);
    for route in former {
        if let Some(kept) = unplaced.remove(&ends(route)) {
            world.routes.insert(kept.clone());
        } else if current.get(&route.id).is_none() {
            let is_on = |it: &Event| it.state == EventState::Active;
            let closer = route.closed_by.clone();
            world.routes.insert(Route {
                closed_by: closer.filter(|id| world.events.get(id).is_some_and(is_on)),
                ..route.clone()
            });
        }
    }
    for route in current.iter().filter(|it| unplaced.contains_key(&ends(it))) {
        world.routes.insert(route.clone());
    }
}
