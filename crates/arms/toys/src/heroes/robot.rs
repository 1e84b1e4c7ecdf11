//! Clockwork Bot: a riveted tin robot with lamp eyes, a dial, pincers and a key in its back.

use crate::kit::*;

const TIN: Colour = 0x14bcd0;
const SILVER: Colour = 0xb9c4d2;

pub fn toy() -> Toy {
    Toy::all([
        head().pitch(-10.0).at(0.0, 1.56, 0.0),
        body(),
        wind_up_key().scaled(1.0).at(0.0, 0.68, -0.5),
        arms(arm(), [0.5, 0.98, 0.0]),
        legs(leg(), [0.24, 0.48, 0.0]),
    ])
}

fn head() -> Toy {
    let teeth = block(0.009, 1.0, 1.0, 0.008).row(5, [0.085, 0.0, 0.0]);
    let grille = block(0.27, 0.13, 0.03, 0.03)
        .within(egg(0.3, 0.15, 1.0).at(0.0, 0.05, 0.0), 0.02)
        .within(below(0.04), 0.02);
    let eye = |x: f32| {
        let lamp = glow(0xffd23c, egg(0.135, 0.135, 0.07))
            .mark(INK, oval(-x * 0.08, 0.0, 0.07, 0.08))
            .paint(WHITE, oval(-0.035, 0.04, 0.028, 0.028));
        Toy::all([steel(hoop(0.15, 0.035)), lamp.emphasis(1.5)]).at(x, 0.07, 0.39)
    };
    let ear = Toy::all([
        vinyl(RED, drum(0.16, 0.06, 0.04)),
        steel(turned(&[[0.07, 0.05], [0.02, 0.17]], 0.02)).detail(),
    ]);
    let rivets = ball(0.028)
        .row(2, [0.0, 0.46, 0.0])
        .at(0.41, 0.0, 0.375)
        .mirrored();
    Toy::all([
        vinyl(TIN, block(0.52, 0.36, 0.39, 0.14))
            .paint(CREAM, block(0.14, 1.0, 1.0, 0.05).within(behind(0.22), 0.0))
            .paint(YELLOW, block(0.34, 0.2, 0.1, 0.06).at(0.0, 0.0, -0.4))
            .paint(
                NAVY,
                block(0.26, 0.022, 0.1, 0.02)
                    .row(3, [0.0, 0.1, 0.0])
                    .at(0.0, 0.0, -0.4),
            )
            .mark(NAVY, block(0.44, 0.29, 0.1, 0.09).at(0.0, 0.0, 0.4)),
        vinyl(WHITE, grille).paint(INK, teeth).at(0.0, -0.18, 0.385),
        vinyl(
            RED,
            block(0.15, 0.035, 0.05, 0.03)
                .roll(12.0)
                .at(0.22, 0.27, 0.42),
        )
        .mirrored()
        .detail(),
        eye(0.21),
        eye(-0.21),
        ear.roll(-90.0).at(0.55, 0.0, 0.0).mirrored(),
        steel(rivets).detail(),
        vinyl(RED, egg(0.2, 0.1, 0.2).at(0.0, 0.36, 0.0)),
        steel(coil([0.05, 0.035], 0.018, 0.2, 3.0).at(0.0, 0.44, 0.0)).detail(),
        steel(drum(0.012, 0.14, 0.012).at(0.0, 0.54, 0.0)),
        glow(0xff2a10, ball(0.085).at(0.0, 0.7, 0.0)),
    ])
}

fn body() -> Toy {
    let dial = Toy::all([
        steel(hoop(0.13, 0.025)),
        vinyl(WHITE, disc(0.13, 0.015, 0.014))
            .paint(CORAL, patch(&[[0.0, 0.0], [0.2, 0.0], [0.12, 0.2]], 0.004))
            .paint(INK, stroke(0.012, &[[0.0, 0.0], [-0.05, 0.08]])),
    ]);
    let button = |colour, y| vinyl(colour, block(0.08, 0.032, 0.03, 0.026).at(0.19, y, 0.35));
    let rivets = ball(0.026).row(6, [0.14, 0.0, 0.0]).at(0.0, 0.56, 0.335);
    Toy::all([
        vinyl(TIN, block(0.46, 0.34, 0.34, 0.1).at(0.0, 0.8, 0.0))
            .mark(RED, block(0.35, 0.19, 0.1, 0.06).at(0.0, 0.86, 0.36))
            .paint(YELLOW, below(0.62)),
        motor().at(0.0, 0.82, -0.4),
        steel(ring(0.19, 0.05).row(2, [0.0, 0.07, 0.0]).at(0.0, 1.18, 0.0)),
        dial.at(-0.14, 0.86, 0.35),
        Toy::all([
            button(YELLOW, 0.95),
            button(WHITE, 0.86),
            button(TEAL, 0.77),
        ])
        .detail(),
        steel(rivets).detail(),
    ])
}

fn arm() -> Toy {
    let hose = limb([0.54, 0.96, 0.0, 0.075], [0.72, 0.72, 0.16, 0.075]);
    let ribs = ring(0.075, 0.03)
        .row(3, [0.0, 0.075, 0.0])
        .pitch(-28.0)
        .roll(37.0)
        .at(0.66, 0.8, 0.11);
    let pincer = ring(0.13, 0.075)
        .cut(block(0.05, 0.2, 0.15, 0.02).at(0.0, 0.0, 0.14), 0.03)
        .pitch(25.0)
        .yaw(20.0);
    Toy::all([
        vinyl(RED, ball(0.14).at(0.52, 0.98, 0.0)),
        vinyl(SILVER, hose.blend(ribs, 0.01)),
        vinyl(YELLOW, pincer.at(0.78, 0.63, 0.29)),
    ])
}

fn leg() -> Toy {
    let shoe = block(0.18, 0.2, 0.27, 0.13)
        .within(above(0.0), 0.03)
        .at(0.0, 0.0, 0.07);
    Toy::all([
        vinyl(WHITE, drum(0.135, 0.2, 0.04).at(0.0, 0.33, 0.0))
            .paint(TIN, band(0.32, 0.015).row(2, [0.0, 0.08, 0.0])),
        vinyl(RED, shoe).paint(CREAM, below(0.05)),
    ])
    .at(0.25, 0.0, 0.0)
}

/// The housing that the key winds, its top striped like a hazard.
fn motor() -> Toy {
    let stripes = block(0.04, 1.0, 1.0, 0.02)
        .yaw(30.0)
        .row(4, [0.19, 0.0, 0.0]);
    vinyl(RED, block(0.38, 0.26, 0.2, 0.08)).paint(WHITE, stripes.within(above(0.08), 0.0))
}
