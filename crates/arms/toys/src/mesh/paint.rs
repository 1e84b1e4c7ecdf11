//! Cuts a surface along the edge of each stencil, so that vertex colours meet in a crisp line.

use foldhash::{HashMap, HashMapExt};
use glam::Vec3;

use super::surface::Surface;
use crate::shape::Shape;
use crate::toy::{Coat, Edge};

pub struct Painted {
    points: Vec<Vec3>,
    /// Each triangle with its layer: 0 for bare, otherwise one more than its top crisp coat.
    faces: Vec<([u32; 3], usize)>,
}

/// `cell` is about the length of the surface's edges, and `snap_to_surface` puts a new point back
/// on it. The triangles under a thin line may be halved `refinements` times before the cut.
pub fn apply(
    surface: Surface,
    coats: &[Coat],
    cell: f32,
    refinements: u8,
    snap_to_surface: impl Fn(Vec3) -> Vec3,
) -> Painted {
    let mut painted = Painted {
        points: surface.points,
        faces: surface
            .triangles
            .into_iter()
            .map(|face| (face, 0))
            .collect(),
    };
    for (nth, coat) in coats.iter().enumerate() {
        if !matches!(coat.edge, Edge::Soft(_)) {
            painted.apply_coat(&coat.stencil, nth + 1, cell, refinements, &snap_to_surface);
        }
    }
    painted
}

impl Painted {
    /// The vertices, each with its layer, and the indices. A point on a coat's edge appears twice.
    pub fn split_by_layer(&self) -> (Vec<(Vec3, usize)>, Vec<u32>) {
        let (mut vertices, mut indices, mut made) = (Vec::new(), Vec::new(), HashMap::new());
        for &(corners, layer) in &self.faces {
            for corner in corners {
                indices.push(*made.entry((corner, layer)).or_insert_with(|| {
                    vertices.push((self.points[corner as usize], layer));
                    vertices.len() as u32 - 1
                }));
            }
        }
        (vertices, indices)
    }

    fn apply_coat(
        &mut self,
        stencil: &Shape,
        layer: usize,
        cell: f32,
        refinements: u8,
        snap_to_surface: impl Fn(Vec3) -> Vec3,
    ) {
        let measure = |point: Vec3| match stencil.bounds().gap_squared(point).sqrt() {
            gap if gap > cell * 3.0 => gap,
            _ => stencil.distance(point),
        };
        let mut depths: Vec<f32> = self.points.iter().map(|&point| measure(point)).collect();
        let finest = stencil.feature_size().max(cell * 0.3);
        for _ in 0..refinements {
            let count = self.points.len();
            self.split(&mut depths, |[(a, to_a), (b, to_b)]| {
                let length = a.distance(b);
                (length > finest && to_a.abs().max(to_b.abs()) < length).then(|| {
                    let middle = snap_to_surface(a.midpoint(b));
                    (middle, measure(middle))
                })
            });
            if self.points.len() == count {
                break;
            }
        }
        self.split(&mut depths, |[(a, to_a), (b, to_b)]| {
            ((to_a < 0.0) != (to_b < 0.0)).then(|| {
                let (mut low, mut high) = (0.0, 1.0);
                for _ in 0..6 {
                    let middle = (low + high) / 2.0;
                    if (measure(a.lerp(b, middle)) < 0.0) == (to_a < 0.0) {
                        low = middle;
                    } else {
                        high = middle;
                    }
                }
                (a.lerp(b, (low + high) / 2.0), 0.0)
            })
        });
        for (corners, top) in &mut self.faces {
            if corners.iter().any(|&corner| depths[corner as usize] < 0.0) {
                *top = layer;
            }
        }
    }

    /// Puts a point on each edge for which `divide` gives one. Points come with their depth in the
    /// stencil.
    fn split(
        &mut self,
        depths: &mut Vec<f32>,
        divide: impl Fn([(Vec3, f32); 2]) -> Option<(Vec3, f32)>,
    ) {
        let mut made: HashMap<[u32; 2], u32> = HashMap::new();
        let mut faces = Vec::with_capacity(self.faces.len());
        for &(corners, layer) in &self.faces {
            let middles = [0, 1, 2].map(|side| {
                let (from, to) = (corners[side], corners[(side + 1) % 3]);
                let edge = [from.min(to), from.max(to)];
                let (point, depth) =
                    divide(edge.map(|end| (self.points[end as usize], depths[end as usize])))?;
                Some(*made.entry(edge).or_insert_with(|| {
                    self.points.push(point);
                    depths.push(depth);
                    depths.len() as u32 - 1
                }))
            });
            subdivide(corners, middles, &mut |face| faces.push((face, layer)));
        }
        self.faces = faces;
    }
}

/// `middles[n]` lies between corner n and the next. Two middles are always joined by an edge.
fn subdivide([a, b, c]: [u32; 3], middles: [Option<u32>; 3], emit: &mut impl FnMut([u32; 3])) {
    match middles {
        [None, None, None] => emit([a, b, c]),
        [Some(ab), None, None] => [[a, ab, c], [ab, b, c]].into_iter().for_each(emit),
        [Some(ab), Some(bc), None] => [[ab, b, bc], [a, ab, bc], [a, bc, c]]
            .into_iter()
            .for_each(emit),
        [Some(ab), Some(bc), Some(ca)] => {
            [[a, ab, ca], [ab, b, bc], [bc, c, ca], [ab, bc, ca]]
                .into_iter()
                .for_each(emit);
        }
        [ab, bc, ca] => subdivide([b, c, a], [bc, ca, ab], emit),
    }
}
