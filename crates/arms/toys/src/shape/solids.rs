//! The solids and stencils that a toy's description starts from. Sizes are radii and half-lengths.

use glam::{Vec2, Vec3, Vec4, vec2, vec3};

use super::bounds::FAR;
use super::place::sin_cos;
use super::primitive::Limb;
use super::{Bounds, Form, Place, Primitive, Shape};

fn centred(primitive: Primitive, half: Vec3, feature_size: f32) -> Shape {
    Shape::new(
        Form::Primitive(primitive),
        Bounds::about(Vec3::ZERO, half),
        feature_size,
    )
}

pub fn ball(radius: f32) -> Shape {
    centred(Primitive::Ball { radius }, Vec3::splat(radius), radius)
}

pub fn egg(x: f32, y: f32, z: f32) -> Shape {
    let radii = vec3(x, y, z);
    centred(Primitive::Egg { radii }, radii, radii.min_element())
}

/// A box with edges rounded to the radius `round`.
pub fn block(x: f32, y: f32, z: f32, round: f32) -> Shape {
    let half = vec3(x, y, z);
    centred(Primitive::Block { half, round }, half, round)
}

/// An upright cylinder with edges rounded to the radius `round`.
pub fn drum(radius: f32, half: f32, round: f32) -> Shape {
    centred(
        Primitive::Drum {
            radius,
            half,
            round,
        },
        vec3(radius, half, radius),
        round,
    )
}

/// A [`drum`] that faces the front.
pub fn disc(radius: f32, half: f32, round: f32) -> Shape {
    drum(radius, half, round).pitch(90.0)
}

/// A torus lying flat.
pub fn ring(radius: f32, thickness: f32) -> Shape {
    let half = vec3(radius, 0.0, radius) + thickness;
    centred(Primitive::Ring { radius, thickness }, half, thickness)
}

/// A [`ring`] that faces the front.
pub fn hoop(radius: f32, thickness: f32) -> Shape {
    ring(radius, thickness).pitch(90.0)
}

/// A tapered capsule between two balls, each `[x, y, z, radius]`.
pub fn limb(from: [f32; 4], to: [f32; 4]) -> Shape {
    let (ends, radii) = (
        [from, to].map(|end| Vec3::from_slice(&end)),
        [from[3], to[3]],
    );
    let [first, last] = [0, 1].map(|end| Bounds::about(ends[end], Vec3::splat(radii[end])));
    let form = Form::Primitive(Primitive::Limb(Limb::new(ends, radii)));
    Shape::new(form, first.with(last), (radii[0] + radii[1]) / 2.0)
}

/// A smooth curve through balls, each `[x, y, z, radius]`.
pub fn tube(balls: &[[f32; 4]]) -> Shape {
    wire(spline(
        &balls.iter().map(|&ball| ball.into()).collect::<Vec<_>>(),
    ))
}

fn wire(path: Vec<Vec4>) -> Shape {
    let limbs = Shape::all(
        path.windows(2)
            .map(|pair| limb(pair[0].into(), pair[1].into())),
    );
    let (bounds, feature_size) = (limbs.bounds(), limbs.feature_size());
    Shape::new(Form::Wire { limbs, path }, bounds, feature_size)
}

/// A [`tube`] of one thickness.
pub fn cord(radius: f32, points: &[[f32; 3]]) -> Shape {
    tube(
        &points
            .iter()
            .map(|&[x, y, z]| [x, y, z, radius])
            .collect::<Vec<_>>(),
    )
}

/// A wire that winds up from y = 0, its distance from the axis going from one radius to the other.
pub fn coil([first, last]: [f32; 2], thickness: f32, height: f32, turns: f32) -> Shape {
    let steps = (turns * 24.0) as u16;
    let point = |step: u16| {
        let share = f32::from(step) / f32::from(steps);
        let (sin, cos) = sin_cos(share * turns * 360.0);
        let radius = first + (last - first) * share;
        Vec4::new(radius * cos, height * share, radius * sin, thickness)
    };
    wire((0..=steps).map(point).collect())
}

