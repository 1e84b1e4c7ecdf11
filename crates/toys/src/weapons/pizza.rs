//! Pizza Cutter: a grinning pepperoni pizza set in a circular saw.

use crate::kit::*;

const CHEESE: Colour = 0xffc830;
const CRUST: Colour = 0xc46c1c;
const SAUCE: Colour = 0xd9381a;

pub fn toy() -> Toy {
    let tooth = plate(&[[-0.14, 0.56], [0.11, 0.56], [0.11, 0.74]], 0.03, 0.015).face_up();
    Toy::all([
        steel(tooth.around(12).and(drum(0.62, 0.03, 0.025))).emphasis(0.8),
        vinyl(CRUST, ring(0.52, 0.09).at(0.0, 0.06, 0.0)).airbrush(
            0x8a4010,
            ball(0.05).at(0.0, 0.15, 0.52).around(7),
            0.07,
        ),
        topping().face_up().at(0.0, 0.05, 0.0),
    ])
}

fn topping() -> Toy {
    let base = disc(0.5, 0.03, 0.025);
    let melt = drum(0.37, 0.5, 0.05).and(drum(0.09, 0.5, 0.05).at(0.0, 0.0, 0.325).around(12));
    let pepperoni = |x, y| vinyl(0xc4140c, disc(0.085, 0.025, 0.02).at(x, y, 0.04));
    let basil = egg(0.13, 0.04, 0.03).roll(22.0).at(0.16, 0.25, 0.07);
    Toy::all([
        grinning(
            vinyl(SAUCE, base.clone())
                .mark(CHEESE, melt.pitch(90.0))
                .airbrush(
                    0xf09418,
                    ball(0.04).at(0.0, 0.0, 0.3).around(7).pitch(90.0),
                    0.05,
                ),
            -0.1,
            0.19,
            0.19,
        ),
        Eye::glare(0.12).pair(&base.grown(0.015), 0.15, 0.1),
        vinyl(0x1f7e2a, basil).mirrored().detail(),
        Toy::all([pepperoni(0.33, -0.04), pepperoni(0.24, -0.28)])
            .mirrored()
            .emphasis(0.8),
        pepperoni(0.0, 0.36).emphasis(0.8),
    ])
}
