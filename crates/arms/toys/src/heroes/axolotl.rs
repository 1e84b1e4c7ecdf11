//! Axolotl: a beaming pink explorer with feathery gills, a sun helmet and a packed rucksack.

use crate::kit::*;

const SKIN: Colour = 0xff8cb0;
const GILL: Colour = 0xf22e7a;
const KHAKI: Colour = 0xdcb060;
const VEST: Colour = 0x4f8a3c;

pub fn toy() -> Toy {
    Toy::all([
        head().pitch(-12.0).at(0.0, 1.36, 0.03),
        body(),
        rucksack(),
        arms(arm(), [0.32, 0.8, 0.0]),
        legs(leg(), [0.2, 0.4, 0.0]),
    ])
}

fn head() -> Toy {
    let head = egg(0.64, 0.46, 0.5).blend(egg(0.66, 0.28, 0.48).at(0.0, -0.13, 0.03), 0.08);
    let skin = vinyl(SKIN, head.clone())
        .airbrush(0xffd6de, oval(0.0, -0.36, 0.4, 0.16), 0.08)
        .airbrush(0xff5c8c, cheeks(0.46, -0.13, 0.09), 0.05)
        .paint(0xc23a6a, cheeks(0.05, -0.01, 0.016));
    let gill_at = |degrees: f32, size: f32| gill().scaled(size).at(0.56, 0.0, -0.08).roll(degrees);
    Toy::all([
        laughing(skin, &head, -0.1, 0.19, 0.16).emphasis(1.3),
        Eye::bead(0.13, 0x9a4ad0).pair(&head, 0.33, 0.04),
        Toy::all([gill_at(36.0, 1.0), gill_at(8.0, 1.05), gill_at(-20.0, 0.85)]).mirrored(),
        helmet()
            .scaled(0.86)
            .pitch(4.0)
            .roll(12.0)
            .at(-0.06, 0.4, 0.05),
    ])
}

fn gill() -> Toy {
    let stem = tube(&[
        [-0.1, 0.0, 0.0, 0.075],
        [0.25, 0.0, 0.0, 0.065],
        [0.5, 0.07, 0.0, 0.05],
    ]);
    let frond = |x: f32, y: f32| {
        limb([x, y, 0.0, 0.045], [x + 0.07, y + 0.1, 0.0, 0.04])
            .and(limb([x, y, 0.0, 0.045], [x + 0.09, y - 0.09, 0.0, 0.04]))
    };
    let fronds = Shape::all([frond(0.12, 0.0), frond(0.24, 0.0), frond(0.36, 0.025)]);
    vinyl(GILL, stem.blend(fronds, 0.03))
        .airbrush(SKIN, ball(0.1), 0.1)
        .emphasis(0.8)
}

fn helmet() -> Toy {
    let crown = egg(0.36, 0.33, 0.38).within(above(0.0), 0.02);
    let brim = turned(&[[0.5, -0.03], [0.33, 0.04]], 0.022);
    Toy::all([
        vinyl(
            KHAKI,
            crown
                .blend(brim, 0.04)
                .blend(ball(0.045).at(0.0, 0.335, 0.0), 0.02),
        )
        .mark(WALNUT, band(0.115, 0.04)),
        brass(star(0.07, 0.025).pitch(-20.0).at(0.0, 0.14, 0.355)).detail(),
    ])
}

fn body() -> Toy {
    let body = egg(0.38, 0.44, 0.34).at(0.0, 0.62, 0.0);
    let tail = tube(&[
        [0.0, 0.38, -0.2, 0.19],
        [0.06, 0.25, -0.72, 0.16],
        [0.32, 0.28, -1.24, 0.05],
    ]);
    let fin = tube(&[
        [0.0, 0.0, -0.4, 0.2],
        [0.12, 0.0, -0.88, 0.33],
        [0.38, 0.0, -1.32, 0.12],
    ])
    .stretched(1.0, 0.25, 1.0)
    .at(0.0, 0.26, 0.0);
    let vest = body
        .grown(0.03)
        .within(above(0.42), 0.02)
        .cut(oval(0.0, 0.6, 0.13, 0.6), 0.02);
    let kerchief = ring(0.29, 0.065).at(0.0, 0.94, 0.02).blend(
        plate(&[[-0.13, 0.0], [0.13, 0.0], [0.0, -0.17]], 0.03, 0.025)
            .pitch(-14.0)
            .at(0.0, 0.9, 0.34),
        0.03,
    );
    let compass = Toy::all([
        brass(disc(0.095, 0.035, 0.025)),
        vinyl(WHITE, disc(0.07, 0.042, 0.015)).paint(
            RED,
            patch(&[[-0.02, -0.02], [0.02, -0.02], [0.02, 0.055]], 0.006),
        ),
    ]);
    Toy::all([
        vinyl(SKIN, body.clone().blend(tail, 0.1)).airbrush(
            0xffd6de,
            oval(0.0, 0.55, 0.2, 0.3),
            0.06,
        ),
        vinyl(GILL, fin),
        cloth(VEST, vest.clone()).detail(),
        cloth(TEAL, kerchief),
        compass.on(vest.front(0.22, 0.58)).detail(),
        cloth(
            0xb8904e,
            block(0.075, 0.065, 0.03, 0.025).on(vest.front(-0.23, 0.57)),
        )
        .detail(),
    ])
}

fn rucksack() -> Toy {
    let straps = block(0.025, 2.0, 2.0, 0.02).at(0.15, 0.0, 0.0).mirrored();
    Toy::all([
        cloth(0x1c9cf0, block(0.3, 0.2, 0.22, 0.11).at(0.0, 0.66, -0.48)),
        cloth(TEAL, drum(0.11, 0.38, 0.05).roll(90.0).at(0.0, 0.66, -0.76)),
    ])
    .paint(WHITE, straps)
}

fn arm() -> Toy {
    let fingers = Shape::all(
        [-40.0, 0.0, 40.0]
            .map(|spread| limb([0.0, 0.0, 0.0, 0.06], [0.13, 0.0, 0.0, 0.05]).roll(spread - 25.0)),
    );
    vinyl(
        SKIN,
        limb([0.32, 0.8, 0.02, 0.12], [0.55, 0.63, 0.14, 0.1])
            .blend(fingers.at(0.58, 0.61, 0.15), 0.04),
    )
}

fn leg() -> Toy {
    vinyl(YELLOW, boot(0.16, 0.38))
        .paint(CORAL, below(0.045))
        .mark(SKIN, above(0.25))
        .paint(CREAM, band(0.23, 0.03))
        .at(0.2, 0.0, 0.0)
}
