//! Distances on a picture. Nothing is known of its land, so every way is a straight line.

use super::Grid;
use crate::model::*;

pub const KM_PER_DAY: u32 = 30;

/// The kilometres and days from one pin to another.
pub fn between(map: &Map, from: &City, to: &City) -> Option<(u32, u32)> {
    let grid = Grid::of(map);
    let (from, to) = (grid.city_position(from)?, grid.city_position(to)?);
    let km = map.km_between(from, to).round() as u32;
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
