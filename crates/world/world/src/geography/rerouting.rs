//! Brings the rivers into line with land that was raised or sunk. A river that the change does not
//! touch stays exactly as it was, which matters most on an imported map.

use std::cmp::Reverse;

use super::tracing::carve;
use super::{Grid, Reach};
use crate::atlas::scatter;
use crate::model::{Biome, Cell, Cells, Map, River};

/// A shorter river is kept only if it has a name.
const SHORTEST_RIVER: usize = 5;
/// A new river rises at least this many cells from any other.
const SPRING_GAP: f32 = 4.5;
/// No river rises where less rain falls, in centimetres.
const LEAST_RAIN: i16 = 40;

struct Beds<'m> {
    before: &'m Map,
    map: &'m Map,
    /// The easiest way from each cell to an outlet.
    down: Vec<Option<Reach>>,
    /// The cells of the rivers that have been laid so far.
    is_wet: Vec<bool>,
}

/// Returns the names of the rivers that are wholly gone.
pub fn reroute(before: &Map, map: &mut Map) -> Vec<String> {
    let grid = Grid::of(map);
    let mut beds = Beds {
        before,
        map,
        down: ways_down(before, map),
        is_wet: vec![false; grid.len()],
    };
    let is_changed = |cell| before.altitude[cell] != map.altitude[cell] || beds.has_drowned(cell);
    let mut is_disturbed: Vec<bool> = grid.cells().map(is_changed).collect();
    let (mut rivers, mut gone) = (Vec::new(), Vec::new());
    for old in &before.rivers {
        if !old.cells.0.iter().any(|&cell| is_disturbed[cell as usize]) {
            beds.fill(&old.cells.0);
            rivers.push(old.clone());
            continue;
        }
        // A new strait cuts a river into parts, and the longest keeps the name.
        let mut parts: Vec<_> = (old.cells.0.split_inclusive(|&cell| beds.is_sea(cell))).collect();
        parts.sort_by_key(|part| Reverse(part.len()));
        let mut heir = Some(old.clone());
        for part in parts {
            let course = beds.course(part);
            let is_named = heir.as_ref().is_some_and(|it| !it.name.is_empty());
            if course.len() >= if is_named { 2 } else { SHORTEST_RIVER } {
                beds.fill(&course);
                for &cell in course.iter().filter(|it| !old.cells.0.contains(it)) {
                    is_disturbed[cell as usize] = true;
                }
                rivers.push(River {
                    flow: old.flow,
                    cells: Cells(course),
                    ..heir.take().unwrap_or_default()
                });
            }
        }
        gone.extend(heir.map(|it| it.name).filter(|name| !name.is_empty()));
        // The tributaries of an abandoned bed must flow on.
        for &cell in old.cells.0.iter().filter(|&&it| !beds.is_sea(it)) {
            is_disturbed[cell as usize] |= !beds.is_wet[cell as usize];
        }
    }
    rivers.extend(beds.springs());
    map.rivers = rivers;
    carve(map);
    gone
}

/// Water keeps to the old beds where it can, and otherwise to low ground.
fn ways_down(before: &Map, map: &Map) -> Vec<Option<Reach>> {
    let grid = Grid::of(map);
    let mut next = vec![None; grid.len()];
    for step in before.rivers.iter().flat_map(|it| it.cells.0.windows(2)) {
        next[step[0] as usize].get_or_insert(step[1]);
    }
    let is_sea = |cell| map.biome(cell) == Biome::Sea;
    let is_raised = |cell| map.altitude[cell] > before.altitude[cell];
    // An imported river may end in a lake, or run off the page.
    let ends = before
        .rivers
        .iter()
        .filter_map(|it| it.cells.0.last().copied());
    let ends = ends.filter(|&cell| next[cell as usize].is_none() && !is_raised(cell));
    let shore = |&cell: &Cell| is_sea(cell) && !grid.neighbours(cell).all(is_sea);
    let outlets = grid.cells().filter(shore).chain(ends);
    grid.spread(outlets.map(|cell| (0, cell)), |lower, upper| {
        if is_sea(upper) {
            return None;
        }
        if next[upper as usize] == Some(lower) && !is_raised(upper) && !is_raised(lower) {
            return Some(2);
        }
        let [low, high] = [lower, upper].map(|cell| map.altitude[cell].max(0) as u32);
        let uneven = (scatter(grid.point(upper), 7) * 24.0) as u32;
        Some(8 + uneven + high / 50 + low.saturating_sub(high) / 4)
    })
}

impl Beds<'_> {
    fn is_sea(&self, cell: Cell) -> bool {
        self.map.biome(cell) == Biome::Sea
    }

    fn has_drowned(&self, cell: Cell) -> bool {
        self.is_sea(cell) && self.before.biome(cell) != Biome::Sea
    }

    fn is_raised(&self, cell: Cell) -> bool {
        self.map.altitude[cell] > self.before.altitude[cell]
    }

    fn fill(&mut self, course: &[Cell]) {
        for &cell in course {
            self.is_wet[cell as usize] = !self.is_sea(cell);
        }
    }

    /// Follows `old` until raised land bars it, and then the way down, to the sea or another river.
    fn course(&self, old: &[Cell]) -> Vec<Cell> {
        let mut rest = old[1..]
            .iter()
            .take_while(|&&it| !self.is_raised(it))
            .fuse();
        let (mut course, mut here) = (vec![old[0]], old[0]);
        while !self.is_sea(here) && !self.is_wet[here as usize] {
            let down = self.down[here as usize].map(|it| it.from);
            let Some(next) = rest.next().copied().or(down.filter(|&it| it != here)) else {
                break;
            };
            // The way down may lead back along the river, which then turns aside earlier.
            if let Some(at) = course.iter().position(|&it| it == next) {
                course.truncate(at);
            }
            course.push(next);
            here = next;
        }
        course
    }

    /// New rivers, from the highest of the raised land.
    fn springs(&mut self) -> Vec<River> {
        let (map, grid) = (self.map, Grid::of(self.map));
        let is_source = |&cell: &Cell| self.is_raised(cell) && map.rain[cell] >= LEAST_RAIN;
        let mut sources: Vec<Cell> = grid.cells().filter(is_source).collect();
        sources.sort_by_cached_key(|&cell| -i32::from(map.altitude[cell]));
        let mut rivers = Vec::new();
        for source in sources {
            if grid
                .disc(source, SPRING_GAP)
                .any(|it| self.is_wet[it as usize])
            {
                continue;
            }
            let course = self.course(&[source]);
            if course.len() >= SHORTEST_RIVER {
                self.fill(&course);
                rivers.push(River {
                    flow: 4 * course.len() as u32,
                    cells: Cells(course),
                    ..River::default()
                });
            }
        }
        rivers
    }
}
