//! The seas, ranges, forests and other regions that are large enough to have a name.

use std::cmp::Reverse;

use foldhash::HashSet;

use super::Grid;
use crate::model::{Biome, Cell, LandShape, Map, Region, RegionKind};

/// Each kind but the sea, with the fewest cells that earn it a name, and how many are named.
pub const KINDS: [(RegionKind, usize, usize); 7] = [
    (RegionKind::Range, 22, 4),
    (RegionKind::Forest, 70, 4),
    (RegionKind::Desert, 60, 2),
    (RegionKind::Marsh, 26, 2),
    (RegionKind::Plain, 200, 2),
    (RegionKind::Lake, 7, 3),
    (RegionKind::Island, 12, 3),
];
/// More land than this, in cells, is a mainland.
pub const LARGEST_ISLAND: usize = 1_500;
/// Outside an archipelago, a larger island is not named unless the game master names it.
const LARGEST_ISLE: usize = 259;

/// The biomes that a region spreads over from its heart. A sea has no edge of its own.
pub fn biomes(kind: &RegionKind) -> &'static [Biome] {
    use Biome::*;
    match kind {
        RegionKind::Range => &[Mountains],
        RegionKind::Forest => &[Forest, Taiga, Jungle],
        RegionKind::Desert => &[Desert],
        RegionKind::Marsh => &[Marsh],
        RegionKind::Plain => &[Grassland, Savanna, Tundra],
        RegionKind::Lake => &[Lake],
        RegionKind::Island => &Biome::ALL[2..],
        RegionKind::Sea | RegionKind::Other(_) => &[],
    }
}

/// The cells of the region of this kind that holds `start`.
pub fn extent(map: &Map, kind: &RegionKind, start: Cell) -> Vec<Cell> {
    flood(map, biomes(kind), start)
}

fn flood(map: &Map, biomes: &[Biome], start: Cell) -> Vec<Cell> {
    let (grid, mut seen) = (Grid::of(map), HashSet::default());
    let (mut open, mut cells) = (vec![start], Vec::new());
    while let Some(cell) = open.pop() {
        if biomes.contains(&map.biome(cell)) && seen.insert(cell) {
            cells.push(cell);
            open.extend(grid.neighbours(cell));
        }
    }
    cells
}

/// Unnamed regions, the largest of each kind first.
pub fn find(map: &Map) -> Vec<Region> {
    let grid = Grid::of(map);
    let scale = (grid.len() / 10_000).isqrt().max(1);
    let mut regions = seas(map);
    for (kind, smallest, most) in KINDS {
        let (largest, most) = match (&kind, map.shape) {
            (RegionKind::Island, Some(LandShape::Archipelago)) => (LARGEST_ISLAND, 8),
            (RegionKind::Island, _) => (LARGEST_ISLE, most),
            _ => (usize::MAX, most),
        };
        let inside = |cell| biomes(&kind).contains(&map.biome(cell));
        let depth = grid.depth(|cell| !inside(cell));
        let mut patches = grid.patches(inside);
        patches.retain(|patch| (smallest..=largest).contains(&patch.len()));
        patches.sort_by_key(|patch| Reverse(patch.len()));
        for patch in patches.iter().take(most * scale) {
            let heart = patch.iter().max_by_key(|&&cell| depth[cell as usize]);
            regions.extend(heart.map(|&cell| region(kind.clone(), cell, patch.len())));
        }
    }
    regions
}

