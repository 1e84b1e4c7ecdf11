//! Astro Cat: an orange tabby in a white spacesuit and a glass helmet.

use crate::kit::*;

const FUR: Colour = 0xff800e;
const STRIPE: Colour = 0xb03a06;
const GREY: Colour = 0x8794ad;

pub fn toy() -> Toy {
    Toy::all([
        head().pitch(-12.0).at(0.0, 1.5, 0.02),
        helmet(),
        suit(),
        jet_pack(),
        tail(),
        arms(arm(), [0.36, 0.8, 0.0]),
        legs(leg(), [0.2, 0.42, 0.0]),
    ])
}

fn head() -> Toy {
    let skull = egg(0.54, 0.46, 0.48).blend(egg(0.61, 0.28, 0.44).at(0.0, -0.15, 0.03), 0.1);
    let head = skull.blend(egg(0.11, 0.08, 0.09).at(0.08, -0.18, 0.43).mirrored(), 0.04);
    let ear = limb([0.0, 0.0, 0.0, 0.21], [0.0, 0.33, 0.0, 0.045]).stretched(1.0, 1.0, 0.6);
    let inner_ear = patch(&[[-0.09, 0.1], [0.09, 0.1], [0.0, 0.28]], 0.015);
    let dart = |from: [f32; 2], to: [f32; 2]| {
        limb([from[0], from[1], 0.0, 0.055], [to[0], to[1], 0.0, 0.012]).cast()
    };
    let forehead = dart([0.0, 0.46], [0.0, 0.17]).and(dart([0.17, 0.46], [0.13, 0.26]).mirrored());
    let sides = dart([0.63, -0.02], [0.45, -0.04])
        .and(dart([0.65, -0.19], [0.46, -0.16]))
        .mirrored();
    let back = block(0.045, 1.0, 0.3, 0.04)
        .row(3, [0.17, 0.0, 0.0])
        .at(0.0, 0.7, -0.28);
    let mouth = stroke(
        0.012,
        &[[0.0, -0.14], [0.02, -0.2], [0.09, -0.225], [0.16, -0.18]],
    )
    .mirrored();
    let whisker = |y: f32, lift: f32| limb([0.28, y, 0.42, 0.016], [0.62, y + lift, 0.37, 0.011]);
    Toy::all([
        vinyl(FUR, head.clone())
            .airbrush(0xff5a5a, cheeks(0.38, -0.17, 0.07), 0.05)
            .paint(CREAM, oval(0.0, -0.3, 0.32, 0.22))
            .paint(
                0xe0405a,
                oval(0.0, -0.25, 0.06, 0.065).within(below(-0.21), 0.0),
            )
            .mark(STRIPE, forehead)
            .paint(STRIPE, sides.and(back))
            .paint(INK, mouth)
            .emphasis(1.4),
        vinyl(FUR, ear)
            .paint(PINK, inner_ear)
            .roll(-24.0)
            .at(0.3, 0.29, 0.02)
            .mirrored(),
        Eye::bead(0.145, 0x3fd07a).pair(&head, 0.25, 0.02),
        vinyl(PINK, egg(0.055, 0.038, 0.04).on(head.front(0.0, -0.11))),
        vinyl(WHITE, whisker(-0.16, 0.04).and(whisker(-0.2, -0.06)))
            .mirrored()
            .detail(),
    ])
}

fn helmet() -> Toy {
    let aerial = limb([0.84, 1.5, 0.0, 0.06], [0.92, 2.0, -0.05, 0.04]);
    Toy::all([
        glass(egg(0.8, 0.76, 0.76).at(0.0, 1.57, 0.02)),
        vinyl(CORAL, ring(0.46, 0.085).at(0.0, 0.98, 0.02)),
        steel(ring(0.53, 0.035).at(0.0, 1.04, 0.02)).detail(),
        vinyl(WHITE, aerial)
            .paint(CORAL, band(1.8, 0.035).row(2, [0.0, 0.14, 0.0]))
            .detail(),
        vinyl(RED, ball(0.105).at(0.93, 2.07, -0.05)).detail(),
        vinyl(WHITE, drum(0.17, 0.06, 0.05))
            .paint(CORAL, drum(0.09, 1.0, 0.05))
            .roll(90.0)
            .at(0.79, 1.46, 0.02)
            .mirrored(),
    ])
}

