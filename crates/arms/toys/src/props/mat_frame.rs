//! The cutting mat's stitched leather frame and its screwed brass corner plates, in the game's own
//! units.

use crate::kit::*;
use crate::toy::Material;

/// From the middle of the mat to the middle of a rail.
const REACH: f32 = 25.55;
const TARNISH: Colour = 0xd0963a;

pub fn toy() -> Toy {
    let rail = leather(0x9a3420, block(REACH + 0.95, 0.4, 0.95, 0.36));
    let stitch = leather(
        CREAM,
        limb([-0.38, 0.0, -0.04, 0.16], [0.38, 0.0, 0.04, 0.16]),
    );
    let stitches = stitch
        .at(0.0, 0.36, 0.0)
        .row(22, [1.7, 0.0, 0.0])
        .detail()
        .emphasis(2.0);
    let side = Toy::all([rail, stitches]).at(0.0, 0.4, REACH);
    Toy::all([side, corner_plate().at(REACH, 0.8, REACH)]).around(4)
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
    let screw = steel(egg(0.48, 0.26, 0.48))
        .paint(INK, block(0.07, 1.0, 1.0, 0.05).yaw(30.0))
        .at(0.0, 0.1, 0.0);
    Toy::all([
        Toy::moulded(
            Material::Brass,
            TARNISH,
            plate(&outline, 0.1, 0.09).face_up().scaled(1.6),
        ),
        Toy::all([screw.clone().at(-4.6, 0.0, 0.0), screw.at(0.0, 0.0, -4.6)]).detail(),
        rosette()
            .scaled(1.2)
            .face_up()
            .at(-0.25, 0.14, -0.25)
            .detail(),
    ])
    .emphasis(3.0)
}
