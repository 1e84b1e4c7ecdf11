//! Turns a toy's description into triangles, sorted into the pieces that move.

mod paint;
mod sculpt;
mod shade;
mod simple;
mod simplify;
mod surface;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use glam::Vec3;
use meshopt::{VertexDataAdapter, typed_to_bytes};

use crate::toy::{Joint, Material, Toy};
pub use sculpt::sculpt;
pub use simple::block_out;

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

fn vertex_adapter(positions: &[[f32; 3]]) -> VertexDataAdapter<'_> {
    VertexDataAdapter::new(typed_to_bytes(positions), size_of::<[f32; 3]>(), 0)
        .expect("the stride is the size of a position")
}

/// Sorts triangles into one mesh for each joint and material, body first, ordered for the GPU's
/// caches.
fn group_into_pieces(toy: &Toy, vertices: &[Vertex], indices: &[u32]) -> Vec<Piece> {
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
