//! The cutting mat's stitched leather frame and its screwed brass corner plates, in the game's own units.

use crate::kit::*;

/// From the middle of the mat to the middle of a rail.
const REACH: f32 = 25.2;

pub fn toy() -> Toy {
    let stitches = block(0.3, 1.0, 0.07, 0.07)
        .row(42, [1.0, 0.0, 0.0])
        .within(above(0.0), 0.0);
    let rail = leather(0x6e2418, block(REACH + 0.6, 0.3, 0.6, 0.28))
        .paint(CREAM, stitches)
        .at(0.0, 0.3, REACH);
    Toy::all([rail, corner_plate().at(REACH, 0.6, REACH)]).around(4)
}

fn corner_plate() -> Toy {
    let outline = [
        [0.6, -0.6],
        [0.6, 3.2],
        [0.0, 3.8],
        [-0.6, 3.2],
        [-0.6, 1.3],
        [-1.3, 0.6],
        [-3.2, 0.6],
        [-3.8, 0.0],
        [-3.2, -0.6],
    ];
    let screw = steel(egg(0.32, 0.2, 0.32))
        .paint(INK, block(0.05, 1.0, 1.0, 0.05).yaw(30.0))
        .at(0.0, 0.1, 0.0);
    Toy::all([
        brass(plate(&outline, 0.12, 0.1).face_up()),
        Toy::all([screw.clone().at(-2.8, 0.0, 0.0), screw.at(0.0, 0.0, -2.8)]).detail(),
        rosette()
            .scaled(0.75)
            .face_up()
            .at(-0.15, 0.12, -0.15)
            .detail(),
    ])
    .emphasis(3.0)
}
