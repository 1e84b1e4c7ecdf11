//! A wooden tray of toy parts: cogs, spare eyes, keys, a spring, wheels and a head awaiting its
//! body.

use crate::kit::*;

pub fn toy() -> Toy {
    let wheel = |colour| {
        Toy::all([
            vinyl(colour, ring(0.1, 0.055)),
            vinyl(CREAM, drum(0.07, 0.035, 0.03)),
        ])
    };
    let parts = Toy::all([
        cogs().scaled(1.15).at(-0.5, 0.09, 0.33),
        eyes().at(0.47, 0.04, 0.33),
        vinyl(YELLOW, ball(0.08).at(0.82, 0.14, 0.14)).detail(),
        vinyl(CORAL, star(0.14, 0.04).pitch(-60.0).at(0.82, 0.14, -0.16)).detail(),
        keys().at(0.47, 0.11, -0.33),
        spare_head().pitch(-40.0).yaw(15.0).at(-0.66, 0.27, -0.33),
        wheel(RED).pitch(35.0).at(-0.24, 0.18, -0.46),
        wheel(BLUE).at(-0.2, 0.12, -0.17).detail(),
        boxing_glove(RED)
            .scaled(0.42)
            .pitch(-70.0)
            .yaw(-60.0)
            .at(0.5, 0.14, 0.16)
            .detail()
            .emphasis(0.7),
    ]);
    Toy::all([tray(), parts.at(0.0, 0.07, 0.0)])
}

/// Its floor is nearly level with its rim, so the parts stand clear of the walls.
fn tray() -> Toy {
    let sides = block(1.0, 0.085, 0.035, 0.025)
        .row(2, [0.0, 0.0, 1.36])
        .and(block(0.035, 0.085, 0.7, 0.025).row(2, [1.93, 0.0, 0.0]));
    let dividers = block(0.97, 0.03, 0.025, 0.02).and(block(0.025, 0.03, 0.68, 0.02));
    let dots = ball(0.03)
        .row(9, [0.21, 0.0, 0.0])
        .row(2, [0.0, 0.0, 1.43])
        .and(ball(0.03).row(6, [0.0, 0.0, 0.21]).row(2, [2.0, 0.0, 0.0]));
    let handle = cord(
        0.025,
        &[
            [0.98, 0.12, -0.2],
            [1.1, 0.15, -0.15],
            [1.1, 0.15, 0.15],
            [0.98, 0.12, 0.2],
        ],
    );
    Toy::all([
        wood(0xc4843e, sides)
            .mark(0xc02c20, band(0.0, 0.05))
            .paint(CREAM, dots)
            .at(0.0, 0.085, 0.0),
        wood(0xc4843e, dividers.at(0.0, 0.13, 0.0)),
        cloth(0x2a8660, block(0.97, 0.06, 0.68, 0.028).at(0.0, 0.07, 0.0)),
        brass(handle).mirrored().detail(),
    ])
}

fn cogs() -> Toy {
    let cog = |teeth: u16| {
        let radius = f32::from(teeth) * 0.018;
        let rim = block(0.028, 0.025, 0.04, 0.014)
            .at(0.0, 0.0, radius + 0.01)
            .around(teeth);
        drum(radius, 0.025, 0.014)
            .and(rim)
            .cut(drum(radius * 0.3, 1.0, 0.03), 0.012)
    };
    Toy::all([
        brass(cog(11).at(-0.16, 0.0, 0.0)),
        steel(cog(8).roll(-14.0).at(0.14, 0.05, 0.08)),
        brass(cog(6).at(0.28, 0.0, -0.14)).detail(),
    ])
}

fn eyes() -> Toy {
    let eye = |colour, x, z, turn| {
        let spot = Spot {
            at: [0.0; 3].into(),
            normal: [0.0, 0.8, 0.6].into(),
        };
        Eye::iris(0.11, colour)
            .bulging()
            .set(spot)
            .emphasis(0.6)
            .yaw(turn)
            .at(x, 0.13, z)
    };
    Toy::all([
        eye(BLUE, -0.26, 0.1, -30.0),
        eye(0x2fae4a, -0.04, -0.08, 10.0),
        eye(CORAL, 0.25, 0.08, 50.0),
    ])
}

fn keys() -> Toy {
    Toy::all([
        brass(key_blank())
            .scaled(0.45)
            .yaw(65.0)
            .at(-0.05, 0.0, 0.08),
        steel(
            coil([0.07, 0.07], 0.018, 0.42, 5.0)
                .pitch(90.0)
                .yaw(20.0)
                .at(0.16, 0.04, -0.2),
        )
        .emphasis(0.7),
    ])
}

fn spare_head() -> Toy {
    let head = egg(0.24, 0.2, 0.21);
    Toy::all([
        vinyl(
            0x8fd0ff,
            head.clone()
                .blend(ball(0.085).at(0.18, 0.16, 0.0).mirrored(), 0.02),
        )
        .paint(INK, smile(-0.08, 0.06, 0.03, 0.01)),
        Eye::bead(0.052, NAVY).pair(&head, 0.1, 0.02).emphasis(0.6),
    ])
}
