//! A stitched leather tool roll, half open, with chisels, a mallet, a brush and a pencil in its
//! pockets.

use crate::kit::*;

const HIDE: Colour = 0x9c5424;
const POCKET: Colour = 0x2c6a66;

pub fn toy() -> Toy {
    let place = |(nth, tool): (usize, Toy)| {
        tool.stretched(1.7, 1.2, 1.7)
            .pitch(-75.0)
            .yaw(nth as f32 * -2.0 + 4.0)
            .at(nth as f32 * 0.36 - 0.72, 0.09, 0.52)
    };
    let tools = [
        chisel(RED, 0.06),
        brush(),
        mallet(),
        pencil(),
        chisel(TEAL, 0.035),
    ];
    Toy::all([roll(), Toy::all(tools.into_iter().enumerate().map(place))])
}

fn roll() -> Toy {
    let sheet = block(1.1, 0.025, 0.75, 0.024).at(0.05, 0.025, 0.0);
    let bulges = limb([0.0, 0.15, 0.2, 0.165], [0.0, 0.06, 0.58, 0.12]).row(5, [0.36, 0.0, 0.0]);
    let pockets = block(0.98, 0.025, 0.32, 0.024)
        .at(0.0, 0.06, 0.38)
        .blend(bulges, 0.06)
        .within(before(0.2), 0.02)
        .within(above(0.02), 0.01);
    let stitch = block(0.011, 0.5, 0.03, 0.01);
    let dividers = stitch
        .clone()
        .row(6, [0.0, 0.0, 0.095])
        .row(6, [0.36, 0.0, 0.0])
        .at(0.0, 0.0, 0.41);
    let hem = stitch
        .yaw(90.0)
        .row(19, [0.1, 0.0, 0.0])
        .at(0.0, 0.0, -0.68);
    let spiral = coil([0.02, 0.28], 0.016, 0.0, 3.0)
        .pitch(90.0)
        .cast()
        .at(1.28, 0.33, 0.0);
    let flap = drum(0.13, 1.0, 0.03).roll(90.0).at(-0.03, 0.15, -0.42);
    let strap = disc(0.35, 0.07, 0.02).at(1.28, 0.33, 0.0);
    let buckle = block(0.08, 0.018, 0.1, 0.016)
        .cut(block(0.045, 1.0, 0.065, 0.02), 0.01)
        .at(1.28, 0.69, 0.0);
    Toy::all([
        leather(HIDE, sheet).paint(CREAM, hem),
        leather(POCKET, pockets).paint(CREAM, dividers),
        leather(HIDE, disc(0.33, 0.75, 0.04).at(1.28, 0.33, 0.0))
            .paint(0x3a1a0a, spiral)
            .paint(POCKET, block(2.0, 1.0, 0.04, 0.02).row(2, [0.0, 0.0, 1.1])),
        leather(0x47220e, strap),
        leather(0xc07838, flap),
        brass(buckle).detail(),
    ])
}

fn chisel(colour: Colour, width: f32) -> Toy {
    Toy::all([
        wood(
            colour,
            turned(&[[0.04, 0.1], [0.06, 0.45], [0.035, 0.58]], 0.02),
        ),
        brass(drum(0.052, 0.04, 0.015).at(0.0, 0.62, 0.0)).detail(),
        steel(plate(
            &[
                [-0.01, 0.62],
                [0.01, 0.62],
                [width, 0.78],
                [width, 1.05],
                [-width, 1.05],
                [-width, 0.78],
            ],
            0.015,
            0.01,
        )),
    ])
}

fn brush() -> Toy {
    Toy::all([
        wood(NAVY, limb([0.0, 0.1, 0.0, 0.035], [0.0, 0.72, 0.0, 0.048])),
        steel(drum(0.052, 0.08, 0.015).at(0.0, 0.78, 0.0)),
        leather(
            CREAM,
            limb([0.0, 0.92, 0.0, 0.068], [0.0, 1.12, 0.0, 0.012]),
        )
        .paint(CORAL, above(1.0)),
    ])
}

fn pencil() -> Toy {
    wood(
        YELLOW,
        turned(&[[0.04, 0.1], [0.04, 0.85], [0.001, 1.03]], 0.012),
    )
    .mark(BEECH, above(0.85))
    .paint(INK, above(0.98))
}

fn mallet() -> Toy {
    let head = drum(0.11, 0.13, 0.025).roll(90.0).at(0.0, 0.98, 0.0);
    Toy::all([
        wood(BEECH, limb([0.0, 0.1, 0.0, 0.045], [0.0, 0.95, 0.0, 0.035])),
        wood(0xe8bc78, head).paint(RED, block(0.015, 2.0, 1.0, 0.012).row(2, [0.17, 0.0, 0.0])),
    ])
}
