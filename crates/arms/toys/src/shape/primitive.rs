//! The distance to each basic solid.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::{greater, lesser};

pub enum Primitive {
    Ball {
        radius: f32,
    },
    Egg {
        radii: Vec3,
    },
    Block {
        half: Vec3,
        round: f32,
    },
    Drum {
        radius: f32,
        half: f32,
        round: f32,
    },
    Ring {
        radius: f32,
        thickness: f32,
    },
    /// A capsule whose radius changes from one end to the other.
    Limb(Limb),
    /// An outline of (radius, height) turned about Y.
    Turned {
        outline: Vec<Vec2>,
        round: f32,
    },
    /// An outline in XY given depth in Z.
    Plate {
        outline: Vec<Vec2>,
        half: f32,
        round: f32,
    },
    /// Everything under y = 0.
    Ground,
}

impl Primitive {
    pub fn distance(&self, point: Vec3) -> f32 {
        match self {
            Self::Ball { radius } => point.length() - radius,
            Self::Egg { radii } => {
                let scaled = point / radii;
                let (level, slope) = (scaled.length(), (scaled / radii).length());
                if slope == 0.0 {
                    return -radii.min_element();
                }
                level * (level - 1.0) / slope
            }
            Self::Block { half, round } => {
                let past = point.abs() - half + round;
                past.max(Vec3::ZERO).length() + lesser(past.max_element(), 0.0) - round
            }
            Self::Drum {
                radius,
                half,
                round,
            } => corner(
                vec2(point.xz().length() - radius, point.y.abs() - half),
                *round,
            ),
            Self::Ring { radius, thickness } => {
                vec2(point.xz().length() - radius, point.y).length() - thickness
            }
            Self::Limb(limb) => limb.distance(point),
            Self::Turned { outline, round } => {
                polygon(vec2(point.xz().length(), point.y), outline) - round
            }
            Self::Plate {
                outline,
                half,
                round,
            } => {
                let edge = polygon(point.xy(), outline) - round;
                corner(vec2(edge, point.z.abs() - half), lesser(*round, *half))
            }
            Self::Ground => point.y,
        }
    }
}

/// The distance to a rounded right angle, given how far past each of its two faces a point is.
fn corner(past: Vec2, round: f32) -> f32 {
    let past = past + round;
    past.max(Vec2::ZERO).length() + lesser(past.max_element(), 0.0) - round
}

pub struct Limb {
    pub ends: [Vec3; 2],
    pub radii: [f32; 2],
    /// The rest follow from those, and are kept because limbs are measured so often.
    axis: Vec3,
    length: f32,
    taper: f32,
    lean: f32,
}

impl Limb {
    pub fn new(ends: [Vec3; 2], radii: [f32; 2]) -> Self {
        let length = ends[0].distance(ends[1]).max(1e-6);
        let taper = (radii[1] - radii[0]) / length;
        let sine = taper.clamp(-0.99, 0.99);
        Self {
            ends,
            radii,
            axis: (ends[1] - ends[0]) / length,
            length,
            taper,
            lean: sine / (1.0 - sine * sine).sqrt(),
        }
    }

    fn distance(&self, point: Vec3) -> f32 {
        let offset = point - self.ends[0];
        let along = offset.dot(self.axis);
        let aside = greater(offset.length_squared() - along * along, 0.0).sqrt();
        // The nearest of the swept balls lies towards the thick end, by the slope of the side.
        let nearest = (along + aside * self.lean).clamp(0.0, self.length);
        vec2(aside, along - nearest).length() - (self.radii[0] + self.taper * nearest)
    }
}

fn polygon(point: Vec2, outline: &[Vec2]) -> f32 {
    let (mut nearest, mut inside) = (f32::MAX, false);
    let mut from = outline[outline.len() - 1];
    for &to in outline {
        let (edge, offset) = (to - from, point - from);
        let along = (offset.dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
        nearest = lesser(nearest, (offset - edge * along).length_squared());
        if (from.y > point.y) != (to.y > point.y) && (edge.perp_dot(offset) > 0.0) == (edge.y > 0.0)
        {
            inside = !inside;
        }
        from = to;
    }
    if inside {
        -nearest.sqrt()
    } else {
        nearest.sqrt()
    }
}
