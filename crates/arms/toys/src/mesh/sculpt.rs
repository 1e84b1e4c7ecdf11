//! The detailed set's mesher: sample each part, paint it, shade it, then simplify the whole toy.

use glam::Vec3;
use rayon::prelude::*;

use super::shade::{self, Occlusion};
use super::{Mesh, Piece, Vertex, group_into_pieces, paint, simplify, surface};
use crate::shape::Shape;
use crate::toy::Toy;

pub fn sculpt(toy: &Toy, triangles: usize) -> Vec<Piece> {
    let occlusion = Occlusion::of(toy);
    let samples_across = 54.0 + triangles as f32 / 700.0;
    let coarsest = toy.bounds().size().max_element() / samples_across;
    let parts: Vec<Mesh> = (0..toy.parts.len())
        .into_par_iter()
        .map(|nth| sample(toy, nth, coarsest, &occlusion))
        .collect();
    let mut whole = Mesh::default();
    for part in parts {
        let first = whole.vertices.len() as u32;
        whole
            .indices
            .extend(part.indices.iter().map(|index| first + index));
        whole.vertices.extend(part.vertices);
    }
    let kept = simplify::to_budget(&whole, toy, triangles);
    group_into_pieces(toy, &whole.vertices, &kept)
}

/// Fine enough for the shape's thinnest feature, but bounded by the size of the toy.
fn cell_for(shape: &Shape, coarsest: f32) -> f32 {
    let across = shape.bounds().size().max_element();
    let finest = (across / 150.0)
        .max((coarsest / 5.0).min(across / 14.0))
        .min(coarsest * 0.6);
    (shape.feature_size() * 0.7)
        .min(across / 14.0)
        .clamp(finest, coarsest)
}

fn sample(toy: &Toy, nth: usize, coarsest: f32, occlusion: &Occlusion) -> Mesh {
    let part = &toy.parts[nth];
    let cell = cell_for(&part.shape, coarsest);
    let snap_to_surface = |point| surface::snap_to_surface(&part.shape, point, cell);
    let painted = paint::apply(
        surface::extract(&part.shape, cell),
        &part.coats,
        cell,
        snap_to_surface,
    );
    let vertex = |(position, layer): (Vec3, usize)| {
        let normal = part
            .shape
            .gradient(position, cell * 0.3)
            .normalize_or(Vec3::Y);
        let paint_colour = shade::paint_colour(part, layer, position);
        let colour = occlusion.darken(paint_colour, part.material, position, normal);
        Vertex {
            position,
            normal,
            colour,
            part: nth,
        }
    };
    let (corners, indices) = painted.split_by_layer();
    let vertices = corners.into_iter().map(vertex).collect();
    Mesh { vertices, indices }
}
