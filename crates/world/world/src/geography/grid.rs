//! The lattice of hexagonal cells, and searches over it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::Range;

use rng::Vec2;

use crate::model::{Cell, City, Map};

const ROW_HEIGHT: f32 = 0.866;

#[derive(Clone, Copy)]
pub struct Grid {
    pub columns: u32,
    pub rows: u32,
}

/// The cheapest way to a cell from any source.
#[derive(Clone, Copy)]
pub struct Reach {
    pub source: u32,
    pub cost: u32,
    /// The previous cell on the way. For a source it is the cell itself.
    pub from: Cell,
}

impl Grid {
    pub fn of(map: &Map) -> Self {
        Self {
            columns: map.columns,
            rows: map.rows,
        }
    }

    /// A grid of at least `cells` cells, in the proportions of a landscape page.
    pub fn holding(cells: u32) -> Self {
        let columns = (cells * 121 / 100).isqrt();
        Self {
            columns,
            rows: cells.div_ceil(columns),
        }
    }

    /// A grid of about `cells` cells, `shape` times as wide as it is high.
    pub fn shaped(cells: u32, shape: f32) -> Self {
        Self::across((cells as f32 * shape * ROW_HEIGHT).sqrt() as u32, shape)
    }

    pub fn across(columns: u32, shape: f32) -> Self {
        let rows = ((columns as f32 - 0.5) / shape / ROW_HEIGHT).round() as u32 + 1;
        Self { columns, rows }
    }

    /// The `wanted` cell that is nearest to `point`, if one is within about `within` cells.
    pub fn nearest(self, point: Vec2, within: f32, wanted: impl Fn(Cell) -> bool) -> Option<Cell> {
        let far = |&cell: &Cell| self.point(cell).distance_squared(point).to_bits();
        let widest = within.min(self.size().length());
        let wider = |&radius: &f32| (radius < widest).then(|| widest.min(radius * 3.0));
        std::iter::successors(Some(widest.min(2.5)), wider).find_map(|radius| {
            let cells = self.disc(self.cell_at(point), radius);
            cells.filter(|&cell| wanted(cell)).min_by_key(far)
        })
    }

    pub(crate) fn len(self) -> usize {
        (self.columns * self.rows) as usize
    }

    pub fn cells(self) -> Range<Cell> {
        0..self.columns * self.rows
    }

    /// Width and height, in cells.
    pub fn size(self) -> Vec2 {
        Vec2::new(
            self.columns as f32 - 0.5,
            (self.rows - 1) as f32 * ROW_HEIGHT,
        )
    }

