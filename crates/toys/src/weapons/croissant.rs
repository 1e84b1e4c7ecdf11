//! Croissant Blades: a glossy, flaky crescent whose horns end in steel.

use crate::kit::*;

const PASTRY: Colour = 0xf5b654;
const BAKED: Colour = 0xb85a16;

pub fn toy() -> Toy {
    let roll = |bearing: f32, girth: f32, width: f32| {
        let toasted = ball(girth * 0.6)
            .at(0.0, girth * 0.9, 0.0)
            .stretched(0.5, 1.0, 1.3);
        vinyl(PASTRY, egg(width, girth * 0.85, girth))
            .airbrush(BAKED, toasted, 0.09)
            .at(0.0, 0.0, 0.4)
            .yaw(bearing)
    };
    let horn = plate(
        &[
            [0.33, 0.0],
            [0.52, 0.0],
            [0.5, 0.22],
            [0.38, 0.42],
            [0.2, 0.54],
            [0.33, 0.28],
        ],
        0.025,
        0.014,
    );
    Toy::all([
        roll(0.0, 0.29, 0.19),
        Toy::all([
            roll(26.0, 0.245, 0.16),
            roll(50.0, 0.195, 0.14),
            roll(72.0, 0.145, 0.13),
            roll(92.0, 0.1, 0.12),
        ])
        .mirrored(),
        steel(horn.face_up()).mirrored(),
    ])
}
