//! A shape's rough draft: the bare spheres, boxes, cylinders and rods that it was made from.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec4, vec2, vec3};

use super::place::sin_cos;
use super::primitive::Limb;
use super::{Form, Primitive, Shape};

/// A solid as a stack of rings with the same number of points. A ring that is one point closes an
/// end.
pub type Loft = Vec<Vec<Vec3>>;

impl Shape {
    /// Blends are left out, and a cut only pushes aside the corners that it meets.
    /// `facet` is about the longest that the side of a round primitive should be.
    pub fn blockout(&self, facet: f32) -> Vec<Loft> {
        let bent = |shape: &Shape, facet: f32, bend: &dyn Fn(Vec3) -> Vec3| {
            let mut lofts = shape.blockout(facet);
            lofts
                .iter_mut()
                .flatten()
                .flatten()
                .for_each(|point| *point = bend(*point));
            lofts
        };
        match &self.0.form {
            Form::Primitive(primitive) => primitive.loft(facet).into_iter().collect(),
            Form::Wire { path, .. } => {
                let last = path.len() - 1;
                let knots = (0..last).step_by(4).chain([last]).map(|nth| path[nth]);
                vec![rod(&knots.collect::<Vec<_>>(), facet)]
            }
            Form::Union(a, b, _) => [a.blockout(facet), b.blockout(facet)].concat(),
            Form::Cut(a, b, _) => bent(a, facet, &|point| b.push(point, |depth| depth.min(0.0))),
            Form::Within(a, b, _) => bent(a, facet, &|point| b.push(point, |depth| depth.max(0.0))),
            Form::Grown(shape, by) => bent(shape, facet, &|point| shape.push(point, |_| -by)),
            Form::Hollow(shape, _) | Form::Cast(shape) => shape.blockout(facet),
            Form::Moved {
                shape,
                inverse,
                scale,
            } => {
                let motion = inverse.inverse();
                bent(shape, facet / scale, &|point| {
                    motion.transform_point3(point)
                })
            }
        }
    }

    /// Moves a point inwards by `amount(distance)`, where `distance` is from the point to the
    /// surface.
    fn push(&self, point: Vec3, amount: impl Fn(f32) -> f32) -> Vec3 {
        point - self.gradient(point, 1e-3).normalize_or_zero() * amount(self.distance(point))
    }
}

impl Primitive {
    fn loft(&self, facet: f32) -> Option<Loft> {
        Some(match *self {
            Self::Ball { radius } => {
                return Self::Egg {
                    radii: Vec3::splat(radius),
                }
                .loft(facet);
            }
            Self::Egg { radii } => {
                let sides = sides(radii.max_element(), facet);
                let bands = sides / 2 + 1;
                let meridian = (0..=bands).map(|band| -heading(band, bands * 2).perp());
                let sphere = lathe(meridian, sides).into_iter();
                sphere
                    .map(|ring| ring.into_iter().map(|point| point * radii).collect())
                    .collect()
            }
            Self::Block { half, .. } => {
                let corners = [
                    vec2(1.0, 1.0),
                    vec2(-1.0, 1.0),
                    vec2(-1.0, -1.0),
                    vec2(1.0, -1.0),
                ];
                prism(&corners.map(|corner| corner * half.truncate()), half.z)
            }
            Self::Drum { radius, half, .. } => {
                let profile = [
                    vec2(0.0, -half),
                    vec2(radius, -half),
                    vec2(radius, half),
                    vec2(0.0, half),
                ];
                lathe(profile, sides(radius, facet))
            }
            Self::Ring { radius, thickness } => {
                let section = (0..=5).map(|nth| vec2(radius, 0.0) + heading(nth, 5) * thickness);
                lathe(section, sides(radius, facet))
            }
            Self::Limb(Limb { ends, radii, .. }) => {
                rod(&[0, 1].map(|end| ends[end].extend(radii[end])), facet)
            }
            Self::Turned { ref outline, round } => {
                let side = &outline[..outline.len() / 2];
                let widest = side.iter().fold(0.0, |widest, point| point.x.max(widest));
                let swollen = side.iter().map(|point| vec2(point.x + round, point.y));
                let ends = [side[0], side[side.len() - 1]].map(|end| [end.with_x(0.0)]);
                lathe(
                    ends[0].into_iter().chain(swollen).chain(ends[1]),
                    sides(widest, facet),
                )
            }
            Self::Plate {
                ref outline, half, ..
            } => prism(outline, half),
            Self::Ground => return None,
        })
    }
}

fn sides(radius: f32, facet: f32) -> u8 {
    (radius * PI / facet).clamp(3.0, 6.0) as u8 * 2
}

fn heading(nth: u8, of: u8) -> Vec2 {
    let (sin, cos) = sin_cos(360.0 * f32::from(nth % of) / f32::from(of));
    vec2(cos, sin)
}

fn lathe(profile: impl IntoIterator<Item = Vec2>, sides: u8) -> Loft {
    let ring = |at: Vec2| {
        let around = (0..sides).map(|nth| heading(nth, sides) * at.x);
        around.map(|point| vec3(point.y, at.y, point.x)).collect()
    };
    profile.into_iter().map(ring).collect()
}

fn prism(outline: &[Vec2], half: f32) -> Loft {
    let middle = vec![outline.iter().sum::<Vec2>() / outline.len() as f32; outline.len()];
    let ring = |points: &[Vec2], z: f32| points.iter().map(|point| point.extend(z)).collect();
    vec![
        ring(&middle, -half),
        ring(outline, -half),
        ring(outline, half),
        ring(&middle, half),
    ]
}

/// A rod through balls, each (x, y, z, radius), with a blunt point at each end.
fn rod(path: &[Vec4], facet: f32) -> Loft {
    let last = path.len() - 1;
    let sides = sides(
        path.iter().fold(0.0, |widest, ball| ball.w.max(widest)),
        facet,
    ) - 1;
    let way = |nth: usize| {
        (path[(nth + 1).min(last)] - path[nth.saturating_sub(1)])
            .truncate()
            .normalize()
    };
    let tip = |nth: usize, outwards: f32| {
        vec![path[nth].truncate() + way(nth) * path[nth].w * outwards; sides.into()]
    };
    let mut across = way(0).any_orthonormal_vector();
    let rings = path.iter().enumerate().map(|(nth, ball)| {
        across = across.reject_from_normalized(way(nth)).normalize();
        let point = |turn: Vec2| {
            ball.truncate() + (across * turn.x + way(nth).cross(across) * turn.y) * ball.w
        };
        (0..sides).map(|side| point(heading(side, sides))).collect()
    });
    [tip(0, -0.8)]
        .into_iter()
        .chain(rings)
        .chain([tip(last, 0.8)])
        .collect()
}
