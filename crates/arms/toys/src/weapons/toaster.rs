//! Angry Toaster: enamel and chrome, with two slices ready to fly. It scowls from both sides.

use crate::kit::*;

const ENAMEL: Colour = 0x08ac9c;

pub fn toy() -> Toy {
    let case = block(0.42, 0.35, 0.37, 0.26)
        .at(0.0, 0.45, 0.0)
        .blend(egg(0.56, 0.3, 0.45).at(0.0, 0.38, 0.0), 0.08);
    let slots = block(0.27, 0.2, 0.06, 0.04)
        .row(2, [0.0, 0.0, 0.24])
        .at(0.0, 0.8, 0.0);
    let top = case
        .grown(0.025)
        .within(block(0.33, 0.12, 0.24, 0.1).at(0.0, 0.82, 0.0), 0.02);
    let mouth = block(0.22, 0.075, 1.0, 0.06)
        .at(0.0, 0.32, 0.0)
        .cast()
        .around(2);
    let gaps = block(0.008, 1.0, 1.0, 0.008)
        .row(4, [0.085, 0.0, 0.0])
        .and(band(0.32, 0.007));
    let vents = band(0.38, 0.022)
        .row(3, [0.0, 0.09, 0.0])
        .within(block(1.0, 1.0, 0.2, 0.02), 0.0);
    let glare = Toy::all([
        Eye::glare(0.105).pair(&case, 0.17, 0.54),
        brows(INK, &case.grown(0.02), 0.04, &[[0.05, 0.61], [0.28, 0.7]]),
    ]);
    Toy::all([
        vinyl(ENAMEL, case.clone())
            .paint(CREAM, vents)
            .paint(INK, mouth.grown(0.018))
            .mark(WHITE, mouth.clone())
            .paint(INK, gaps.within(mouth.grown(0.005), 0.0)),
        steel(top).paint(INK, slots).detail(),
        glare.around(2),
        toast().roll(9.0).at(-0.02, 0.88, 0.12),
        toast().roll(-9.0).at(0.03, 0.98, -0.12),
        vinyl(
            RED,
            limb([0.42, 0.56, 0.0, 0.04], [0.58, 0.6, 0.0, 0.04])
                .and(ball(0.09).at(0.6, 0.61, 0.0)),
        ),
        flex().detail(),
        steel(limb([0.3, 0.2, 0.2, 0.09], [0.38, 0.06, 0.28, 0.06]))
            .mirrored()
            .around(2)
            .emphasis(0.6),
    ])
}

/// Reared like a scorpion's tail.
fn flex() -> Toy {
    let prongs = block(0.018, 0.07, 0.03, 0.016)
        .row(2, [0.09, 0.0, 0.0])
        .at(0.0, 0.13, 0.0);
    let plug = Toy::all([vinyl(RED, block(0.095, 0.08, 0.07, 0.045)), steel(prongs)]);
    Toy::all([
        vinyl(
            RED,
            cord(
                0.035,
                &[
                    [-0.5, 0.3, 0.0],
                    [-0.7, 0.38, 0.0],
                    [-0.7, 0.62, 0.0],
                    [-0.6, 0.8, 0.0],
                ],
            ),
        ),
        plug.roll(-25.0).at(-0.58, 0.85, 0.0),
    ])
}

fn toast() -> Toy {
    let slice = block(0.23, 0.2, 0.2, 0.05)
        .blend(egg(0.17, 0.12, 0.5).at(0.11, 0.16, 0.0).mirrored(), 0.02);
    vinyl(
        0xa85a1c,
        slice.clone().within(block(1.0, 1.0, 0.045, 0.04), 0.025),
    )
    .mark(0xf7b850, slice.grown(-0.035))
    .airbrush(0xb8601a, egg(0.11, 0.1, 0.5).at(0.0, 0.08, 0.0), 0.08)
}
