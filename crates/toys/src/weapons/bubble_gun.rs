//! Bubble Gun: a candy-coloured ray gun with a soap tank, blowing bubbles through a wand.

use crate::kit::*;

const CANDY: Colour = 0xff449a;
const SOAP: Colour = 0x14d0e0;

pub fn toy() -> Toy {
    let barrel =
        egg(0.24, 0.24, 0.4).blend(limb([0.0, 0.0, 0.2, 0.12], [0.0, 0.0, 0.56, 0.08]), 0.08);
    let grip = block(0.095, 0.3, 0.125, 0.085)
        .pitch(22.0)
        .at(0.0, -0.38, -0.24);
    let fin = plate(
        &[[0.15, -0.1], [0.36, 0.2], [0.36, 0.3], [0.1, 0.2]],
        0.03,
        0.025,
    )
    .face_up()
    .at(0.0, 0.0, -0.16);
    let badge = star(0.11, 1.0).yaw(90.0);
    let bubble = |size: f32| glass(ball(size));
    Toy::all([
        vinyl(CANDY, barrel).paint(
            WHITE,
            badge.and(block(1.0, 1.0, 0.025, 0.02).at(0.0, 0.0, 0.2)),
        ),
        vinyl(0x7a48e0, grip.and(fin.mirrored())),
        vinyl(
            YELLOW,
            cord(
                0.03,
                &[[0.0, -0.2, 0.08], [0.0, -0.32, 0.06], [0.0, -0.38, 0.12]],
            ),
        )
        .detail(),
        vinyl(
            SOAP,
            hoop(0.125, 0.035)
                .row(2, [0.0, 0.0, 0.1])
                .at(0.0, 0.0, 0.42),
        )
        .detail(),
        vinyl(
            YELLOW,
            hoop(0.19, 0.045)
                .at(0.0, 0.0, 0.66)
                .and(limb([0.0, -0.18, 0.66, 0.03], [0.0, 0.0, 0.5, 0.03])),
        ),
        vinyl(YELLOW, drum(0.12, 0.04, 0.03).at(0.0, 0.24, -0.06)),
        vinyl(
            SOAP,
            ball(0.17).within(below(0.04), 0.02).at(0.0, 0.42, -0.06),
        ),
        bubble(0.2).at(0.0, 0.42, -0.06),
        bubble(0.2).at(0.0, 0.0, 0.76),
        Toy::all([
            bubble(0.1).at(0.16, 0.3, 0.86),
            bubble(0.065).at(-0.1, 0.42, 0.74),
        ])
        .detail(),
    ])
}
