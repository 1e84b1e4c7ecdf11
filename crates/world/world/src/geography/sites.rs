//! Where cities make sense, and which of them belong together.

use rng::{Dice, Vec2};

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
    pub fn choose(&self, count: usize, taken: &[Cell], mut dice: Dice) -> Vec<Cell> {
        let grid = self.grid;
        let mut candidates = Vec::new();
        for landmass in grid.patches(|cell| self.map.biome(cell) != Biome::Sea) {
            let room = (landmass.len() as f32 / 250.0).min(1.0);
            for cell in landmass
                .into_iter()
                .filter(|&cell| self.map.biome(cell).is_land())
            {
                candidates.push(((self.appeal(cell) + dice.within(0.1..3.0)) * room, cell));
            }
        }
        candidates.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let mut radius = (candidates.len() as f32 / (count + taken.len() + 2) as f32).sqrt() * 0.92;
        let mut chosen: Vec<Cell> = Vec::new();
        while chosen.len() < count && radius > 0.1 {
            let mut near = vec![false; grid.len()];
            let claim = |near: &mut [bool], cell| {
                grid.disc(cell, radius)
                    .for_each(|c| near[c as usize] = true)
            };
            taken
                .iter()
                .chain(&chosen)
                .for_each(|&cell| claim(&mut near, cell));
            // Poor land is settled only when the good land is crowded.
            let fit = if radius > 3.0 {
                candidates.len() * 2 / 3
            } else {
                candidates.len()
            };
            for &(_, cell) in &candidates[..fit] {
                if chosen.len() < count && !near[cell as usize] {
                    claim(&mut near, cell);
                    chosen.push(cell);
                }
            }
            radius *= 0.88;
        }
        chosen
    }

    /// Reorders `sites` into compact runs of the given `sizes`, each led by its best capital.
    pub fn group(&self, sites: &mut [Cell], sizes: &[usize]) {
        let point = |cell: Cell| self.grid.point(cell);
        let centre = |sites: &[Cell]| {
            sites.iter().map(|&cell| point(cell)).sum::<Vec2>() / sites.len().max(1) as f32
        };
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
