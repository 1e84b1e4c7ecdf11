//! Cactus Club: a ribbed, spiny, flowering cactus, swung by its pot.

use crate::kit::*;

const GREEN: Colour = 0x30b430;
const CLAY: Colour = 0xdd6a34;

/// Nearly upright: lying down, it would be seen end-on for half of each orbit.
pub fn toy() -> Toy {
    Toy::all([
        cactus(),
        flower().scaled(1.25).roll(-20.0).at(0.08, 1.36, -0.03),
        pot(),
    ])
    .pitch(-12.0)
}

fn cactus() -> Toy {
    let rib = limb([0.0, 0.35, 0.1, 0.06], [0.0, 1.16, 0.2, 0.11]).yaw(22.5);
    let trunk = rib
        .around(8)
        .blend(limb([0.0, 0.35, 0.0, 0.12], [0.0, 1.14, 0.0, 0.26]), 0.02);
    let trunk = trunk.blend(egg(0.23, 0.28, 0.18).at(0.0, 0.98, 0.16), 0.03);
    let branch = tube(&[
        [0.1, 0.66, 0.0, 0.09],
        [0.38, 0.7, 0.0, 0.1],
        [0.45, 0.98, 0.0, 0.11],
    ]);
    let branches = branch.clone().and(branch.flipped().at(0.0, -0.1, 0.0));
    let spine = |y: f32, reach: f32| {
        limb(
            [0.0, y, reach - 0.03, 0.028],
            [0.0, y + 0.03, reach + 0.1, 0.01],
        )
    };
    let spines = Shape::all([
        spine(1.24, 0.25).around(4).yaw(45.0),
        spine(1.05, 0.27).yaw(90.0).mirrored(),
        spine(0.6, 0.19).around(4).yaw(45.0),
        spine(0.95, 0.1).yaw(70.0).at(0.45, 0.0, 0.0),
        spine(0.85, 0.1).yaw(-70.0).at(-0.45, 0.0, 0.0),
    ]);
    Toy::all([
        grinning(
            vinyl(GREEN, trunk.clone().blend(branches, 0.05)).airbrush(0x8cdc38, above(1.3), 0.3),
            0.92,
            0.13,
            0.12,
        ),
        vinyl(CREAM, spines).detail(),
        Eye::glare(0.095).pair(&trunk.grown(0.015), 0.11, 1.05),
        brows(
            0x11471f,
            &trunk.grown(0.03),
            0.026,
            &[[0.04, 1.13], [0.19, 1.2]],
        )
        .detail(),
    ])
}

fn flower() -> Toy {
    let petals = egg(0.065, 0.04, 0.1)
        .pitch(-25.0)
        .at(0.0, 0.04, 0.1)
        .around(5);
    Toy::all([
        vinyl(0xff4f9a, petals),
        vinyl(YELLOW, ball(0.055).at(0.0, 0.06, 0.0)),
    ])
}

fn pot() -> Toy {
    let pot =
        turned(&[[0.17, 0.0], [0.23, 0.3]], 0.025).and(drum(0.29, 0.06, 0.03).at(0.0, 0.32, 0.0));
    vinyl(CLAY, pot).paint(CREAM, band(0.14, 0.025))
}
