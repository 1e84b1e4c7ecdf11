//! Brings a finely sampled toy down to its triangle budget, and drops what can never be seen.

use foldhash::{HashMap, HashMapExt};

use super::{Mesh, Vertex};
use crate::shape::{Place, Shape};
use crate::toy::{Material, Part, Toy};

/// What an error in the normal and in the colour costs, beside one in position.
const WEIGHTS: [f32; 6] = [0.22, 0.22, 0.22, 0.3, 0.3, 0.3];

/// The arguments of meshoptimizer's `simplify`, or with `weights` of its `simplifyWithAttributes`.
#[derive(Default)]
pub struct Simplification<'a> {
    pub indices: &'a [u32],
    /// Three for each vertex.
    pub positions: &'a [f32],
    /// One for each vertex and weight.
    pub attributes: &'a [f32],
    pub weights: &'a [f32],
    /// The vertices to keep for longest. Empty if there are no weights.
    pub on_paint_edge: &'a [bool],
    pub target_indices: usize,
    pub target_error: f32,
    pub is_error_absolute: bool,
}

/// Gives the indices of the triangles that are left.
pub type Simplifier<'a> = &'a dyn Fn(&Simplification) -> Vec<u32>;

/// At most `budget` visible triangles, unless the toy's pieces cannot be drawn with so few.
pub fn to_budget(mesh: &Mesh, toy: &Toy, budget: usize, simplifier: Simplifier) -> Vec<u32> {
    // The simplifier weighs all parts alike, so a part to be followed closely is shown to it
    // enlarged.
    let positions: Vec<[f32; 3]> = (mesh.vertices.iter())
        .map(|vertex| {
            let part = &toy.parts[vertex.part];
            let centre = part.shape.bounds().centre();
            (centre + (vertex.position - centre) * part.emphasis).to_array()
        })
        .collect();
    let attributes: Vec<f32> = (mesh.vertices.iter())
        .flat_map(|vertex| {
            // Reflections in metal show every error in its normals, so those weigh more.
            let is_metal = matches!(
                toy.parts[vertex.part].material,
                Material::Brass | Material::Steel
            );
            let normal = vertex.normal * if is_metal { 1.4 } else { 1.0 };
            [normal.to_array(), vertex.colour.to_array().map(f32::sqrt)]
        })
        .flatten()
        .collect();
    let on_paint_edge = paint_edges(&positions);
    let simplify = |indices: &[u32], triangles: usize| {
        simplifier(&Simplification {
            indices,
            positions: positions.as_flattened(),
            attributes: &attributes,
            weights: &WEIGHTS,
            on_paint_edge: &on_paint_edge,
            target_indices: (triangles * 3).min(indices.len()),
            target_error: 1.0,
            is_error_absolute: false,
        })
    };

    let hidden = HiddenFaces::of(toy);
    let draft = simplify(&mesh.indices, budget * 4);
    let mut target = budget * 3 / 2;
    loop {
        let visible = hidden.visible(&simplify(&draft, target), &mesh.vertices);
        let count = visible.len() / 3;
        if count <= budget || target < budget / 2 {
            return visible;
        }
        target = target * budget / count * 99 / 100;
    }
}

/// Marks the vertices where two colours meet, which would otherwise be the first to go.
fn paint_edges(positions: &[[f32; 3]]) -> Vec<bool> {
    let mut first_there = HashMap::with_capacity(positions.len());
    let mut is_on_edge = vec![false; positions.len()];
    for (nth, position) in positions.iter().enumerate() {
        let first = *first_there.entry(position.map(f32::to_bits)).or_insert(nth);
        is_on_edge[first] |= first != nth;
    }
    is_on_edge
}

/// For each part, the opaque parts that touch it and move with it.
struct HiddenFaces {
    covers: Vec<Option<Shape>>,
    /// How deep a triangle must lie, since the cover's own mesh is a little inside its shape.
    depth: f32,
}

impl HiddenFaces {
    fn of(toy: &Toy) -> Self {
        let cover = |(nth, part): (usize, &Part)| {
            let others: Vec<Shape> = (toy.parts.iter().enumerate())
                .filter(|&(at, other)| {
                    at != nth && other.material.is_opaque() && other.joint == part.joint
                })
                .map(|(_, other)| other.shape.clone())
                .filter(|other| {
                    other
                        .bounds()
                        .within(part.shape.bounds())
                        .size()
                        .min_element()
                        > 0.0
                })
                .collect();
            (!others.is_empty()).then(|| Shape::all(others))
        };
        Self {
            covers: toy.parts.iter().enumerate().map(cover).collect(),
            depth: toy.bounds().size().max_element() * 0.007,
        }
    }

    fn visible(&self, indices: &[u32], vertices: &[Vertex]) -> Vec<u32> {
        let is_hidden = |face: &[u32]| {
            let [a, b, c] = [0, 1, 2].map(|corner| vertices[face[corner] as usize].position);
            let probes = [
                a,
                b,
                c,
                a.midpoint(b),
                b.midpoint(c),
                c.midpoint(a),
                (a + b + c) / 3.0,
            ];
            self.covers[vertices[face[0] as usize].part]
                .as_ref()
                .is_some_and(|cover| probes.iter().all(|&at| cover.distance(at) < -self.depth))
        };
        indices
            .chunks(3)
            .filter(|face| !is_hidden(face))
            .flatten()
            .copied()
            .collect()
    }
}
