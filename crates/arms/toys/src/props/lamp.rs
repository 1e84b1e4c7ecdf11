//! A brass desk lamp with a jointed arm, leaning its lit shade to the front.

use crate::kit::*;

pub fn toy() -> Toy {
    Toy::all([base(), arm(), shade().pitch(-58.0).at(0.0, 1.78, 0.48)])
}

fn base() -> Toy {
    let foot = drum(0.47, 0.04, 0.035)
        .at(0.0, 0.09, 0.0)
        .blend(egg(0.36, 0.11, 0.36).at(0.0, 0.12, 0.0), 0.02)
        .blend(drum(0.075, 0.1, 0.03).at(0.0, 0.25, 0.0), 0.08);

    let flex = cord(
        0.028,
        &[
            [0.0, 0.06, -0.45],
            [-0.04, 0.03, -0.68],
            [0.16, 0.03, -0.88],
            [0.42, 0.03, -0.8],
            [0.42, 0.03, -0.58],
            [0.22, 0.06, -0.6],
            [0.3, 0.1, -0.8],
            [0.6, 0.03, -0.82],
            [0.72, 0.03, -0.55],
            [0.6, 0.03, -0.32],
            [0.68, 0.05, -0.12],
        ],
    );
    Toy::all([
        wood(WALNUT, drum(0.54, 0.035, 0.03).at(0.0, 0.035, 0.0)),
        brass(foot),
        wood(RED, drum(0.04, 0.05, 0.025).at(0.0, 0.21, 0.26)).detail(),
        wood(0xc02c20, flex).detail(),
        wood(CREAM, block(0.075, 0.05, 0.08, 0.035).at(0.69, 0.05, -0.05)).detail(),
        brass(
            block(0.014, 0.022, 0.06, 0.012)
                .row(2, [0.07, 0.0, 0.0])
                .at(0.69, 0.05, 0.07),
        )
        .detail(),
    ])
    .at(0.0, 0.0, -0.3)
}

fn arm() -> Toy {
    let rods = |from: [f32; 2], to: [f32; 2]| {
        limb(
            [0.055, from[0], from[1], 0.032],
            [0.055, to[0], to[1], 0.032],
        )
        .mirrored()
    };
    let knuckle = |[y, z]: [f32; 2]| {
        drum(0.08, 0.085, 0.03)
            .blend(drum(0.035, 0.14, 0.025), 0.01)
            .roll(90.0)
            .at(0.0, y, z)
    };
    let (hip, elbow, wrist) = ([0.36, -0.3], [1.25, -0.62], [1.92, 0.26]);
    let spring = coil([0.035, 0.035], 0.011, 0.4, 9.0)
        .pitch(-20.0)
        .at(0.0, 0.52, -0.28);
    Toy::all([
        brass(rods(hip, elbow).and(rods(elbow, wrist))),
        brass(Shape::all([hip, elbow, wrist].map(knuckle))),
        brass(spring).detail().emphasis(0.6),
    ])
}

fn shade() -> Toy {
    let dome = egg(0.46, 0.46, 0.46).at(0.0, -0.32, 0.0);
    let shell = dome
        .hollow(0.04)
        .within(above(-0.3), 0.02)
        .blend(drum(0.12, 0.11, 0.05).at(0.0, 0.2, 0.0), 0.06);
    Toy::all([
        brass(shell.and(ring(0.465, 0.03).at(0.0, -0.3, 0.0))).paint(0x1d7a56, band(-0.08, 0.13)),
        glow(
            0xffa848,
            dome.grown(-0.045).hollow(0.04).within(above(-0.28), 0.02),
        )
        .detail(),
        glow(
            0xfff6dc,
            ball(0.17)
                .at(0.0, -0.22, 0.0)
                .blend(drum(0.07, 0.12, 0.03), 0.08),
        ),
    ])
}
