//! Plunger Patrol: a red rubber plunger with a striped wooden handle and an officer's star.

use crate::kit::*;

/// Nearly upright: lying down, it would be seen end-on for half of each orbit.
pub fn toy() -> Toy {
    let bell = ball(0.36).within(above(0.0), 0.03);
    let cup = (bell
        .clone()
        .blend(ring(0.36, 0.05).at(0.0, 0.02, 0.0), 0.03))
    .blend(drum(0.11, 0.1, 0.04).at(0.0, 0.42, 0.0), 0.06)
    .cut(egg(0.3, 0.26, 0.3), 0.03);
    let handle = limb([0.0, 0.4, 0.0, 0.07], [0.0, 1.2, 0.0, 0.075])
        .blend(ball(0.11).at(0.0, 1.25, 0.0), 0.04);
    Toy::all([
        vinyl(RED, cup).paint(GULLET, egg(0.31, 0.27, 0.31)),
        wood(BEECH, handle)
            .mark(BLUE, above(0.96))
            .paint(WHITE, band(1.06, 0.025).row(2, [0.0, 0.1, 0.0])),
        brass(ring(0.085, 0.03).at(0.0, 0.53, 0.0)).detail(),
        brass(star(0.11, 0.02).on(bell.front(0.0, 0.2))).detail(),
    ])
    .pitch(-10.0)
}
