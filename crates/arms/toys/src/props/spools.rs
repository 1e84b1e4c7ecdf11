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
        spool(RED, 0x9c1014).at(-0.55, 0.0, 0.0),
        spool(TEAL, 0x08706c)
            .stretched(1.0, 1.3, 1.0)
            .at(0.3, 0.0, -0.4),
        spool(YELLOW, 0xc87808)
            .at(0.0, -0.5, 0.0)
            .scaled(0.85)
            .roll(90.0)
            .yaw(25.0)
            .at(0.55, 0.34, 0.58),
        cloth(YELLOW, loose_end).detail(),
        wrapper().at(0.3, 0.86, -0.4).detail(),
        steel(needle.roll(22.0).at(-0.6, 0.4, 0.3)).detail(),
        button(CORAL).pitch(38.0).at(-0.42, 0.13, 0.56),
        button(BLUE).scaled(0.85).at(-0.98, 0.0, 0.6).detail(),
    ])
}

fn spool(thread: Colour, shade: Colour) -> Toy {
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
    let petals = egg(0.035, 0.03, 0.055).at(0.0, 0.0, 0.15).around(8);
    let print = ring(0.24, 0.014)
        .and(petals)
        .row(2, [0.0, 1.0, 0.0])
        .at(0.0, 0.5, 0.0);
    let winding = band(0.0, 0.006)
        .roll(3.0)
        .row(19, [0.0, 0.036, 0.0])
        .at(0.0, 0.5, 0.0);
    Toy::all([
        wood(BEECH, reel)
            .paint(CREAM, label)
            .paint(shade, print)
            .emphasis(1.3),
        cloth(thread, drum(0.33, 0.37, 0.07).at(0.0, 0.5, 0.0)).paint(shade, winding),
    ])
}

/// A paper band with the thread's weight on it.
fn wrapper() -> Toy {
    let five = stroke(0.015, &[[-0.04, 0.08], [-0.13, 0.08]])
        .and(stroke(0.015, &[[-0.13, 0.08], [-0.135, 0.01]]))
        .and(stroke(
            0.015,
            &[
                [-0.135, 0.01],
                [-0.06, 0.015],
                [-0.035, -0.04],
                [-0.07, -0.08],
                [-0.135, -0.07],
            ],
        ));
    let nought = oval(0.085, 0.0, 0.065, 0.096).cut(oval(0.085, 0.0, 0.035, 0.066), 0.0);
    wood(CREAM, drum(0.35, 0.16, 0.02))
        .paint(RED, band(0.0, 0.01).row(2, [0.0, 0.25, 0.0]))
        .paint(NAVY, five.and(nought))
        .emphasis(1.4)
}

fn button(colour: Colour) -> Toy {
    let holes = drum(0.026, 1.0, 0.02).at(0.0, 0.0, 0.07).around(4);
    let face = drum(0.19, 0.04, 0.03).blend(ring(0.175, 0.048).at(0.0, 0.035, 0.0), 0.015);
    let stitch = limb([-0.065, 0.045, 0.0, 0.016], [0.065, 0.045, 0.0, 0.016]);
    Toy::all([
        vinyl(colour, face).paint(INK, holes),
        cloth(WHITE, stitch.clone().and(stitch.yaw(90.0))).detail(),
    ])
    .at(0.0, 0.04, 0.0)
}
