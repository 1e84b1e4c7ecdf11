//! Bubble Gun: a goggle-eyed ray gun with a soap tank, puffing bubbles from a bell muzzle.

use crate::kit::*;

const CANDY: Colour = 0xff449a;
const GRAPE: Colour = 0x9a64ff;
const SUDS: Colour = 0x14d0e0;

/// Canted, so that the grip shows from the front and from above.
pub fn toy() -> Toy {
    Toy::all([
        Toy::all([body(), barrel(), grip()]).roll(40.0),
        bubble(0.2).at(-0.36, 0.1, 0.84),
        bubble(0.13).at(-0.52, 0.3, 0.58),
        bubble(0.09).at(0.3, -0.04, 0.9).detail(),
    ])
}

fn body() -> Toy {
    let eye = |x: f32| {
        Eye::iris(0.12, GRAPE).bulging().set(Spot {
            at: [x, 0.26, 0.04].into(),
            normal: [0.0, 0.6, 0.8].into(),
        })
    };
    let badge = star(0.13, 1.0).yaw(90.0).at(0.0, 0.0, -0.2);
    Toy::all([
        vinyl(CANDY, egg(0.24, 0.25, 0.42).at(0.0, 0.0, -0.15)).paint(WHITE, badge),
        eye(0.125),
        eye(-0.125),
        vinyl(SUDS, ball(0.13).at(0.0, 0.39, -0.34)),
        bubble(0.19).at(0.0, 0.41, -0.35).detail(),
        vinyl(
            YELLOW,
            drum(0.13, 0.04, 0.03).pitch(-28.0).at(0.0, 0.25, -0.27),
        ),
    ])
}

fn barrel() -> Toy {
    let bore = ball(0.15).at(0.0, 0.0, 0.8);
    let bell = turned(&[[0.08, 0.52], [0.19, 0.72]], 0.03).pitch(90.0);
    Toy::all([
        vinyl(WHITE, limb([0.0, 0.0, 0.1, 0.1], [0.0, 0.0, 0.55, 0.09])),
        vinyl(
            SUDS,
            hoop(0.115, 0.035)
                .row(2, [0.0, 0.0, 0.12])
                .at(0.0, 0.0, 0.37),
        )
        .detail(),
        vinyl(YELLOW, bell)
            .carved(&bore, 0.02)
            .mark(NAVY, bore.grown(0.012)),
    ])
}

fn grip() -> Toy {
    let handle = vinyl(GRAPE, block(0.11, 0.33, 0.15, 0.09))
        .paint(WHITE, band(-0.05, 0.02).row(3, [0.0, 0.1, 0.0]))
        .mark(YELLOW, below(-0.24));
    Toy::all([
        handle.pitch(14.0).at(0.0, -0.46, -0.3),
        vinyl(YELLOW, hoop(0.15, 0.035).yaw(90.0).at(0.0, -0.3, -0.02)),
        vinyl(
            WHITE,
            limb([0.0, -0.2, -0.06, 0.04], [0.0, -0.34, -0.02, 0.03]),
        )
        .detail(),
    ])
}

fn bubble(size: f32) -> Toy {
    soap(ball(1.0))
        .airbrush(0xff50d0, below(-0.1), 0.6)
        .scaled(size)
}
