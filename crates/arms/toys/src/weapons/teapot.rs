//! Raging Teapot: blue and white china, red in the face, blowing its lid.

use crate::kit::*;

const CHINA: Colour = 0xf6f8ff;
const COBALT: Colour = 0x1c4fd0;

pub fn toy() -> Toy {
    let belly = egg(0.47, 0.39, 0.46).at(0.0, 0.42, 0.0);
    let spout = tube(&[
        [0.0, 0.3, 0.36, 0.13],
        [0.0, 0.33, 0.56, 0.09],
        [0.0, 0.46, 0.69, 0.07],
    ])
    .blend(hoop(0.085, 0.04).pitch(-35.0).at(0.0, 0.5, 0.73), 0.02);
    let bore = ball(0.07).at(0.0, 0.51, 0.75);
    let handle = cord(
        0.055,
        &[
            [0.0, 0.62, -0.36],
            [0.0, 0.8, -0.54],
            [0.0, 0.58, -0.7],
            [0.0, 0.24, -0.38],
        ],
    );
    let blossom = ball(0.045)
        .at(0.0, 0.0, 0.07)
        .around(5)
        .pitch(90.0)
        .cast()
        .at(0.0, 0.42, 0.0);
    let blossoms = Shape::all([85.0, 135.0].map(|bearing| blossom.clone().yaw(bearing))).mirrored();
    Toy::all([
        vinyl(
            CHINA,
            belly.clone().blend(spout, 0.06).cut(bore.clone(), 0.015),
        )
        .airbrush(0xff4a3a, ball(0.17).at(0.26, 0.4, 0.36).mirrored(), 0.11)
        .mark(COBALT, below(0.17).and(above(0.73)))
        .paint(COBALT, blossoms)
        .paint(RED, bore.grown(0.075))
        .paint(INK, bore.grown(0.008)),
        vinyl(0x2a6cf0, handle),
        brass(ring(0.25, 0.04).at(0.0, 0.05, 0.0)),
        Eye::glare(0.105).pair(&belly, 0.19, 0.56),
        brows(
            NAVY,
            &belly,
            0.034,
            &[[0.05, 0.62], [0.16, 0.66], [0.26, 0.7]],
        ),
        Toy::all([lid().pitch(-14.0).roll(28.0).at(-0.12, 1.1, -0.08), steam()])
            .joint(Joint::Steam, [0.0, 0.8, 0.0]),
    ])
}

fn steam() -> Toy {
    let puffs = [
        [0.0, 0.86, -0.02, 0.16],
        [-0.03, 0.99, -0.05, 0.13],
        [0.2, 0.93, -0.04, 0.125],
        [0.34, 1.0, -0.04, 0.115],
        [0.23, 1.09, -0.08, 0.11],
        [-0.2, 0.86, -0.02, 0.1],
    ];
    let cloud = (puffs.iter()).fold(
        drum(0.1, 0.1, 0.08).at(0.0, 0.84, -0.02),
        |cloud, &[x, y, z, size]| cloud.blend(ball(size).at(x, y, z), 0.04),
    );
    vinyl(WHITE, cloud).emphasis(0.8)
}

fn lid() -> Toy {
    Toy::all([
        vinyl(COBALT, egg(0.25, 0.12, 0.25).within(above(-0.02), 0.03))
            .paint(CHINA, ball(0.04).at(0.0, 0.085, 0.17).around(7)),
        vinyl(
            YELLOW,
            ring(0.245, 0.028).and(ball(0.07).at(0.0, 0.16, 0.0)),
        ),
    ])
}
