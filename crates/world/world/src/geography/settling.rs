//! Where the kingdoms of a new world stand. Where they face each other across water, each gets an
//! island or a stretch of shore, and a harbour for its capital.

use std::cmp::Reverse;
use std::f32::consts::TAU;

use rng::{Dice, Vec2};

use super::sites::Terrain;
use crate::model::{Biome, Cell, LandShape};

/// With more kingdoms than this, a stretch of shore each would make them slivers.
const MOST_ALONG_A_SHORE: usize = 12;
/// The cities of a lone kingdom are shared among at most this many islands.
const MOST_HOME_ISLANDS: usize = 5;
/// A site keeps this many cells from the edge of the page, and from another kingdom's plot.
const CLEARANCE: u32 = 4;

/// The sites of `cities` cities for each kingdom in turn, with its capital first.
pub fn sites(terrain: &Terrain, kingdoms: usize, cities: usize, dice: Dice) -> Vec<Cell> {
    let mut sites = match terrain.map.shape {
        None => terrain.choose(kingdoms * cities, &[], dice),
        Some(shape) => {
            let ranked = ranked(terrain, shape, dice.stream("ranks"));
            if let Some(sites) = by_plots(terrain, shape, &ranked, (kingdoms, cities), dice) {
                return sites;
            }
            let near = &mut vec![false; terrain.grid.len()];
            terrain.spaced(&ranked, kingdoms * cities, &[], near)
        }
    };
    terrain.group(&mut sites, &vec![cities; kingdoms]);
    sites
}

/// The land's cells, the best site first. Land that runs off the page is settled last.
fn ranked(terrain: &Terrain, shape: LandShape, dice: Dice) -> Vec<Cell> {
    let (map, grid) = (terrain.map, terrain.grid);
    let off_page = grid.depth(|cell| grid.is_edge(cell) && map.biome(cell).is_land());
    let (remote, small_island) = match shape {
        LandShape::Peninsula => (grid.rows / 6, 250.0),
        LandShape::Archipelago => (0, 70.0),
        _ => (CLEARANCE + 2, 250.0),
    };
    let favour = |cell: Cell, landmass: usize| {
        let is_harbour = shape.is_maritime() && terrain.touches(cell, Biome::Sea);
        let is_remote = off_page[cell as usize] < remote;
        (landmass as f32 / small_island).min(1.0)
            * if is_harbour { 1.2 } else { 1.0 }
            * if is_remote { 0.3 } else { 1.0 }
    };
    terrain.ranked(&favour, dice)
}

/// `None` if the shape has no plots, or one of them has too little room.
fn by_plots(
    terrain: &Terrain,
    shape: LandShape,
    ranked: &[Cell],
    (kingdoms, cities): (usize, usize),
    dice: Dice,
) -> Option<Vec<Cell>> {
    let count = match shape {
        LandShape::Archipelago if kingdoms == 1 => cities.min(MOST_HOME_ISLANDS),
        LandShape::TwoShores if kingdoms == 1 => cities.min(2),
        _ => kingdoms,
    };
    let (grid, homes) = (terrain.grid, homelands(terrain, shape, count, dice)?);
    let cells = (0..)
        .zip(&homes)
        .flat_map(|(plot, home)| home.iter().map(move |&it| (plot, it)));
    let plots = grid.spread(cells, |_, _| Some(1));
    let plot = |cell: Cell| plots[cell as usize].map(|it| it.source);
    let is_border = |cell| {
        terrain.map.biome(cell).is_land() && grid.neighbours(cell).any(|it| plot(it) != plot(cell))
    };
    let room = grid.depth(is_border);
    let mut candidates = vec![Vec::new(); count];
    for &cell in ranked {
        let reach = plots[cell as usize]?;
        // A city on a lesser island needs a harbour of its own.
        let is_reached = reach.cost == 0 || terrain.touches(cell, Biome::Sea);
        if is_reached && (room[cell as usize] >= CLEARANCE || shape == LandShape::Archipelago) {
            candidates[reach.source as usize].push(cell);
        }
    }

    let (total, near) = (kingdoms * cities, &mut vec![false; grid.len()]);
    let mut sites = Vec::with_capacity(total);
    for (index, (home, candidates)) in homes.iter().zip(&candidates).enumerate() {
        let others = (total + count - 1 - index) / count - 1;
        let capital = harbour(terrain, home)?;
        sites.push(capital);
        sites.extend(terrain.spaced(candidates, others, &[capital], near));
    }
    (sites.len() == total).then_some(sites)
}

/// The land of each of `count` plots, without the lesser islands that will go with it.
fn homelands(
    terrain: &Terrain,
    shape: LandShape,
    count: usize,
    mut dice: Dice,
) -> Option<Vec<Vec<Cell>>> {
    let grid = terrain.grid;
    let mut lands = grid.patches(|cell| terrain.map.biome(cell) != Biome::Sea);
    lands.sort_by_key(|land| Reverse(land.len()));
    let cut = |land: &[Cell], parts: usize, order: &dyn Fn(Vec2) -> f32| {
        let mut land = land.to_vec();
        land.sort_by_cached_key(|&cell| (order(grid.point(cell)) * 1_000.0) as i32);
        let part =
            |index| land[land.len() * index / parts..land.len() * (index + 1) / parts].to_vec();
        (0..parts).map(part).collect::<Vec<_>>()
    };
    match shape {
        LandShape::Archipelago => Some(lands.get(..count)?.to_vec()),
        _ if count > MOST_ALONG_A_SHORE => None,
        LandShape::InlandSea => {
            let first = rng::maths::heading(dice.within(0.0..TAU));
            let angle = |at: Vec2| rng::maths::angle_of(first.rotate(at - grid.size() / 2.0));
            Some(cut(lands.first()?, count, &angle))
        }
        LandShape::TwoShores => {
            let (one, other) = (lands.first()?, lands.get(1)?);
            let along = (grid.centre(one) - grid.centre(other)).perp();
            let mut plots = cut(one, count.div_ceil(2), &|at| at.dot(along));
            plots.extend(cut(other, count / 2, &|at| at.dot(along)));
            Some(plots)
        }
        LandShape::Continent | LandShape::Peninsula => None,
    }
}

/// The best harbour of a homeland: one near its middle, that faces the other kingdoms.
fn harbour(terrain: &Terrain, home: &[Cell]) -> Option<Cell> {
    let (grid, size) = (terrain.grid, terrain.grid.size());
    let middle = grid.centre(home).lerp(size / 2.0, 0.25);
    let worth = |cell: Cell| {
        let far = grid.point(cell).distance(middle) / (home.len() as f32).sqrt();
        ((terrain.appeal(cell) - 9.0 * far) * 100.0) as i32
    };
    let is_shore =
        |&cell: &Cell| terrain.map.biome(cell).is_land() && terrain.touches(cell, Biome::Sea);
    home.iter()
        .copied()
        .filter(is_shore)
        .max_by_key(|&it| worth(it))
}
