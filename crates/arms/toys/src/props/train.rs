//! A wooden toy train, running along X: a smiling engine with its driver, and a wagon of building
//! blocks.

use crate::kit::*;

const GREEN: Colour = 0x2a9a52;

pub fn toy() -> Toy {
    let coupling = brass(
        limb([-0.3, 0.26, 0.0, 0.035], [0.1, 0.26, 0.0, 0.035]).and(ball(0.06).at(-0.1, 0.26, 0.0)),
    );
    Toy::all([
        engine().at(0.75, 0.0, 0.0),
        coupling,
        wagon().at(-0.85, 0.0, 0.0),
    ])
}

fn engine() -> Toy {
    let along = |shape: Shape, x: f32| shape.roll(90.0).at(x, 0.6, 0.0);
    let windows = block(0.19, 0.22, 1.0, 0.08)
        .and(block(1.0, 0.22, 0.21, 0.08))
        .at(-0.42, 0.94, 0.0);
    let cab = block(0.26, 0.46, 0.29, 0.035)
        .at(-0.42, 0.78, 0.0)
        .cut(windows, 0.02);
    let roof = egg(2.0, 0.13, 0.42)
        .within(block(0.32, 0.1, 0.36, 0.03).at(0.0, 0.1, 0.0), 0.03)
        .at(-0.42, 1.22, 0.0);
    let funnel = turned(
        &[[0.07, 0.8], [0.08, 0.98], [0.15, 1.12], [0.13, 1.18]],
        0.02,
    )
    .cut(ball(0.1).at(0.0, 1.22, 0.0), 0.02);
    let cowcatcher = plate(&[[0.66, 0.3], [0.88, 0.1], [0.66, 0.1]], 0.27, 0.025);
    Toy::all([
        wood(BEECH, block(0.72, 0.06, 0.3, 0.035).at(0.0, 0.3, 0.0)),
        wood(GREEN, along(drum(0.26, 0.42, 0.06), 0.22)),
        face(CREAM)
            .scaled(0.25)
            .pitch(-14.0)
            .yaw(46.0)
            .at(0.68, 0.62, 0.03),
        driver().pitch(14.0).at(-0.42, 0.68, 0.2),
        brass(Shape::all(
            [0.0, 0.27, 0.54].map(|x| along(ring(0.258, 0.018), x)),
        ))
        .detail(),
        brass(limb([0.08, 0.8, 0.0, 0.09], [0.08, 0.9, 0.0, 0.08])),
        wood(RED, cab),
        wood(BLUE, roof),
        wood(RED, funnel.at(0.43, 0.0, 0.0)).paint(YELLOW, band(1.1, 0.03)),
        wood(RED, cowcatcher),
        brass(
            limb([-0.4, 0.27, 0.41, 0.024], [0.48, 0.17, 0.41, 0.024])
                .row(2, [0.0, 0.0, 0.82])
                .at(0.0, 0.0, -0.41),
        )
        .detail(),
        wheels(0.27).at(-0.4, 0.0, 0.0),
        wheels(0.17).row(2, [0.38, 0.0, 0.0]).at(0.29, 0.0, 0.0),
    ])
}

fn wagon() -> Toy {
    let tub =
        block(0.55, 0.17, 0.3, 0.035).cut(block(0.48, 0.2, 0.23, 0.03).at(0.0, 0.12, 0.0), 0.02);
    let cube = wood(YELLOW, block(0.17, 0.17, 0.17, 0.03))
        .paint(RED, star(0.12, 1.0).and(star(0.12, 1.0).face_up()));
    Toy::all([
        wood(BLUE, tub.at(0.0, 0.44, 0.0)).paint(CREAM, band(0.52, 0.02)),
        cube.roll(10.0).at(0.26, 0.66, 0.0),
        wood(CORAL, ball(0.17).at(-0.06, 0.62, 0.05)).paint(CREAM, band(0.66, 0.035)),
        wood(
            BEECH,
            drum(0.11, 0.24, 0.03).roll(14.0).at(-0.34, 0.68, -0.06),
        ),
        wheels(0.17).row(2, [0.64, 0.0, 0.0]),
    ])
}

/// A pair on one axle, resting on the ground.
fn wheels(radius: f32) -> Toy {
    let wheel =
        disc(radius, 0.05, 0.03).cut(disc(radius * 0.68, 0.03, 0.02).at(0.0, 0.0, 0.06), 0.02);
    let one = Toy::all([
        wood(BEECH, wheel).mark(RED, oval(0.0, 0.0, radius * 0.68, radius * 0.68)),
        brass(ball(0.05).at(0.0, 0.0, 0.04)).detail(),
    ]);
    one.at(0.0, radius, 0.35).around(2)
}

/// A painted wooden ball of radius 1.
fn face(colour: Colour) -> Toy {
    wood(colour, ball(1.0))
        .paint(PINK, cheeks(0.6, -0.16, 0.19))
        .mark(INK, oval(0.34, 0.2, 0.15, 0.21).mirrored())
        .paint(
            WHITE,
            oval(0.0, 0.28, 0.055, 0.055)
                .row(2, [0.68, 0.0, 0.0])
                .at(-0.04, 0.0, 0.0),
        )
        .paint(INK, smile(-0.42, 0.34, 0.22, 0.055))
        .emphasis(1.5)
}

fn driver() -> Toy {
    let cap = egg(0.155, 0.09, 0.155).blend(egg(0.11, 0.025, 0.11).at(0.0, -0.02, 0.11), 0.02);
    Toy::all([
        wood(YELLOW, drum(0.12, 0.1, 0.06).at(0.0, 0.04, 0.0)),
        Toy::all([
            face(0xffc490).scaled(0.16),
            wood(GREEN, cap.at(0.0, 0.12, -0.01)),
        ])
        .pitch(-34.0)
        .at(0.0, 0.25, 0.02),
    ])
}
