//! The simple set's mesher: bare, faceted primitives in flat colours.

use std::collections::HashMap;

use glam::Vec3;

use super::surface::Surface;
use super::{Mesh, Piece, Simplification, Simplifier, Vertex, group_into_pieces, paint, shade};
use crate::shape::Loft;
use crate::toy::{Part, Toy};

/// The longest side of a facet, as a share of the toy's size.
const FACET: f32 = 0.07;

pub fn block_out(toy: &Toy, simplifier: Simplifier) -> Vec<Piece> {
    let facet = toy.bounds().size().max_element() * FACET;
    let mut corners = Vec::new();
    for (nth, part) in toy.parts.iter().enumerate() {
        let palette = shade::Palette::of(part);
        for loft in part.shape.blockout(facet) {
            for ([a, b, c], layer) in faces(&loft, part, facet, simplifier) {
                let area = (b - a).cross(c - a);
                if area.length() > facet * facet * 1e-4 {
                    let (normal, colour) = (area.normalize(), palette.colour(layer, a));
                    corners.extend([a, b, c].map(|position| Vertex {
                        position,
                        normal,
                        colour,
                        part: nth,
                    }));
                }
            }
        }
    }
    let mesh = weld(corners);
    group_into_pieces(toy, &mesh.vertices, &mesh.indices)
}

/// Painted triangles with their layers. Those that painting cut needlessly small are joined again.
fn faces(loft: &Loft, part: &Part, facet: f32, simplifier: Simplifier) -> Vec<([Vec3; 3], usize)> {
    let (vertices, indices) =
        paint::apply(loft_surface(loft), &part.coats, facet, 3, |point| point).split_by_layer();
    let positions: Vec<_> = vertices.iter().map(|(point, _)| point.to_array()).collect();
    let kept = simplifier(&Simplification {
        indices: &indices,
        positions: positions.as_flattened(),
        target_error: facet * 0.03,
        is_error_absolute: true,
        ..Simplification::default()
    });
    let face = |face: &[u32]| {
        (
            [0, 1, 2].map(|corner| vertices[face[corner] as usize].0),
            vertices[face[0] as usize].1,
        )
    };
    kept.chunks(3).map(face).collect()
}

/// The triangles of one flat facet share their corners.
fn weld(corners: Vec<Vertex>) -> Mesh {
    let (mut mesh, mut made) = (Mesh::default(), HashMap::new());
    for corner in corners {
        let looks = [
            corner.position * 4096.0,
            corner.normal * 16.0,
            corner.colour * 255.0,
        ];
        let key = (corner.part, looks.map(|look| look.round().as_ivec3()));
        mesh.indices.push(*made.entry(key).or_insert_with(|| {
            mesh.vertices.push(corner);
            mesh.vertices.len() as u32 - 1
        }));
    }
    mesh
}

fn loft_surface(loft: &Loft) -> Surface {
    let points: Vec<Vec3> = loft.concat();
    let sides = loft[0].len() as u32;
    let quad = |a: u32| {
        let b = a - a % sides + (a + 1) % sides;
        [[a, b, b + sides], [a, b + sides, a + sides]]
    };
    let mut triangles: Vec<_> = (0..points.len() as u32 - sides).flat_map(quad).collect();
    // A loft that was mirrored, or drawn clockwise, is inside out: its volume is negative.
    let cone = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|corner| points[corner as usize] - points[0]);
        a.dot(b.cross(c))
    };
    if triangles.iter().map(cone).sum::<f32>() < 0.0 {
        triangles.iter_mut().for_each(|corners| corners.reverse());
    }
    Surface { points, triangles }
}
