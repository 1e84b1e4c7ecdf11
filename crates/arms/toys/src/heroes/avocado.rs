//! Avo Boxer: half an avocado with its stone for a belly, a sweatband and blue gloves.

use crate::kit::*;

const PEEL: Colour = 0x35801c;
const FLESH: Colour = 0x8ccc1c;
const STONE: Colour = 0x9a4a1a;

pub fn toy() -> Toy {
    Toy::all([
        fruit().at(0.0, -0.4, 0.0).pitch(-17.0).at(0.0, 0.42, 0.1),
        arms(arm(), [0.55, 1.08, -0.05]),
        legs(leg(), [0.26, 0.45, 0.0]),
    ])
}

fn fruit() -> Toy {
    let whole = egg(0.7, 0.66, 0.6)
        .at(0.0, 0.95, 0.0)
        .blend(egg(0.52, 0.5, 0.44).at(0.0, 1.66, 0.0), 0.3);
    let peel = whole
        .clone()
        .within(behind(0.16), 0.05)
        .cut(ball(0.24).at(0.0, 1.35, 0.22), 0.05);
    let face = egg(0.42, 0.38, 0.27).at(0.0, 1.52, 0.14);
    let flesh = whole
        .grown(-0.06)
        .within(behind(0.22), 0.08)
        .blend(face, 0.1);
    let sticker = |size: f32| oval(0.0, 1.1, size * 1.25, size).yaw(180.0);
    let pimples = Shape::all((0..7u8).map(|nth| {
        let y = 0.55 + f32::from(nth) * 0.22;
        let reach = whole.front(0.0, y).at.z;
        ball(0.05)
            .at(0.0, y, reach)
            .around(12)
            .yaw(f32::from(nth) * 15.0)
            .stretched(1.12, 1.0, 1.0)
    }));
    let core = egg(0.46, 0.46, 1.0)
        .at(0.0, 0.95, 0.0)
        .blend(egg(0.28, 0.3, 1.0).at(0.0, 1.55, 0.0), 0.3);
    let skin = vinyl(FLESH, flesh.clone())
        .airbrush(0xf2e85c, core, 0.12)
        .airbrush(0xff9a6a, cheeks(0.29, 1.4, 0.05), 0.04);
    let leaf = egg(0.26, 0.035, 0.15).roll(20.0).at(0.26, 2.32, -0.05);
    Toy::all([
        vinyl(PEEL, peel.clone())
            .paint(0x7cbc2c, pimples)
            .paint(WHITE, sticker(0.33))
            .mark(YELLOW, sticker(0.29))
            .paint(RED, star(0.25, 1.0).at(0.0, 1.1, -1.0)),
        vinyl(
            0x2488ff,
            peel.grown(0.03)
                .within(below(0.72), 0.02)
                .within(behind(0.12), 0.02),
        )
        .paint(WHITE, above(0.62))
        .detail(),
        laughing(skin, &flesh, 1.43, 0.17, 0.13).emphasis(1.4),
        vinyl(STONE, egg(0.33, 0.35, 0.3).at(0.0, 0.88, 0.2)).airbrush(
            0xcf7a34,
            ball(0.14).at(-0.08, 1.04, 0.46),
            0.16,
        ),
        Eye::iris(0.135, 0x7a4018).pair(&flesh, 0.19, 1.6),
        brows(
            0x1c4516,
            &flesh,
            0.034,
            &[[0.07, 1.73], [0.19, 1.78], [0.31, 1.8]],
        ),
        cloth(
            RED,
            egg(0.55, 0.53, 0.47)
                .at(0.0, 1.68, 0.0)
                .within(behind(0.27), 0.05)
                .within(band(1.93, 0.075), 0.04),
        )
        .paint(WHITE, band(1.93, 0.022)),
        vinyl(
            WALNUT,
            limb([0.0, 2.1, -0.05, 0.06], [0.03, 2.27, -0.05, 0.05]),
        ),
        vinyl(0x4cc23a, leaf),
        cloth(
            RED,
            ribbon_ends().scaled(0.8).pitch(40.0).at(0.0, 1.93, -0.42),
        ),
    ])
}

fn arm() -> Toy {
    Toy::all([
        vinyl(
            PEEL,
            tube(&[
                [0.55, 1.08, -0.08, 0.115],
                [0.85, 0.92, 0.0, 0.1],
                [0.86, 0.98, 0.2, 0.1],
            ]),
        ),
        boxing_glove(0x2488ff)
            .pitch(22.0)
            .roll(-8.0)
            .at(0.86, 0.98, 0.2),
    ])
}

fn leg() -> Toy {
    let laces = stroke(0.012, &[[-0.05, 0.0], [0.07, 0.0]])
        .row(3, [0.0, 0.045, 0.0])
        .at(0.02, 0.2, 0.0);
    Toy::all([
        vinyl(PEEL, limb([0.0, 0.2, 0.0, 0.075], [-0.03, 0.5, 0.0, 0.085])),
        vinyl(RED, boot(0.16, 0.22)).paint(WHITE, below(0.055).and(above(0.3)).and(laces)),
    ])
    .at(0.3, 0.0, 0.04)
}
