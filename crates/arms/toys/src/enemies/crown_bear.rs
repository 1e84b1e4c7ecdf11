//! Crown Bear: a big, cross patchwork teddy with a button eye and a crooked crown.

use crate::kit::*;

const FUR: Colour = 0xb05e24;
const PLUM: Colour = 0x8a46c8;
const THREAD: Colour = 0x3a1c10;

pub fn toy() -> Toy {
    let foot = vinyl(FUR, boot(0.27, 0.5))
        .paint(CREAM, oval(0.08, 0.17, 0.15, 0.11))
        .at(0.4, 0.0, 0.08);
    Toy::all([
        head().pitch(-17.0).at(0.0, 1.8, 0.08),
        body(),
        arm(BLUE),
        arm(PLUM).flipped(),
        wind_up_key().scaled(1.15).at(0.0, 1.1, -0.58),
        legs(foot, [0.4, 0.55, 0.0]),
    ])
}

fn head() -> Toy {
    let head = egg(0.66, 0.55, 0.56);
    let muzzle = egg(0.29, 0.21, 0.22).at(0.0, -0.17, 0.45);
    let ear = |colour| {
        vinyl(colour, egg(0.24, 0.24, 0.13))
            .paint(CREAM, oval(0.0, 0.02, 0.12, 0.12))
            .at(0.53, 0.42, -0.02)
    };
    let cross = stroke(0.018, &[[-0.05, -0.05], [0.05, 0.05]]).mirrored();
    let button = vinyl(INK, disc(0.14, 0.045, 0.04)).paint(WHITE, cross);
    Toy::all([
        vinyl(FUR, head.clone())
            .paint(TEAL, block(0.5, 0.5, 1.0, 0.05).at(-0.56, 0.42, 0.0))
            .paint(
                PINK,
                block(0.2, 0.18, 0.4, 0.04).roll(18.0).at(0.24, 0.1, -0.5),
            )
            .paint(CREAM, seam([-0.06, 0.08], [-0.06, 0.5], 3, 0.018)),
        vinyl(CREAM, muzzle).paint(THREAD, smile(-0.2, 0.16, -0.07, 0.022)),
        vinyl(INK, egg(0.11, 0.075, 0.07).at(0.0, -0.07, 0.64)),
        ear(PLUM),
        ear(FUR).flipped(),
        button.on(head.front(-0.28, 0.1)).emphasis(1.2),
        Eye::glare(0.135).set(head.front(0.27, 0.09)),
        vinyl(THREAD, piping(&head, 0.05, &[[0.11, 0.18], [0.42, 0.29]])).detail(),
        crown().scaled(1.1).roll(-10.0).at(0.07, 0.5, -0.02),
    ])
}

fn crown() -> Toy {
    let point = plate(&[[-0.14, 0.0], [0.14, 0.0], [0.0, 0.26]], 0.04, 0.025)
        .pitch(16.0)
        .at(0.0, 0.11, 0.28);
    Toy::all([
        vinyl(YELLOW, drum(0.35, 0.085, 0.03).at(0.0, 0.05, 0.0)),
        vinyl(YELLOW, point).around(5).emphasis(1.3),
        vinyl(0xb00c28, egg(0.27, 0.15, 0.27).at(0.0, 0.12, 0.0)).detail(),
    ])
}

/// The left one, with a button at the shoulder.
fn arm(colour: Colour) -> Toy {
    let arm = limb([0.68, 1.27, 0.02, 0.23], [1.0, 0.96, 0.36, 0.25]);
    vinyl(colour, arm)
        .paint(CREAM, ball(0.17).at(1.07, 0.9, 0.57))
        .paint(YELLOW, ball(0.12).at(0.82, 1.45, 0.02))
        .joint(Joint::ArmLeft, [0.68, 1.27, 0.02])
}

fn body() -> Toy {
    let belly = egg(0.74, 0.68, 0.62).at(0.0, 0.92, 0.0);
    let square = |x, y, tilt| block(0.2, 0.18, 0.5, 0.04).roll(tilt).at(x, y, 0.5);
    let stitches =
        seam([0.08, 0.94], [0.46, 1.03], 3, 0.018).and(seam([0.08, 0.94], [0.16, 0.6], 2, 0.018));
    vinyl(FUR, belly)
        .paint(CREAM, oval(0.0, 0.88, 0.42, 0.42))
        .mark(RED, square(0.31, 0.82, 13.0))
        .paint(YELLOW, square(0.3, 1.15, 20.0).yaw(180.0))
        .paint(BLUE, square(-0.36, 0.75, -12.0).yaw(180.0))
        .paint(THREAD, stitches)
}
