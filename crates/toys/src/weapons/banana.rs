//! Banana Blades: a ripe banana with a steel edge along its outer curve.

use crate::kit::*;

const PEEL: Colour = 0xffd21c;
const BRUISE: Colour = 0x5e3612;

pub fn toy() -> Toy {
    let facet = |y: f32, z: f32| {
        tube(&[
            [-0.6, 0.22, 0.0, 0.035],
            [-0.42, -0.04 + y, z, 0.11],
            [0.0, -0.2 + y, z, 0.135],
            [0.42, -0.04 + y, z, 0.11],
            [0.58, 0.22, 0.0, 0.045],
        ])
    };
    let fruit = facet(0.045, 0.0)
        .blend(facet(-0.03, 0.04), 0.02)
        .blend(facet(-0.03, -0.04), 0.02);
    let stalk = limb([0.57, 0.2, 0.0, 0.05], [0.62, 0.4, 0.0, 0.045]);
    let blade = egg(0.68, 0.58, 0.045)
        .at(0.0, 0.06, 0.0)
        .cut(egg(0.62, 0.56, 1.0).at(0.0, 0.3, 0.0), 0.02);
    let sticker = |size: f32| oval(0.3, -0.11, size * 1.3, size);
    Toy::all([
        vinyl(PEEL, fruit.clone().blend(stalk, 0.04))
            .airbrush(0x9ccc2a, ball(0.14).at(0.6, 0.28, 0.0), 0.1)
            .mark(BRUISE, ball(0.08).at(-0.62, 0.25, 0.0).and(above(0.37)))
            .paint(BLUE, sticker(0.055))
            .paint(WHITE, sticker(0.025))
            .paint(BRUISE, smile(-0.27, 0.05, 0.025, 0.011).at(-0.06, 0.0, 0.0)),
        Eye::bead(0.05, BRUISE)
            .pair(&fruit.at(0.06, 0.0, 0.0), 0.11, -0.17)
            .at(-0.06, 0.0, 0.0)
            .detail(),
        steel(blade.within(below(0.08), 0.02)),
    ])
    .face_up()
}
