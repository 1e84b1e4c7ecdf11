//! The detailed set's mesher: sample each part, paint it, shade it, then simplify the whole toy.

use glam::Vec3;
#[cfg(not(target_family = "wasm"))]
use rayon::prelude::*;

use super::shade::{Occlusion, Palette};
use super::{Mesh, Piece, Simplifier, Vertex, group_into_pieces, paint, simplify, surface};
use crate::shape::Shape;
use crate::toy::Toy;

/// How finely a toy is sampled.
#[derive(Clone, Copy)]
pub struct Grid {
    /// The fewest cells across the whole toy.
    pub across_toy: f32,
    /// The fewest cells across one part, and about the most.
    pub across_part: [f32; 2],
    /// A toy whose surface would take more cells than about this has them made larger.
    pub most_cells: f32,
    /// How many times the triangles under a thin line of paint may be halved.
    pub refinements: u8,
    /// Whether to leave points where the grid puts them, and to look for shade only once at each.
    pub is_hasty: bool,
}

impl Grid {
    /// For the built-in toys, which nobody waits for.
    pub fn finest(triangles: usize) -> Self {
        Self {
            across_toy: 54.0 + triangles as f32 / 700.0,
            across_part: [14.0, 150.0],
            most_cells: f32::INFINITY,
            refinements: 3,
            is_hasty: false,
        }
    }
}

pub fn sculpt(toy: &Toy, grid: Grid, triangles: usize, simplifier: Simplifier) -> Vec<Piece> {
    let whole = sample_all(toy, grid);
    let kept = simplify::to_budget(&whole, toy, triangles, simplifier);
    group_into_pieces(toy, &whole.vertices, &kept)
}

/// The toy as it is sampled, with every triangle kept.
pub fn sketch(toy: &Toy, grid: Grid) -> Vec<Piece> {
    let whole = sample_all(toy, grid);
    group_into_pieces(toy, &whole.vertices, &whole.indices)
}

fn sample_all(toy: &Toy, grid: Grid) -> Mesh {
    let size = toy.bounds().size().max_element();
    let cell = |nth: usize| {
        cell_for(
            &toy.parts[nth].shape,
            grid.across_part,
            size / grid.across_toy,
        )
    };
    // A part's area is taken as half that of its box.
    let cells = |nth: usize| {
        let sides = toy.parts[nth].shape.bounds().size() / cell(nth);
        sides.x * sides.y + sides.y * sides.z + sides.z * sides.x
    };
    let each = 0..toy.parts.len();
    let stretch = (each.clone().map(cells).sum::<f32>() / grid.most_cells)
        .sqrt()
        .clamp(1.0, 1.6);
    #[cfg(not(target_family = "wasm"))]
    let each = each.into_par_iter();
    let parts: Vec<Mesh> = each
        .map(|nth| sample(toy, nth, grid, cell(nth) * stretch, size))
        .collect();
    let mut whole = Mesh::default();
    for part in parts {
        let first = whole.vertices.len() as u32;
        whole
            .indices
            .extend(part.indices.iter().map(|index| first + index));
        whole.vertices.extend(part.vertices);
    }
    whole
}

/// Fine enough for the shape's thinnest feature, but bounded by the size of the toy.
fn cell_for(shape: &Shape, [fewest, most]: [f32; 2], coarsest: f32) -> f32 {
    let across = shape.bounds().size().max_element();
    let finest = (across / most)
        .max((coarsest / 5.0).min(across / fewest))
        .min(coarsest * 0.6);
    (shape.feature_size() * 0.7)
        .min(across / fewest)
        .clamp(finest, coarsest)
}

fn sample(toy: &Toy, nth: usize, grid: Grid, cell: f32, size: f32) -> Mesh {
    let part = &toy.parts[nth];

    let (steps, heights): (_, &[f32]) = if grid.is_hasty {
        (0, &[0.5])
    } else {
        (3, &[0.2, 0.5, 1.0])
    };
    let (palette, occlusion) = (Palette::of(part), Occlusion::of(toy, part, size, heights));
    // A coarse grid would miss a thin wing or blade, unless it is swollen a little.
    let shape = if grid.is_hasty {
        part.shape.grown(cell * 0.12)
    } else {
        part.shape.clone()
    };
    let snap_to_surface = |point| surface::snap_to_surface(&part.shape, point, cell, steps);
    let painted = paint::apply(
        surface::extract(&shape, cell, steps),
        &part.coats,
        cell,
        grid.refinements,
        snap_to_surface,
    );
    let vertex = |(position, layer): (Vec3, usize)| {
        let normal = part
            .shape
            .gradient(position, cell * 0.3)
            .normalize_or(Vec3::Y);
        let paint_colour = palette.colour(layer, position);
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
