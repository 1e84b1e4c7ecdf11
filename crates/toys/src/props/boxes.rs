//! Two stacked keepsake boxes and a round one, with brass rosettes, corners and clasps.

use crate::kit::*;

pub fn toy() -> Toy {
    Toy::all([
        casket(0x8a2420),
        casket(0x14706e)
            .scaled(0.62)
            .yaw(-18.0)
            .at(-0.28, 0.74, -0.08),
        round_box().at(1.38, 0.0, 0.3),
    ])
}

fn casket(colour: Colour) -> Toy {
    let chest = block(0.85, 0.35, 0.56, 0.04).at(0.0, 0.39, 0.0);
    let inlay = block(0.72, 1.0, 0.43, 0.06)
        .hollow(0.025)
        .within(above(0.7), 0.0);
    let corners = ball(0.17)
        .row(2, [0.0, 0.7, 0.0])
        .row(2, [0.0, 0.0, 1.12])
        .at(0.85, 0.39, 0.0)
        .mirrored();
    let clasp = block(0.07, 0.09, 0.025, 0.02).at(0.0, 0.52, 0.57);
    Toy::all([
        wood(colour, chest.clone())
            .mark(0x2a140c, band(0.55, 0.016))
            .paint(0xf0c878, inlay),
        brass(chest.grown(0.018).within(corners, 0.015))
            .detail()
            .emphasis(0.7),
        brass(clasp).paint(INK, stroke(0.014, &[[0.0, 0.47], [0.0, 0.52]])),
        rosette()
            .scaled(0.17)
            .at(0.46, 0.3, 0.56)
            .mirrored()
            .detail(),
        rosette().scaled(0.26).face_up().at(0.0, 0.74, 0.0).detail(),
        rosette()
            .scaled(0.17)
            .yaw(90.0)
            .at(0.85, 0.3, 0.0)
            .mirrored()
            .detail()
            .emphasis(0.7),
    ])
}

fn round_box() -> Toy {
    Toy::all([
        wood(0x3868c0, drum(0.38, 0.2, 0.03).at(0.0, 0.2, 0.0))
            .paint(CREAM, block(0.025, 0.3, 1.0, 0.02).around(7)),
        wood(0x3868c0, drum(0.41, 0.06, 0.035).at(0.0, 0.42, 0.0)),
        brass(ring(0.4, 0.022).at(0.0, 0.37, 0.0)),
        rosette().scaled(0.27).face_up().at(0.0, 0.48, 0.0),
    ])
}
