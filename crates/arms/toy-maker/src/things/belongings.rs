//! Lanterns, books, bags and other things that are carried about.

use toy_recipe::parts::Thing as Kind;
use toys::kit::*;

use super::{Thing, handle};
use crate::design::*;
use crate::fitting::*;

pub fn belonging(design: &Design, kind: Kind) -> Option<Thing> {
    let accent = design.accent;
    Some(match kind {
        Kind::Lantern => {
            let cage = turned(&[[0.2, -0.24], [0.04, -0.13]], 0.03)
                .and(drum(0.21, 0.04, 0.03).at(0.0, -0.62, 0.0))
                .and(hoop(0.09, 0.035).at(0.0, -0.04, 0.0));
            let bars = rod(0.028, -0.6, -0.26)
                .at(0.0, 0.0, 0.18)
                .around(4)
                .yaw(48.0);
            Thing::of([
                vinyl(SLATE, cage.and(bars)),
                glow(0xffd04c, egg(0.18, 0.22, 0.18).at(0.0, -0.43, 0.0)),
            ])
            .with_face(0.0, -0.43, 0.17)
        }
        Kind::Potion => {
            let flask = ball(0.24)
                .at(0.0, 0.28, 0.0)
                .blend(rod(0.08, 0.4, 0.62), 0.06)
                .blend(ring(0.085, 0.035).at(0.0, 0.66, 0.0), 0.01);
            let bubbles = oval(0.13, 0.24, 0.03, 0.03).and(oval(-0.12, 0.16, 0.022, 0.022));
            Thing::of([
                vinyl(0xd8f0fc, flask)
                    .mark(accent, below(0.38))
                    .paint(WHITE, bubbles),
                vinyl(TIMBER, drum(0.07, 0.07, 0.03).at(0.0, 0.74, 0.0)),
            ])
            .with_face(0.0, 0.28, 0.24)
        }
        Kind::Book => {
            let pages = block(0.24, 0.4, 0.05, 0.02).at(0.05, 0.0, 0.0);
            let book = vinyl(darker(accent), block(0.24, 0.3, 0.09, 0.035))
                .mark(CREAM, pages)
                .paint(
                    YELLOW,
                    block(0.17, 0.23, 1.0, 0.03)
                        .cast()
                        .hollow(0.024)
                        .at(0.0, 0.0, 0.07),
                );
            Thing::of([book.at(0.06, 0.24, 0.06)]).with_face(0.06, 0.24, 0.26)
        }
        Kind::Scroll => {
            let lines = stroke(0.014, &[[-0.12, 0.0], [0.12, 0.0]])
                .row(3, [0.0, 0.09, 0.0])
                .at(0.0, 0.08, 0.0);
            let sheet = vinyl(
                CREAM,
                block(0.21, 0.28, 0.04, 0.03)
                    .and(drum(0.065, 0.25, 0.04).roll(90.0).row(2, [0.0, 0.58, 0.0])),
            );
            Thing::of([sheet
                .paint(WALNUT, lines)
                .mark(RED, oval(0.07, -0.14, 0.06, 0.06))
                .at(0.1, 0.3, 0.06)])
            .with_face(0.1, 0.3, 0.23)
        }
        Kind::Purse => {
            let sack = egg(0.27, 0.25, 0.24)
                .at(0.0, -0.36, 0.0)
                .blend(rod(0.07, -0.15, 0.05), 0.1)
                .blend(egg(0.13, 0.06, 0.12).at(0.0, 0.13, 0.0), 0.05);
            Thing::of([
                vinyl(0xc89858, sack)
                    .mark(YELLOW, oval(0.0, -0.36, 0.13, 0.13))
                    .paint(ORANGE, star(0.1, 1.0).at(0.0, -0.36, 0.0).cast()),
                vinyl(RED, ring(0.1, 0.035).at(0.0, -0.11, 0.0)),
            ])
            .with_face(0.0, -0.35, 0.26)
        }
        Kind::Briefcase => Thing::of([
            vinyl(0xb85c1c, block(0.3, 0.21, 0.09, 0.045).at(0.0, -0.32, 0.0))
                .paint(0x47220e, block(1.0, 1.0, 0.01, 0.008)),
            vinyl(0x47220e, hoop(0.095, 0.032).at(0.0, -0.08, 0.0)),
            vinyl(
                YELLOW,
                block(0.04, 0.045, 0.105, 0.025).at(0.19, -0.15, 0.0),
            )
            .mirrored()
            .detail(),
        ])
        .with_face(0.0, -0.33, 0.24),
        Kind::Bell => Thing::of([handle(-0.12, 0.2), bell().scaled(0.52).at(0.0, -0.08, 0.0)])
            .with_face(0.0, -0.36, 0.2),
        Kind::Mask => {
            let features = oval(0.1, 0.06, 0.06, 0.04)
                .mirrored()
                .and(smile(-0.17, 0.12, 0.08, 0.025));
            let face = vinyl(
                0xfcc8a0,
                egg(0.25, 0.31, 0.09).blend(ball(0.045).at(0.0, -0.03, 0.09), 0.03),
            )
            .airbrush(PINK, cheeks(0.16, -0.06, 0.04), 0.03);
            let face = if design.is_weapon() {
                face
            } else {
                face.mark(INK, features)
            };
            Thing::of([
                vinyl(YELLOW, rod(0.036, -0.14, 0.4)),
                face.mark(WALNUT, above(0.19)).at(0.0, 0.62, 0.02),
            ])
            .with_face(0.0, 0.6, 0.26)
        }
        Kind::Flag => {
            let cloth = plate(
                &[
                    [0.0, 1.26],
                    [0.56, 1.26],
                    [0.44, 1.06],
                    [0.56, 0.86],
                    [0.0, 0.86],
                ],
                0.04,
                0.025,
            );
            Thing::of([
                vinyl(WHITE, rod(0.04, -0.5, 1.3)),
                vinyl(YELLOW, ball(0.075).at(0.0, 1.36, 0.0)),
                vinyl(accent, cloth).paint(WHITE, star(0.13, 1.0).at(0.23, 1.06, 0.0)),
            ])
            .with_face(0.23, 1.06, 0.2)
        }
        Kind::Umbrella => {
            let canopy = egg(0.5, 0.32, 0.5)
                .cut(egg(0.46, 0.2, 0.46), 0.02)
                .within(above(0.04), 0.03);
            let panels = plate(&[[0.0, 0.0], [-0.26, 0.62], [0.26, 0.62]], 1.0, 0.004)
                .face_up()
                .around(4);
            Thing::of([
                vinyl(WALNUT, rod(0.036, -0.16, 1.3)),
                vinyl(accent, canopy).mark(WHITE, panels).at(0.0, 0.9, 0.0),
            ])
        }
        Kind::Balloon => Thing::of([
            vinyl(WHITE, rod(0.026, -0.06, 0.7)),
            vinyl(
                accent,
                egg(0.3, 0.35, 0.3)
                    .at(0.0, 1.02, 0.0)
                    .blend(ball(0.055).at(0.0, 0.66, 0.0), 0.04),
            ),
        ])
        .with_face(0.0, 1.02, 0.3),
        Kind::Bone => Thing::of([vinyl(
            IVORY,
            rod(0.075, -0.2, 0.6).blend(
                ball(0.105)
                    .at(0.08, 0.2, 0.0)
                    .mirrored()
                    .row(2, [0.0, 0.86, 0.0]),
                0.04,
            ),
        )]),
        Kind::Flower => Thing::of([
            vinyl(LEAF, rod(0.036, -0.16, 0.6)),
            leaf(0.3).roll(-50.0).at(0.0, 0.2, 0.0),
            blossom(accent).scaled(0.28).at(0.0, 0.68, 0.03),
        ])
        .with_face(0.0, 0.68, 0.19),
        Kind::Sheep => {
            let fleece =
                Shape::all(spread(12).map(|way| ball(0.12).to(way * vec3(0.18, 0.13, 0.13))))
                    .and(ball(0.16));
            let head = vinyl(
                SLATE,
                egg(0.1, 0.115, 0.1).and(egg(0.2, 0.04, 0.05).at(0.0, 0.04, -0.02)),
            )
            .paint(WHITE, oval(0.045, 0.02, 0.028, 0.03).mirrored());
            let legs = vinyl(SLATE, rod(0.04, -0.32, -0.1).at(0.14, 0.0, 0.06).mirrored());
            let head = if design.is_weapon() {
                Toy::nothing()
            } else {
                head.at(0.08, 0.07, 0.24)
            };
            Thing::of([vinyl(WHITE, fleece), head, legs].map(|it| it.at(0.1, 0.28, 0.04)))
                .with_face(0.1, 0.28, 0.24)
        }
        _ => return None,
    })
}
