//! Things to eat and drink.

use toy_recipe::parts::Thing as Kind;
use toys::kit::*;

use super::Thing;
use crate::design::*;
use crate::fitting::*;

const DOUGH: Colour = 0xe09c48;

pub fn food(design: &Design, kind: Kind) -> Option<Thing> {
    let accent = design.accent;
    Some(match kind {
        Kind::Mug => {
            let mug = vinyl(
                WHITE,
                drum(0.19, 0.2, 0.05)
                    .at(0.22, 0.1, 0.0)
                    .and(hoop(0.1, 0.04).at(0.0, 0.1, 0.0)),
            );
            Thing::of([mug
                .mark(accent, band(-0.04, 0.035))
                .mark(WALNUT, drum(0.145, 0.05, 0.02).at(0.22, 0.32, 0.0))])
            .with_face(0.22, 0.12, 0.19)
        }
        Kind::Lollipop => {
            let swirl = coil([0.02, 0.3], 0.032, 0.0, 2.5).pitch(90.0).cast();
            Thing::of([
                vinyl(WHITE, rod(0.036, -0.16, 0.5)),
                vinyl(accent, disc(0.3, 0.085, 0.08))
                    .paint(lighter(lighter(accent)), swirl)
                    .at(0.0, 0.7, 0.0),
            ])
            .with_face(0.0, 0.7, 0.3)
        }
        Kind::Icecream => {
            let waffle = band(0.1, 0.012)
                .row(5, [0.0, 0.12, 0.0])
                .fanned(&[-35.0, 35.0]);
            Thing::of([
                vinyl(DOUGH, turned(&[[0.0, -0.16], [0.17, 0.36]], 0.03)).paint(TIMBER, waffle),
                vinyl(
                    0xff9cbc,
                    ball(0.23)
                        .at(0.0, 0.54, 0.0)
                        .blend(ball(0.07).at(0.0, 0.39, 0.18).around(8), 0.03),
                ),
                vinyl(RED, ball(0.075).at(0.0, 0.81, 0.0)),
            ])
            .with_face(0.0, 0.56, 0.23)
        }
        Kind::Donut => {
            let sprinkles = stroke(0.016, &[[-0.025, 0.19], [0.025, 0.24]]).wheel(7);
            Thing::of([vinyl(DOUGH, hoop(0.2, 0.125))
                .mark(0xff7cb0, before(0.03))
                .paint(WHITE, sprinkles)
                .at(0.05, 0.3, 0.04)])
            .with_face(0.05, 0.52, 0.15)
        }
        Kind::Pizza => {
            let slice = vinyl(
                0xffc830,
                plate(&[[0.0, -0.04], [0.27, 0.66], [-0.27, 0.66]], 0.055, 0.04),
            );
            let pepperoni = Shape::all(
                [[0.15, 0.55], [-0.14, 0.56], [0.0, 0.14]].map(|[x, y]| oval(x, y, 0.062, 0.062)),
            );
            Thing::of([
                slice.mark(0xd0281c, pepperoni),
                vinyl(DOUGH, limb([-0.28, 0.7, 0.0, 0.09], [0.28, 0.7, 0.0, 0.09])),
            ])
            .with_face(0.0, 0.44, 0.2)
        }
        Kind::Baguette => {
            let cuts = egg(0.09, 0.028, 0.2)
                .roll(30.0)
                .at(0.0, 0.5, 0.1)
                .row(4, [0.0, 0.2, 0.0]);
            Thing::of([vinyl(DOUGH, rod(0.125, -0.12, 0.9)).paint(CREAM, cuts)])
                .with_face(0.0, 0.62, 0.14)
        }
        Kind::Cheese => {
            let holes = Shape::all(
                [[0.24, 0.1, 0.06], [-0.12, 0.36, 0.05], [0.36, 0.44, 0.06]]
                    .map(|[x, y, size]| ball(size).at(x, y, 0.16)),
            );
            Thing::of([vinyl(
                0xffcc30,
                plate(
                    &[[-0.18, 0.06], [0.38, 0.06], [0.38, 0.52], [-0.18, 0.34]],
                    0.16,
                    0.04,
                )
                .cut(holes, 0.015),
            )])
            .with_face(0.1, 0.26, 0.24)
        }
        Kind::Carrot => Thing::of([
            vinyl(
                0xff7c14,
                limb([0.0, -0.2, 0.0, 0.04], [0.0, 0.5, 0.0, 0.17]),
            )
            .paint(0xd8540c, band(0.12, 0.012).row(2, [0.0, 0.16, 0.0])),
            leaf(0.4).fanned(&[-30.0, 0.0, 30.0]).at(0.0, 0.6, 0.0),
        ])
        .with_face(0.0, 0.46, 0.17),
        Kind::Banana => {
            let fruit = tube(&[
                [0.04, -0.18, 0.0, 0.04],
                [-0.04, 0.1, 0.0, 0.125],
                [-0.02, 0.42, 0.0, 0.14],
                [0.14, 0.68, 0.0, 0.09],
                [0.28, 0.78, 0.0, 0.04],
            ]);
            Thing::of([
                vinyl(0xffd428, fruit).mark(WALNUT, below(-0.14).and(ball(0.08).at(0.3, 0.8, 0.0)))
            ])
            .with_face(-0.03, 0.36, 0.15)
        }
        Kind::Fish => {
            let fish = egg(0.2, 0.4, 0.115)
                .at(0.0, 0.5, 0.0)
                .blend(rod(0.055, -0.02, 0.2), 0.08)
                .blend(blade(0.09, 0.3).fanned(&[148.0, 212.0]), 0.03);
            let fish = vinyl(0x4c94dc, fish).airbrush(WHITE, before(0.1).yaw(-90.0), 0.08);
            let fish = if design.is_weapon() {
                fish
            } else {
                fish.paint(WHITE, oval(0.03, 0.72, 0.06, 0.06))
                    .mark(INK, oval(0.03, 0.72, 0.034, 0.034))
            };
            Thing::of([fish]).with_face(0.0, 0.56, 0.2)
        }
        _ => return None,
    })
}
