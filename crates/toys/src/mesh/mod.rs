//! From a description to triangles: sample each part, paint it, shade it, then thin the whole toy.

mod paint;
mod shade;
mod surface;
mod thin;

use std::collections::{BTreeMap, HashMap};

use glam::Vec3;
use rayon::prelude::*;

use crate::shape::Shape;
use crate::toy::{Joint, Material, Toy};
use shade::Occlusion;

#[derive(Clone, Copy, Default)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// Linear RGB.
    pub colour: Vec3,
    part: usize,
}

#[derive(Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

/// What moves as one: the body (no joint) or a limb. Each of its meshes is one draw call.
pub struct Piece {
    pub joint: Option<Joint>,
    pub pivot: Vec3,
    pub meshes: Vec<(Material, Mesh)>,
}

pub struct Quality {
    pub triangles: usize,
    /// Samples across the whole toy. Small and thin parts get more.
    pub resolution: f32,
    pub is_occluded: bool,
}

/// The toy's pieces, body first.
pub fn build(toy: &Toy, quality: &Quality) -> Vec<Piece> {
    let occlusion = quality.is_occluded.then(|| Occlusion::of(toy));
    let coarsest = toy.bounds().size().max_element() / quality.resolution;
    let parts: Vec<Mesh> = (0..toy.parts.len())
        .into_par_iter()
        .map(|nth| sample(toy, nth, coarsest, occlusion.as_ref()))
        .collect();
    let mut whole = Mesh::default();
    for part in parts {
        let first = whole.vertices.len() as u32;
        whole
            .indices
            .extend(part.indices.iter().map(|index| first + index));
        whole.vertices.extend(part.vertices);
    }
    let kept = thin::to_budget(&whole, toy, quality.triangles);
    gather(toy, &whole.vertices, &kept)
}

/// Fine enough for the shape's thinnest feature, but bounded by the size of the toy.
fn cell_for(shape: &Shape, coarsest: f32) -> f32 {
    let across = shape.bounds().size().max_element();
    let finest = (across / 150.0).max(coarsest / 5.0).min(coarsest * 0.6);
    (shape.grain() * 0.7)
        .min(across / 14.0)
        .clamp(finest, coarsest)
}

fn sample(toy: &Toy, nth: usize, coarsest: f32, occlusion: Option<&Occlusion>) -> Mesh {
    let part = &toy.parts[nth];
    let cell = cell_for(&part.shape, coarsest);
    let painted = paint::apply(
        surface::extract(&part.shape, cell),
        &part.shape,
        &part.coats,
        cell,
    );
    let vertex = |position: Vec3, layer: usize| {
        let normal = part
            .shape
            .gradient(position, cell * 0.3)
            .normalize_or(Vec3::Y);
        let pigment = shade::pigment(part, layer, position);
        let colour = occlusion.map_or(pigment, |shade| {
            shade.darken(pigment, part.material, position, normal)
        });
        Vertex {
            position,
            normal,
            colour,
            part: nth,
        }
    };
    // A point on the edge of a coat becomes one vertex for each side.
    let mut made = HashMap::new();
    let mut mesh = Mesh::default();
    for (corners, layer) in painted.faces {
        for corner in corners {
            mesh.indices
                .push(*made.entry((corner, layer)).or_insert_with(|| {
                    mesh.vertices
                        .push(vertex(painted.points[corner as usize], layer));
                    mesh.vertices.len() as u32 - 1
                }));
        }
    }
    mesh
}

/// Sorts triangles into one mesh for each joint and material, ordered for the GPU's caches.
fn gather(toy: &Toy, vertices: &[Vertex], indices: &[u32]) -> Vec<Piece> {
    let mut joints = BTreeMap::new();
    for face in indices.chunks(3) {
        let part = &toy.parts[vertices[face[0] as usize].part];
        let (joint, pivot) = part.joint.unzip();
        let (_, materials) = joints
            .entry(joint)
            .or_insert((pivot.unwrap_or_default(), BTreeMap::new()));
        materials
            .entry(part.material)
            .or_insert_with(Vec::new)
            .extend(face);
    }
    let compact = |(material, indices): (Material, Vec<u32>)| {
        let mut indices = meshopt::optimize_vertex_cache(&indices, vertices.len());
        let vertices = meshopt::optimize_vertex_fetch(&mut indices, vertices);
        (material, Mesh { vertices, indices })
    };
    (joints.into_iter())
        .map(|(joint, (pivot, materials))| Piece {
            joint,
            pivot,
            meshes: materials.into_iter().map(compact).collect(),
        })
        .collect()
}
