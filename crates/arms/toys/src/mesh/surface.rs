//! Surface nets over only the cells near a shape's skin, so that cost follows area and not volume.

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};
use glam::{IVec3, Vec3, ivec3};

use crate::shape::Shape;

/// Cells along the side of the smallest cube that is sampled in full: a power of two.
const BRICK: i32 = 4;
const SAMPLES: usize = BRICK as usize + 1;

#[derive(Default)]
pub struct Surface {
    pub points: Vec<Vec3>,
    /// Anticlockwise from outside.
    pub triangles: Vec<[u32; 3]>,
}

/// A closed mesh of `shape`, with points on its surface about `cell` apart. Each takes at most
/// `steps` to get there.
pub fn extract(shape: &Shape, cell: f32, steps: u8) -> Surface {
    // The odd margin keeps flat faces off the planes of the grid.
    let bounds = shape.bounds().grown(cell * 1.37);
    let cells = (bounds.size().max_element() / cell).max(BRICK as f32) as u32 + 1;
    let mut net = Net {
        shape,
        cell,
        steps,
        origin: bounds.min,
        points: Vec::new(),
        point_of_cell: HashMap::new(),
        crossings: Vec::new(),
        sampled: HashSet::new(),
    };
    net.search(IVec3::ZERO, cells.next_power_of_two() as i32);
    net.close_holes();
    let triangles = net.crossings.iter().flat_map(|crossing| net.quad(crossing));
    Surface {
        triangles: triangles.collect(),
        points: net.points,
    }
}

/// Moves a point that is within about `cell` of the surface onto it.
pub fn snap_to_surface(shape: &Shape, mut point: Vec3, cell: f32, steps: u8) -> Vec3 {
    for _ in 0..steps {
        let distance = shape.distance(point);
        if distance.abs() < cell * 0.01 {
            break;
        }
        let slope = shape.gradient(point, cell * 0.1);
        point -= (slope * distance / slope.length_squared().max(0.05)).clamp_length_max(cell * 0.4);
    }
    point
}

/// An edge of the grid that passes through the surface.
struct Crossing {
    start: IVec3,
    axis: usize,
    starts_inside: bool,
}

impl Crossing {
    /// The four cells that share the edge, anticlockwise from outside.
    fn cells(&self) -> [IVec3; 4] {
        let [u, v] = [1, 2].map(|turn| IVec3::AXES[(self.axis + turn) % 3]);
        let (u, v) = if self.starts_inside { (u, v) } else { (v, u) };
        [IVec3::ZERO, u, u + v, v].map(|back| self.start - back)
    }
}

struct Net<'a> {
    shape: &'a Shape,
    cell: f32,
    steps: u8,
    origin: Vec3,
    points: Vec<Vec3>,
    point_of_cell: HashMap<IVec3, u32>,
    crossings: Vec<Crossing>,
    /// The lowest corner of each brick that has been sampled.
    sampled: HashSet<IVec3>,
}

fn corner(nth: usize) -> IVec3 {
    ivec3(nth as i32 & 1, (nth as i32 >> 1) & 1, nth as i32 >> 2)
}

impl Net<'_> {
    fn position(&self, grid: Vec3) -> Vec3 {
        self.origin + grid * self.cell
    }

    fn search(&mut self, low: IVec3, side: i32) {
        let centre = self.position(low.as_vec3() + side as f32 / 2.0);
        // Half the diagonal is 0.87 sides.
        let reach = side as f32 * self.cell * 0.9;
        let is_outside = self.shape.bounds().gap_squared(centre) > reach * reach;
        if is_outside || self.shape.distance(centre).abs() > reach {
            return;
        }
        if side == BRICK {
            return self.sample(low);
        }
        for nth in 0..8 {
            self.search(low + corner(nth) * (side / 2), side / 2);
        }
    }

    /// Follows the skin into bricks that the search passed over, where the field overstated a
    /// distance.
    fn close_holes(&mut self) {
        let mut next = 0;
        while let Some(crossing) = self.crossings.get(next) {
            let start = crossing.start;
            let brick_of = |cell: IVec3| cell & !(BRICK - 1);
            // The crossings that share a face with this one start at most a cell away on each axis.
            for brick in (0..8).map(|nth| brick_of(start + corner(nth) * 2 - 1)) {
                if brick != brick_of(start) && !self.sampled.contains(&brick) {
                    self.sample(brick);
                }
            }
            next += 1;
        }
    }

    fn sample(&mut self, low: IVec3) {
        self.sampled.insert(low);
        let offset = |nth: usize, side: usize| {
            IVec3::from([nth % side, nth / side % side, nth / side / side].map(|at| at as i32))
        };
        let field: [f32; SAMPLES * SAMPLES * SAMPLES] = std::array::from_fn(|nth| {
            let grid = low + offset(nth, SAMPLES);
            self.shape.distance(self.position(grid.as_vec3()))
        });
        let stride = ivec3(1, SAMPLES as i32, (SAMPLES * SAMPLES) as i32);
        for nth in 0..(BRICK * BRICK * BRICK) as usize {
            let cell = offset(nth, BRICK as usize);
            let corners = std::array::from_fn(|at| field[(cell + corner(at)).dot(stride) as usize]);
            self.visit(low + cell, corners);
        }
    }

    fn visit(&mut self, cell: IVec3, field: [f32; 8]) {
        if field.iter().all(|value| (*value < 0.0) == (field[0] < 0.0)) {
            return;
        }
        let (mut sum, mut count) = (Vec3::ZERO, 0.0);
        for (from, axis) in (0..8).flat_map(|from| (0..3).map(move |axis| (from, axis))) {
            let to = from | 1 << axis;
            let starts_inside = field[from] < 0.0;
            if starts_inside == (field[to] < 0.0) {
                continue;
            }
            sum +=
                corner(from).as_vec3() + Vec3::AXES[axis] * field[from] / (field[from] - field[to]);
            count += 1.0;
            if from == 0 {
                self.crossings.push(Crossing {
                    start: cell,
                    axis,
                    starts_inside,
                });
            }
        }
        let guess = self.position(cell.as_vec3() + sum / count);
        self.point_of_cell.insert(cell, self.points.len() as u32);
        self.points
            .push(snap_to_surface(self.shape, guess, self.cell, self.steps));
    }

    /// Joins the points of the four cells about a crossing, split along the shorter diagonal.
    fn quad(&self, crossing: &Crossing) -> [[u32; 3]; 2] {
        let [a, b, c, d] = crossing.cells().map(|cell| self.point_of_cell[&cell]);
        let span = |from: u32, to: u32| {
            self.points[from as usize].distance_squared(self.points[to as usize])
        };
        if span(a, c) < span(b, d) {
            [[a, b, c], [a, c, d]]
        } else {
            [[a, b, d], [b, c, d]]
        }
    }
}
