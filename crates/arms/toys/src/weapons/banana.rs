//! Banana Blades: a gleeful banana with a saw edge along its outer curve.

use crate::kit::*;

const PEEL: Colour = 0xffbe00;
const BRUISE: Colour = 0x5e3612;

pub fn toy() -> Toy {
    let facet = |y: f32, z: f32| {
        tube(&[
            [-0.56, 0.3, 0.0, 0.04],
            [-0.42, -0.04 + y, z, 0.125],
            [0.0, -0.2 + y, z, 0.165],
            [0.42, -0.04 + y, z, 0.125],
            [0.54, 0.3, 0.0, 0.05],
        ])
    };
    let fruit = facet(0.045, 0.0)
        .blend(facet(-0.03, 0.04), 0.02)
        .blend(facet(-0.03, -0.04), 0.02);
    let stalk = limb([0.53, 0.28, 0.0, 0.05], [0.54, 0.5, 0.0, 0.048]);
    let tooth = plate(
        &[
            [-0.06, -0.36],
            [0.06, -0.36],
            [0.08, -0.51],
            [0.07, -0.62],
            [-0.08, -0.51],
        ],
        0.022,
        0.012,
    );
    let blade = Shape::all(
        [-51.0, -34.0, -17.0, 0.0, 17.0, 34.0, 51.0].map(|turn| tooth.clone().roll(turn)),
    )
    .stretched(1.1, 1.0, 1.0)
    .at(0.0, 0.07, 0.0);
    let sticker = |size: f32| oval(0.4, -0.04, size * 1.3, size);
    Toy::all([
        grinning(
            vinyl(PEEL, fruit.clone().blend(stalk, 0.04)),
            -0.245,
            0.11,
            0.09,
        )
        .airbrush(0x9ccc2a, ball(0.14).at(0.55, 0.36, 0.0), 0.1)
        .mark(BRUISE, ball(0.08).at(-0.57, 0.33, 0.0).and(above(0.47)))
        .paint(BLUE, sticker(0.055))
        .paint(WHITE, sticker(0.025)),
        Eye::glare(0.085).pair(&fruit.grown(0.012), 0.14, -0.135),
        brows(
            BRUISE,
            &fruit.grown(0.04),
            0.024,
            &[[0.05, -0.045], [0.14, -0.01], [0.24, 0.0]],
        )
        .detail(),
        steel(blade),
    ])
    .pitch(-84.0)
}
