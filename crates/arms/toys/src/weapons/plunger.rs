//! Plunger Patrol: a stern red rubber plunger, with an officer's cap on its striped handle.

use crate::kit::*;

/// Nearly upright: lying down, it would be seen end-on for half of each orbit.
pub fn toy() -> Toy {
    let handle = limb([0.0, 0.45, 0.0, 0.085], [0.0, 1.2, 0.0, 0.09]);
    Toy::all([
        cup(),
        wood(BEECH, handle).paint(BLUE, band(0.95, 0.03).row(2, [0.0, 0.12, 0.0])),
        brass(ring(0.1, 0.03).at(0.0, 0.6, 0.0)).detail(),
        cap().pitch(-8.0).roll(10.0).at(0.0, 1.22, 0.0),
    ])
    .pitch(-10.0)
}

fn cup() -> Toy {
    let bell = egg(0.39, 0.45, 0.39).within(above(0.0), 0.03);
    let cup = (bell.clone().blend(ring(0.39, 0.05).at(0.0, 0.0, 0.0), 0.03))
        .blend(drum(0.115, 0.1, 0.04).at(0.0, 0.49, 0.0), 0.06)
        .cut(egg(0.3, 0.26, 0.3), 0.03);
    let rubber = vinyl(RED, cup)
        .paint(WHITE, below(0.04))
        .paint(GULLET, egg(0.31, 0.27, 0.31));
    Toy::all([
        grinning(rubber, 0.16, 0.16, 0.1),
        Eye::glare(0.095).pair(&bell, 0.135, 0.28),
        brows(
            GULLET,
            &bell.grown(0.025),
            0.028,
            &[[0.04, 0.365], [0.19, 0.395]],
        )
        .detail(),
    ])
}

fn cap() -> Toy {
    let crown = turned(
        &[[0.11, -0.03], [0.11, 0.04], [0.18, 0.11], [0.1, 0.14]],
        0.03,
    );
    Toy::all([
        vinyl(BLUE, crown).paint(
            WHITE,
            band(0.02, 0.025).and(star(0.12, 1.0).face_up().within(above(0.12), 0.0)),
        ),
        vinyl(
            NAVY,
            egg(0.14, 0.028, 0.15).pitch(12.0).at(0.0, -0.03, 0.11),
        ),
        brass(star(0.07, 0.025).at(0.0, 0.1, 0.2)).detail(),
    ])
}
