//! Ramen Ronin: a scowling samurai with a crested helmet, a sword, chopsticks and a steaming bowl.

use crate::kit::*;

const SKIN: Colour = 0xffbc84;
const HAIR: Colour = 0x5c3a38;
const ROBE: Colour = 0x3a8cff;
const NOODLE: Colour = 0xffd440;

pub fn toy() -> Toy {
    Toy::all([
        head().pitch(-12.0).at(0.0, 1.46, -0.05),
        armour(),
        sword().scaled(0.85).roll(72.0).at(0.0, 0.58, -0.44),
        bowl().pitch(8.0).at(0.76, 0.78, 0.52),
        bowl_arm(),
        chopstick_arm().joint(Joint::ArmRight, [-0.36, 0.9, 0.0]),
        legs(leg(), [0.2, 0.42, 0.0]),
    ])
}

fn head() -> Toy {
    let head = egg(0.52, 0.46, 0.47).blend(egg(0.5, 0.28, 0.42).at(0.0, -0.17, 0.04), 0.08);
    Toy::all([
        vinyl(
            SKIN,
            head.clone()
                .blend(ball(0.05).on(head.front(0.0, -0.13)), 0.04),
        )
        .airbrush(0xff8a70, cheeks(0.35, -0.17, 0.07), 0.05)
        .mark(
            INK,
            stroke(0.018, &[[-0.11, -0.26], [0.02, -0.28], [0.14, -0.21]]),
        )
        .emphasis(1.3),
        helmet(&head),
        Eye::iris(0.115, 0x7a4018)
            .lid(SKIN, 0.25, 16.0)
            .pair(&head, 0.22, -0.04),
        brows(
            HAIR,
            &head,
            0.036,
            &[[0.1, 0.07], [0.22, 0.125], [0.35, 0.15]],
        ),
    ])
}

fn helmet(head: &Shape) -> Toy {
    let dome = head.grown(0.08).within(above(0.21), 0.03);
    let neck_guard = turned(&[[0.68, -0.12], [0.5, 0.26]], 0.03).within(behind(0.04), 0.04);
    let crest = tube(&[
        [0.0, -0.28, 0.0, 0.085],
        [0.24, -0.2, 0.0, 0.08],
        [0.42, 0.02, 0.0, 0.06],
        [0.46, 0.3, 0.0, 0.02],
    ]);
    Toy::all([
        vinyl(WHITE, dome),
        vinyl(RED, neck_guard.and(ring(0.5, 0.05).at(0.0, 0.24, 0.0)))
            .paint(YELLOW, below(-0.07).and(band(0.07, 0.018))),
        brass(
            crest
                .mirrored()
                .stretched(1.0, 1.0, 0.55)
                .pitch(-24.0)
                .at(0.0, 0.6, 0.37),
        ),
        vinyl(RED, disc(0.1, 0.04, 0.035).pitch(-20.0).at(0.0, 0.34, 0.54)),
        brass(egg(0.1, 0.07, 0.1).at(0.0, 0.54, 0.0)).detail(),
    ])
}

fn armour() -> Toy {
    let robe = egg(0.42, 0.42, 0.35).at(0.0, 0.72, 0.0);
    let skirt = turned(&[[0.44, 0.28], [0.33, 0.6]], 0.04).stretched(1.0, 1.0, 0.88);
    let collar = stroke(0.035, &[[-0.22, 1.05], [0.06, 0.7]])
        .and(stroke(0.035, &[[0.22, 1.05], [0.0, 0.78]]));
    let shoulder = vinyl(RED, block(0.19, 0.16, 0.045, 0.04)).paint(YELLOW, below(-0.1));
    Toy::all([
        cloth(ROBE, robe.clone().and(skirt)).paint(WHITE, collar),
        cloth(YELLOW, robe.grown(0.035).within(band(0.6, 0.055), 0.02)),
        shoulder
            .pitch(-48.0)
            .yaw(90.0)
            .at(0.53, 0.93, 0.0)
            .mirrored(),
    ])
}

