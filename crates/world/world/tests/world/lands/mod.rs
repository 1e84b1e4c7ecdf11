//! The shapes of land and the climates that a game master can ask for.

mod brushes;
mod names_and_pins;

use std::collections::HashSet;

use world::model::*;
use world::{Counts, Grid, Idea, Recipe, travel};

use crate::worlds::*;

const SEEDS: u64 = 8;

fn recipe(seed: u64, land: LandShape, (kingdoms, cities): (u32, u32)) -> Recipe {
    Recipe {
        counts: Counts {
            kingdoms,
            cities,
            npcs: 1,
            quests: 1,
            events: 1,
        },
        idea: Idea {
            land: Some(land),
            ..Idea::default()
        },
        ..Recipe::new(seed, Language::English)
    }
}

/// The landmasses, the largest first.
fn masses(map: &Map) -> Vec<Vec<Cell>> {
    let mut masses = Grid::of(map).patches(|cell| map.biome(cell) != Biome::Sea);
    masses.sort_by_key(|it| std::cmp::Reverse(it.len()));
    masses
}

fn percent(map: &Map, biomes: &[Biome]) -> usize {
    let land = Grid::of(map)
        .cells()
        .map(|it| map.biome(it))
        .filter(|it| it.is_land());
    100 * land.clone().filter(|it| biomes.contains(it)).count() / land.count()
}

#[test]
fn each_shape_is_what_it_says() {
    let mut wrong = Vec::new();
    for (seed, shape) in (0..SEEDS).flat_map(|seed| LandShape::ALL.map(|it| (seed, it))) {
        let map = recipe(seed, shape, (4, 3)).land().unwrap();
        let (grid, masses) = (Grid::of(&map), masses(&map));
        let land: usize = masses.iter().map(Vec::len).sum();
        let share = |place: usize| masses.get(place).map_or(0, |it| 100 * it.len() / land);
        let edge: Vec<Cell> = grid.cells().filter(|&it| grid.is_edge(it)).collect();
        let is_dry = |cell: &&Cell| map.biome(**cell) != Biome::Sea;
        let dry_edge = 100 * edge.iter().filter(is_dry).count() / edge.len();
        let seas = grid.patches(|cell| map.biome(cell) == Biome::Sea).len();
        let is_right = match shape {
            LandShape::Continent => share(0) >= 90 && dry_edge == 0 && land > 3_000,
            LandShape::Archipelago => share(0) <= 33 && share(5) >= 3 && dry_edge == 0,
            LandShape::InlandSea => dry_edge == 100 && seas == 1 && land < 8_200,
            LandShape::Peninsula => {
                let is_far = |&&cell: &&Cell| {
                    (grid.point(cell) - grid.size() / 2.0).length() < grid.size().y / 4.0
                };
                let middle = masses[0].iter().filter(is_far).count();
                share(0) >= 88 && (10..=40).contains(&dry_edge) && middle > 600
            }
            LandShape::TwoShores => share(1) >= 25 && share(2) <= 2 && seas == 1 && dry_edge > 50,
        };
        let shares = [0, 1, 2, 5].map(share);
        if !is_right {
            wrong.push(format!(
                "{shape:?} {seed}: {shares:?}, edge {dry_edge}, land {land}"
            ));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn rival_cities_of_an_archipelago_are_ports_on_different_islands() {
    for (seed, counts) in (0..8).zip([(3, 1), (1, 3), (4, 3), (9, 2)].into_iter().cycle()) {
        let world = world::forge(&recipe(seed, LandShape::Archipelago, counts), lore()).unwrap();
        let (map, is_lone) = (world.map.as_deref().unwrap(), counts.0 == 1);
        let (grid, islands) = (Grid::of(map), masses(map));
        let rivals = (world.cities.iter()).filter(|it| is_lone || it.kind == CityKind::Capital);
        let mut taken = HashSet::new();
        for city in rivals {
            let cell = city.cell.unwrap();
            assert!(grid.neighbours(cell).any(|it| map.biome(it) == Biome::Sea));
            assert!(
                taken.insert(islands.iter().position(|it| it.contains(&cell))),
                "{seed}"
            );
        }
        assert!(
            world.routes.iter().all(|it| it.kind != RouteKind::Mixed),
            "{seed}"
        );
    }
}

#[test]
fn every_shape_holds_the_counts_asked_for_and_joins_its_cities() {
    for shape in LandShape::ALL {
        for (seed, counts) in (0..).zip([(1, 1), (2, 9), (13, 2), (40, 1)]) {
            let world = world::forge(&recipe(seed, shape, counts), lore()).unwrap();
            assert_eq!(world::validate(&world), []);
            assert_eq!(world.kingdoms.len() as u32, counts.0);
            assert!(
                world
                    .kingdoms
                    .iter()
                    .all(|it| it.cities.len() as u32 == counts.1)
            );
            let first = &world.cities[0].id;
            assert!(
                world
                    .cities
                    .iter()
                    .all(|it| travel(&world, first, &it.id).is_some())
            );
        }
    }
}

#[test]
fn ships_cross_an_inland_sea() {
    let world = world::forge(&recipe(111, LandShape::InlandSea, (3, 1)), lore()).unwrap();
    assert!(world.routes.iter().any(|it| it.kind == RouteKind::Sea));
}

#[test]
fn both_of_two_shores_are_settled() {
    for (seed, counts) in (0..).zip([(1, 2), (2, 1), (3, 3), (4, 3)]) {
        let world = world::forge(&recipe(seed, LandShape::TwoShores, counts), lore()).unwrap();
        for shore in &masses(world.map.as_deref().unwrap())[..2] {
            assert!(
                world
                    .cities
                    .iter()
                    .any(|it| shore.contains(&it.cell.unwrap()))
            );
        }
    }
}

#[test]
fn a_climate_changes_what_grows_and_leaves_the_coast() {
    use Biome::*;
    for seed in 0..2 {
        let plain = Recipe::new(seed, Language::English);
        let coast = masses(&plain.land().unwrap());
        for (climate, typical, foreign) in [
            (
                ClimateKind::Cold,
                &[Tundra, Taiga][..],
                &[Desert, Jungle, Savanna][..],
            ),
            (
                ClimateKind::Temperate,
                &[Grassland, Forest],
                &[Desert, Jungle, Tundra],
            ),
            (
                ClimateKind::Arid,
                &[Desert, Savanna],
                &[Tundra, Taiga, Marsh],
            ),
            (
                ClimateKind::Tropical,
                &[Jungle, Savanna],
                &[Tundra, Taiga, Desert],
            ),
        ] {
            let mut recipe = plain.clone();
            recipe.idea.climate = Some(climate);
            let map = recipe.land().unwrap();
            let shares = (percent(&map, typical), percent(&map, foreign));
            assert!(
                shares.0 >= 45 && shares.1 == 0,
                "{climate:?} {seed}: {shares:?}"
            );
            assert_eq!(masses(&map), coast);
        }
    }
}
