//! Chill Capybara: fresh from the hot spring, with a towel and a yuzu on its head and a bath pail.

use crate::kit::*;

const FUR: Colour = 0xbf7a38;
const DARK: Colour = 0x6b3d20;
const TOWEL: Colour = 0x58c4e0;

pub fn toy() -> Toy {
    Toy::all([
        head().pitch(-8.0).at(0.0, 1.42, 0.05),
        body(),
        pail().roll(-10.0).at(0.78, 0.5, 0.28),
        arm().flipped(),
        arm(),
        legs(leg(), [0.3, 0.35, 0.0]),
    ])
}

fn head() -> Toy {
    let head = egg(0.52, 0.44, 0.5).blend(block(0.32, 0.3, 0.4, 0.24).at(0.0, -0.06, 0.38), 0.2);
    let ear = egg(0.11, 0.12, 0.07)
        .cut(ball(0.07).at(0.0, 0.0, 0.07), 0.03)
        .yaw(30.0)
        .at(0.4, 0.35, -0.14);
    let nostril = egg(0.03, 0.05, 1.0).roll(-25.0).at(0.11, 0.06, 0.0).cast();
    let mouth = stroke(
        0.014,
        &[[0.0, 0.0], [0.0, -0.13], [0.07, -0.19], [0.17, -0.15]],
    );
    let eye = |side: f32| {
        let spot = head.hit(
            [side * 1.0, 0.5, 1.05].into(),
            [-side * 0.64, -0.32, -0.72].into(),
        );
        Eye::bead(0.1, 0x8a4a20).lid(FUR, 0.48, -6.0).set(spot)
    };
    Toy::all([
        vinyl(FUR, head.clone())
            .airbrush(0x80502e, before(0.66), 0.1)
            .airbrush(0xff8a70, ball(0.1).at(0.45, -0.08, 0.3).mirrored(), 0.07)
            .mark(INK, nostril.and(mouth).mirrored().within(before(0.5), 0.0))
            .emphasis(1.3),
        vinyl(
            WHITE,
            block(0.035, 0.045, 0.02, 0.018).at(0.038, -0.225, 0.75),
        )
        .mirrored()
        .detail(),
        vinyl(DARK, ear).mirrored(),
        eye(1.0),
        eye(-1.0),
        towel_and_yuzu().yaw(15.0).at(0.0, 0.45, -0.04),
    ])
}

fn towel_and_yuzu() -> Toy {
    let fold = block(0.29, 0.05, 0.22, 0.048);
    let stripes = block(0.025, 1.0, 1.0, 0.02).at(0.19, 0.0, 0.0).mirrored();
    let fruit = egg(0.2, 0.175, 0.2).cut(ball(0.03).at(0.0, 0.185, 0.0), 0.06);
    Toy::all([
        cloth(WHITE, fold.row(2, [0.0, 0.075, 0.0]).at(0.0, 0.02, 0.0)).paint(TOWEL, stripes),
        vinyl(0xffa600, fruit.at(0.0, 0.26, 0.0)),
        vinyl(
            0x2f9e36,
            egg(0.12, 0.025, 0.06).roll(22.0).at(0.11, 0.47, 0.0),
        ),
    ])
}

fn body() -> Toy {
    let body = egg(0.66, 0.56, 0.6)
        .at(0.0, 0.64, -0.04)
        .blend(ball(0.45).at(0.0, 1.05, -0.03), 0.2);
    let wrap = body.grown(0.035).within(band(0.46, 0.2), 0.03);
    let knot = ball(0.085).blend(
        egg(0.06, 0.15, 0.05)
            .roll(20.0)
            .at(0.08, -0.14, 0.0)
            .mirrored(),
        0.03,
    );
    Toy::all([
        vinyl(FUR, body.clone()).airbrush(0xeebc7c, oval(0.0, 0.8, 0.3, 0.3), 0.08),
        cloth(TOWEL, wrap).paint(WHITE, band(0.35, 0.025).and(band(0.43, 0.014))),
        cloth(TOWEL, knot.on(body.grown(0.05).front(-0.22, 0.62))).detail(),
    ])
}

fn pail() -> Toy {
    let tub = turned(&[[0.2, -0.14], [0.25, 0.14]], 0.025)
        .cut(drum(0.21, 0.2, 0.04).at(0.0, 0.24, 0.0), 0.02);
    let staves = block(0.007, 1.0, 1.0, 0.007).around(5);
    Toy::all([
        wood(BEECH, tub)
            .paint(0xa87440, staves)
            .paint(WALNUT, band(0.0, 0.018).row(2, [0.0, 0.16, 0.0])),
        vinyl(0x6fdcf0, drum(0.22, 0.03, 0.025).at(0.0, 0.09, 0.0)),
        Toy::all([
            wisp().scaled(0.55).at(0.08, 0.16, 0.0),
            wisp().flipped().scaled(0.4).at(-0.06, 0.16, 0.1),
        ])
        .joint(Joint::Steam, [0.0, 0.15, 0.0])
        .detail(),
    ])
}

fn arm() -> Toy {
    let arm = tube(&[
        [0.42, 0.98, 0.02, 0.16],
        [0.6, 0.8, 0.24, 0.13],
        [0.54, 0.72, 0.46, 0.11],
    ]);
    vinyl(FUR, arm).airbrush(DARK, before(0.44), 0.06)
}

fn leg() -> Toy {
    let toes = ball(0.065).row(3, [0.1, 0.0, 0.0]).at(0.04, 0.065, 0.26);
    vinyl(DARK, boot(0.17, 0.35).blend(toes, 0.03).at(0.3, 0.0, 0.1))
}
