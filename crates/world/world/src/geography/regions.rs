//! The seas, ranges, forests and other regions that are large enough to have a name.

use std::cmp::Reverse;

use super::Grid;
use crate::model::{Biome, Cell, Map, Region, RegionKind};

/// Unnamed regions, the largest of each kind first.
pub fn find(map: &Map) -> Vec<Region> {
    use Biome::*;
    let grid = Grid::of(map);
    let scale = (grid.len() / 10_000).isqrt().max(1);
    let mut regions = seas(map);
    let land = &Biome::ALL[2..];
    let kinds: [(RegionKind, &[Biome], _, usize); 7] = [
        (RegionKind::Range, &[Mountains], 22..usize::MAX, 4),
        (
            RegionKind::Forest,
            &[Forest, Taiga, Jungle],
            70..usize::MAX,
            4,
        ),
        (RegionKind::Desert, &[Desert], 60..usize::MAX, 2),
        (RegionKind::Marsh, &[Marsh], 26..usize::MAX, 2),
        (
            RegionKind::Plain,
            &[Grassland, Savanna, Tundra],
            200..usize::MAX,
            2,
        ),
        (RegionKind::Lake, &[Lake], 7..usize::MAX, 3),
        (RegionKind::Island, land, 12..260, 3),
    ];
    for (kind, biomes, sizes, most) in kinds {
        let inside = |cell| biomes.contains(&map.biome(cell));
        let depth = grid.depth(|cell| !inside(cell));
        let mut patches = grid.patches(inside);
        patches.retain(|patch| sizes.contains(&patch.len()));
        patches.sort_by_key(|patch| Reverse(patch.len()));
        for patch in patches.iter().take(most * scale) {
            let heart = patch.iter().max_by_key(|&&cell| depth[cell as usize]);
            regions.extend(heart.map(|&cell| region(kind.clone(), cell, patch.len())));
        }
    }
    regions
}

/// The widest stretches of open water that are far from each other.
fn seas(map: &Map) -> Vec<Region> {
    let grid = Grid::of(map);
    let depth = grid.depth(|cell| map.biome(cell) != Biome::Sea || grid.is_edge(cell));
    let mut hearts: Vec<Cell> = Vec::new();
    for _ in 0..3 {
        let apart = |&cell: &Cell| {
            let far =
                |&heart: &Cell| grid.point(heart).distance(grid.point(cell)) > grid.size().y * 0.55;
            depth[cell as usize] >= 4 && hearts.iter().all(far)
        };
        hearts.extend(
            grid.cells()
                .filter(apart)
                .max_by_key(|&cell| depth[cell as usize]),
        );
    }
    let sea = |cell: Cell| {
        region(
            RegionKind::Sea,
            cell,
            3 * depth[cell as usize].pow(2) as usize,
        )
    };
    hearts.into_iter().map(sea).collect()
}

fn region(kind: RegionKind, cell: Cell, size: usize) -> Region {
    Region {
        kind,
        cell,
        size: size as u32,
        ..Region::default()
    }
}
