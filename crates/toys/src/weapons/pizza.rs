//! Pizza Cutter: a whole pepperoni pizza set in a circular saw.

use crate::kit::*;

const CHEESE: Colour = 0xffc830;
const CRUST: Colour = 0xd4822c;
const SAUCE: Colour = 0xd9381a;

pub fn toy() -> Toy {
    let tooth = plate(&[[-0.12, 0.56], [0.1, 0.56], [0.1, 0.74]], 0.02, 0.012).face_up();
    let cuts = block(0.008, 1.0, 1.0, 0.008).around(3);
    let pepperoni = vinyl(0xb8180f, drum(0.075, 0.02, 0.016))
        .paint(0xf08a6a, ball(0.018).at(0.04, 0.02, 0.0).around(3));
    let basil = vinyl(0x2f9e36, egg(0.035, 0.018, 0.07).yaw(40.0));
    let olive = vinyl(INK, ring(0.028, 0.015));
    Toy::all([
        steel(tooth.around(14).and(drum(0.62, 0.02, 0.018))).emphasis(0.8),
        vinyl(CRUST, ring(0.52, 0.07).at(0.0, 0.05, 0.0)).airbrush(
            0xa8581c,
            ball(0.05).at(0.0, 0.13, 0.52).around(7),
            0.07,
        ),
        vinyl(SAUCE, drum(0.5, 0.03, 0.025).at(0.0, 0.04, 0.0))
            .mark(
                CHEESE,
                drum(0.39, 0.5, 0.05).and(drum(0.09, 0.5, 0.05).at(0.0, 0.0, 0.345).around(12)),
            )
            .paint(0xd98a24, cuts),
        pepperoni.at(0.29, 0.08, 0.0).around(6).emphasis(0.8),
        basil.at(0.0, 0.08, 0.34).around(3).detail(),
        olive.at(0.0, 0.08, -0.17).around(3).detail(),
        steel(egg(0.07, 0.05, 0.07).at(0.0, 0.08, 0.0)).detail(),
    ])
}
