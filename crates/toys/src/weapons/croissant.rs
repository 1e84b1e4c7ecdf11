//! Croissant Blades: a smug, glossy crescent of rolled pastry whose horns end in steel.

use crate::kit::*;

const PASTRY: Colour = 0xffcf78;
const BAKED: Colour = 0xcc6a10;

pub fn toy() -> Toy {
    let crescent = tube(&[
        [-0.5, 0.0, -0.1, 0.07],
        [-0.38, 0.0, 0.26, 0.13],
        [0.0, 0.0, 0.44, 0.18],
        [0.38, 0.0, 0.26, 0.13],
        [0.5, 0.0, -0.1, 0.07],
    ])
    .stretched(1.0, 0.85, 1.0);
    // Each turn of the dough is a narrower wedge, wrapped round the one before.
    let turn = |spread: f32, girth: f32| {
        let side = behind(0.0).yaw(90.0 + spread);
        let wedge = side.clone().within(side.flipped(), 0.0).at(0.0, 0.0, -0.08);
        vinyl(BAKED, crescent.grown(girth).within(wedge.clone(), 0.07)).airbrush(
            PASTRY,
            wedge.hollow(0.07).and(below(-0.08)),
            0.03,
        )
    };
    let horn = tube(&[
        [0.5, 0.0, 0.0, 0.09],
        [0.47, 0.0, -0.26, 0.085],
        [0.3, 0.0, -0.46, 0.02],
    ]);
    let brow = crescent.grown(0.11).pitch(90.0);
    let face = Toy::all([
        grinning(turn(30.0, 0.11).pitch(90.0), -0.53, 0.1, 0.1),
        Eye::iris(0.09, BLUE)
            .lid(BAKED, 0.25, 14.0)
            .pair(&brow, 0.105, -0.4),
    ]);
    Toy::all([
        face.face_up(),
        turn(52.0, 0.07),
        turn(72.0, 0.04),
        turn(90.0, 0.02),
        steel(horn.stretched(1.0, 0.5, 1.0)).mirrored(),
    ])
}
