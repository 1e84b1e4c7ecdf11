//! Turns a toy's description into triangles, sorted into the pieces that move.

mod paint;
mod sculpt;
mod shade;
mod simple;
mod simplify;
pub mod surface;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use glam::Vec3;

use crate::toy::{Joint, Material, Toy};
pub use sculpt::{Grid, sculpt, sketch};
pub use simple::block_out;
pub use simplify::{Simplification, Simplifier};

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

/// Sorts triangles into one mesh for each joint and material, body first.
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
    // No vertex is in two meshes, so one table serves them all.
    let mut moved_to = vec![None; vertices.len()];
    let mut compact = |(material, indices): (Material, Vec<u32>)| {
        let mut mesh = Mesh::default();
        for index in indices {
            mesh.indices
                .push(*moved_to[index as usize].get_or_insert_with(|| {
                    mesh.vertices.push(vertices[index as usize]);
                    mesh.vertices.len() as u32 - 1
                }));
        }
        (material, mesh)
    };
    (joints.into_iter())
        .map(|(joint, (pivot, materials))| Piece {
            joint,
            pivot,
            meshes: materials.into_iter().map(&mut compact).collect(),
        })
        .collect()
}
