//! Bubble Gun: a goggle-eyed ray gun with a soap tank, puffing bubbles through a wand.

use crate::kit::*;

const CANDY: Colour = 0xff449a;
const GRAPE: Colour = 0x9a64ff;
const SOAP: Colour = 0x14d0e0;

pub fn toy() -> Toy {
    let barrel =
        egg(0.3, 0.27, 0.4).blend(limb([0.0, 0.0, 0.2, 0.12], [0.0, 0.0, 0.56, 0.08]), 0.08);
    let grip = block(0.12, 0.33, 0.15, 0.1)
        .pitch(22.0)
        .at(0.0, -0.42, -0.22);
    let fin = plate(
        &[[0.2, -0.12], [0.46, 0.2], [0.46, 0.34], [0.1, 0.2]],
        0.03,
        0.025,
    )
    .face_up()
    .at(0.0, 0.0, -0.16);
    let badge = star(0.11, 1.0).yaw(90.0);
    let eye = |x: f32| {
        Eye::iris(0.125, GRAPE).bulging().set(Spot {
            at: [x, 0.29, 0.18].into(),
            normal: [0.0, 0.6, 0.8].into(),
        })
    };
    let bubble = |size: f32| glass(ball(size));
    Toy::all([
        eye(0.14),
        eye(-0.14),
        vinyl(
            CANDY,
            barrel.blend(ball(0.13).at(0.17, -0.02, 0.24).mirrored(), 0.04),
        )
        .airbrush(0xffb0c8, ball(0.09).at(0.25, 0.0, 0.32).mirrored(), 0.06)
        .paint(WHITE, badge.at(0.0, 0.0, -0.08)),
        vinyl(GRAPE, grip.and(fin.mirrored())),
        vinyl(
            YELLOW,
            cord(
                0.04,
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
        vinyl(YELLOW, hoop(0.13, 0.05).at(0.0, 0.0, 0.6)),
        vinyl(YELLOW, drum(0.12, 0.04, 0.03).at(0.0, 0.25, -0.18)),
        vinyl(
            SOAP,
            ball(0.17).within(below(0.04), 0.02).at(0.0, 0.43, -0.18),
        ),
        bubble(0.2).at(0.0, 0.43, -0.18),
        bubble(0.2).at(0.0, 0.0, 0.76),
        vinyl(
            0x5ce0ff,
            ball(0.075)
                .at(0.3, 0.02, 0.62)
                .and(ball(0.06).at(-0.24, 0.24, 0.78)),
        )
        .detail(),
    ])
}
