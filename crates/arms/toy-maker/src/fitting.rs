//! Finding places on a surface whose proportions are not known in advance, and small shapes that
//! many parts use. Nothing here can miss, so no recipe can fail.

use toys::kit::*;

use crate::design::LEAF;

/// Further from any toy's middle than its surface is.
const FAR: f32 = 4.0;

/// The outermost point of `shape` in a direction from `inside`.
pub fn surface(shape: &Shape, inside: Vec3, direction: Vec3) -> Spot {
    let normal = direction.normalize();
    let found = shape.ray(inside + normal * FAR, -normal);
    found.unwrap_or(Spot { at: inside, normal })
}

/// The surface of a shape about the origin, in a direction.
pub fn outwards(shape: &Shape, x: f32, y: f32, z: f32) -> Spot {
    surface(shape, Vec3::ZERO, vec3(x, y, z))
}

/// The surface of a shape about the origin as seen from the front, at (x, y) or else as near to it
/// as the shape reaches.
pub fn front(shape: &Shape, x: f32, y: f32) -> Spot {
    let ray = |share: f32| shape.ray(vec3(x * share, y * share, FAR), Vec3::NEG_Z);
    let found = [1.0, 0.9, 0.8, 0.65, 0.4].into_iter().find_map(ray);
    found.unwrap_or_else(|| outwards(shape, x, y, 0.5))
}

/// A left piece on the surface in a direction, and its mirror image on the other side, which need
/// not be the same shape.
pub fn both_sides(left: Toy, shape: &Shape, x: f32, y: f32, z: f32) -> Toy {
    let right = left.clone().flipped().to(outwards(shape, -x, y, z).at);
    Toy::all([left.to(outwards(shape, x, y, z).at), right])
}

/// The same point, facing another way.
pub fn facing(at: Vec3, direction: Vec3) -> Spot {
    Spot {
        at,
        normal: direction.normalize(),
    }
}

/// A direction, `bearing` degrees round from the front and `rise` degrees up.
pub fn direction(bearing: f32, rise: f32) -> Vec3 {
    let ((east, north), (up, level)) = (sin_cos(bearing), sin_cos(rise));
    vec3(east * level, up, north * level)
}

/// `count` directions that are spread evenly over a sphere, from the top down.
pub fn spread(count: u16) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |nth| {
        let up = 1.0 - (2.0 * f32::from(nth) + 1.0) / f32::from(count);
        direction(f32::from(nth) * 137.5, 0.0) * (1.0 - up * up).sqrt() + Vec3::Y * up
    })
}

pub trait Put: Place {
    fn to(self, point: Vec3) -> Self {
        self.at(point.x, point.y, point.z)
    }

    /// Stands an upright thing on a surface.
    fn standing(self, spot: Spot) -> Self {
        self.pitch(90.0).on(spot)
    }

    /// Copies that are rolled by each of these angles.
    fn fanned(self, angles: &[f32]) -> Self {
        Self::all(angles.iter().map(|&angle| self.clone().roll(angle)))
    }

    /// `count` copies, evenly about Z.
    fn wheel(self, count: u16) -> Self {
        self.face_up().around(count).pitch(90.0)
    }
}

impl<T: Place> Put for T {}

/// A ball of a [`limb`] or [`tube`].
pub fn knot(at: Vec3, radius: f32) -> [f32; 4] {
    at.extend(radius).to_array()
}

/// An upright rod from one height to another.
pub fn rod(radius: f32, from: f32, to: f32) -> Shape {
    limb([0.0, from, 0.0, radius], [0.0, to, 0.0, radius])
}

/// A blunt spike that stands on the origin.
pub fn spike(radius: f32, height: f32) -> Shape {
    limb(
        [0.0, 0.0, 0.0, radius],
        [0.0, height, 0.0, (radius * 0.25).max(0.022)],
    )
}

/// A leaf, petal or feather that grows up from the origin, flat to the front.
pub fn blade(wide: f32, long: f32) -> Shape {
    egg(wide, long / 2.0, (wide * 0.4).max(0.045)).at(0.0, long * 0.45, 0.0)
}

pub fn leaf(long: f32) -> Toy {
    vinyl(LEAF, blade(long * 0.28, long))
}

/// Balls, each `[x, y, z, radius]`, run together.
pub fn puffs(balls: &[[f32; 4]], fillet: f32) -> Shape {
    let each = balls
        .iter()
        .map(|&[x, y, z, radius]| ball(radius).at(x, y, z));
    each.reduce(|all, next| all.blend(next, fillet))
        .expect("there is a ball")
}

/// A flame about 1 tall, whose base is round the origin.
pub fn flame(outer: Colour) -> Toy {
    let tongue = tube(&[
        [0.0, 0.15, 0.0, 0.27],
        [0.06, 0.45, 0.0, 0.2],
        [-0.04, 0.75, 0.0, 0.1],
        [0.06, 1.0, 0.0, 0.04],
    ]);
    let lick = limb([-0.12, 0.25, 0.0, 0.15], [-0.32, 0.62, 0.0, 0.04]);
    glow(outer, tongue.blend(lick, 0.05)).airbrush(0xffe45c, below(0.25), 0.25)
}

/// A flower of radius 1, facing the front.
pub fn blossom(colour: Colour) -> Toy {
    Toy::all([
        vinyl(colour, egg(0.36, 0.46, 0.2).at(0.0, 0.55, 0.0).wheel(5)),
        vinyl(YELLOW, egg(0.33, 0.33, 0.26).at(0.0, 0.0, 0.1)),
    ])
}

/// A bow about 2 wide, facing the front.
pub fn bow(colour: Colour) -> Toy {
    let loop_ = limb([0.1, 0.0, 0.0, 0.16], [0.62, 0.0, 0.0, 0.42]).stretched(1.0, 1.1, 0.6);
    vinyl(colour, loop_.mirrored().and(ball(0.27).at(0.0, 0.0, 0.06)))
}

/// A bell about 1 tall, hanging from the origin.
pub fn bell() -> Toy {
    let profile = [[0.5, -0.88], [0.36, -0.68], [0.3, -0.3], [0.14, -0.12]];
    Toy::all([
        brass(turned(&profile, 0.06).blend(hoop(0.11, 0.055), 0.02)),
        vinyl(WALNUT, ball(0.14).at(0.0, -0.97, 0.06)),
    ])
}

/// A bolt of lightning about 1 tall, about the origin.
pub fn lightning() -> Toy {
    let outline = [
        [0.22, 0.5],
        [-0.1, 0.5],
        [-0.24, -0.06],
        [-0.02, -0.06],
        [-0.12, -0.52],
        [0.26, 0.14],
        [0.04, 0.14],
    ];
    glow(0xffd21e, plate(&outline, 0.07, 0.035))
}

/// The whole of a toy as one solid, if it has any parts.
pub fn solid(toy: &Toy) -> Option<Shape> {
    let shapes = toy.parts.iter().map(|part| part.shape.clone());
    (!toy.parts.is_empty()).then(|| Shape::all(shapes))
}

/// `shape` together with the toy's parts.
pub fn along_with(shape: &Shape, toy: &Toy) -> Shape {
    Shape::all(solid(toy).into_iter().chain([shape.clone()]))
}
