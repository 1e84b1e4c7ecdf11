//! Pizza Cutter: a grinning pepperoni pizza set in a circular saw.

use crate::kit::*;

const CHEESE: Colour = 0xffc830;
const CRUST: Colour = 0xc46c1c;
const SLICE: Colour = 0x7a3008;
const SAUCE: Colour = 0xd9381a;

pub fn toy() -> Toy {
    let tooth = plate(&[[-0.17, 0.62], [0.13, 0.62], [0.13, 0.82]], 0.04, 0.015).face_up();
    let crust = ring(0.54, 0.085)
        .stretched(1.0, 1.7, 1.0)
        .at(0.0, 0.09, 0.0);
    Toy::all([
        vinyl(TEAL, tooth.around(10).and(drum(0.68, 0.04, 0.025)))
            .mark(WHITE, above(-1.0).cut(drum(0.71, 0.5, 0.02), 0.0))
            .emphasis(0.8),
        vinyl(CRUST, crust)
            .airbrush(0xe09440, above(0.22), 0.07)
            .paint(SLICE, cuts().face_up()),
        topping().face_up().at(0.0, 0.12, 0.0),
    ])
}

/// A stencil: six cuts, which stop short of the face.
fn cuts() -> Shape {
    let cut = stroke(0.014, &[[0.0, 0.3], [0.0, 0.64]]);
    Shape::all([30.0, 90.0, 150.0].map(|turn| cut.clone().roll(turn))).mirrored()
}

fn topping() -> Toy {
    let base = egg(0.54, 0.54, 0.15);
    let melt = drum(0.4, 0.5, 0.05).and(drum(0.09, 0.5, 0.05).at(0.0, 0.0, 0.35).around(12));
    let pepperoni = |x, y| vinyl(0xc4140c, disc(0.088, 0.025, 0.02).on(base.front(x, y)));
    let basil = egg(0.13, 0.04, 0.03).roll(22.0).at(0.16, 0.25, 0.17);
    Toy::all([
        grinning(
            vinyl(SAUCE, base.clone())
                .mark(CHEESE, melt.pitch(90.0))
                .airbrush(
                    0xf09418,
                    ball(0.04).at(0.0, 0.0, 0.3).around(7).pitch(90.0),
                    0.05,
                )
                .paint(SLICE, cuts()),
            -0.09,
            0.17,
            0.18,
        ),
        Eye::glare(0.115).bulging().pair(&base, 0.14, 0.09),
        vinyl(0x1f7e2a, basil).mirrored().detail(),
        Toy::all([pepperoni(0.33, 0.13), pepperoni(0.3, -0.17)])
            .mirrored()
            .emphasis(0.8),
        pepperoni(0.0, 0.36).emphasis(0.8),
    ])
}
