//! Croissant Blades: a glossy, flaky crescent whose horns end in steel.

use crate::kit::*;

const PASTRY: Colour = 0xeb9a2c;
const BAKED: Colour = 0x9a3e08;

pub fn toy() -> Toy {
    let roll = |bearing: f32, girth: f32, width: f32| {
        let toasted = ball(girth * 0.8)
            .at(0.0, girth * 0.8, 0.0)
            .stretched(0.5, 1.0, 1.3);
        vinyl(PASTRY, egg(width, girth * 0.85, girth))
            .airbrush(BAKED, toasted, 0.09)
            .at(0.0, 0.0, 0.48)
            .yaw(bearing)
    };
    let horn = tube(&[
        [0.48, 0.0, 0.0, 0.09],
        [0.46, 0.0, -0.24, 0.08],
        [0.3, 0.0, -0.44, 0.02],
    ]);
    Toy::all([
        roll(0.0, 0.28, 0.26),
        Toy::all([
            roll(30.0, 0.225, 0.23),
            roll(57.0, 0.17, 0.21),
            roll(82.0, 0.115, 0.19),
        ])
        .mirrored(),
        steel(horn.stretched(1.0, 0.5, 1.0)).mirrored(),
    ])
}
