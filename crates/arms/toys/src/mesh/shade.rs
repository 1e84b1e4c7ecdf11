//! The colour of each vertex: its coats of paint, darkened where the toy shades itself.

use glam::Vec3;

use crate::shape::{Place, Shape};
use crate::toy::{Coat, Colour, Edge, Joint, Material, Part, Toy};

/// The linear colour of `part` at `point`, on a triangle of the given paint layer.
pub fn paint_colour(part: &Part, layer: usize, point: Vec3) -> Vec3 {
    let base = layer
        .checked_sub(1)
        .map_or(part.colour, |top| part.coats[top].colour);
    let mist = |under: Vec3, coat: &Coat| match coat.edge {
        Edge::Soft(softness) => {
            let cover = (0.5 - coat.stencil.distance(point) / (2.0 * softness)).clamp(0.0, 1.0);
            under.lerp(linear(coat.colour), cover * cover * (3.0 - 2.0 * cover))
        }
        Edge::Bold | Edge::Crisp => under,
    };
    part.coats[layer..].iter().fold(linear(base), mist)
}

fn linear(colour: Colour) -> Vec3 {
    let [_, channels @ ..] = colour.to_be_bytes();
    Vec3::from(channels.map(|byte| match f32::from(byte) / 255.0 {
        dark if dark <= 0.04045 => dark / 12.92,
        light => libm::powf((light + 0.055) / 1.055, 2.4),
    }))
}

/// Ambient occlusion, read from how near the rest of the toy is to points above the surface.
pub struct Occlusion {
    solid: Shape,
    reach: f32,
}

impl Occlusion {
    pub fn of(toy: &Toy) -> Self {
        // A key turns, so its shadow cannot be baked into the back behind it.
        let casts = |part: &&Part| {
            part.material.is_opaque() && !matches!(part.joint, Some((Joint::Key, _)))
        };
        Self {
            solid: Shape::all(
                toy.parts
                    .iter()
                    .filter(casts)
                    .map(|part| part.shape.clone()),
            ),
            reach: toy.bounds().size().max_element() * 0.09,
        }
    }

    pub fn darken(&self, colour: Vec3, material: Material, point: Vec3, normal: Vec3) -> Vec3 {
        if !material.is_opaque() || material == Material::Glow {
            return colour;
        }
        let blocked = |share: f32| {
            let height = self.reach * share;
            (1.0 - self.solid.distance(point + normal * height) / height).clamp(0.0, 1.0)
        };
        let shade = [0.2, 0.5, 1.0].map(blocked).iter().sum::<f32>() / 3.0;
        // Light that reaches a crease has bounced off the toy, so it is deeper in hue, not grey.
        let bounced = colour * colour / colour.max_element().max(1e-3) * 0.34;
        colour.lerp(bounced, shade * shade.sqrt())
    }
}
