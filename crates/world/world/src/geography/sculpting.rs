//! What a brush does to the land: raises it, sinks it, or changes what grows there.

use rng::{Dice, Vec2};

use super::climate::{LAPSE_RATE, biome_of_land};
use super::relief::{HILLS_FROM, MOUNTAINS_FROM};
use super::{Grid, noise, share_along};
use crate::model::{Biome, Cell, Map};

/// New water of this many cells is a sea, even far inland.
const SMALLEST_SEA: usize = 150;
const NEW_SEA_METRES: f32 = -30.0;
const HIGHEST_METRES: f32 = 6_000.0;

/// The cells under a stroke, each with a weight from 0 at the stroke's edge to 1 on its line.
pub type Footprint = Vec<(Cell, f32)>;

/// `line` and `radius` are in cells. The edge is ragged, so that a stroke does not look stamped.
pub fn footprint(grid: Grid, line: &[Vec2], radius: f32, mut dice: Dice) -> Footprint {
    let ragged = noise(&mut dice, 7.0, 2);
    let mut gaps = vec![f32::MAX; grid.len()];
    for (index, &to) in line.iter().enumerate() {
        let from = line[index.saturating_sub(1)];
        let steps = (from.distance(to) / radius).ceil().max(1.0);
        for step in 0..=steps as u32 {
            let centre = grid.cell_at(from.lerp(to, step as f32 / steps));
            for cell in grid.disc(centre, radius * 1.5 + 1.0) {
                let point = grid.point(cell);
                let gap = point.distance(from.lerp(to, share_along(from, to, point)));
                gaps[cell as usize] = gaps[cell as usize].min(gap);
            }
        }
    }
    let weigh = |(cell, gap): (Cell, f32)| {
        let reach = (radius * (1.0 + 0.4 * ragged(grid.point(cell)))).max(0.95);
        (gap < reach).then_some((cell, 1.0 - gap / reach))
    };
    let near = (0..).zip(gaps).filter(|it| it.1 < f32::MAX);
    near.filter_map(weigh).collect()
}

fn share(map: &Map, footprint: &Footprint, wanted: fn(Biome) -> bool) -> f32 {
    let count = footprint.iter().filter(|it| wanted(map.biome(it.0)));
    count.count() as f32 / footprint.len().max(1) as f32
}

fn is_high(biome: Biome) -> bool {
    matches!(biome, Biome::Hills | Biome::Mountains)
}

/// Gives a cell of land a new height, with the warmth and the biome that follow.
fn set_height(map: &mut Map, cell: Cell, metres: f32) {
    let (at, rise) = (cell as usize, metres - f32::from(map.altitude[cell].max(0)));
    map.temperature.0[at] = map.temperature[cell].saturating_sub((rise * LAPSE_RATE) as i16);
    map.altitude.0[at] = metres as i16;
    let biome = biome_of_land(metres, map.temperature[cell].into(), map.rain[cell].into());
    map.biomes.0[at] = biome as i16;
}

/// A stroke that has much water under it makes land of that. Any other makes hills of lowland, and
/// mountains of hills, but not where a city is.
pub fn raise(map: &mut Map, footprint: &Footprint, cities: &[Cell]) {
    let (grid, before) = (Grid::of(map), map.clone());
    if share(map, footprint, |it| !it.is_land()) >= 0.25 {
        // The sea has no rain of its own on record, so new land gets that of the nearest shore.
        let is_shore = |&cell: &Cell| before.biome(cell) != Biome::Sea;
        let shores = grid.cells().filter(is_shore).map(|cell| (cell, cell));
        let nearest = grid.spread(shores, |_, _| Some(1));
        for &(cell, weight) in footprint.iter().filter(|it| !before.biome(it.0).is_land()) {
            let rain = nearest[cell as usize].map_or(110, |it| before.rain[it.source]);
            map.rain.0[cell as usize] = rain;
            let floor = f32::from(before.altitude[cell].max(0));
            set_height(
                map,
                cell,
                (floor + 10.0 + 300.0 * weight).min(HILLS_FROM - 1.0),
            );
        }
        return;
    }
    for &(cell, weight) in footprint {
        let metres = match before.biome(cell) {
            Biome::Sea | Biome::Lake => continue,
            Biome::Mountains => {
                let old = f32::from(before.altitude[cell]).max(MOUNTAINS_FROM);
                (old + 700.0 * weight).min(HIGHEST_METRES).max(old)
            }
            Biome::Hills if weight < 0.3 || cities.contains(&cell) => continue,
            Biome::Hills => MOUNTAINS_FROM + 1_400.0 * weight,
            _ => HILLS_FROM + 500.0 * weight,
        };
        set_height(map, cell, metres);
    }
}

/// Whether sinking would put the land under water. A stroke that is mostly on high ground only
/// wears it down.
pub fn would_drown(map: &Map, footprint: &Footprint) -> bool {
    share(map, footprint, is_high) <= 0.5
}

/// Makes hills of mountains, and lowland of hills.
pub fn wear_down(map: &mut Map, footprint: &Footprint) {
    for &(cell, weight) in footprint {
        match map.biome(cell) {
            Biome::Mountains => set_height(map, cell, MOUNTAINS_FROM - 1.0 - 500.0 * weight),
            Biome::Hills => set_height(map, cell, HILLS_FROM - 1.0 - 300.0 * weight),
            _ => {}
        }
    }
}

/// Puts land under water: the sea's if it reaches that or is large, and otherwise a lake's.
pub fn drown(map: &mut Map, cells: &[Cell]) {
    let grid = Grid::of(map);
    let mut is_new = vec![false; grid.len()];
    for &cell in cells {
        if map.biome(cell).is_land() {
            (is_new[cell as usize], map.biomes.0[cell as usize]) = (true, Biome::Lake as i16);
        }
    }
    for water in grid.patches(|cell| map.biome(cell) == Biome::Lake) {
        if !water.iter().any(|&cell| is_new[cell as usize]) {
            continue;
        }
        let meets_sea = |&cell: &Cell| grid.neighbours(cell).any(|it| map.biome(it) == Biome::Sea);
        let is_sea = water.len() >= SMALLEST_SEA || water.iter().any(meets_sea);
        let lowest = water.iter().map(|&cell| map.altitude[cell]).min();
        for cell in water {
            set_height(
                map,
                cell,
                if is_sea {
                    0.0
                } else {
                    lowest.unwrap_or(0).max(0).into()
                },
            );
            map.biomes.0[cell as usize] = if is_sea { Biome::Sea } else { Biome::Lake } as i16;
            if is_sea {
                map.altitude.0[cell as usize] = NEW_SEA_METRES as i16;
            }
        }
    }
}

/// Covers all but water and mountains, and brings the rain into `rain` to match. `biome` takes a
/// cell's warmth in °C.
pub fn cover(map: &mut Map, footprint: &Footprint, biome: fn(i16) -> Biome, rain: [i16; 2]) {
    for &(cell, _) in footprint {
        let (old, new) = (map.biome(cell), biome(map.temperature[cell]));
        if old.is_land() && old != Biome::Mountains && old != new {
            map.biomes.0[cell as usize] = new as i16;
            map.rain.0[cell as usize] = map.rain[cell].clamp(rain[0], rain[1]);
        }
    }
}
