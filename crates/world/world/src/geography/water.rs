//! Where the rain goes: lakes, and rivers that only run downhill.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rng::Dice;

use super::Grid;
use crate::model::{Cell, Cells, River};

/// The flow at which water counts as a river, in cells of average rain.
const RIVER_FROM: f32 = 13.0;
const AVERAGE_RAIN: f32 = 110.0;
const SHORTEST_RIVER: usize = 5;
/// The least depth of a lake, in metres.
const LAKE_FROM: f32 = 22.0;
const LAKE_SIZES: std::ops::RangeInclusive<usize> = 4..=46;

pub struct Drainage {
    /// The ground with every hollow filled to the level at which it spills.
    pub surface: Vec<f32>,
    pub lake: Vec<bool>,
    /// The cell that each land cell drains into.
    down: Vec<Cell>,
    /// Land cells, each after the one that it drains into.
    order: Vec<Cell>,
}

/// Floods the land from the sea upwards, so that every cell has a way down.
pub fn drain(grid: Grid, ground: &[f32], mut dice: Dice) -> Drainage {
    let mut surface = ground.to_vec();
    let mut down: Vec<Cell> = grid.cells().collect();
    let mut order = Vec::new();
    let mut seen: Vec<bool> = ground.iter().map(|&height| height < 0.0).collect();
    let shore =
        |&cell: &Cell| seen[cell as usize] && grid.neighbours(cell).any(|n| !seen[n as usize]);
    // The bits of a positive float sort as the float does.
    let mut open: BinaryHeap<_> = grid
        .cells()
        .filter(shore)
        .map(|cell| Reverse((0, cell)))
        .collect();
    while let Some(Reverse((level, cell))) = open.pop() {
        for next in grid.neighbours(cell) {
            if !std::mem::replace(&mut seen[next as usize], true) {
                // An uneven slope makes rivers wander across filled ground.
                let rise = dice.unit();
                let height = ground[next as usize].max(f32::from_bits(level) + 0.01 + rise * rise);
                surface[next as usize] = height;
                down[next as usize] = cell;
                order.push(next);
                open.push(Reverse((height.to_bits(), next)));
            }
        }
    }

    let depth = |cell: Cell| surface[cell as usize] - ground[cell as usize];
    let mut deep = vec![false; grid.len()];
    for mut hollow in grid.patches(|cell| depth(cell) > LAKE_FROM) {
        hollow.sort_by(|&a, &b| depth(b).total_cmp(&depth(a)));
        hollow.truncate((hollow.len() * 2 / 3).min(*LAKE_SIZES.end()));
        for cell in hollow {
            deep[cell as usize] = grid
                .neighbours(cell)
                .all(|next| ground[next as usize] >= 0.0);
        }
    }
    let mut lake = vec![false; grid.len()];
    for patch in grid.patches(|cell| deep[cell as usize]) {
        if LAKE_SIZES.contains(&patch.len()) {
            patch.iter().for_each(|&cell| lake[cell as usize] = true);
        }
    }
    Drainage {
        surface,
        lake,
        down,
        order,
    }
}

impl Drainage {
    /// The water that passes through each cell, in cells of average rain.
    pub fn flow(&self, rain: &[f32]) -> Vec<f32> {
        let mut flow = vec![0.0; rain.len()];
        for &cell in self.order.iter().rev() {
            let cell = cell as usize;
            flow[cell] += rain[cell] / AVERAGE_RAIN;
            flow[self.down[cell] as usize] += flow[cell];
        }
        flow
    }

    /// The rivers, largest first. At each fork the fuller branch continues the same river.
    pub fn rivers(&self, flow: &[f32]) -> Vec<River> {
        let mut fullest: Vec<Option<Cell>> = vec![None; flow.len()];
        for &cell in &self.order {
            let branch = &mut fullest[self.down[cell as usize] as usize];
            if branch.is_none_or(|other| flow[other as usize] < flow[cell as usize]) {
                *branch = Some(cell);
            }
        }
        let mut wet = vec![false; flow.len()];
        let mut rivers = Vec::new();
        for &mouth in &self.order {
            let into = self.down[mouth as usize];
            let arrives = wet[into as usize] || self.surface[into as usize] < 0.0;
            if wet[mouth as usize] || !arrives || flow[mouth as usize] < RIVER_FROM * 1.5 {
                continue;
            }
            let upstream = |&cell: &Cell| {
                fullest[cell as usize].filter(|&up| flow[up as usize] >= RIVER_FROM / 4.0)
            };
            let mut cells: Vec<Cell> = std::iter::successors(Some(mouth), upstream).collect();
            if cells
                .iter()
                .filter(|&&cell| !self.lake[cell as usize])
                .count()
                >= SHORTEST_RIVER
            {
                cells.iter().for_each(|&cell| wet[cell as usize] = true);
                cells.reverse();
                cells.push(into);
                let flow = flow[mouth as usize] as u32;
                rivers.push(River {
                    flow,
                    cells: Cells(cells),
                    ..River::default()
                });
            }
        }
        rivers.sort_by_key(|river| Reverse(river.flow));
        rivers
    }
}