fn suit() -> Toy {
    let body = egg(0.43, 0.42, 0.37).at(0.0, 0.64, 0.0);
    let hose = cord(
        0.04,
        &[
            [0.16, 0.68, 0.35],
            [0.33, 0.6, 0.33],
            [0.47, 0.54, 0.02],
            [0.28, 0.6, -0.34],
        ],
    );
    let button = |colour, x| vinyl(colour, ball(0.036).at(x, -0.01, 0.045));
    let panel = Toy::all([
        vinyl(NAVY, block(0.17, 0.09, 0.05, 0.04)),
        Toy::all([
            button(RED, -0.095),
            button(YELLOW, 0.0),
            button(TEAL, 0.095),
        ])
        .detail(),
    ]);
    Toy::all([
        vinyl(WHITE, body.clone())
            .paint(BLUE, above(0.84))
            .paint(CORAL, band(0.82, 0.022)),
        vinyl(YELLOW, hose).mirrored().detail(),
        vinyl(BLUE, body.grown(0.02).within(band(0.47, 0.04), 0.02)).detail(),
        vinyl(YELLOW, star(0.1, 0.045).on(body.front(0.0, 0.47))).detail(),
        panel.on(body.front(0.0, 0.7)),
    ])
}

fn jet_pack() -> Toy {
    let tank = vinyl(CORAL, limb([0.0, 0.5, 0.0, 0.15], [0.0, 0.85, 0.0, 0.15]))
        .paint(WHITE, band(0.7, 0.05));
    let nozzle = steel(turned(&[[0.1, 0.28], [0.05, 0.4]], 0.02)).detail();
    Toy::all([
        vinyl(WHITE, block(0.28, 0.24, 0.12, 0.08).at(0.0, 0.7, -0.36)),
        Toy::all([tank, nozzle]).at(0.16, 0.0, -0.53).mirrored(),
    ])
}

fn tail() -> Toy {
    let curl = tube(&[
        [0.0, 0.36, -0.25, 0.08],
        [-0.45, 0.26, -0.48, 0.09],
        [-0.8, 0.45, -0.45, 0.1],
        [-0.86, 0.85, -0.42, 0.11],
    ]);
    vinyl(FUR, curl)
        .paint(
            STRIPE,
            band(0.0, 0.04)
                .row(4, [0.0, 0.18, 0.0])
                .roll(35.0)
                .at(-0.76, 0.48, 0.0),
        )
        .paint(CREAM, ball(0.15).at(-0.87, 0.94, -0.42))
}

fn arm() -> Toy {
    let sleeve = limb([0.36, 0.8, 0.0, 0.14], [0.58, 0.6, 0.1, 0.125]);
    let mitt = ball(0.135)
        .at(0.66, 0.52, 0.15)
        .blend(ball(0.06).at(0.6, 0.56, 0.27), 0.04);
    Toy::all([
        vinyl(WHITE, sleeve)
            .paint(CORAL, ball(0.215).at(0.36, 0.84, 0.0))
            .paint(BLUE, ball(0.18).at(0.36, 0.84, 0.0)),
        vinyl(
            GREY,
            ring(0.115, 0.04).pitch(-20.0).roll(46.0).at(0.58, 0.6, 0.1),
        )
        .detail(),
        vinyl(CORAL, mitt),
    ])
}

fn leg() -> Toy {
    let cuff = vinyl(CORAL, ring(0.135, 0.04).at(0.0, 0.25, 0.0)).detail();
    Toy::all([
        vinyl(WHITE, boot(0.175, 0.42))
            .paint(BLUE, oval(0.06, 0.06, 0.13, 0.1))
            .mark(CORAL, below(0.065)),
        cuff,
    ])
    .at(0.22, 0.0, 0.0)
}
