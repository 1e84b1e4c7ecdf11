//! Distances on a picture. Nothing is known of its land, so every way is a straight line.

use rng::Vec2;

use super::Grid;
use super::roads::Journey;
use crate::atlas::position;
use crate::model::*;

const KM_PER_DAY: u32 = 30;

/// The kilometres and days from one pin to another.
fn between(map: &Map, from: &City, to: &City) -> Option<(u32, u32)> {
    let grid = Grid::of(map);
    let km_per_cell = match map.extent {
        Some([width, height]) => Vec2::new(width as f32, height as f32) / grid.size(),
        None => Vec2::splat(map.km_per_cell as f32),
    };
    let offset = (position(grid, to)? - position(grid, from)?) * km_per_cell;
    let km = offset.length().round() as u32;
    Some((km, km.div_ceil(KM_PER_DAY).max(1)))
}

/// Gives each route of a pictured map the length that its cities' pins say.
pub fn measure_routes(world: &mut World) {
    let Some(map) = world.map.clone().filter(|map| map.picture.is_some()) else {
        return;
    };
    for row in 0..world.routes.len() {
        let route = &world.routes[row];
        let ends = world.cities.get(&route.a).zip(world.cities.get(&route.b));
        let length = ends.and_then(|(a, b)| between(&map, a, b));
        if let Some(length) = length.filter(|&length| length != (route.km, route.days)) {
            (world.routes[row].km, world.routes[row].days) = length;
        }
    }
}

/// Straight there or, while the route between the two is closed, by the handiest third city.
pub fn travel(world: &World, map: &Map, from: &City, to: &City) -> Option<Journey> {
    let closed = world.routes.iter().filter(|it| it.closed_by.is_some());
    let closed: Vec<[&CityId; 2]> = closed.map(|it| [&it.a, &it.b]).collect();
    let is_closed = |leg: &[&City]| {
        let (a, b) = (&leg[0].id, &leg[1].id);
        closed.contains(&[a, b]) || closed.contains(&[b, a])
    };
    let by = |stops: &[&City]| {
        let mut journey = Journey {
            km: 0,
            days: 0,
            stops: stops.iter().map(|city| city.id.clone()).collect(),
            blocked: stops.windows(2).any(is_closed),
        };
        for leg in stops.windows(2) {
            let (km, days) = between(map, leg[0], leg[1])?;
            journey.km = journey.km.saturating_add(km);
            journey.days = journey.days.saturating_add(days);
        }
        Some(journey)
    };
    if from.id == to.id {
        return by(&[from]);
    }
    let straight = by(&[from, to])?;
    if !straight.blocked {
        return Some(straight);
    }
    let detours = world.cities.iter().filter_map(|via| by(&[from, via, to]));
    let shortest = detours.filter(|it| !it.blocked).min_by_key(|it| it.km);
    Some(shortest.unwrap_or(straight))
}
