//! Copies another program's land onto our grid, or guesses the land from where its towns and routes
//! lie.

use std::collections::VecDeque;

use rng::{Dice, Vec2};

use super::relief::{HILLS_FROM, MOUNTAINS_FROM};
use super::{Grid, add_water_and_climate, noise, ranks};
use crate::model::*;

/// What is known of an outline's land. Points are in the outline's own units.
pub enum Land {
    Surveyed {
        samples: Vec<Sample>,
        streams: Vec<Stream>,
    },
    Guessed {
        /// Points known to be on land, and at sea.
        dry: Vec<Vec2>,
        wet: Vec<Vec2>,
        /// How much of the sheet is land, from 0 to 1.
        share: f32,
    },
}

/// The land at one point. It stands for all the ground that is nearer to it than to any other
/// sample.
pub struct Sample {
    pub at: Vec2,
    pub metres: f32,
    /// Hills and mountains follow from the height.
    pub biome: Biome,
    pub celsius: i16,
    pub rain: i16,
}

pub struct Stream {
    pub name: String,
    pub flow: u32,
    pub course: Vec<Vec2>,
}

/// `place` takes a point of the outline to the grid.
pub fn trace(grid: Grid, land: &Land, place: impl Fn(Vec2) -> Vec2, dice: Dice) -> Map {
    let placed = |points: &[Vec2]| points.iter().map(|&at| place(at)).collect::<Vec<_>>();
    match land {
        Land::Guessed { dry, wet, share } => {
            let (dry, wet) = (nearest(grid, &placed(dry)), nearest(grid, &placed(wet)));
            let ground = guess(grid, &dry, &wet, *share, dice.stream("guess"));
            let mut map = add_water_and_climate(grid, &ground, None, dice);
            // Where towns and roads are thick, it is no desert.
            for patch in grid.patches(|cell| map.biome(cell) == Biome::Desert) {
                let settled = patch.iter().filter(|&&cell| dry[cell as usize].1 < 2.0);
                if settled.count() * 3 > patch.len() {
                    for cell in patch {
                        map.biomes.0[cell as usize] = Biome::Grassland as i16;
                    }
                }
            }
            map
        }
        Land::Surveyed { samples, streams } => {
            let points: Vec<Vec2> = samples.iter().map(|sample| place(sample.at)).collect();
            let mut map = sampled(grid, samples, &points, dice.stream("samples"));
            let river = |stream: &Stream| River {
                name: stream.name.clone(),
                flow: stream.flow,
                cells: Cells(course(&map, &placed(&stream.course), dice.stream("bends"))),
                ..River::default()
            };
            let mut rivers: Vec<River> = streams.iter().map(river).collect();
            rivers.retain(|river| river.cells.0.len() > 3);
            rivers.sort_by_key(|river| std::cmp::Reverse(river.flow));
            map.rivers = rivers;
            carve(&mut map);
            map
        }
    }
}

/// For each cell, the nearest of `points` and how far it is.
fn nearest(grid: Grid, points: &[Vec2]) -> Vec<(usize, f32)> {
    let mut found = vec![(0, f32::MAX); grid.len()];
    let mut open: VecDeque<_> = (points.iter().map(|&at| grid.cell_at(at)).zip(0..)).collect();
    while let Some((cell, point)) = open.pop_front() {
        let far = grid.point(cell).distance(points[point]);
        if far < found[cell as usize].1 {
            found[cell as usize] = (point, far);
            open.extend(grid.neighbours(cell).map(|next| (next, point)));
        }
    }
    found
}

fn sampled(grid: Grid, samples: &[Sample], points: &[Vec2], mut dice: Dice) -> Map {
    let owners = nearest(grid, points);
    let spacing = (grid.len() as f32 / samples.len() as f32).sqrt().min(8.0);
    let [across, down] = [(); 2].map(|()| noise(&mut dice, 1.0 + 1.4 * spacing, 3));
    // Sampling at a noisy offset hides the straight edges between coarse samples.
    let near = |cell: Cell, stray: f32| {
        let point = grid.point(cell);
        let aside = Vec2::new(across(point), down(point)) * stray * spacing;
        &samples[owners[grid.cell_at(point + aside) as usize].0]
    };
    let cover = |cell| {
        let (own, aside) = (near(cell, 0.3), near(cell, 0.9));
        let is_inland = own.biome.is_land() && aside.biome.is_land();
        if is_inland { aside } else { own }
    };
    let cover: Vec<&Sample> = grid.cells().map(cover).collect();
    let is_land = |cell: &Cell| cover[*cell as usize].biome.is_land();
    let height = |cell: Cell| {
        let around = grid.neighbours(cell).filter(is_land).chain([cell]);
        let (sum, count) = around.fold((0.0, 0.0), |(sum, count), next| {
            (sum + cover[next as usize].metres, count + 1.0)
        });
        match is_land(&cell) {
            true => sum / count,
            false => cover[cell as usize].metres,
        }
    };
    let heights: Vec<f32> = grid.cells().map(height).collect();
    let biome = |(sample, &metres): (&&Sample, &f32)| match metres {
        _ if !sample.biome.is_land() => sample.biome as i16,
        MOUNTAINS_FROM.. => Biome::Mountains as i16,
        HILLS_FROM.. => Biome::Hills as i16,
        _ => sample.biome as i16,
    };
    Map {
        columns: grid.columns,
        rows: grid.rows,
        altitude: Layer(heights.iter().map(|&metres| metres as i16).collect()),
        temperature: Layer(cover.iter().map(|sample| sample.celsius).collect()),
        rain: Layer(cover.iter().map(|sample| sample.rain).collect()),
        biomes: Layer(cover.iter().zip(&heights).map(biome).collect()),
        provinces: Layer(vec![0; grid.len()]),
        ..Map::default()
    }
}

