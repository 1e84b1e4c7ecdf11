//! Spring Rabbit: a manic yellow wind-up on two coiled legs.

use crate::kit::*;

const FUR: Colour = 0xffbc08;

pub fn toy() -> Toy {
    Toy::all([
        head().scaled(1.14).pitch(-18.0).at(0.0, 1.36, 0.08),
        body(),
        steel(key_blank())
            .joint(Joint::Key, [0.0; 3])
            .scaled(0.85)
            .at(0.0, 0.82, -0.36),
        springs(),
    ])
}

fn head() -> Toy {
    let head = egg(0.42, 0.35, 0.36).blend(egg(0.2, 0.13, 0.16).at(0.0, -0.12, 0.25), 0.08);
    let ear = vinyl(FUR, egg(0.16, 0.37, 0.095))
        .paint(CORAL, behind(-0.035))
        .paint(PINK, oval(0.0, 0.02, 0.085, 0.25))
        .at(0.0, 0.3, 0.0);
    Toy::all([
        vinyl(FUR, head.clone()).paint(WHITE, oval(0.0, -0.15, 0.2, 0.12)),
        ear.clone().pitch(22.0).roll(-30.0).at(0.17, 0.24, -0.04),
        ear.pitch(22.0).roll(42.0).at(-0.17, 0.24, -0.04),
        Eye::glare(0.12).pair(&head, 0.18, 0.07),
        brows(0x6b3408, &head, 0.036, &[[0.06, 0.16], [0.27, 0.23]])
            .detail()
            .emphasis(1.2),
        vinyl(0xf0386a, egg(0.06, 0.045, 0.045).on(head.front(0.0, -0.06))),
        vinyl(
            WHITE,
            block(0.075, 0.085, 0.025, 0.024).at(0.0, -0.26, 0.36),
        )
        .paint(INK, block(0.008, 1.0, 1.0, 0.008)),
    ])
}

fn body() -> Toy {
    let paws = limb([0.28, 0.9, 0.08, 0.09], [0.5, 1.0, 0.36, 0.12]).mirrored();
    Toy::all([
        vinyl(
            FUR,
            egg(0.44, 0.35, 0.39).at(0.0, 0.78, 0.0).blend(paws, 0.04),
        )
        .paint(TEAL, below(0.76)),
        vinyl(WHITE, ball(0.12).at(0.0, 0.55, -0.33)).detail(),
    ])
}

/// The feet hang on the springs, so a bounce stretches both from the ground.
fn springs() -> Toy {
    let foot = egg(0.19, 0.12, 0.3)
        .cut(below(-0.05), 0.04)
        .yaw(14.0)
        .at(0.02, 0.05, 0.08);
    Toy::all([
        steel(
            coil([0.15, 0.11], 0.046, 0.52, 2.5)
                .roll(32.0)
                .at(0.0, 0.17, 0.0),
        ),
        vinyl(CORAL, foot),
    ])
    .at(0.56, 0.0, 0.0)
    .joint(Joint::Spring, [0.0; 3])
    .mirrored()
}
