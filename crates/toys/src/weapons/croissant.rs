//! Croissant Blades: a glossy, flaky crescent whose horns end in steel.

use crate::kit::*;

const PASTRY: Colour = 0xf2a83c;
const BAKED: Colour = 0xa8480c;

pub fn toy() -> Toy {
    let roll = |bearing: f32, girth: f32, width: f32| {
        let toasted = ball(girth * 0.8)
            .at(0.0, girth * 0.8, 0.0)
            .stretched(0.5, 1.0, 1.3);
        vinyl(PASTRY, egg(width, girth * 0.85, girth))
            .airbrush(BAKED, toasted, 0.09)
            .at(0.0, 0.0, 0.4)
            .yaw(bearing)
    };
    let horn = tube(&[
        [0.41, 0.0, -0.04, 0.1],
        [0.38, 0.0, -0.28, 0.085],
        [0.17, 0.0, -0.52, 0.02],
    ]);
    Toy::all([
        roll(0.0, 0.29, 0.19),
        Toy::all([
            roll(26.0, 0.245, 0.16),
            roll(50.0, 0.195, 0.14),
            roll(72.0, 0.145, 0.13),
            roll(92.0, 0.1, 0.12),
        ])
        .mirrored(),
        steel(horn.stretched(1.0, 0.5, 1.0)).mirrored(),
    ])
}