/// Lathe work: a profile of `[radius, y]` from bottom to top, closed at the axis and swollen by
/// `round`.
pub fn turned(profile: &[[f32; 2]], round: f32) -> Shape {
    let side = profile.iter().map(|&point| Vec2::from(point));
    let other_side = side
        .clone()
        .rev()
        .map(|point| vec2(-point.x - 1e-4, point.y));
    let outline: Vec<_> = side.chain(other_side).collect();
    let bounds = Bounds::of(outline.iter().map(|point| point.extend(point.x)));
    let form = Form::Primitive(Primitive::Turned { outline, round });
    Shape::new(form, bounds.grown(round), round * 1.5)
}

/// An outline of `[x, y]`, swollen by `round`, facing the front and `half` thick each way.
pub fn plate(outline: &[[f32; 2]], half: f32, round: f32) -> Shape {
    let outline: Vec<_> = outline.iter().map(|&point| Vec2::from(point)).collect();
    let flat = Bounds::of(outline.iter().map(|point| point.extend(0.0))).grown(round);
    let bounds = Bounds {
        min: flat.min.with_z(-half),
        max: flat.max.with_z(half),
    };
    let form = Form::Primitive(Primitive::Plate {
        outline,
        half,
        round,
    });
    Shape::new(form, bounds, half.min(round * 1.5))
}

/// A five-pointed [`plate`].
pub fn star(radius: f32, half: f32) -> Shape {
    let corner = |nth: u8| {
        let (sin, cos) = sin_cos(f32::from(nth) * 36.0);
        let reach = radius * if nth.is_multiple_of(2) { 0.85 } else { 0.38 };
        [sin * reach, cos * reach]
    };
    plate(
        &(0..10).map(corner).collect::<Vec<_>>(),
        half,
        radius * 0.15,
    )
}

pub fn below(y: f32) -> Shape {
    let bounds = Bounds {
        min: Vec3::splat(-FAR),
        max: vec3(FAR, 0.0, FAR),
    };
    Shape::new(Form::Primitive(Primitive::Ground), bounds, FAR).at(0.0, y, 0.0)
}

pub fn above(y: f32) -> Shape {
    below(-y).stretched(1.0, -1.0, 1.0)
}

pub fn behind(z: f32) -> Shape {
    below(z).pitch(90.0)
}

pub fn before(z: f32) -> Shape {
    above(z).pitch(90.0)
}

/// A level layer, `half` thick each way from `y`.
pub fn band(y: f32, half: f32) -> Shape {
    below(0.0)
        .hollow(half * 2.0)
        .within(above(-half * 2.0), 0.0)
        .at(0.0, y, 0.0)
}

/// A stencil for the front: an ellipse centred on (x, y).
pub fn oval(x: f32, y: f32, wide: f32, tall: f32) -> Shape {
    egg(wide, tall, wide.max(tall)).at(x, y, 0.0).cast()
}

/// A stencil for the front: a smooth pen line through `[x, y]` points.
pub fn stroke(radius: f32, points: &[[f32; 2]]) -> Shape {
    cord(
        radius,
        &points.iter().map(|&[x, y]| [x, y, 0.0]).collect::<Vec<_>>(),
    )
    .cast()
}

/// A stencil for the front: a polygon with its corners rounded.
pub fn patch(outline: &[[f32; 2]], round: f32) -> Shape {
    plate(outline, 1.0, round).cast()
}

/// A Catmull-Rom curve through `knots`, as short straight steps.
fn spline(knots: &[Vec4]) -> Vec<Vec4> {
    const STEPS: u8 = 7;
    let last = knots.len() - 1;
    if last == 1 {
        return knots.to_vec();
    }
    let span = |nth: usize| {
        let [a, b, c, d] =
            [nth.saturating_sub(1), nth, nth + 1, (nth + 2).min(last)].map(|at| knots[at]);
        (0..STEPS).map(move |step| {
            let t = f32::from(step) / f32::from(STEPS);
            let bend = (2.0 * a - 5.0 * b + 4.0 * c - d) + (3.0 * (b - c) + d - a) * t;
            b + ((c - a) + bend * t) * t / 2.0
        })
    };
    (0..last).flat_map(span).chain([knots[last]]).collect()
}
