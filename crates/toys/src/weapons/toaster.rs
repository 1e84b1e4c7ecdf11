//! Angry Toaster: enamel and chrome, teeth gritted, with two slices ready to fly.

use crate::kit::*;

const ENAMEL: Colour = 0x08ac9c;

pub fn toy() -> Toy {
    let case = block(0.46, 0.35, 0.42, 0.17).at(0.0, 0.42, 0.0);
    let slots = block(0.32, 0.2, 0.065, 0.04)
        .row(2, [0.0, 0.0, 0.27])
        .at(0.0, 0.8, -0.02);
    let top = block(0.38, 0.04, 0.28, 0.038).at(0.0, 0.76, -0.02);
    let mouth = block(0.22, 0.075, 1.0, 0.06).at(0.0, 0.27, 0.0).cast();
    let gaps = block(0.008, 1.0, 1.0, 0.008)
        .row(4, [0.085, 0.0, 0.0])
        .and(band(0.27, 0.007));
    Toy::all([
        vinyl(ENAMEL, case.clone())
            .paint(
                CREAM,
                band(0.42, 0.025)
                    .row(3, [0.0, 0.1, 0.0])
                    .within(behind(0.1), 0.0),
            )
            .paint(INK, mouth.grown(0.018))
            .mark(WHITE, mouth.clone())
            .paint(INK, gaps.within(mouth.grown(0.005), 0.0)),
        steel(top).paint(INK, slots).detail(),
        steel(
            block(0.48, 0.4, 0.44, 0.18)
                .within(band(0.0, 0.05), 0.03)
                .at(0.0, 0.12, 0.0),
        ),
        Eye::glare(0.105).pair(&case, 0.18, 0.5),
        brows(INK, &case, 0.04, &[[0.06, 0.56], [0.3, 0.66]]),
        toast().roll(7.0).at(0.0, 0.83, 0.115),
        toast().roll(-6.0).at(0.0, 0.93, -0.155),
        vinyl(
            RED,
            limb([0.42, 0.52, 0.0, 0.04], [0.54, 0.52, 0.0, 0.04])
                .and(ball(0.085).at(0.56, 0.52, 0.0)),
        ),
        vinyl(RED, drum(0.08, 0.04, 0.03).roll(90.0).at(-0.48, 0.36, 0.0)).detail(),
        vinyl(
            INK,
            ball(0.065).row(2, [0.0, 0.0, 0.56]).at(0.32, 0.06, 0.0),
        )
        .mirrored()
        .detail()
        .emphasis(0.6),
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
