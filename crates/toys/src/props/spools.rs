//! Wooden spools of thread, one on its side and unwinding, with a needle and two buttons.

use crate::kit::*;

pub fn toy() -> Toy {
    let loose_end = cord(
        0.018,
        &[
            [0.55, 0.2, 0.74],
            [0.45, 0.04, 0.98],
            [0.2, 0.02, 1.15],
            [-0.2, 0.02, 1.0],
            [-0.5, 0.02, 1.25],
            [-0.9, 0.02, 1.05],
        ],
    );
    let needle = limb([0.0, 0.0, 0.0, 0.012], [0.0, 0.85, 0.0, 0.026]).and(
        hoop(0.035, 0.013)
            .stretched(0.8, 2.0, 1.0)
            .at(0.0, 0.92, 0.0),
    );
    Toy::all([
        spool(RED).at(-0.55, 0.0, 0.0),
        spool(TEAL).stretched(1.0, 1.3, 1.0).at(0.3, 0.0, -0.4),
        spool(YELLOW)
            .at(0.0, -0.5, 0.0)
            .scaled(0.85)
            .roll(90.0)
            .yaw(25.0)
            .at(0.55, 0.34, 0.58),
        cloth(YELLOW, loose_end).detail(),
        steel(needle.roll(22.0).at(-0.6, 0.4, 0.3)).detail(),
        button(CORAL).at(-0.45, 0.0, 0.72),
        button(BLUE).scaled(0.8).at(-1.0, 0.0, 0.6).detail(),
    ])
}

fn spool(thread: Colour) -> Toy {
    let profile = [
        [0.38, 0.02],
        [0.38, 0.06],
        [0.24, 0.16],
        [0.24, 0.84],
        [0.38, 0.94],
        [0.38, 0.98],
    ];
    let reel = turned(&profile, 0.02).cut(drum(0.07, 1.0, 0.03), 0.02);
    let label = drum(0.27, 0.03, 0.02)
        .row(2, [0.0, 1.0, 0.0])
        .at(0.0, 0.5, 0.0);
    let rim = ring(0.21, 0.02).row(2, [0.0, 1.0, 0.0]).at(0.0, 0.5, 0.0);
    let winding = ring(0.29, 0.048)
        .row(10, [0.0, 0.072, 0.0])
        .at(0.0, 0.5, 0.0);
    Toy::all([
        wood(BEECH, reel).paint(CREAM, label).paint(thread, rim),
        cloth(thread, drum(0.3, 0.36, 0.03).at(0.0, 0.5, 0.0)),
        cloth(thread, winding).detail(),
    ])
}

fn button(colour: Colour) -> Toy {
    let face = drum(0.2, 0.025, 0.02).blend(ring(0.18, 0.028).at(0.0, 0.015, 0.0), 0.01);
    vinyl(colour, face)
        .paint(INK, drum(0.022, 1.0, 0.02).at(0.0, 0.0, 0.06).around(4))
        .at(0.0, 0.025, 0.0)
}
