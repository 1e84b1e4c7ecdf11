//! Office Penguin: shirt, tie and spectacles, late for a meeting with a briefcase and a coffee.

use crate::kit::*;

const COAT: Colour = 0x3068e8;
const SHIRT: Colour = 0x94d0ff;
const BEAK: Colour = 0xff9a12;

pub fn toy() -> Toy {
    Toy::all([
        head().scaled(0.95).pitch(-10.0).at(0.0, 1.56, 0.14),
        body(),
        Toy::all([flipper(), briefcase().yaw(50.0).at(0.95, 0.4, 0.16)])
            .joint(Joint::ArmLeft, [0.48, 1.0, 0.0]),
        Toy::all([flipper(), coffee().at(0.91, 0.68, 0.22)])
            .flipped()
            .joint(Joint::ArmRight, [-0.48, 1.0, 0.0]),
        legs(
            vinyl(BEAK, webbed_foot(0.34).at(0.24, 0.0, 0.16)),
            [0.24, 0.3, 0.0],
        ),
    ])
}

fn head() -> Toy {
    let head = egg(0.56, 0.5, 0.52);
    let mask = oval(0.2, 0.0, 0.24, 0.3)
        .mirrored()
        .and(oval(0.0, -0.22, 0.42, 0.26));
    let plume = |fan: f32| {
        tube(&[
            [0.15, 0.32, 0.37, 0.035],
            [0.36 - fan * 0.1, 0.36 + fan * 0.07, 0.14, 0.075],
            [0.56 - fan * 0.19, 0.36 + fan * 0.1, -0.18, 0.08],
            [0.8 - fan * 0.3, 0.46 + fan * 0.12, -0.46, 0.025],
        ])
    };
    let beak = limb([0.0, 0.0, 0.0, 0.13], [0.0, -0.03, 0.22, 0.035]).stretched(1.25, 0.75, 1.0);
    let lens = hoop(0.165, 0.022).yaw(14.0).at(0.215, 0.05, 0.54);
    let temple = cord(
        0.018,
        &[[0.375, 0.07, 0.5], [0.53, 0.09, 0.24], [0.55, 0.08, 0.0]],
    );
    let bridge = limb([-0.05, 0.08, 0.58, 0.02], [0.05, 0.08, 0.58, 0.02]);
    Toy::all([
        vinyl(COAT, head.clone())
            .airbrush(0xffb010, ball(0.17).at(0.5, -0.24, 0.0).mirrored(), 0.07)
            .mark(WHITE, mask)
            .airbrush(0xffa090, cheeks(0.33, -0.2, 0.055), 0.04),
        vinyl(YELLOW, Shape::all([0.0, 1.0, 2.0].map(plume)))
            .airbrush(BEAK, behind(-0.36), 0.12)
            .mirrored(),
        vinyl(BEAK, beak)
            .paint(0xb85406, band(-0.02, 0.009))
            .at(0.0, -0.15, 0.48),
        Eye::bead(0.105, 0x4a8fe0).pair(&head, 0.205, 0.05),
        vinyl(RED, lens.and(temple).mirrored().and(bridge)).detail(),
    ])
}

fn body() -> Toy {
    let body = egg(0.68, 0.62, 0.66).at(0.0, 0.7, -0.07);
    let tail = limb([0.0, 0.26, -0.5, 0.16], [0.0, 0.3, -0.88, 0.035]).stretched(2.0, 1.0, 1.0);
    let shirt = body.grown(0.02).within(above(0.42), 0.02);
    let blade = patch(
        &[
            [-0.035, 1.0],
            [0.035, 1.0],
            [0.11, 0.56],
            [0.0, 0.43],
            [-0.11, 0.56],
        ],
        0.015,
    );
    let tie = body.grown(0.06).within(blade.clone(), 0.02);
    let collar = body.grown(0.075).within(
        patch(&[[0.04, 1.08], [0.19, 0.93], [0.34, 1.14]], 0.015),
        0.02,
    );
    let pocket = body.grown(0.04).within(
        patch(&[[0.24, 0.8], [0.4, 0.8], [0.4, 0.67], [0.25, 0.66]], 0.015),
        0.015,
    );
    Toy::all([
        vinyl(COAT, body.clone().blend(tail, 0.06)).mark(WHITE, oval(0.0, 0.4, 0.4, 0.4)),
        cloth(SHIRT, shirt.clone())
            .mark(RED, blade.grown(-0.005))
            .paint(
                RED,
                stroke(0.055, &[[-0.36, 0.42], [0.0, 0.92], [0.36, 1.3]])
                    .mirrored()
                    .yaw(180.0),
            ),
        cloth(
            WHITE,
            collar
                .mirrored()
                .and(ring(0.41, 0.065).pitch(12.0).at(0.0, 1.2, 0.07)),
        )
        .detail(),
        cloth(0x5aa6f0, pocket).detail(),
        sticky_note().on(shirt.top(0.36, -0.48)).detail(),
        vinyl(YELLOW, piping(&shirt, 0.022, &[[0.3, 0.8], [0.3, 0.9]])).detail(),
        vinyl(RED, tie).paint(
            YELLOW,
            band(0.0, 0.014)
                .row(4, [0.0, 0.11, 0.0])
                .roll(30.0)
                .at(0.0, 0.72, 0.0),
        ),
        vinyl(
            RED,
            egg(0.075, 0.065, 0.06).on(shirt.grown(0.03).front(0.0, 1.01)),
        ),
    ])
}

fn flipper() -> Toy {
    let flipper = egg(0.085, 0.34, 0.17).at(0.0, -0.26, 0.0);
    let sleeve = egg(0.14, 0.24, 0.2)
        .at(0.0, -0.1, 0.0)
        .within(above(-0.2), 0.03);
    Toy::all([vinyl(COAT, flipper), vinyl(SHIRT, sleeve).detail()])
        .pitch(-14.0)
        .roll(40.0)
        .at(0.57, 1.02, 0.0)
}

fn briefcase() -> Toy {
    let lid_line = block(1.0, 1.0, 0.008, 0.008);
    Toy::all([
        vinyl(0xc8641e, block(0.3, 0.2, 0.09, 0.045)).paint(0x47220e, lid_line),
        vinyl(0x47220e, hoop(0.085, 0.025).at(0.0, 0.21, 0.0)),
        vinyl(YELLOW, block(0.035, 0.04, 0.1, 0.02).at(0.18, 0.17, 0.0))
            .mirrored()
            .detail(),
    ])
}

fn coffee() -> Toy {
    Toy::all([
        vinyl(WHITE, turned(&[[0.075, -0.14], [0.11, 0.14]], 0.02)).mark(0x1fa06a, band(0.0, 0.06)),
        vinyl(
            0x47220e,
            drum(0.14, 0.025, 0.02)
                .blend(drum(0.1, 0.05, 0.02), 0.01)
                .at(0.0, 0.16, 0.0),
        ),
    ])
}

fn sticky_note() -> Toy {
    let scribble = stroke(0.014, &[[-0.09, 0.0], [0.09, 0.0]]).row(3, [0.0, 0.07, 0.0]);
    vinyl(0xffe428, block(0.16, 0.16, 0.022, 0.02))
        .paint(INK, scribble)
        .roll(14.0)
        .at(0.0, 0.0, 0.012)
}
