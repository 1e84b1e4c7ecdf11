//! Duck Rocket: a rubber duck in a flying cap, with fins and a rocket motor for a tail.

use crate::kit::*;

const RUBBER: Colour = 0xffc404;
const BILL: Colour = 0xff7412;

pub fn toy() -> Toy {
    let feather = |(spread, length): (f32, f32)| {
        limb([0.0, 0.0, 0.0, 0.08], [0.0, 0.0, -length, 0.062]).yaw(-spread)
    };
    let feathers = Shape::all([(12.0, 0.26), (38.0, 0.33), (64.0, 0.36)].map(feather));
    let wing = vinyl(RUBBER, feathers.stretched(1.0, 0.7, 1.0))
        .paint(BILL, above(-1.0).cut(ball(0.25), 0.0))
        .roll(22.0)
        .at(0.29, 0.1, 0.14);
    Toy::all([
        vinyl(RUBBER, egg(0.35, 0.29, 0.46)),
        wing.mirrored(),
        head().pitch(-8.0).at(0.0, 0.42, 0.24),
        vinyl(RED, ring(0.19, 0.05).pitch(14.0).at(0.0, 0.24, 0.2)).detail(),
        motor().pitch(-90.0).at(0.0, 0.04, -0.32),
    ])
}

fn head() -> Toy {
    let head = egg(0.27, 0.26, 0.26);
    let bill = egg(0.15, 0.05, 0.16)
        .at(0.0, -0.05, 0.27)
        .blend(egg(0.12, 0.04, 0.12).at(0.0, -0.11, 0.24), 0.015);
    let cap = head.grown(0.025).within(above(0.13).pitch(-28.0), 0.02);
    let goggle = Toy::all([
        vinyl(RED, hoop(0.085, 0.032).at(0.0, 0.0, 0.025)),
        vinyl(0xd8f6ff, egg(0.085, 0.085, 0.055)),
    ]);
    Toy::all([
        vinyl(RUBBER, head.clone()),
        vinyl(BILL, bill),
        Eye::iris(0.085, BLUE)
            .lid(RUBBER, 0.14, 16.0)
            .pair(&head, 0.135, 0.05),
        goggle.on(cap.top(0.105, 0.08)).mirrored().detail(),
        vinyl(TEAL, cap)
            .paint(WHITE, block(0.035, 1.0, 1.0, 0.02))
            .detail(),
    ])
}

/// Pointing up; the flame is its top.
fn motor() -> Toy {
    let fin = plate(
        &[[0.18, 0.02], [0.42, 0.26], [0.42, 0.42], [0.18, 0.26]],
        0.028,
        0.022,
    );
    Toy::all([
        vinyl(WHITE, drum(0.23, 0.16, 0.05).at(0.0, 0.12, 0.0)).mark(RED, band(0.14, 0.05)),
        vinyl(
            RED,
            Shape::all([0.0, -90.0, 180.0].map(|turn| fin.clone().yaw(turn))),
        ),
        steel(turned(&[[0.1, 0.26], [0.16, 0.38]], 0.02)),
        glow(
            0xff6a14,
            limb([0.0, 0.46, 0.0, 0.155], [0.0, 0.74, 0.0, 0.03]),
        )
        .airbrush(0xffe060, below(0.48), 0.08),
    ])
}