/// The cells along `points`, up to the first that is sea.
fn course(map: &Map, points: &[Vec2], mut dice: Dice) -> Vec<Cell> {
    let grid = Grid::of(map);
    let [across, down] = [(); 2].map(|()| noise(&mut dice, 5.0, 2));
    let mut cells: Vec<Cell> = Vec::new();
    for leg in points.windows(2) {
        let steps = (leg[0].distance(leg[1]) * 2.0).clamp(1.0, 400.0) as u32;
        for step in 0..=steps {
            let share = step as f32 / steps as f32;
            let point = leg[0].lerp(leg[1], share);
            let bend = Vec2::new(across(point), down(point)) * 1.6;
            let cell = grid.cell_at(point + bend);
            let is_sea = map.biome(cell) == Biome::Sea;
            if !(cells.contains(&cell) || is_sea && cells.is_empty()) {
                cells.push(cell);
                if is_sea {
                    return cells;
                }
            }
        }
    }
    cells
}

/// Lowers the beds of the rivers until none of them climbs.
pub(super) fn carve(map: &mut Map) {
    let mut is_settled = false;
    while !std::mem::replace(&mut is_settled, true) {
        for step in map.rivers.iter().flat_map(|river| river.cells.0.windows(2)) {
            if map.altitude[step[1]] > map.altitude[step[0]] {
                map.altitude.0[step[1] as usize] = map.altitude[step[0]];
                is_settled = false;
            }
        }
    }
}

/// Guesses each cell's height in metres. Land grows around the dry points until there is enough of
/// it, and rises where they are few.
fn guess(
    grid: Grid,
    dry: &[(usize, f32)],
    wet: &[(usize, f32)],
    share: f32,
    mut dice: Dice,
) -> Vec<f32> {
    let (ragged, ridges) = (noise(&mut dice, 9.0, 4), noise(&mut dice, 42.0, 3));
    let remoteness = |cell: Cell| {
        let (dry, wet) = (dry[cell as usize].1, wet[cell as usize].1.min(30.0));
        dry * (1.0 + 0.5 * ragged(grid.point(cell))) / (wet + 0.5)
    };
    let remoteness: Vec<f32> = grid.cells().map(remoteness).collect();
    let order = ranks(&remoteness, |_| true);
    let is_dry = |cell: usize| dry[cell].1 < 1.0 || order[cell] < share && remoteness[cell] < 1.6;
    let mut land: Vec<bool> = (0..grid.len()).map(is_dry).collect();
    for island in grid.patches(|cell| land[cell as usize]) {
        if island.iter().all(|&cell| dry[cell as usize].1 >= 1.0) {
            island.iter().for_each(|&cell| land[cell as usize] = false);
        }
    }
    // A gap that no ship sails and that reaches no edge is only empty country.
    for gap in grid.patches(|cell| !land[cell as usize]) {
        let is_open = |&cell: &Cell| grid.is_edge(cell) || wet[cell as usize].1 < 1.0;
        if gap.len() < 4 || !gap.iter().any(is_open) {
            gap.iter().for_each(|&cell| land[cell as usize] = true);
        }
    }
    let inland = grid.depth(|cell| !land[cell as usize]);
    let rise = |cell: Cell| {
        let (point, inland) = (grid.point(cell), inland[cell as usize].min(24) as f32);
        let ridge = 1.0 - 2.5 * ridges(point).abs();
        let empty = dry[cell as usize].1.min(9.0);
        (inland / 7.0).min(1.0) * (2.0 + ridge + 0.3 * empty + 0.3 * ragged(point)) + 0.03 * inland
    };
    let rise: Vec<f32> = grid.cells().map(rise).collect();
    let metres = |(rank, &land): (f32, &bool)| match rank {
        _ if !land => -100.0,
        ..0.8 => 4.0 + rank / 0.8 * (HILLS_FROM - 4.0),
        ..0.92 => HILLS_FROM + (rank - 0.8) / 0.12 * (MOUNTAINS_FROM - HILLS_FROM),
        _ => MOUNTAINS_FROM + (rank - 0.92) * 20_000.0,
    };
    let order = ranks(&rise, |cell| land[cell]);
    order.into_iter().zip(&land).map(metres).collect()
}
