//! Where cities make sense, and which of them belong together.

use rng::Dice;

use super::Grid;
use crate::model::{Biome, Cell, Map};

/// The map, with the queries that placing cities and writing stories need.
pub struct Terrain<'a> {
    pub map: &'a Map,
    pub grid: Grid,
    river: Vec<bool>,
}

impl<'a> Terrain<'a> {
    pub fn of(map: &'a Map) -> Self {
        let grid = Grid::of(map);
        let mut river = vec![false; grid.len()];
        for &cell in map.rivers.iter().flat_map(|river| &river.cells.0) {
            river[cell as usize] = true;
        }
        Self { map, grid, river }
    }

    pub fn has_river(&self, cell: Cell) -> bool {
        self.river[cell as usize]
    }

    pub fn touches(&self, cell: Cell, biome: Biome) -> bool {
        self.grid
            .neighbours(cell)
            .any(|next| self.map.biome(next) == biome)
    }

    /// How well a cell would feed and connect a city, from 0 to about 10.
    pub fn appeal(&self, cell: Cell) -> f32 {
        let soil = match self.map.biome(cell) {
            Biome::Sea | Biome::Lake | Biome::Mountains => return 0.0,
            Biome::Grassland => 4.0,
            Biome::Forest | Biome::Savanna => 3.4,
            Biome::Hills => 3.2,
            Biome::Taiga | Biome::Jungle => 2.6,
            Biome::Marsh | Biome::Desert | Biome::Tundra => 1.5,
        };
        let sea = self
            .grid
            .neighbours(cell)
            .filter(|&n| self.map.biome(n) == Biome::Sea)
            .count();
        // A cove shelters ships; a headland does not.
        let harbour = [0.0, 1.7, 1.5, 0.3, -1.0, -2.0, -2.0][sea];
        let fresh = self.has_river(cell) || self.touches(cell, Biome::Lake);
        let pass = self.touches(cell, Biome::Mountains);
        soil + harbour + if fresh { 2.4 } else { 0.0 } + if pass { 1.6 } else { 0.0 }
    }

    /// Up to `count` good cells, as far from each other and from `taken` as the land allows.
    pub fn choose(&self, count: usize, taken: &[Cell], dice: Dice) -> Vec<Cell> {
        let candidates = self.ranked(&|_, landmass| (landmass as f32 / 250.0).min(1.0), dice);
        self.spaced(&candidates, count, taken, &mut vec![false; self.grid.len()])
    }

    /// The land's cells, the best site first. `favour` scales the worth of a cell, given the size
    /// of its landmass.
    pub(super) fn ranked(&self, favour: &dyn Fn(Cell, usize) -> f32, mut dice: Dice) -> Vec<Cell> {
        let mut candidates = Vec::new();
        for landmass in self.grid.patches(|cell| self.map.biome(cell) != Biome::Sea) {
            for &cell in landmass.iter().filter(|&&it| self.map.biome(it).is_land()) {
                let worth = self.appeal(cell) + dice.within(0.1..3.0);
                candidates.push((worth * favour(cell, landmass.len()), cell));
            }
        }
        candidates.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        candidates.into_iter().map(|it| it.1).collect()
    }

    /// The first `count` of `candidates` that keep apart. `near` is room to work in, with a false
    /// for each cell before and after.
    pub(super) fn spaced(
        &self,
        candidates: &[Cell],
        count: usize,
        taken: &[Cell],
        near: &mut [bool],
    ) -> Vec<Cell> {
        let grid = self.grid;
        let mut radius = (candidates.len() as f32 / (count + taken.len() + 2) as f32).sqrt() * 0.92;
        let mut chosen: Vec<Cell> = Vec::new();
        while chosen.len() < count && radius > 0.1 {
            let mark = |near: &mut [bool], cell, is_near| {
                grid.disc(cell, radius)
                    .for_each(|it| near[it as usize] = is_near)
            };
            (taken.iter().chain(&chosen)).for_each(|&cell| mark(near, cell, true));
            // Poor land is settled only when the good land is crowded.
            let fit = if radius > 3.0 {
                candidates.len() * 2 / 3
            } else {
                candidates.len()
            };
            for &cell in &candidates[..fit] {
                if chosen.len() < count && !near[cell as usize] {
                    mark(near, cell, true);
                    chosen.push(cell);
                }
            }
            (taken.iter().chain(&chosen)).for_each(|&cell| mark(near, cell, false));
            radius *= 0.88;
        }
        chosen
    }

    /// Reorders `sites` into compact runs of the given `sizes`, each led by its best capital.
    pub fn group(&self, sites: &mut [Cell], sizes: &[usize]) {
        let point = |cell: Cell| self.grid.point(cell);
        let centre = |sites: &[Cell]| self.grid.centre(sites);
        let spread = |sites: &[Cell]| {
            let middle = centre(sites);
            sites
                .iter()
                .map(|&cell| point(cell).distance_squared(middle))
                .sum::<f32>()
        };
        if sizes.len() < 2 {
            let middle = centre(sites);
            let reach = (spread(sites) / sites.len().max(1) as f32).sqrt() + 1.0;
            let worth = |cell| self.appeal(cell) - 2.5 * point(cell).distance(middle) / reach;
            sites.sort_by(|&a, &b| worth(b).total_cmp(&worth(a)));
            return;
        }
        let (first, second) = sizes.split_at(sizes.len() / 2);
        let cut = first.iter().sum::<usize>().min(sites.len());
        let along = |eighth: u32| {
            let axis = rng::maths::heading(eighth as f32 * std::f32::consts::FRAC_PI_4);
            let mut order = sites.to_vec();
            order.sort_by(|&a, &b| point(a).dot(axis).total_cmp(&point(b).dot(axis)));
            (spread(&order[..cut]) + spread(&order[cut..]), order)
        };
        if let Some((_, order)) = (0..8).map(along).min_by(|a, b| a.0.total_cmp(&b.0)) {
            sites.copy_from_slice(&order);
        }
        let (near, far) = sites.split_at_mut(cut);
        self.group(near, first);
        self.group(far, second);
    }
}
