//! Draws a meshed toy without a GPU, lit roughly as in the game.

use glam::{Affine3A, Vec3, vec3};

use crate::mesh::{Piece, Vertex};
use crate::shape::{Bounds, Place};
use crate::toy::Material;

/// Samples along each side of a pixel.
const SAMPLES: usize = 2;

/// A square of sRGB pixels with straight alpha, in rows from the top.
pub struct Picture {
    pub side: usize,
    pub pixels: Vec<[u8; 4]>,
}

#[derive(Clone, Copy)]
struct Sample {
    depth: f32,
    /// Linear, and multiplied by `cover`.
    colour: Vec3,
    cover: f32,
}

/// The toy turned by `yaw` and seen from `pitch` degrees above, filling the picture.
pub fn draw(pieces: &[Piece], side: usize, yaw: f32, pitch: f32) -> Picture {
    let turn = Affine3A::IDENTITY.yaw(yaw).pitch(pitch);
    let mut meshes: Vec<_> = pieces.iter().flat_map(|piece| &piece.meshes).collect();
    meshes.sort_by_key(|(material, _)| !material.is_opaque());
    let vertices = meshes.iter().flat_map(|(_, mesh)| &mesh.vertices);
    let bounds = Bounds::of(vertices.map(|it| turn.transform_point3(it.position)));
    let wide = side * SAMPLES;
    let scale = wide as f32 * 0.94 / bounds.size().truncate().max_element();
    let foot = bounds.centre().with_y(bounds.min.y);
    let origin = vec3(0.5, 0.97, 0.0) * wide as f32;
    let empty = Sample {
        depth: f32::MIN,
        colour: Vec3::ZERO,
        cover: 0.0,
    };
    let mut samples = vec![empty; wide * wide];
    for (material, mesh) in meshes {
        for face in mesh.indices.as_chunks::<3>().0 {
            let corners = face.map(|index| {
                let mut vertex = mesh.vertices[index as usize];
                vertex.position = origin
                    + (turn.transform_point3(vertex.position) - foot) * vec3(scale, -scale, scale);
                vertex.normal = turn.transform_vector3(vertex.normal);
                vertex
            });
            fill(&mut samples, wide, corners, *material);
        }
    }
    let pixel = |nth: usize| {
        let first = (nth / side * wide + nth % side) * SAMPLES;
        let within =
            (0..SAMPLES * SAMPLES).map(|at| samples[first + at / SAMPLES * wide + at % SAMPLES]);
        let (colour, cover) = within.fold((Vec3::ZERO, 0.0), |sum, it| {
            (sum.0 + it.colour, sum.1 + it.cover)
        });
        let encoded = (colour / cover.max(1e-6)).map(|linear| libm::powf(linear, 1.0 / 2.2));
        let alpha = cover / (SAMPLES * SAMPLES) as f32;
        encoded
            .extend(alpha)
            .to_array()
            .map(|it| (it * 255.0).round() as u8)
    };
    Picture {
        side,
        pixels: (0..side * side).map(pixel).collect(),
    }
}

fn fill(samples: &mut [Sample], wide: usize, corners: [Vertex; 3], material: Material) {
    let [a, b, c] = corners.map(|it| it.position.truncate());
    // The picture's Y points down, so a face that is towards the viewer has a negative area.
    let area = (b - a).perp_dot(c - a);
    if area >= 0.0 {
        return;
    }
    let (low, high) = (a.min(b).min(c), a.max(b).max(c));
    for y in low.y as usize..(high.y as usize + 1).min(wide) {
        for x in low.x as usize..(high.x as usize + 1).min(wide) {
            let at = glam::vec2(x as f32, y as f32) + 0.5;
            let shares =
                [(b, c), (c, a), (a, b)].map(|(from, to)| (to - from).perp_dot(at - from) / area);
            let mix = |of: fn(&Vertex) -> Vec3| {
                (0..3)
                    .map(|nth| of(&corners[nth]) * shares[nth])
                    .sum::<Vec3>()
            };
            let sample = &mut samples[y * wide + x];
            let depth = mix(|it| it.position).z;
            if shares.iter().any(|&share| share < -1e-4) || depth <= sample.depth {
                continue;
            }
            let (colour, cover) = light(
                mix(|it| it.colour),
                mix(|it| it.normal).normalize_or(Vec3::Z),
                material,
            );
            sample.colour = colour.min(Vec3::ONE) * cover + sample.colour * (1.0 - cover);
            sample.cover = cover + sample.cover * (1.0 - cover);
            if material.is_opaque() {
                sample.depth = depth;
            }
        }
    }
}

/// The lit colour, and how much of what is behind it hides.
fn light(colour: Vec3, normal: Vec3, material: Material) -> (Vec3, f32) {
    let lamp = vec3(-0.45, 0.65, 0.61);
    let facing = normal.dot((lamp + Vec3::Z).normalize()).max(0.0);
    let glint = (0..6).fold(facing, |it, _| it * it);
    let outline = (1.0 - normal.z.max(0.0)) * (1.0 - normal.z.max(0.0));
    let sky = 0.4 + 0.12 * normal.y + 0.18 * outline;
    let lit = colour * (vec3(1.0, 0.95, 0.86) * 0.68 * normal.dot(lamp).max(0.0) + sky);
    match material {
        Material::Vinyl => (lit + glint * glint * 0.45, 1.0),
        Material::Wood | Material::Leather => (lit + glint * 0.1, 1.0),
        Material::Cloth => (lit + colour * outline * 0.2, 1.0),
        Material::Brass | Material::Steel => {
            let horizon = ((normal.y * normal.z + 0.08) * 6.0).clamp(-1.0, 1.0);
            (lit * (0.78 + 0.28 * horizon) + glint * 0.7, 1.0)
        }
        Material::Glow => (colour * (0.95 + 0.3 * normal.z) + glint * 0.3, 1.0),
        Material::Glass | Material::Soap | Material::Vapour => (
            colour + glint,
            (0.06 + outline * 0.7 + glint * glint * 0.7).min(1.0),
        ),
    }
}
