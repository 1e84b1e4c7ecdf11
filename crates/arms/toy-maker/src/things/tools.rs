//! The tools of kitchens, workshops, stages and playing fields.

use toy_recipe::parts::Thing as Kind;
use toys::kit::*;

use super::{Thing, handle};
use crate::design::*;
use crate::fitting::*;

pub fn tool(design: &Design, kind: Kind) -> Option<Thing> {
    let accent = design.accent;
    Some(match kind {
        Kind::Crook => {
            let hook = cord(
                0.052,
                &[
                    [0.0, 0.9, 0.0],
                    [0.03, 1.14, 0.0],
                    [0.2, 1.26, 0.0],
                    [0.36, 1.14, 0.0],
                    [0.33, 0.96, 0.0],
                ],
            );
            Thing::of([vinyl(BEECH, rod(0.052, -0.5, 0.9).and(hook))])
        }
        Kind::Pan => {
            let pan = disc(0.33, 0.075, 0.05).cut(disc(0.27, 0.05, 0.03).at(0.0, 0.0, 0.085), 0.02);
            let fried = Toy::all([
                vinyl(
                    WHITE,
                    egg(0.19, 0.17, 0.04).blend(egg(0.1, 0.1, 0.04).at(0.09, -0.09, 0.0), 0.03),
                ),
                vinyl(ORANGE, egg(0.08, 0.08, 0.05).at(-0.02, 0.01, 0.025)),
            ]);
            let supper = if design.is_weapon() {
                Toy::nothing()
            } else {
                fried.at(0.0, 0.62, 0.045)
            };
            Thing::of([
                vinyl(0x585468, pan.at(0.0, 0.62, 0.0)),
                handle(-0.16, 0.32),
                supper,
            ])
            .with_face(0.0, 0.62, 0.28)
        }
        Kind::Ladle => Thing::of([steel(
            rod(0.042, -0.16, 0.6).blend(
                egg(0.2, 0.22, 0.14)
                    .cut(egg(0.15, 0.17, 0.12).at(0.0, 0.0, 0.08), 0.02)
                    .at(0.0, 0.74, 0.0),
                0.04,
            ),
        )]),
        Kind::Cleaver => Thing::of([
            handle(-0.16, 0.26),
            steel(block(0.21, 0.29, 0.045, 0.04).at(0.15, 0.52, 0.0))
                .paint(WHITE, before(0.29).yaw(90.0))
                .paint(INK, ball(0.06).at(0.03, 0.72, 0.0)),
        ])
        .with_face(0.15, 0.5, 0.23),
        Kind::Broom => {
            let bristles = vinyl(
                STRAW,
                turned(&[[0.08, 0.7], [0.2, 0.9], [0.24, 1.2]], 0.04).stretched(1.0, 1.0, 0.65),
            );
            Thing::of([
                handle(-0.45, 0.75),
                bristles
                    .paint(
                        0xc89430,
                        block(0.012, 0.1, 1.0, 0.01)
                            .row(4, [0.1, 0.0, 0.0])
                            .at(0.0, 1.17, 0.0),
                    )
                    .mark(accent, band(0.78, 0.04)),
            ])
            .with_face(0.0, 1.0, 0.22)
        }
        Kind::Shovel => Thing::of([
            handle(-0.4, 0.66),
            steel(plate(
                &[
                    [-0.17, 0.64],
                    [0.17, 0.64],
                    [0.16, 0.92],
                    [0.0, 1.08],
                    [-0.16, 0.92],
                ],
                0.045,
                0.05,
            )),
        ])
        .with_face(0.0, 0.82, 0.22),
        Kind::Pickaxe => Thing::of([
            handle(-0.2, 0.84),
            steel(
                tube(&[
                    [0.0, 0.78, 0.0, 0.09],
                    [0.24, 0.74, 0.0, 0.07],
                    [0.46, 0.58, 0.0, 0.028],
                ])
                .mirrored(),
            ),
        ]),
        Kind::Wrench => {
            let jaw = disc(0.21, 0.06, 0.04)
                .cut(block(0.08, 0.16, 1.0, 0.02).at(0.0, 0.14, 0.0), 0.02)
                .at(0.0, 0.68, 0.0);
            Thing::of([steel(
                block(0.07, 0.38, 0.05, 0.045)
                    .at(0.0, 0.2, 0.0)
                    .blend(jaw, 0.05),
            )
            .paint(accent, below(0.3))])
        }
        Kind::Brush => Thing::of([
            handle(-0.25, 0.5),
            steel(rod(0.07, 0.48, 0.58)),
            vinyl(CREAM, spike(0.12, 0.28).at(0.0, 0.72, 0.0)).mark(accent, above(0.77)),
        ]),
        Kind::Pencil => {
            let pencil = vinyl(
                YELLOW,
                turned(&[[0.09, -0.24], [0.09, 0.62], [0.0, 0.9]], 0.025),
            );
            Thing::of([pencil
                .mark(CREAM, above(0.62))
                .mark(SLATE, above(0.8))
                .mark(PINK, below(-0.14))])
        }
        Kind::Guitar => {
            let body = disc(0.28, 0.08, 0.05)
                .at(0.0, -0.2, 0.0)
                .blend(disc(0.2, 0.08, 0.05).at(0.0, 0.1, 0.0), 0.06);
            let neck = block(0.05, 0.34, 0.045, 0.03)
                .at(0.0, 0.52, 0.03)
                .and(block(0.085, 0.11, 0.045, 0.035).at(0.0, 0.9, 0.03));
            let top = vinyl(accent, body.clone())
                .paint(CREAM, body.grown(-0.03).cast().hollow(0.025))
                .mark(INK, oval(0.0, 0.04, 0.08, 0.08))
                .paint(WALNUT, stroke(0.025, &[[-0.09, -0.3], [0.09, -0.3]]));
            Thing::of(
                [
                    top,
                    vinyl(WALNUT, neck).paint(CREAM, band(0.5, 0.01).row(4, [0.0, 0.12, 0.0])),
                ]
                .map(|it| it.at(0.0, 0.0, 0.14)),
            )
            .with_face(0.0, -0.17, 0.27)
        }
        Kind::Microphone => Thing::of([
            vinyl(SLATE, limb([0.0, -0.14, 0.0, 0.05], [0.0, 0.3, 0.0, 0.08])),
            steel(ball(0.17).at(0.0, 0.44, 0.0)),
            vinyl(accent, ring(0.11, 0.04).at(0.0, 0.3, 0.0)),
        ])
        .with_face(0.0, 0.45, 0.17),
        Kind::Torch => Thing::of([
            vinyl(
                TIMBER,
                limb([0.0, -0.2, 0.0, 0.05], [0.0, 0.42, 0.0, 0.085]),
            ),
            vinyl(SLATE, drum(0.13, 0.06, 0.04).at(0.0, 0.45, 0.0)),
            flame(0xff5c14).scaled(0.62).at(0.0, 0.5, 0.0),
        ])
        .with_face(0.0, 0.66, 0.17),
        Kind::Bat => Thing::of([vinyl(
            BEECH,
            limb([0.0, -0.16, 0.0, 0.05], [0.0, 0.88, 0.0, 0.135])
                .blend(egg(0.09, 0.045, 0.09).at(0.0, -0.2, 0.0), 0.02),
        )
        .paint(accent, band(0.4, 0.04))])
        .with_face(0.0, 0.78, 0.14),
        Kind::Racket => {
            let strings = block(0.012, 1.0, 1.0, 0.01)
                .row(5, [0.09, 0.0, 0.0])
                .fanned(&[0.0, 90.0]);
            let head = Toy::all([
                vinyl(accent, hoop(0.26, 0.05)),
                vinyl(WHITE, disc(0.26, 0.035, 0.03)).paint(STONE, strings),
            ]);
            Thing::of([
                vinyl(SLATE, rod(0.05, -0.16, 0.36)),
                head.stretched(1.0, 1.2, 1.0).at(0.0, 0.66, 0.0),
            ])
            .with_face(0.0, 0.66, 0.27)
        }
        Kind::Ball => {
            let patches = Shape::all(spread(12).map(|way| ball(0.09).to(way * 0.26)));
            Thing::of([vinyl(WHITE, ball(0.26))
                .mark(accent, patches)
                .at(0.06, 0.26, 0.04)])
            .with_face(0.06, 0.26, 0.26)
        }
        _ => return None,
    })
}
