//! The map, and what stands on it.

use world::model::*;
use world::{Counts, travel};

use crate::worlds::*;

/// The six neighbours of a cell that is not on the edge.
fn around(map: &Map, cell: Cell) -> [Cell; 6] {
    let (width, west) = (map.columns, 1 - cell / map.columns % 2);
    [
        cell - 1,
        cell + 1,
        cell - width - west,
        cell - width - west + 1,
        cell + width - west,
        cell + width - west + 1,
    ]
}

#[test]
fn water_cities_and_routes_make_sense() {
    for world in (0..12).map(usual) {
        let map = world.map.as_deref().unwrap();
        assert!((10_000..10_200).contains(&(map.columns * map.rows)));
        assert!(map.rivers.len() > 5);
        for river in &map.rivers {
            let cells = &river.cells.0;
            assert!(
                cells
                    .windows(2)
                    .all(|step| map.altitude[step[1]] <= map.altitude[step[0]])
            );
            let end = cells.last().unwrap();
            let joins = map
                .rivers
                .iter()
                .any(|other| other != river && other.cells.0.contains(end));
            assert!(map.biome(*end) == Biome::Sea || joins);
        }
        for city in world.cities.iter() {
            let cell = city.cell.unwrap();
            assert!(map.biome(cell).is_land() && map.seat(cell) == Some(&city.id));
            assert!(
                city.kind != CityKind::Port
                    || around(map, cell)
                        .iter()
                        .any(|&next| map.biome(next) == Biome::Sea)
            );
            let (there, back) = (
                travel(&world, &world.cities[0].id, &city.id),
                travel(&world, &city.id, &world.cities[0].id),
            );
            assert_eq!(there.unwrap().days, back.unwrap().days);
        }
        for route in world.routes.iter() {
            let cells = &route.cells.0;
            let between = || {
                cells[1..cells.len() - 1]
                    .iter()
                    .map(|&cell| map.biome(cell))
            };
            match route.kind {
                RouteKind::Road => assert!(between().all(Biome::is_land)),
                RouteKind::Sea => assert!(between().all(|biome| biome == Biome::Sea)),
                _ => {}
            }
            assert!(route.days >= 1 && route.km == 6 * (cells.len() as u32 - 1));
        }
    }
}

#[test]
fn a_large_world_gets_more_cells_and_repeats_no_name() {
    let world = sized(
        4,
        Counts {
            kingdoms: 12,
            cities: 50,
            npcs: 1,
            ..Counts::default()
        },
    );
    let map = world.map.as_deref().unwrap();
    assert!(map.columns * map.rows >= 600 * 80);
    let names = world
        .kingdoms
        .iter()
        .map(Record::label)
        .chain(world.cities.iter().map(Record::label));
    assert_eq!(names.collect::<std::collections::HashSet<_>>().len(), 612);
    assert!(
        world
            .cities
            .iter()
            .all(|city| travel(&world, &world.cities[0].id, &city.id).is_some())
    );
}
