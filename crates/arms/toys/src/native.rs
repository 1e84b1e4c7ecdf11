//! What meshoptimizer does for the mesher outside a browser: simplifying, and compressing.

use meshopt::{SimplifyOptions, SimplifyVertex, VertexDataAdapter, typed_to_bytes};

use crate::glb::{self, Codec};
use crate::mesh::{Piece, Simplification};

pub fn simplify(job: &Simplification) -> Vec<u32> {
    let positions = VertexDataAdapter::new(typed_to_bytes(job.positions), size_of::<[f32; 3]>(), 0)
        .expect("the stride is the size of a position");
    let (count, error) = (job.target_indices, job.target_error);
    let mut options = SimplifyOptions::None;
    options.set(SimplifyOptions::ErrorAbsolute, job.is_error_absolute);
    if job.weights.is_empty() {
        return meshopt::simplify(job.indices, &positions, count, error, options, None);
    }
    let priority = |&is_on_edge: &bool| match is_on_edge {
        true => SimplifyVertex::Priority,
        false => SimplifyVertex::None,
    };
    meshopt::simplify_with_attributes_and_locks(
        job.indices,
        &positions,
        job.attributes,
        job.weights,
        size_of_val(job.weights),
        &Vec::from_iter(job.on_paint_edge.iter().map(priority)),
        count,
        error,
        options | SimplifyOptions::RegularizeLight,
        None,
    )
}

/// A GLB that is ordered for the GPU's caches, and compressed with `EXT_meshopt_compression`.
pub(crate) fn compressed_glb(name: &str, mut pieces: Vec<Piece>) -> Vec<u8> {
    for (_, mesh) in pieces.iter_mut().flat_map(|piece| &mut piece.meshes) {
        mesh.indices = meshopt::optimize_vertex_cache(&mesh.indices, mesh.vertices.len());
        mesh.vertices = meshopt::optimize_vertex_fetch(&mut mesh.indices, &mesh.vertices);
    }
    fn pack<const STRIDE: usize>(bytes: &[u8]) -> Vec<u8> {
        // The extension allows only version 0 of the vertex codec.
        meshopt::encode_vertex_buffer_level(bytes.as_chunks::<STRIDE>().0, 2, Some(0))
            .expect("encoding has no error path")
    }
    let codec = Codec {
        vertices: |bytes, stride| match stride {
            4 => pack::<4>(bytes),
            _ => pack::<12>(bytes),
        },
        triangles: |mesh| {
            meshopt::encode_index_buffer(&mesh.indices, mesh.vertices.len())
                .expect("encoding has no error path")
        },
    };
    glb::encode(name, &pieces, Some(codec))
}
