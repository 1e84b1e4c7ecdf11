//! Banana Blades: a ripe banana with a steel edge along its outer curve.

use crate::kit::*;

const PEEL: Colour = 0xffc808;
const BRUISE: Colour = 0x5e3612;

pub fn toy() -> Toy {
    let facet = |y: f32, z: f32| {
        tube(&[
            [-0.56, 0.3, 0.0, 0.04],
            [-0.42, -0.04 + y, z, 0.11],
            [0.0, -0.2 + y, z, 0.135],
            [0.42, -0.04 + y, z, 0.11],
            [0.54, 0.3, 0.0, 0.05],
        ])
    };
    let fruit = facet(0.045, 0.0)
        .blend(facet(-0.03, 0.04), 0.02)
        .blend(facet(-0.03, -0.04), 0.02);
    let stalk = limb([0.53, 0.28, 0.0, 0.05], [0.54, 0.5, 0.0, 0.048]);
    let blade = tube(&[
        [-0.58, 0.16, 0.0, 0.05],
        [-0.44, -0.14, 0.0, 0.15],
        [0.0, -0.32, 0.0, 0.17],
        [0.44, -0.14, 0.0, 0.15],
        [0.57, 0.16, 0.0, 0.05],
    ])
    .stretched(1.0, 1.0, 0.3);
    let sticker = |size: f32| oval(0.36, -0.07, size * 1.3, size);
    Toy::all([
        vinyl(PEEL, fruit.clone().blend(stalk, 0.04))
            .airbrush(0x9ccc2a, ball(0.14).at(0.55, 0.36, 0.0), 0.1)
            .mark(BRUISE, ball(0.08).at(-0.57, 0.33, 0.0).and(above(0.47)))
            .paint(BLUE, sticker(0.055))
            .paint(WHITE, sticker(0.025))
            .paint(BRUISE, smile(-0.28, 0.05, 0.025, 0.011)),
        Eye::bead(0.062, BRUISE)
            .pair(&fruit.grown(0.012), 0.13, -0.19)
            .detail(),
        steel(blade),
    ])
    .pitch(-84.0)
}