fn sword() -> Toy {
    Toy::all([
        vinyl(
            RED,
            tube(&[
                [0.08, -0.85, 0.0, 0.055],
                [0.0, -0.1, 0.0, 0.065],
                [0.0, 0.66, 0.0, 0.065],
            ]),
        ),
        vinyl(YELLOW, drum(0.14, 0.025, 0.022).at(0.0, 0.68, 0.0)),
        vinyl(WHITE, drum(0.065, 0.2, 0.04).at(0.0, 0.89, 0.0)),
    ])
}

fn bowl() -> Toy {
    let outside = egg(0.46, 0.42, 0.46).at(0.0, 0.12, 0.0);
    let bowl = outside
        .grown(0.03)
        .within(below(0.04), 0.03)
        .blend(ring(0.455, 0.04).at(0.0, 0.07, 0.0), 0.03)
        .blend(drum(0.2, 0.04, 0.025).at(0.0, -0.32, 0.0), 0.03);

    let noodle = |radius| ring(radius, 0.027);
    let noodles = Shape::all([0.06, 0.12, 0.18].map(noodle))
        .pitch(-8.0)
        .at(-0.1, 0.075, 0.08);
    let half_egg = vinyl(WHITE, egg(0.1, 0.07, 0.13).within(below(0.025), 0.02))
        .mark(0xff9410, ball(0.06).at(0.0, 0.02, 0.01));
    let fish_cake = vinyl(WHITE, drum(0.09, 0.025, 0.02)).paint(
        0xff4f8a,
        coil([0.0, 0.065], 0.013, 0.0, 1.75).at(0.0, 0.025, 0.0),
    );
    let onions = ball(0.03).at(0.0, 0.09, 0.06).around(3).at(0.02, 0.0, -0.1);
    Toy::all([
        vinyl(RED, bowl).paint(WHITE, above(0.04)),
        vinyl(0xc4661a, drum(0.43, 0.03, 0.025).at(0.0, 0.03, 0.0)),
        vinyl(NOODLE, noodles),
        half_egg.yaw(-30.0).at(0.22, 0.085, 0.16),
        fish_cake.pitch(15.0).at(0.22, 0.1, -0.12).detail(),
        vinyl(0x4cc23a, onions).detail(),
        vinyl(
            0x17381f,
            block(0.11, 0.13, 0.018, 0.016)
                .pitch(-20.0)
                .yaw(20.0)
                .at(-0.1, 0.16, -0.3),
        )
        .detail(),
        Toy::all([
            wisp().scaled(0.7).roll(-16.0).at(0.32, 0.08, -0.08),
            wisp().flipped().scaled(0.4).roll(-10.0).at(0.14, 0.1, 0.06),
        ])
        .joint(Joint::Steam, [0.0, 0.1, 0.0]),
    ])
}

fn bowl_arm() -> Toy {
    Toy::all([
        cloth(ROBE, limb([0.36, 0.88, 0.0, 0.13], [0.6, 0.56, 0.16, 0.15])),
        vinyl(SKIN, egg(0.11, 0.09, 0.15).at(0.72, 0.4, 0.38)),
    ])
}

fn chopstick_arm() -> Toy {
    let stick = |x: f32| limb([-0.68, 0.55, 0.3, 0.036], [x, 1.3, 0.55, 0.026]);
    Toy::all([
        vinyl(
            ROBE,
            limb([-0.36, 0.88, 0.0, 0.13], [-0.6, 0.68, 0.16, 0.15]),
        ),
        vinyl(SKIN, ball(0.115).at(-0.7, 0.7, 0.34)),
        vinyl(BEECH, stick(-0.74).and(stick(-0.88))),
    ])
}

fn leg() -> Toy {
    Toy::all([
        vinyl(ROBE, turned(&[[0.17, 0.18], [0.12, 0.45]], 0.03)),
        vinyl(WHITE, egg(0.115, 0.09, 0.18).at(0.0, 0.1, 0.08)),
        vinyl(BEECH, block(0.135, 0.03, 0.22, 0.028).at(0.0, 0.03, 0.07)).detail(),
    ])
    .yaw(12.0)
    .at(0.21, 0.0, 0.0)
}
