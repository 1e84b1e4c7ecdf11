//! Boomerang: lacquered and banded, with brass points and a daredevil's grin at its elbow.

use crate::kit::*;

const LACQUER: Colour = 0xf05a10;

/// Built facing the front, then laid on its back.
pub fn toy() -> Toy {
    let wing = tube(&[
        [-0.72, -0.6, 0.0, 0.025],
        [-0.6, -0.28, 0.0, 0.125],
        [-0.33, 0.04, 0.0, 0.155],
        [0.0, 0.24, 0.0, 0.29],
        [0.33, 0.04, 0.0, 0.155],
        [0.6, -0.28, 0.0, 0.125],
        [0.72, -0.6, 0.0, 0.025],
    ])
    .stretched(1.0, 1.0, 0.52);
    let across = |along: f32, half: f32| {
        block(0.3, half, 0.3, 0.01)
            .at(0.0, -along, 0.0)
            .roll(42.0)
            .at(0.32, 0.04, 0.0)
            .mirrored()
    };
    let body = vinyl(LACQUER, wing.clone())
        .mark(TEAL, across(0.18, 0.1))
        .paint(CREAM, across(0.07, 0.018).and(across(0.29, 0.018)))
        .mark(WHITE, across(0.18, 0.03));
    Toy::all([
        grinning(body, 0.13, 0.14, 0.11),
        Eye::glare(0.11).pair(&wing, 0.125, 0.28),
        brows(
            WALNUT,
            &wing.grown(0.03),
            0.026,
            &[[0.04, 0.385], [0.19, 0.425]],
        )
        .detail(),
        brass(wing.grown(0.012).within(across(0.63, 0.25), 0.012)).detail(),
    ])
    .face_up()
}