/// Keeps each region of `before` on what is left of it in `map`, and adds an unnamed one for any
/// that is new. Returns the names of those that are wholly gone.
pub fn follow(before: &Map, map: &mut Map) -> Vec<String> {
    let (mut regions, mut gone) = (Vec::new(), Vec::new());
    for old in &before.regions {
        match remains(before, map, old) {
            Some(region) => regions.push(region),
            None => gone.push(old.name.clone()),
        }
    }
    let grid = Grid::of(map);
    let changed: Vec<Cell> = grid
        .cells()
        .filter(|&it| before.biome(it) != map.biome(it))
        .collect();
    let sea = (RegionKind::Sea, 60, 0);
    for (kind, smallest, _) in KINDS.into_iter().chain([sea]) {
        let biomes = match kind {
            RegionKind::Sea => &[Biome::Sea],
            _ => biomes(&kind),
        };
        let is_new = |cell: Cell| !biomes.contains(&before.biome(cell));
        let mut seen = HashSet::default();
        for &start in changed.iter().filter(|&&it| is_new(it)) {
            if seen.contains(&start) {
                continue;
            }
            let patch = flood(map, biomes, start);
            seen.extend(patch.iter().copied());
            let is_mostly_new = patch.iter().filter(|&&it| is_new(it)).count() * 2 > patch.len();
            let is_named = || {
                regions
                    .iter()
                    .any(|it| it.kind == kind && patch.contains(&it.cell))
            };
            if patch.len() >= smallest && is_mostly_new && !is_named() {
                regions
                    .extend(middle(grid, &patch).map(|it| region(kind.clone(), it, patch.len())));
            }
        }
    }
    map.regions = regions;
    gone
}

/// The cell of `cells` that is nearest to their centre.
pub fn middle(grid: Grid, cells: &[Cell]) -> Option<Cell> {
    let centre = grid.centre(cells);
    let far = |&cell: &Cell| grid.point(cell).distance_squared(centre).to_bits();
    cells.iter().copied().min_by_key(far)
}

/// A region as it is in `map`: the patch that has most of the cells that it had.
fn remains(before: &Map, map: &Map, old: &Region) -> Option<Region> {
    let (grid, mut region) = (Grid::of(map), old.clone());
    let had: HashSet<Cell> = extent(before, &old.kind, old.cell).into_iter().collect();
    if had.is_empty() {
        let is_at_sea = old.kind == RegionKind::Sea;
        let fits = |cell| (map.biome(cell) == Biome::Sea) == is_at_sea;
        if !fits(old.cell) {
            let is_clear = |cell| grid.disc(cell, 2.5).all(fits);
            let nearest =
                |wanted: &dyn Fn(Cell) -> bool| grid.nearest(grid.point(old.cell), 25.0, wanted);
            region.cell = nearest(&is_clear).or_else(|| nearest(&fits))?;
        }
        return Some(region);
    }
    let mut starts: Vec<Cell> = had.iter().copied().collect();
    starts.sort_unstable();
    let (mut seen, mut best) = (HashSet::default(), (Vec::new(), 0, 0));
    for start in starts {
        if !seen.contains(&start) {
            let patch = extent(map, &old.kind, start);
            seen.extend(patch.iter().copied());
            let kept: Vec<Cell> = patch
                .iter()
                .copied()
                .filter(|it| had.contains(it))
                .collect();
            let old_land = patch
                .iter()
                .filter(|&&it| before.biome(it).is_land())
                .count();
            if kept.len() > best.0.len() {
                best = (kept, patch.len(), old_land);
            }
        }
    }
    let (kept, size, old_land) = best;
    if !kept.contains(&old.cell) {
        region.cell = middle(grid, &kept)?;
    }
    // An island that has joined a larger land keeps its name, which does not spread over the rest.
    match old.kind == RegionKind::Island && old_land > 2 * had.len() {
        true => region.kind = RegionKind::Other("terra".into()),
        false => region.size = size as u32,
    }
    Some(region)
}

/// The widest stretches of open water that are far from each other.
fn seas(map: &Map) -> Vec<Region> {
    let grid = Grid::of(map);
    let depth = grid.depth(|cell| map.biome(cell) != Biome::Sea || grid.is_edge(cell));
    let mut hearts: Vec<Cell> = Vec::new();
    let most = match map.shape {
        Some(LandShape::InlandSea) => 1,
        Some(LandShape::TwoShores) => 2,
        _ => 3,
    };
    for _ in 0..most {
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

pub fn region(kind: RegionKind, cell: Cell, size: usize) -> Region {
    Region {
        kind,
        cell,
        size: size as u32,
        ..Region::default()
    }
}
