//! Boomerang: polished wood with painted bands and dots, and brass tips.

use crate::kit::*;

pub fn toy() -> Toy {
    let wing = tube(&[
        [-0.62, 0.0, 0.3, 0.125],
        [-0.32, 0.0, -0.04, 0.135],
        [0.0, 0.0, -0.28, 0.18],
        [0.32, 0.0, -0.04, 0.135],
        [0.62, 0.0, 0.3, 0.125],
    ])
    .stretched(1.0, 0.52, 1.0);
    let across = |along: f32, half: f32| {
        block(0.3, 0.3, half, 0.01)
            .at(0.0, 0.0, along)
            .yaw(42.0)
            .at(0.32, 0.0, -0.04)
            .mirrored()
    };
    let dot = |size: f32| drum(size, 0.3, 0.02);
    let sun = |shape: Shape| shape.at(0.0, 0.0, -0.27);
    Toy::all([
        wood(0xc8742a, wing.clone())
            .mark(TEAL, across(0.1, 0.13))
            .paint(CREAM, across(-0.04, 0.018).and(across(0.24, 0.018)))
            .mark(CORAL, across(0.1, 0.04).and(sun(dot(0.065))))
            .paint(CREAM, sun(dot(0.02).at(0.0, 0.0, 0.11).around(8))),
        brass(wing.grown(0.012).within(across(0.53, 0.17), 0.012)).detail(),
    ])
}