    /// A cell's centre, nudged off the lattice so that nothing drawn through it looks ruled.
    pub fn point(self, cell: Cell) -> Vec2 {
        let (column, row) = (cell % self.columns, cell / self.columns);
        let mixed = cell.wrapping_mul(0x9E37_79B1);
        let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x85EB_CA6B);
        let nudge = |bits: u32| ((bits & 0xFF) as f32 / 255.0 - 0.5) * 0.44;
        Vec2::new(
            column as f32 + (row % 2) as f32 * 0.5 + nudge(mixed >> 24),
            row as f32 * ROW_HEIGHT + nudge(mixed >> 16),
        )
    }

    /// The mean of the centres of `cells`.
    pub(crate) fn centre(self, cells: &[Cell]) -> Vec2 {
        cells.iter().map(|&cell| self.point(cell)).sum::<Vec2>() / cells.len().max(1) as f32
    }

    /// Where a city stands, in cells: at its pin, unless it has since been given another cell.
    pub fn city_position(self, city: &City) -> Option<Vec2> {
        let centre = self.point(city.cell?);
        let pin = city
            .point
            .map(|[x, y]| Vec2::new(x as f32, y as f32) / 100.0);
        Some(
            pin.filter(|pin| pin.distance(centre) < 2.0)
                .unwrap_or(centre),
        )
    }

    /// The cell under `point`, or the nearest on the edge.
    pub fn cell_at(self, point: Vec2) -> Cell {
        let row = ((point.y / ROW_HEIGHT).round() as u32).min(self.rows - 1);
        let column = (point.x - (row % 2) as f32 * 0.5).round() as u32;
        row * self.columns + column.min(self.columns - 1)
    }

    pub fn is_edge(self, cell: Cell) -> bool {
        let (column, row) = (cell % self.columns, cell / self.columns);
        column == 0 || row == 0 || column + 1 == self.columns || row + 1 == self.rows
    }

    /// A cell's neighbours, clockwise from the east, with `None` beyond the edge.
    pub fn around(self, cell: Cell) -> [Option<Cell>; 6] {
        let (column, row) = (cell % self.columns, cell / self.columns);
        let east = (row % 2) as i32;
        [
            (1, 0),
            (east, 1),
            (east - 1, 1),
            (-1, 0),
            (east - 1, -1),
            (east, -1),
        ]
        .map(|(dx, dy)| {
            let (column, row) = (column.wrapping_add_signed(dx), row.wrapping_add_signed(dy));
            (column < self.columns && row < self.rows).then(|| row * self.columns + column)
        })
    }

    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.around(cell).into_iter().flatten()
    }

    /// The cells within `radius` of `centre`.
    pub fn disc(self, centre: Cell, radius: f32) -> impl Iterator<Item = Cell> {
        let (column, row) = (centre % self.columns, centre / self.columns);
        let span = (radius / ROW_HEIGHT) as u32 + 1;
        let near = move |at: u32, count: u32| at.saturating_sub(span)..count.min(at + span + 1);
        let middle = self.point(centre);
        near(row, self.rows)
            .flat_map(move |row| near(column, self.columns).map(move |c| row * self.columns + c))
            .filter(move |&cell| self.point(cell).distance_squared(middle) <= radius * radius)
    }

    /// Steps from each cell to the nearest one that is `outside`.
    pub fn depth(self, outside: impl Fn(Cell) -> bool) -> Vec<u32> {
        let mut queue: VecDeque<_> = self.cells().filter(|&cell| outside(cell)).collect();
        let mut depth = vec![u32::MAX; self.len()];
        queue.iter().for_each(|&cell| depth[cell as usize] = 0);
        while let Some(cell) = queue.pop_front() {
            for next in self.neighbours(cell) {
                if depth[next as usize] == u32::MAX {
                    depth[next as usize] = depth[cell as usize] + 1;
                    queue.push_back(next);
                }
            }
        }
        depth
    }

    /// The connected groups of cells that are `inside`.
    pub fn patches(self, inside: impl Fn(Cell) -> bool) -> Vec<Vec<Cell>> {
        let mut seen = vec![false; self.len()];
        let mut enter =
            |cell: Cell| !std::mem::replace(&mut seen[cell as usize], true) && inside(cell);
        let mut patches = Vec::new();
        for start in self.cells() {
            if enter(start) {
                let mut patch = vec![start];
                let mut done = 0;
                while let Some(&cell) = patch.get(done) {
                    patch.extend(self.neighbours(cell).filter(|&next| enter(next)));
                    done += 1;
                }
                patches.push(patch);
            }
        }
        patches
    }

    /// Dijkstra's search from all `(source, cell)` pairs at once. `step` is `None` where barred.
    pub fn spread(
        self,
        sources: impl IntoIterator<Item = (u32, Cell)>,
        step: impl Fn(Cell, Cell) -> Option<u32>,
    ) -> Vec<Option<Reach>> {
        let mut reached: Vec<Option<Reach>> = vec![None; self.len()];
        let mut open = BinaryHeap::new();
        let key = |cost: u32, cell: Cell| Reverse(u64::from(cost) << 32 | u64::from(cell));
        for (source, cell) in sources {
            reached[cell as usize] = Some(Reach {
                source,
                cost: 0,
                from: cell,
            });
            open.push(key(0, cell));
        }
        while let Some(Reverse(top)) = open.pop() {
            let (cost, from) = ((top >> 32) as u32, top as Cell);
            let Some(Reach { source, .. }) = reached[from as usize].filter(|r| r.cost == cost)
            else {
                continue;
            };
            for next in self.neighbours(from) {
                let known = reached[next as usize].map_or(u32::MAX, |reach| reach.cost);
                if known > cost
                    && let Some(cost) = step(from, next).map(|step| cost.saturating_add(step))
                    && cost < known
                {
                    reached[next as usize] = Some(Reach { source, cost, from });
                    open.push(key(cost, next));
                }
            }
        }
        reached
    }
}
