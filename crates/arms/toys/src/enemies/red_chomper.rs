//! Red Chomper: a round, horned wind-up that is mostly mouth.

use crate::kit::*;

const HIDE: Colour = 0xe0141a;
/// How far each half of the mouth hangs open at rest, in degrees.
const GAPE: f32 = 8.0;

pub fn toy() -> Toy {
    let about_hinge =
        |piece: Toy, degrees: f32| piece.at(0.0, 0.0, 0.42).pitch(degrees).at(0.0, 0.62, -0.42);
    let foot = egg(0.19, 0.15, 0.24)
        .cut(below(-0.06), 0.06)
        .yaw(15.0)
        .at(0.3, 0.06, 0.08);
    Toy::all([
        about_hinge(jaw(), GAPE),
        about_hinge(skull(), -GAPE).joint(Joint::Jaw, [0.0, 0.62, -0.42]),
        wind_up_key().scaled(0.72).at(0.0, 0.5, -0.58),
        legs(vinyl(YELLOW, foot), [0.3, 0.2, 0.0]),
    ])
}

fn skull() -> Toy {
    let dome = egg(0.62, 0.58, 0.6).within(above(0.0), 0.08);
    let spike = limb([0.0, 0.5, 0.0, 0.16], [0.0, 0.75, -0.04, 0.035]);
    let horn = tube(&[
        [0.44, 0.24, -0.08, 0.15],
        [0.7, 0.34, -0.08, 0.1],
        [0.8, 0.58, -0.02, 0.03],
    ]);

    let brow = limb([0.07, 0.385, 0.48, 0.06], [0.34, 0.49, 0.27, 0.07]);
    Toy::all([
        vinyl(HIDE, dome.clone()).mark(GULLET, egg(0.54, 0.06, 0.52)),
        vinyl(CREAM, horn).mirrored().emphasis(0.8),
        Eye::glare(0.16).pair(&dome, 0.23, 0.31),
        vinyl(0x4a0a14, brow).mirrored().detail(),
        vinyl(
            CREAM,
            Shape::all([4.0, -26.0, -56.0].map(|tilt| spike.clone().pitch(tilt))),
        )
        .detail()
        .emphasis(0.7),
        teeth(&[-56.0, 0.0, 56.0], 0.5).stretched(1.0, -1.0, 1.0),
    ])
}

fn jaw() -> Toy {
    let bowl = egg(0.62, 0.42, 0.6)
        .within(below(0.0), 0.08)
        .cut(egg(0.44, 0.2, 0.42).at(0.0, 0.04, 0.0), 0.06);
    Toy::all([
        vinyl(HIDE, bowl).mark(GULLET, egg(0.54, 0.26, 0.52)),
        vinyl(0xf0386a, egg(0.22, 0.09, 0.28).at(0.0, -0.08, 0.1))
            .detail()
            .emphasis(0.7),
        teeth(&[-28.0, 28.0], 0.5),
    ])
}

fn teeth(bearings: &[f32], reach: f32) -> Toy {
    let tooth = limb([0.0, -0.08, 0.0, 0.135], [0.0, 0.17, 0.0, 0.025])
        .within(above(-0.04), 0.02)
        .stretched(1.0, 1.0, 0.6)
        .at(0.0, 0.0, reach);
    Toy::all(
        bearings
            .iter()
            .map(|&bearing| vinyl(WHITE, tooth.clone().yaw(bearing))),
    )
    .emphasis(0.8)
}
