//! Mushroom Hero: a spotted red cap, a brave little face and a cape in the wind.

use crate::kit::*;

const STALK: Colour = 0xffeccd;
/// Cherry, with a pale rim: a chomper is scarlet.
const CAP: Colour = 0xe40c30;
const CAPE: Colour = 0x2a98ff;

pub fn toy() -> Toy {
    Toy::all([
        cap()
            .scaled(0.84)
            .pitch(-27.0)
            .roll(-6.0)
            .at(0.0, 1.58, -0.1),
        stalk(),
        cape(),
        arms(arm(), [0.38, 0.66, 0.0]),
        legs(leg(), [0.2, 0.36, 0.0]),
    ])
}

fn cap() -> Toy {
    let dome = egg(0.92, 0.72, 0.88).cut(below(-0.06), 0.2);
    let spot = |x, z, size| ball(size).on(dome.top(x, z));
    let spots = Shape::all([
        spot(0.05, 0.05, 0.22),
        spot(-0.42, 0.55, 0.2),
        spot(0.33, 0.66, 0.17),
        spot(0.72, 0.16, 0.19),
        spot(-0.68, -0.08, 0.2),
        spot(0.42, -0.52, 0.21),
        spot(-0.25, -0.66, 0.18),
        spot(-0.04, 0.83, 0.08),
        spot(-0.8, 0.35, 0.08),
    ]);
    let gills = limb([0.0, -0.06, 0.3, 0.014], [0.0, -0.06, 0.68, 0.022]).around(12);
    vinyl(CAP, dome.clone())
        .mark(STALK, below(0.09))
        .paint(0xe8b480, gills)
        .mark(WHITE, spots.grown(0.02))
}

fn stalk() -> Toy {
    let stalk = egg(0.5, 0.52, 0.46)
        .at(0.0, 1.08, 0.0)
        .blend(egg(0.4, 0.34, 0.36).at(0.0, 0.54, 0.0), 0.12)
        .blend(limb([0.0, 1.2, -0.02, 0.4], [0.0, 1.58, -0.2, 0.38]), 0.06);
    let skin = vinyl(STALK, stalk.clone()).airbrush(0xff9486, cheeks(0.33, 0.97, 0.08), 0.05);
    Toy::all([
        laughing(skin, &stalk, 0.99, 0.14, 0.14).emphasis(1.4),
        Eye::bead(0.11, 0xb4632a).pair(&stalk, 0.2, 1.13),
        brows(
            0x8a4520,
            &stalk,
            0.024,
            &[[0.11, 1.28], [0.2, 1.32], [0.29, 1.32]],
        )
        .detail(),
        vinyl(WALNUT, stalk.grown(0.02).within(band(0.43, 0.04), 0.02)).detail(),
        brass(block(0.07, 0.06, 0.03, 0.025).on(stalk.front(0.0, 0.43))).detail(),
    ])
}

fn cape() -> Toy {
    let folds = limb([0.0, 0.74, 0.26, 0.1], [0.0, 0.05, 0.62, 0.17]).around(9);
    let bell = turned(&[[0.62, -0.3], [0.3, 0.78]], 0.04).blend(folds, 0.1);
    let cape = bell
        .hollow(0.055)
        .within(band(0.43, 0.35), 0.03)
        .within(behind(0.0), 0.03);
    let fly = |piece: Toy| {
        piece
            .at(0.0, -0.75, 0.0)
            .stretched(1.45, 1.35, 1.0)
            .pitch(36.0)
            .at(0.0, 0.75, -0.02)
    };
    Toy::all([
        fly(cloth(CAPE, cape).paint(
            YELLOW,
            below(0.15).and(star(0.17, 1.0).stretched(0.8, 1.0, 1.0).at(0.0, 0.36, -1.0)),
        )),
        cloth(CAPE, ring(0.36, 0.07).pitch(8.0).at(0.0, 0.74, 0.0)),
        brass(star(0.125, 0.035).pitch(-10.0).at(0.0, 0.68, 0.44)),
    ])
}

fn arm() -> Toy {
    Toy::all([
        vinyl(
            STALK,
            tube(&[
                [0.32, 0.64, 0.03, 0.115],
                [0.68, 0.64, 0.06, 0.11],
                [0.88, 0.84, 0.1, 0.1],
            ]),
        ),
        vinyl(
            YELLOW,
            ball(0.185)
                .at(0.97, 1.02, 0.12)
                .blend(ball(0.08).at(0.85, 1.06, 0.24), 0.03)
                .blend(ring(0.11, 0.05).roll(-32.0).at(0.87, 0.84, 0.1), 0.02),
        ),
    ])
}

fn leg() -> Toy {
    vinyl(CAP, boot(0.155, 0.34))
        .paint(CREAM, below(0.05))
        .mark(STALK, above(0.24))
        .at(0.2, 0.0, 0.0)
}
