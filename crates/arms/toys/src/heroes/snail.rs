//! Snail Knight: plumed helmet, lance and shield, under a shell with a door, windows and a turret.

use crate::kit::*;

const SKIN: Colour = 0xf7c63c;
const SHELL: Colour = 0x8a3ce0;
const WHORL: Colour = 0xe2c2ff;

pub fn toy() -> Toy {
    Toy::all([
        foot(),
        head().pitch(-20.0).at(0.0, 1.12, 0.68),
        house().at(0.0, 1.0, -0.42),
        shield()
            .scaled(1.25)
            .pitch(-14.0)
            .yaw(28.0)
            .at(0.56, 0.62, 0.92),
        lance()
            .stretched(1.25, 1.05, 1.25)
            .pitch(42.0)
            .roll(26.0)
            .at(-0.56, 0.6, 0.8)
            .joint(Joint::ArmRight, [-0.3, 0.65, 0.6]),
    ])
}

fn foot() -> Toy {
    let sole = tube(&[
        [0.0, 0.1, -1.25, 0.06],
        [0.0, 0.16, -0.5, 0.32],
        [0.0, 0.22, 0.4, 0.32],
        [0.0, 0.9, 0.66, 0.29],
    ]);
    let frill = egg(0.26, 0.1, 0.16)
        .row(6, [0.0, 0.0, 0.25])
        .at(0.38, 0.06, -0.08)
        .mirrored();
    let breastplate = egg(0.4, 0.36, 0.41)
        .at(0.0, 0.58, 0.6)
        .within(band(0.6, 0.22), 0.03);
    Toy::all([
        vinyl(SKIN, sole.blend(frill, 0.12).cut(below(0.0), 0.04)).airbrush(
            0xf0a838,
            below(0.08),
            0.1,
        ),
        steel(breastplate).paint(0xe8a93e, below(0.44).and(block(0.03, 1.0, 2.0, 0.02))),
    ])
}

fn head() -> Toy {
    let head = egg(0.42, 0.37, 0.38);
    let helmet = head
        .grown(0.05)
        .within(above(0.15).and(behind(-0.02)), 0.03);
    let visor = head
        .grown(0.1)
        .within(band(0.215, 0.07), 0.03)
        .within(before(-0.05), 0.03);
    let slits = stroke(0.013, &[[0.0, 0.185], [0.0, 0.245]]).row(5, [0.09, 0.0, 0.0]);
    let stalk = tube(&[
        [0.18, 0.25, 0.05, 0.07],
        [0.3, 0.42, 0.12, 0.055],
        [0.38, 0.52, 0.18, 0.06],
    ]);
    let eyes = ball(0.06).at(0.39, 0.58, 0.2).mirrored();
    let plume = tube(&[
        [0.0, 0.4, 0.05, 0.05],
        [0.0, 0.68, 0.06, 0.11],
        [0.0, 0.84, -0.08, 0.12],
        [0.0, 0.78, -0.28, 0.04],
    ]);
    let skin = vinyl(SKIN, head.clone()).airbrush(0xff8a6a, cheeks(0.26, -0.06, 0.06), 0.04);
    Toy::all([
        laughing(skin, &head, 0.0, 0.18, 0.16).emphasis(1.3),
        steel(helmet),
        steel(visor).paint(INK, slits).detail(),
        vinyl(SKIN, stalk).mirrored(),
        Eye::iris(0.18, BLUE).bulging().pair(&eyes, 0.39, 0.58),
        vinyl(RED, plume),
    ])
}

fn house() -> Toy {
    let whorl = coil([0.56, 0.06], 0.21, 0.24, 2.1)
        .at(0.0, 0.48, 0.0)
        .roll(-90.0)
        .mirrored();
    let shell = egg(0.72, 0.82, 0.82).blend(whorl, 0.04);
    let ribbon = coil([0.62, 0.06], 0.085, 0.24, 2.1)
        .at(0.0, 0.67, 0.0)
        .roll(-90.0)
        .mirrored();
    let window = Toy::all([
        glow(0xffd45c, disc(0.11, 0.04, 0.03)).paint(
            WALNUT,
            block(0.012, 1.0, 1.0, 0.01).and(block(1.0, 0.012, 1.0, 0.01)),
        ),
        vinyl(WALNUT, hoop(0.12, 0.035).at(0.0, 0.0, 0.02)),
    ]);
    let door = Toy::all([
        vinyl(WALNUT, block(0.17, 0.25, 0.17, 0.16)),
        vinyl(YELLOW, ball(0.03).at(0.08, -0.03, 0.16)),
    ]);
    Toy::all([
        vinyl(SHELL, shell.clone())
            .paint(
                WHORL,
                ribbon.and(ball(0.11).at(0.0, 0.0, 0.82).around(12).roll(90.0)),
            )
            .paint(YELLOW, block(0.03, 2.0, 2.0, 0.02).row(2, [0.44, 0.0, 0.0])),
        window
            .clone()
            .on(shell.clone().yaw(-90.0).front(0.0, 0.0))
            .yaw(90.0)
            .mirrored()
            .detail(),
        door.at(0.0, -0.05, 0.7).yaw(180.0).detail(),
        turret(window).at(0.0, 0.72, -0.05),
    ])
}

fn turret(window: Toy) -> Toy {
    let tiles = band(0.5, 0.012).row(3, [0.0, 0.1, 0.0]).at(0.0, 0.04, 0.0);
    let pennant = plate(&[[0.0, 0.0], [0.26, 0.07], [0.0, 0.14]], 0.018, 0.014).at(0.0, 0.84, 0.0);
    Toy::all([
        vinyl(CREAM, drum(0.27, 0.24, 0.04).at(0.0, 0.15, 0.0)),
        window.scaled(0.7).at(0.0, 0.2, 0.26).around(3).detail(),
        vinyl(
            RED,
            turned(&[[0.37, 0.38], [0.16, 0.56], [0.01, 0.78]], 0.025),
        )
        .paint(0xa01418, tiles),
        vinyl(
            YELLOW,
            pennant.and(limb([0.0, 0.7, 0.0, 0.018], [0.0, 1.0, 0.0, 0.018])),
        )
        .detail(),
    ])
}

fn shield() -> Toy {
    let outline = [
        [-0.2, 0.22],
        [0.2, 0.22],
        [0.2, -0.02],
        [0.13, -0.18],
        [0.0, -0.28],
        [-0.13, -0.18],
        [-0.2, -0.02],
    ];
    Toy::all([
        vinyl(WHITE, plate(&outline, 0.04, 0.04)).mark(BLUE, patch(&outline, 0.004).scaled(0.97)),
        vinyl(YELLOW, star(0.14, 0.06)).detail(),
        vinyl(
            SKIN,
            limb([0.0, 0.0, -0.1, 0.08], [-0.05, 0.02, -0.3, 0.08]),
        ),
    ])
}

fn lance() -> Toy {
    let spiral = band(0.0, 0.045)
        .roll(25.0)
        .row(5, [0.0, 0.19, 0.0])
        .at(0.0, 0.66, 0.0);
    Toy::all([
        vinyl(
            WHITE,
            turned(
                &[
                    [0.02, -0.25],
                    [0.02, 0.1],
                    [0.15, 0.1],
                    [0.07, 0.24],
                    [0.002, 1.15],
                ],
                0.02,
            ),
        )
        .paint(RED, spiral),
        vinyl(
            SKIN,
            ball(0.1).blend(limb([0.0, 0.0, 0.0, 0.07], [0.22, -0.1, -0.15, 0.08]), 0.03),
        ),
    ])
}
