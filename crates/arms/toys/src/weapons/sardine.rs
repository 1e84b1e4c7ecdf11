//! Sardine Chainsaw: a startled fish for a blade, with a chain of teeth and a motor by its tail.

use crate::kit::*;

const SCALES: Colour = 0xc9e6f5;
const BACK: Colour = 0x0c6cec;

/// Built side on with its nose at +X, then laid flank up with its nose to the front.
pub fn toy() -> Toy {
    Toy::all([fish(), chain(), motor()])
        .pitch(-70.0)
        .flipped()
        .yaw(90.0)
}

fn fish() -> Toy {
    let body = egg(0.66, 0.265, 0.2).at(0.12, 0.0, 0.0);
    let tail = plate(
        &[[-0.55, 0.0], [-0.92, 0.28], [-0.82, 0.0], [-0.92, -0.28]],
        0.035,
        0.03,
    );
    let spots = oval(0.0, 0.03, 0.022, 0.022)
        .row(4, [0.1, 0.0, 0.0])
        .at(-0.04, 0.0, 0.0);
    let gill = stroke(0.011, &[[0.22, 0.04], [0.22, -0.07], [0.3, -0.18]]);
    let mouth = patch(&[[0.8, -0.02], [0.42, -0.1], [0.66, -0.19]], 0.012);
    Toy::all([
        vinyl(SCALES, body.clone())
            .mark(BACK, above(0.06))
            .paint(NAVY, spots.and(gill))
            .paint(GULLET, mouth),
        vinyl(BACK, tail),
        vinyl(
            BACK,
            egg(0.11, 0.045, 0.025).roll(25.0).at(0.06, -0.09, 0.19),
        )
        .detail(),
        Eye::glare(0.105)
            .bulging()
            .set(body.front(0.55, 0.07).forward(0.5)),
        Eye::glare(0.115)
            .bulging()
            .set(body.front(0.35, 0.09).forward(0.5)),
    ])
}

fn chain() -> Toy {
    let tooth = plate(&[[-0.05, 0.0], [0.05, 0.0], [0.05, 0.11]], 0.022, 0.012).at(0.0, 0.25, 0.0);
    let edge = tooth.clone().row(5, [0.15, 0.0, 0.0]);
    let nose = Shape::all([-30.0, -68.0, -106.0, -144.0].map(|turn| tooth.clone().roll(turn)));
    let bar = block(0.45, 0.27, 0.035, 0.03)
        .at(0.07, 0.0, 0.0)
        .and(disc(0.27, 0.035, 0.03).at(0.52, 0.0, 0.0));
    let teeth = Shape::all([edge.clone(), edge.roll(180.0)])
        .at(0.16, 0.0, 0.0)
        .and(nose.at(0.52, 0.0, 0.0));
    Toy::all([vinyl(YELLOW, bar), steel(teeth).emphasis(0.8)])
}

fn motor() -> Toy {
    let vents = stroke(0.012, &[[0.0, -0.1], [0.0, 0.1]]).row(3, [0.06, 0.0, 0.0]);
    Toy::all([
        vinyl(CORAL, block(0.14, 0.27, 0.16, 0.08)).paint(INK, vents),
        vinyl(
            YELLOW,
            cord(
                0.035,
                &[
                    [0.09, 0.24, 0.0],
                    [0.07, 0.46, 0.0],
                    [-0.14, 0.45, 0.0],
                    [-0.1, 0.22, 0.0],
                ],
            ),
        ),
    ])
    .at(-0.4, 0.0, 0.0)
}
