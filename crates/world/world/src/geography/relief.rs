//! Coasts and mountain ranges.

use rng::{Dice, Vec2};

use super::{Grid, noise, ranks, shapes, smoothstep};
use crate::model::{Cell, LandShape};

pub const HILLS_FROM: f32 = 600.0;
pub const MOUNTAINS_FROM: f32 = 1200.0;
const SMALLEST_ISLAND: usize = 4;
/// Beside a mainland, no island takes more than this share of the page.
const LARGEST_ISLE: f32 = 0.009;

/// The height of each cell in metres, with the sea below zero.
pub fn generate(grid: Grid, shape: Option<LandShape>, kingdoms: u32, mut dice: Dice) -> Vec<f32> {
    let (heights, sea_share) = match shape {
        None => {
            // From one continent, at 0, to a scatter of large islands, at 1.
            let broken = dice.unit();
            let heights = continents(grid, broken, &mut dice);
            (heights, dice.within(0.47..0.52) + 0.09 * broken)
        }
        Some(shape) => {
            let heights = shapes::heights(grid, shape, kingdoms, &mut dice);
            let sea = heights.iter().filter(|&&height| height <= 0.0).count();
            (heights, (sea as f32 - 0.5) / grid.len() as f32)
        }
    };
    let rank = ranks(&heights, |_| true);
    let land = coasts(grid, shape, |cell| rank[cell as usize] > sea_share);

    let inland = grid.depth(|cell| !land[cell as usize]);
    // Islands get shorter ranges, and land that runs off the page does not rise all the way there.
    let (range_length, slope) = match shape {
        None | Some(LandShape::Continent) => (85.0, 0.45),
        Some(LandShape::Archipelago) => (42.0, 0.3),
        Some(_) => (75.0, 0.06),
    };
    let folds = noise(&mut dice, range_length, 2);
    let uplift = noise(&mut dice, 60.0, 1);
    let rough = noise(&mut dice, 13.0, 3);
    let height = |cell| {
        if !land[cell as usize] {
            return 0.0;
        }
        let point = grid.point(cell);
        let shore = inland[cell as usize] as f32;
        // A range follows the line where the fold noise changes sign.
        let ridge = smoothstep(0.3, 0.0, folds(point).abs()) * smoothstep(-0.6, 0.3, uplift(point));
        ridge * smoothstep(0.0, 4.5, shore)
            + slope * (rank[cell as usize] - sea_share)
            + 0.22 * shore / (shore + 6.0)
            + 0.07 * rough(point)
    };
    let heights: Vec<f32> = grid.cells().map(height).collect();
    let heights = ranks(&heights, |cell| land[cell]);
    let metres = |cell: usize| match heights[cell] {
        _ if !land[cell] => ((rank[cell] - sea_share) * 1500.0).min(-4.0),
        low @ ..0.76 => 4.0 + low / 0.76 * (HILLS_FROM - 4.0),
        middle @ ..0.87 => HILLS_FROM + (middle - 0.76) / 0.11 * (MOUNTAINS_FROM - HILLS_FROM),
        high => MOUNTAINS_FROM + (high - 0.87) / 0.13 * 2200.0,
    };
    (0..grid.len()).map(metres).collect()
}

/// Which cells are land, once those that are `high` have been rid of stray ponds and specks.
fn coasts(grid: Grid, shape: Option<LandShape>, high: impl Fn(Cell) -> bool) -> Vec<bool> {
    use LandShape::*;
    let has_sea_all_round = matches!(shape, None | Some(Continent | Archipelago));
    let is_land = |cell| high(cell) && !(has_sea_all_round && grid.is_edge(cell));
    let mut land: Vec<bool> = grid.cells().map(is_land).collect();
    let largest_first = |land: &[bool], wanted: bool| {
        let mut patches = grid.patches(|cell| land[cell as usize] == wanted);
        patches.sort_by_key(|patch| std::cmp::Reverse(patch.len()));
        patches.into_iter().enumerate()
    };
    // Water that the ocean does not reach is a hollow in the land, for the rain to fill.
    for (place, water) in largest_first(&land, false) {
        let is_sea = match shape {
            Some(InlandSea | TwoShores) => place == 0,
            _ => water.iter().any(|&cell| grid.is_edge(cell)),
        };
        water.iter().for_each(|&cell| land[cell as usize] = !is_sea);
    }
    let mainlands = match shape {
        None | Some(Archipelago) => usize::MAX,
        Some(TwoShores) => 2,
        Some(Continent | InlandSea | Peninsula) => 1,
    };
    for (place, island) in largest_first(&land, true) {
        let is_rival = place >= mainlands && island.len() as f32 > grid.len() as f32 * LARGEST_ISLE;
        if island.len() < SMALLEST_ISLAND || is_rival {
            island.iter().for_each(|&cell| land[cell as usize] = false);
        }
    }
    land
}

/// A few warped masses under fractal noise, falling away at the edge of the page.
fn continents(grid: Grid, broken: f32, dice: &mut Dice) -> Vec<f32> {
    let size = grid.size();
    let masses: Vec<(Vec2, f32)> = (0..dice.between(4..=7))
        .map(|_| {
            let centre = Vec2::new(dice.within(0.17..0.83), dice.within(0.22..0.78));
            (centre * size, dice.within(0.22..0.42) * size.y)
        })
        .collect();
    let warp = [(); 2].map(|()| noise(dice, size.y * 0.6, 2));
    let bays = noise(dice, size.y * (0.58 - 0.24 * broken), 3);
    let coves = noise(dice, 11.0, 3);
    let height = |cell| {
        let point = grid.point(cell);
        let warped = point + Vec2::new(warp[0](point), warp[1](point)) * size.y * 0.1;
        let mass = |&(centre, radius): &(Vec2, f32)| {
            smoothstep(1.4, 0.0, warped.distance(centre) / radius)
        };
        let mass = masses.iter().map(mass).fold(0.0, f32::max);
        let margin = point.min(size - point).min_element() / size.y;
        (0.8 - 0.42 * broken) * mass + 0.52 * bays(warped) + 0.16 * coves(point)
            - (0.45 - 0.15 * broken) * smoothstep(0.22, 0.0, margin)
            - smoothstep(0.055, 0.0, margin)
    };
    grid.cells().map(height).collect()
}
