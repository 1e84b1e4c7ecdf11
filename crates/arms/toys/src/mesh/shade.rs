//! The colour of each vertex: its coats of paint, darkened where the toy shades itself.

use glam::Vec3;

use crate::shape::{Shape, lesser};
use crate::toy::{Coat, Colour, Edge, Joint, Material, Part, Toy};

/// A part's colours, made linear: its own, and then that of each coat.
pub struct Palette<'a> {
    coats: &'a [Coat],
    colours: Vec<Vec3>,
}

impl<'a> Palette<'a> {
    pub fn of(part: &'a Part) -> Self {
        let coats = part.coats.iter().map(|coat| coat.colour);
        Self {
            coats: &part.coats,
            colours: [part.colour].into_iter().chain(coats).map(linear).collect(),
        }
    }

    /// The colour at `point`, on a triangle of the given paint layer.
    pub fn colour(&self, layer: usize, point: Vec3) -> Vec3 {
        let mist = |under: Vec3, (coat, &colour): (&Coat, &Vec3)| match coat.edge {
            Edge::Soft(softness) => {
                let cover = (0.5 - coat.stencil.distance(point) / (2.0 * softness)).clamp(0.0, 1.0);
                under.lerp(colour, cover * cover * (3.0 - 2.0 * cover))
            }
            Edge::Bold | Edge::Crisp => under,
        };
        let above = self.coats.iter().zip(&self.colours[1..]).skip(layer);
        above.fold(self.colours[layer], mist)
    }
}

fn linear(colour: Colour) -> Vec3 {
    let [_, channels @ ..] = colour.to_be_bytes();
    Vec3::from(channels.map(|byte| match f32::from(byte) / 255.0 {
        dark if dark <= 0.04045 => dark / 12.92,
        light => libm::powf((light + 0.055) / 1.055, 2.4),
    }))
}

/// Ambient occlusion, read from how near the rest of the toy is to points above the surface.
pub struct Occlusion<'a> {
    near: Vec<&'a Shape>,
    reach: f32,
    /// How high above the surface each point is, as a share of `reach`.
    heights: &'a [f32],
}

impl<'a> Occlusion<'a> {
    /// For the surface of `part`, in a toy that is `size` across.
    pub fn of(toy: &'a Toy, part: &Part, size: f32, heights: &'a [f32]) -> Self {
        let reach = size * 0.09;
        let around = part.shape.bounds().grown(reach * 2.0);
        // A key turns, so its shadow cannot be baked into the back behind it.
        let casts = |other: &&Part| {
            other.material.is_opaque()
                && !matches!(other.joint, Some((Joint::Key, _)))
                && other.shape.bounds().within(around).size().min_element() > 0.0
        };
        let near = toy.parts.iter().filter(casts).map(|other| &other.shape);
        Self {
            near: near.collect(),
            reach,
            heights,
        }
    }

    pub fn darken(&self, colour: Vec3, material: Material, point: Vec3, normal: Vec3) -> Vec3 {
        if !material.is_opaque() || material == Material::Glow {
            return colour;
        }
        let blocked = |share: &f32| {
            let height = self.reach * share;
            let (at, mut nearest) = (point + normal * height, height);
            for shape in &self.near {
                if nearest > 0.0 && shape.bounds().gap_squared(at) < nearest * nearest {
                    nearest = lesser(nearest, shape.distance(at));
                }
            }
            (1.0 - nearest / height).min(1.0)
        };
        let shade = self.heights.iter().map(blocked).sum::<f32>() / self.heights.len() as f32;
        // Light that reaches a crease has bounced off the toy, so it is deeper in hue, not grey.
        let bounced = colour * colour / colour.max_element().max(1e-3) * 0.34;
        colour.lerp(bounced, shade * shade.sqrt())
    }
}
