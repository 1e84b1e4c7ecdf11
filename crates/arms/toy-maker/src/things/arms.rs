//! Blades, clubs and other things that are meant to hurt.

use toy_recipe::parts::Thing as Kind;
use toys::kit::*;

use super::{Thing, handle};
use crate::design::*;
use crate::fitting::*;

pub fn arm(design: &Design, kind: Kind) -> Option<Thing> {
    let accent = design.accent;
    let grip = || vinyl(darker(accent), rod(0.055, -0.16, 0.16));
    let sword = |wide: f32, long: f32| {
        let blade = plate(
            &[
                [-wide, 0.18],
                [wide, 0.18],
                [wide, long - 0.16],
                [0.0, long],
                [-wide, long - 0.16],
            ],
            0.042,
            0.03,
        );
        let hilt = limb([-0.18, 0.18, 0.0, 0.055], [0.18, 0.18, 0.0, 0.055])
            .and(ball(0.08).at(0.0, -0.2, 0.0));
        Thing::of([
            steel(blade).paint(
                0x8c98ac,
                block(0.016, long * 0.32, 1.0, 0.015).at(0.0, long * 0.5, 0.0),
            ),
            vinyl(YELLOW, hilt),
            grip(),
        ])
    };
    let point = |y: f32| {
        plate(
            &[[0.0, -0.06], [0.1, 0.08], [0.0, 0.36], [-0.1, 0.08]],
            0.045,
            0.025,
        )
        .at(0.0, y, 0.0)
    };
    Some(match kind {
        Kind::Sword => sword(0.075, 1.1),
        Kind::Dagger => sword(0.06, 0.66),
        Kind::Katana => Thing::of([
            steel(
                tube(&[
                    [0.0, 0.18, 0.0, 0.06],
                    [0.02, 0.7, 0.0, 0.06],
                    [0.11, 1.15, 0.0, 0.035],
                ])
                .stretched(1.15, 1.0, 0.75),
            ),
            vinyl(YELLOW, drum(0.14, 0.035, 0.03).at(0.0, 0.18, 0.0)),
            grip(),
        ]),
        Kind::Rapier => Thing::of([
            steel(limb([0.0, 0.2, 0.0, 0.048], [0.0, 1.25, 0.0, 0.028])),
            brass(
                egg(0.18, 0.13, 0.18)
                    .within(above(0.0), 0.03)
                    .at(0.0, 0.13, 0.0),
            ),
            grip(),
        ]),
        Kind::Axe => {
            let bit = plate(
                &[
                    [-0.08, 0.6],
                    [0.14, 0.58],
                    [0.36, 0.42],
                    [0.44, 0.7],
                    [0.36, 0.98],
                    [0.14, 0.82],
                    [-0.08, 0.8],
                ],
                0.06,
                0.035,
            );
            Thing::of([
                handle(-0.25, 0.95),
                steel(bit).paint(WHITE, ball(1.0).cut(ball(0.42).at(-0.04, 0.7, 0.0), 0.0)),
            ])
            .with_face(0.22, 0.7, 0.2)
        }
        Kind::Hammer => {
            let head = vinyl(accent, drum(0.21, 0.32, 0.06).roll(90.0)).mark(
                WHITE,
                block(0.03, 1.0, 1.0, 0.02).at(0.24, 0.0, 0.0).mirrored(),
            );
            Thing::of([handle(-0.2, 0.6), head.at(0.0, 0.68, 0.0)]).with_face(0.0, 0.68, 0.24)
        }
        Kind::Club => {
            let knobs = ball(0.06).at(0.0, 0.82, 0.19).around(4).yaw(50.0);
            Thing::of([vinyl(
                TIMBER,
                limb([0.0, -0.15, 0.0, 0.06], [0.0, 0.74, 0.0, 0.21]).blend(knobs, 0.03),
            )])
            .with_face(0.0, 0.68, 0.21)
        }
        Kind::Flail => {
            let spikes = spread(12)
                .filter(|way| way.z < 0.7)
                .map(|way| spike(0.06, 0.3).standing(facing(Vec3::ZERO, way)));
            let links = Shape::all([
                hoop(0.06, 0.03).at(0.06, 0.56, 0.0),
                ring(0.06, 0.03).at(0.16, 0.58, 0.0),
                hoop(0.06, 0.03).at(0.26, 0.55, 0.0),
            ]);
            Thing::of([
                handle(-0.15, 0.5),
                steel(links),
                vinyl(
                    0x646878,
                    ball(0.21).and(Shape::all(spikes)).at(0.44, 0.42, 0.0),
                ),
            ])
            .with_face(0.44, 0.42, 0.21)
        }
        Kind::Spear => Thing::of([
            handle(-0.5, 1.2),
            steel(point(1.2)),
            vinyl(accent, egg(0.1, 0.08, 0.1).at(0.0, 1.1, 0.0)),
        ]),
        Kind::Trident => {
            let tine = tube(&[
                [0.0, 0.9, 0.0, 0.05],
                [0.18, 0.98, 0.0, 0.048],
                [0.22, 1.14, 0.0, 0.045],
                [0.22, 1.34, 0.0, 0.028],
            ]);
            Thing::of([
                handle(-0.5, 0.9),
                brass(tine.mirrored().and(spike(0.06, 0.54).at(0.0, 0.9, 0.0))),
            ])
        }
        Kind::Scythe => Thing::of([
            handle(-0.5, 1.25),
            steel(plate(
                &[
                    [0.0, 1.26],
                    [0.36, 1.26],
                    [0.62, 1.1],
                    [0.74, 0.84],
                    [0.46, 1.04],
                    [0.0, 1.08],
                ],
                0.04,
                0.025,
            )),
        ]),
        Kind::Bow => {
            let stave = cord(
                0.05,
                &[
                    [-0.2, -0.55, 0.0],
                    [-0.02, -0.32, 0.0],
                    [0.03, 0.0, 0.0],
                    [-0.02, 0.32, 0.0],
                    [-0.2, 0.55, 0.0],
                ],
            );
            Thing::of(
                [
                    vinyl(TIMBER, stave).paint(accent, band(0.3, 0.04).and(band(-0.3, 0.04))),
                    vinyl(WHITE, rod(0.024, -0.55, 0.55).at(-0.2, 0.0, 0.0)),
                ]
                .map(|it| it.yaw(160.0)),
            )
        }
        Kind::Crossbow => {
            let prod = cord(
                0.05,
                &[
                    [-0.42, 0.36, 0.0],
                    [-0.22, 0.54, 0.0],
                    [0.0, 0.6, 0.0],
                    [0.22, 0.54, 0.0],
                    [0.42, 0.36, 0.0],
                ],
            );
            let string = limb([0.42, 0.36, 0.0, 0.022], [0.0, 0.18, 0.04, 0.022]).mirrored();
            Thing::of([
                vinyl(TIMBER, block(0.065, 0.42, 0.06, 0.04).at(0.0, 0.24, 0.0)),
                vinyl(SLATE, prod),
                vinyl(WHITE, string),
                steel(
                    rod(0.03, 0.2, 0.7)
                        .and(point(0.0).scaled(0.6).at(0.0, 0.7, 0.0))
                        .at(0.0, 0.0, 0.07),
                ),
            ])
        }
        Kind::Shield => {
            let board = plate(
                &[
                    [-0.26, 0.3],
                    [0.26, 0.3],
                    [0.25, -0.06],
                    [0.0, -0.32],
                    [-0.25, -0.06],
                ],
                0.06,
                0.06,
            );
            let painted = vinyl(0xdce2ec, board.clone())
                .mark(accent, board.grown(-0.05).cast())
                .paint(YELLOW, star(0.17, 1.0).at(0.0, 0.04, 0.0));
            Thing::of([
                painted.at(0.0, 0.04, 0.17),
                vinyl(WALNUT, ball(0.1).at(0.0, 0.0, 0.05)),
            ])
            .with_face(0.0, 0.07, 0.3)
        }
        Kind::Staff => Thing::of([
            handle(-0.5, 1.0),
            brass(spike(0.05, 0.2).pitch(38.0).at(0.0, 0.96, 0.04).around(4)),
            glow(lighter(accent), ball(0.17).at(0.0, 1.16, 0.0)),
        ]),
        Kind::Wand => Thing::of([
            vinyl(WHITE, rod(0.04, -0.14, 0.55))
                .paint(accent, band(0.3, 0.03).row(2, [0.0, 0.13, 0.0])),
            glow(0xffd23c, star(0.28, 0.075).at(0.0, 0.7, 0.0)),
        ])
        .with_face(0.0, 0.7, 0.15),
        Kind::Blaster => {
            let body = vinyl(accent, egg(0.28, 0.18, 0.16).at(0.08, 0.26, 0.0));
            let barrel = Toy::all([
                vinyl(STONE, rod(0.06, 0.0, 0.3)),
                vinyl(
                    YELLOW,
                    ring(0.085, 0.04)
                        .row(2, [0.0, 0.11, 0.0])
                        .at(0.0, 0.12, 0.0),
                ),
                glow(0x6cf0e0, ball(0.085).at(0.0, 0.34, 0.0)),
            ]);
            Thing::of([grip(), body, barrel.roll(-90.0).at(0.3, 0.26, 0.0)])
                .with_face(0.06, 0.26, 0.2)
        }
        Kind::Bomb => Thing::of([
            vinyl(
                0x4c4864,
                ball(0.28)
                    .at(0.0, 0.28, 0.0)
                    .and(drum(0.09, 0.06, 0.03).roll(-30.0).at(0.15, 0.54, 0.0)),
            ),
            vinyl(
                CREAM,
                cord(
                    0.03,
                    &[[0.16, 0.56, 0.0], [0.24, 0.68, 0.0], [0.34, 0.7, 0.0]],
                ),
            ),
            glow(ORANGE, star(0.13, 0.05).at(0.37, 0.71, 0.0)),
        ])
        .with_face(0.0, 0.28, 0.28),
        Kind::Bolt => {
            Thing::of([lightning().scaled(1.15).at(0.05, 0.32, 0.0)]).with_face(0.03, 0.46, 0.19)
        }
        Kind::Anchor => {
            let arms = cord(
                0.065,
                &[[0.0, 0.0, 0.0], [0.22, 0.07, 0.0], [0.36, 0.26, 0.0]],
            )
            .and(spike(0.11, 0.17).roll(-18.0).at(0.36, 0.26, 0.0))
            .mirrored();
            let shank = rod(0.065, 0.0, 0.85)
                .and(limb([-0.2, 0.7, 0.0, 0.055], [0.2, 0.7, 0.0, 0.055]))
                .and(hoop(0.1, 0.045).at(0.0, 0.97, 0.0));
            Thing::of([vinyl(0x64748c, arms.and(shank)).at(0.0, -0.36, 0.06)])
        }
        _ => return None,
    })
}
