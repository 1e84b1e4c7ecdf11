//! Chill Capybara: it walks about in its own hot spring, a towel and a yuzu on its head.

use crate::kit::*;

const FUR: Colour = 0xc4782e;
const DARK: Colour = 0x6b3d20;
const WATER: Colour = 0x2cc4e4;
const ROBE: Colour = 0xf0386a;
const YUZU: Colour = 0xff9400;

pub fn toy() -> Toy {
    Toy::all([
        head().scaled(1.08).pitch(-8.0).at(0.0, 1.38, -0.04),
        body(),
        tub().stretched(1.14, 1.0, 1.32).at(0.0, 0.0, -0.12),
        bath_duck().yaw(110.0).at(-0.16, 0.8, -0.88),
        steam(),
        arms(arm(), [0.4, 0.96, -0.08]),
        legs(leg(), [0.32, 0.35, 0.42]),
    ])
}

fn head() -> Toy {
    let head = egg(0.52, 0.44, 0.5).blend(block(0.29, 0.26, 0.38, 0.22).at(0.0, -0.12, 0.36), 0.16);
    let ear = egg(0.13, 0.15, 0.08)
        .cut(ball(0.07).at(0.0, 0.0, 0.07), 0.03)
        .yaw(30.0)
        .at(0.44, 0.35, -0.14);
    let drape = head
        .grown(0.05)
        .within(block(0.28, 0.4, 0.4, 0.08).at(0.0, 0.28, -0.45), 0.03);
    let nostril = egg(0.03, 0.05, 1.0).roll(-25.0).at(0.1, 0.0, 0.0).cast();
    let mouth = stroke(
        0.018,
        &[[0.0, -0.07], [0.0, -0.17], [0.08, -0.22], [0.21, -0.15]],
    );

    Toy::all([
        vinyl(FUR, head.clone())
            .airbrush(0x96603a, before(0.66), 0.1)
            .airbrush(0xff8a70, ball(0.1).at(0.45, -0.08, 0.3).mirrored(), 0.07)
            .mark(INK, nostril.and(mouth).mirrored().within(before(0.5), 0.0))
            .emphasis(1.3),
        vinyl(DARK, ear).mirrored(),
        cloth(WHITE, drape)
            .paint(WATER, block(0.03, 1.0, 1.0, 0.02).row(3, [0.17, 0.0, 0.0]))
            .detail(),
        Eye::bead(0.13, 0x8a4a20)
            .lid(FUR, 0.3, -10.0)
            .pair(&head.grown(0.01), 0.32, 0.19),
        towel_and_yuzu().scaled(1.2).yaw(6.0).at(0.0, 0.45, -0.04),
    ])
}

fn towel_and_yuzu() -> Toy {
    let fold = block(0.29, 0.05, 0.22, 0.048);
    let stripes = block(0.025, 1.0, 1.0, 0.02).at(0.19, 0.0, 0.0).mirrored();
    let fruit = egg(0.2, 0.175, 0.2).cut(ball(0.03).at(0.0, 0.185, 0.0), 0.06);
    Toy::all([
        cloth(WHITE, fold.row(2, [0.0, 0.075, 0.0]).at(0.0, 0.02, 0.0)).paint(WATER, stripes),
        vinyl(YUZU, fruit.at(0.0, 0.26, 0.0)),
        vinyl(
            0x2f9e36,
            egg(0.12, 0.025, 0.06).roll(22.0).at(0.11, 0.47, 0.0),
        ),
    ])
}

fn body() -> Toy {
    let body = egg(0.56, 0.55, 0.5).at(0.0, 0.76, -0.14);
    let robe = body.grown(0.04).cut(
        patch(
            &[[-0.36, 1.4], [0.36, 1.4], [0.16, 0.5], [-0.16, 0.5]],
            0.02,
        ),
        0.03,
    );
    let dots = ball(0.07)
        .at(0.0, 0.92, 0.52)
        .around(10)
        .at(0.0, 0.0, -0.14);
    Toy::all([
        vinyl(FUR, body).airbrush(0xeebc7c, oval(0.0, 0.8, 0.28, 0.3), 0.08),
        cloth(ROBE, robe.within(above(0.66), 0.02))
            .paint(WHITE, dots)
            .detail(),
    ])
}

fn bath_duck() -> Toy {
    let body = egg(0.15, 0.12, 0.2).blend(ball(0.06).at(0.0, 0.08, -0.19), 0.06);
    Toy::all([
        vinyl(YELLOW, body.blend(ball(0.115).at(0.0, 0.18, 0.09), 0.02))
            .paint(INK, ball(0.024).at(0.075, 0.215, 0.17).mirrored()),
        vinyl(CORAL, egg(0.065, 0.028, 0.06).at(0.0, 0.16, 0.21)),
    ])
    .detail()
}

/// Held out along the axis that it swings about, so that the paw stays clear of the tub.
fn arm() -> Toy {
    let arm = tube(&[
        [0.36, 0.96, -0.08, 0.16],
        [0.7, 0.97, -0.06, 0.135],
        [0.92, 1.0, 0.14, 0.125],
    ]);
    vinyl(FUR, arm)
        .airbrush(DARK, ball(0.17).at(0.97, 1.0, 0.2), 0.06)
        .paint(WHITE, ball(0.39).at(0.36, 0.96, -0.08))
        .paint(ROBE, ball(0.34).at(0.36, 0.96, -0.08))
}

fn tub() -> Toy {
    let barrel = turned(&[[0.68, 0.27], [0.82, 0.75]], 0.04)
        .cut(drum(0.73, 0.3, 0.05).at(0.0, 0.92, 0.0), 0.03);
    let staves = block(0.011, 1.0, 1.0, 0.011).around(9);
    let hoops = band(0.5, 0.035).row(2, [0.0, 0.27, 0.0]);
    let ripple = ring(0.53, 0.016)
        .stretched(1.0, 1.0, 0.8)
        .at(0.0, 0.75, -0.02);
    Toy::all([
        wood(0xf0c078, barrel)
            .paint(0x9a6430, staves)
            .paint(RED, hoops),
        vinyl(WATER, drum(0.76, 0.04, 0.03).at(0.0, 0.71, 0.0)).paint(WHITE, ripple),
        vinyl(
            YUZU,
            ball(0.115)
                .at(-0.36, 0.75, 0.5)
                .and(ball(0.1).at(0.4, 0.75, -0.5)),
        )
        .detail(),
    ])
}

fn steam() -> Toy {
    let wisps = [
        wisp().scaled(0.95).roll(-14.0).at(0.62, 0.78, -0.42),
        wisp()
            .flipped()
            .scaled(0.8)
            .roll(14.0)
            .at(-0.62, 0.78, -0.4),
    ];
    Toy::all(wisps)
        .joint(Joint::Steam, [0.0, 0.8, 0.0])
        .detail()
}

fn leg() -> Toy {
    let toes = ball(0.065).row(3, [0.1, 0.0, 0.0]).at(0.04, 0.065, 0.26);
    vinyl(DARK, boot(0.17, 0.35).blend(toes, 0.03).at(0.32, 0.0, 0.42))
}
