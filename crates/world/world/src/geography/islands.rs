//! The coasts of an archipelago: an island for each kingdom, a few lesser ones, and islets.

use std::f32::consts::TAU;

use rng::maths::heading;
use rng::{Dice, Vec2};

use super::{Grid, noise, smoothstep};
use crate::model::Cell;

/// The first islands are the large ones. There are this many even in a world of one kingdom.
const FEWEST_LARGE: u32 = 3;
const CELLS_PER_ISLET: usize = 550;

struct Island {
    centre: Vec2,
    /// The direction of its length.
    along: Vec2,
    /// Half its length and half its width, in cells.
    reach: Vec2,
    /// How far its ends curve to one side, in half widths.
    bend: f32,
}

impl Island {
    /// About how many cells inside the island `point` is.
    fn depth(&self, point: Vec2) -> f32 {
        let offset = point - self.centre;
        let own = Vec2::new(offset.dot(self.along), offset.dot(self.along.perp())) / self.reach;
        (1.0 - (own - Vec2::Y * self.bend * own.x * own.x).length()) * self.reach.y
    }
}

/// A height for each cell, with the land above zero. Each island keeps inside waters of its own,
/// so no two can touch.
pub fn heights(grid: Grid, kingdoms: u32, dice: &mut Dice) -> Vec<f32> {
    let (size, large) = (grid.size(), kingdoms.max(FEWEST_LARGE));
    let count = (large + 2).max(dice.between(7..=9));
    let spacing = (size.x * size.y / count as f32).sqrt();
    let islands = scatter(size, (count, large), spacing, dice);

    let currents = noise(dice, spacing * 0.7, 2);
    let effort = |cell| (20.0 + 16.0 * currents(grid.point(cell))) as u32 + 1;
    let efforts: Vec<u32> = grid.cells().map(effort).collect();
    let centres = (0..).zip(islands.iter().map(|it| grid.cell_at(it.centre)));
    let waters = grid.spread(centres, |_, to| Some(efforts[to as usize]));
    let owner = |cell: Cell| waters[cell as usize].map_or(0, |it| it.source as usize);
    let is_channel =
        |cell| grid.is_edge(cell) || grid.neighbours(cell).any(|it| owner(it) != owner(cell));
    let room = grid.depth(is_channel);

    let (bays, coves) = (noise(dice, spacing * 0.6, 3), noise(dice, 9.0, 3));
    let height = |cell: Cell| {
        let (point, island) = (grid.point(cell), &islands[owner(cell)]);
        let ragged = 0.2 * spacing * bays(point) + (0.1 * spacing).min(3.0) * coves(point);
        let room = room[cell as usize] as f32 - 0.5;
        // The edge of the page is straight, so a coast turns away well before it.
        let margin = point.min(size - point).min_element();
        let edge = 0.2 * spacing * smoothstep(0.28 * spacing, 0.0, margin);
        let height = island.depth(point).min(room - 0.1 * spacing) + ragged - edge;
        let core = (0.11 * spacing).max(1.6) - point.distance(island.centre);
        height.max(core).min(room)
    };
    let mut heights: Vec<f32> = grid.cells().map(height).collect();

    let offshore = grid.depth(|cell| heights[cell as usize] > 0.0 || grid.is_edge(cell));
    let is_open = |&cell: &Cell| (3..=6).contains(&offshore[cell as usize]);
    let open: Vec<Cell> = grid.cells().filter(is_open).collect();
    for _ in 0..grid.len() / CELLS_PER_ISLET {
        let Some(&centre) = dice.pick(&open) else {
            break;
        };
        let radius = dice.within(1.0..2.6);
        for cell in grid.disc(centre, 4.0) {
            let point = grid.point(cell);
            let depth = radius + 2.0 * coves(point) - point.distance(grid.point(centre));
            if offshore[cell as usize] >= 3 {
                heights[cell as usize] = heights[cell as usize].max(depth);
            }
        }
    }
    heights
}

/// Each centre is the one of a few tries that has most room. The large islands, which come first,
/// keep nearer to the middle of the page.
fn scatter(size: Vec2, (count, large): (u32, u32), spacing: f32, dice: &mut Dice) -> Vec<Island> {
    let mut islands: Vec<Island> = Vec::new();
    for index in 0..count {
        let is_large = index < large;
        let margin = spacing * if is_large { 0.52 } else { 0.3 };
        let tries =
            [(); 14].map(|()| Vec2::new(dice.unit(), dice.unit()) * (size - 2.0 * margin) + margin);
        let room = |&at: &Vec2| {
            let gaps = islands.iter().map(|it| it.centre.distance(at));
            gaps.fold(spacing * 1.3, f32::min).to_bits()
        };
        let centre = tries.into_iter().max_by_key(room).unwrap_or_default();
        let radius = match is_large {
            true => dice.within(0.42..0.5),
            false => dice.within(0.17..0.33),
        };
        let stretch = dice.within(1.1..1.55);
        islands.push(Island {
            centre,
            along: heading(dice.within(0.0..TAU)),
            reach: Vec2::new(stretch, 1.0 / stretch) * radius * spacing,
            bend: dice.within(-1.0..1.0),
        });
    }
    islands
}
