//! The cutting mat's stitched leather frame and its screwed brass corner plates, in the game's own units.

use crate::kit::*;
use crate::toy::Material;

/// From the middle of the mat to the middle of a rail.
const REACH: f32 = 25.2;
const TARNISH: Colour = 0xb87e2c;

pub fn toy() -> Toy {
    let rail = leather(0x74261c, block(REACH + 0.6, 0.3, 0.6, 0.28));
    let stitch = leather(
        0xd9b77e,
        limb([-0.26, 0.0, -0.03, 0.085], [0.26, 0.0, 0.03, 0.085]),
    );
    let stitches = stitch
        .at(0.0, 0.3, 0.0)
        .row(36, [1.18, 0.0, 0.0])
        .detail()
        .emphasis(2.0);
    let side = Toy::all([rail, stitches]).at(0.0, 0.3, REACH);
    Toy::all([side, corner_plate().at(REACH, 0.6, REACH)]).around(4)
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
        Toy::moulded(
            Material::Brass,
            TARNISH,
            plate(&outline, 0.14, 0.14).face_up(),
        ),
        Toy::all([screw.clone().at(-2.8, 0.0, 0.0), screw.at(0.0, 0.0, -2.8)]).detail(),
        rosette()
            .scaled(0.75)
            .face_up()
            .at(-0.15, 0.12, -0.15)
            .detail(),
    ])
    .emphasis(3.0)
}
