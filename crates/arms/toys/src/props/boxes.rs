//! A casket, an open chest of marbles and a round box, with brass rosettes, corners and clasps.

use crate::kit::*;

pub fn toy() -> Toy {
    Toy::all([
        casket(),
        open_chest().yaw(-14.0).at(-0.3, 0.74, 0.0),
        round_box().at(1.38, 0.0, 0.3),
    ])
}

fn casket() -> Toy {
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
        wood(0x9c2820, chest.clone())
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
            .around(2)
            .detail(),
        brass(
            block(0.09, 0.07, 0.025, 0.02)
                .row(3, [0.42, 0.0, 0.0])
                .at(0.0, 0.56, -0.57),
        )
        .detail(),
        rosette()
            .scaled(0.22)
            .face_up()
            .at(0.45, 0.74, 0.05)
            .detail(),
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

fn open_chest() -> Toy {
    let well = block(0.36, 0.2, 0.22, 0.03).at(0.0, 0.3, 0.0);
    let straps = block(0.04, 1.0, 1.0, 0.02).at(0.29, 0.0, 0.0).mirrored();
    let vault = drum(0.28, 0.42, 0.03).roll(90.0).within(above(0.0), 0.03);
    let lid = Toy::all([
        wood(0x14948c, vault)
            .paint(YELLOW, straps.clone())
            .mark(0xd0305a, block(0.37, 0.02, 0.22, 0.02)),
        rosette().scaled(0.16).pitch(90.0).detail(),
        rosette().scaled(0.14).face_up().at(0.0, 0.27, 0.0).detail(),
    ]);
    let marble = |(colour, x, y, z): (Colour, f32, f32, f32)| {
        vinyl(colour, ball(0.105).at(x, y, z)).emphasis(0.8)
    };
    let marbles = [
        (RED, -0.24, 0.3, 0.1),
        (YELLOW, -0.02, 0.31, 0.11),
        (BLUE, 0.22, 0.3, 0.1),
        (WHITE, -0.2, 0.31, -0.1),
        (CORAL, 0.22, 0.32, -0.1),
        (0x4cc23a, 0.02, 0.39, -0.06),
    ];
    Toy::all([
        wood(
            0x14948c,
            block(0.42, 0.16, 0.28, 0.03)
                .at(0.0, 0.16, 0.0)
                .cut(well, 0.02),
        )
        .paint(YELLOW, straps),
        rosette().scaled(0.12).at(0.0, 0.16, 0.28).detail(),
        lid.at(0.0, 0.0, 0.28).pitch(-104.0).at(0.0, 0.33, -0.28),
        Toy::all(marbles.map(marble)),
    ])
}
