//! Croissant Blades: a cheerful, glossy crescent of rolled pastry with the edge of a bread knife.

use crate::kit::*;

const PASTRY: Colour = 0xffe0a0;
const BAKED: Colour = 0xd98418;

pub fn toy() -> Toy {
    let crescent = tube(&[
        [-0.58, 0.0, -0.04, 0.075],
        [-0.38, 0.0, 0.26, 0.15],
        [0.0, 0.0, 0.44, 0.2],
        [0.38, 0.0, 0.26, 0.15],
        [0.58, 0.0, -0.04, 0.075],
    ])
    .stretched(1.0, 0.95, 1.0);
    // Each turn of the dough is a narrower wedge, wrapped round the one before.
    let turn = |spread: f32, girth: f32| {
        let side = behind(0.0).yaw(90.0 + spread);
        let wedge = side.clone().within(side.flipped(), 0.0).at(0.0, 0.0, -0.08);
        vinyl(BAKED, crescent.grown(girth).within(wedge.clone(), 0.07))
            .airbrush(0xb0540c, above(0.1 + girth), 0.08)
            .airbrush(PASTRY, wedge.hollow(0.08).and(below(-0.08)), 0.03)
    };
    let edge = tube(&[
        [-0.66, 0.0, 0.12, 0.03],
        [-0.46, 0.0, 0.44, 0.11],
        [0.0, 0.0, 0.67, 0.17],
        [0.46, 0.0, 0.44, 0.11],
        [0.66, 0.0, 0.12, 0.03],
    ]);
    let scallop = drum(0.075, 1.0, 0.03).at(0.0, 0.0, 0.75);
    let serrations =
        Shape::all([8.0, 24.0, 40.0, 56.0].map(|bearing| scallop.clone().yaw(bearing)))
            .mirrored()
            .stretched(0.94, 1.0, 1.0)
            .at(0.0, 0.0, 0.08);
    let crust = crescent.grown(0.1).pitch(90.0);
    let face = Toy::all([
        grinning(turn(23.0, 0.1).pitch(90.0), -0.555, 0.1, 0.085),
        Eye::glare(0.088).pair(&crust, 0.098, -0.43),
    ]);
    Toy::all([
        face.face_up(),
        turn(42.0, 0.065),
        turn(60.0, 0.035),
        turn(76.0, 0.015),
        vinyl(BAKED, crescent.clone()),
        steel(edge.stretched(1.0, 0.28, 1.0).cut(serrations, 0.01)),
    ])
}
