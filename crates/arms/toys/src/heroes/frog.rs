//! Frog Fighter: a green champion with red boxing gloves up and a title belt on.

use crate::kit::*;

const SKIN: Colour = 0x40bc1c;
const SPOT: Colour = 0x1f8a2e;
const BELLY: Colour = 0xeef283;

pub fn toy() -> Toy {
    Toy::all([
        head().pitch(-10.0).at(0.0, 1.42, 0.04),
        body(),
        arms(arm(), [0.38, 0.95, 0.0]),
        legs(leg(), [0.24, 0.5, 0.0]),
    ])
}

fn head() -> Toy {
    let sockets = ball(0.28).at(0.43, 0.47, 0.1).mirrored();
    let crown = egg(0.5, 0.34, 0.46).at(0.0, 0.26, -0.06);
    let skull = egg(0.72, 0.44, 0.54).blend(crown, 0.08);
    let head = skull.clone().blend(sockets, 0.1);
    let brow_line = |half| band(0.0, half).pitch(-10.0).at(0.0, 0.4, -0.06);
    let lip = [
        [-0.56, 0.03],
        [-0.36, -0.08],
        [0.0, -0.12],
        [0.36, -0.07],
        [0.56, 0.07],
    ];
    let chin = patch(
        &[
            [-0.7, 0.03],
            [-0.36, -0.08],
            [0.0, -0.12],
            [0.36, -0.07],
            [0.7, 0.07],
            [0.7, -0.6],
            [-0.7, -0.6],
        ],
        0.005,
    )
    .within(before(0.22), 0.0);
    let freckle = |x, z, size| ball(size).on(head.top(x, z));
    let freckles = Shape::all([
        freckle(0.0, -0.16, 0.08),
        freckle(0.42, -0.36, 0.09),
        freckle(-0.4, -0.38, 0.1),
        freckle(0.58, -0.14, 0.07),
        freckle(-0.6, -0.1, 0.06),
    ]);

    Toy::all([
        vinyl(SKIN, head.clone().cut(piping(&head, 0.022, &lip), 0.03))
            .airbrush(0xff9a6a, cheeks(0.52, 0.13, 0.09), 0.05)
            .paint(BELLY, chin)
            .paint(YELLOW, freckles)
            .paint(SPOT, cheeks(0.07, 0.1, 0.022))
            .mark(0x17401c, stroke(0.024, &lip))
            .emphasis(1.3),
        vinyl(WHITE, skull.grown(0.035).within(brow_line(0.075), 0.03))
            .paint(BLUE, brow_line(0.025))
            .detail(),
        vinyl(WHITE, ribbon_ends())
            .paint(BLUE, behind(-0.3))
            .at(0.0, 0.32, -0.57),
        Eye::iris(0.2, 0xffa412)
            .bulging()
            .lid(SKIN, 0.27, 18.0)
            .pair(&head.grown(-0.07), 0.43, 0.52),
    ])
}

fn body() -> Toy {
    let trunk = egg(0.45, 0.48, 0.39).at(0.0, 0.78, 0.0);
    let shorts = trunk.grown(0.025).within(below(0.66), 0.02);
    let medal = Toy::all([
        brass(disc(0.16, 0.035, 0.03)),
        brass(star(0.11, 0.06)).detail(),
    ]);
    Toy::all([
        vinyl(SKIN, trunk.clone()).mark(BELLY, oval(0.0, 0.85, 0.28, 0.36)),
        vinyl(BLUE, shorts).paint(WHITE, block(1.0, 1.0, 0.04, 0.03)),
        vinyl(INK, trunk.grown(0.05).within(band(0.66, 0.07), 0.03)),
        medal.on(trunk.grown(0.05).front(0.0, 0.66).forward(1.0)),
    ])
}

fn arm() -> Toy {
    Toy::all([
        vinyl(
            SKIN,
            tube(&[
                [0.36, 0.97, 0.0, 0.11],
                [0.68, 0.72, 0.08, 0.11],
                [0.78, 0.76, 0.34, 0.1],
            ]),
        ),
        boxing_glove(RED)
            .scaled(1.08)
            .pitch(24.0)
            .roll(-10.0)
            .at(0.78, 0.78, 0.36),
    ])
}

fn leg() -> Toy {
    let leg = tube(&[
        [0.22, 0.5, 0.0, 0.12],
        [0.4, 0.3, 0.08, 0.1],
        [0.34, 0.1, -0.02, 0.08],
    ]);
    let trunks = limb([0.2, 0.52, 0.0, 0.18], [0.38, 0.33, 0.07, 0.18])
        .cut(below(0.0).roll(40.0).at(0.36, 0.33, 0.0), 0.03);
    Toy::all([
        vinyl(
            SKIN,
            leg.blend(webbed_foot(0.32).at(0.34, 0.0, -0.02), 0.06),
        ),
        vinyl(BLUE, trunks).paint(WHITE, below(0.05).roll(40.0).at(0.36, 0.33, 0.0)),
    ])
}
