//! Mouths: painted on the face, with any teeth or tongue that stand out from it.

use toy_recipe::parts::{Mouth, Snout};
use toys::kit::*;

use crate::design::*;
use crate::fitting::*;

/// Where a face has room for its mouth.
#[derive(Clone, Copy)]
pub struct Lips {
    pub y: f32,
    pub scale: f32,
}

/// The painted skin, and the pieces that stand out.
pub fn mouth(design: &Design, skin: Toy, face: &Shape, Lips { y, scale }: Lips) -> (Toy, Toy) {
    // Stencils are drawn about the origin, for a mouth of the usual size.
    let here = |stencil: Shape| stencil.stretched(scale, scale, 1.0).at(0.0, y, 0.0);
    let line = |wide: f32, lift: f32| here(smile(-lift / 2.0, wide, lift, 0.02 / scale.min(1.0)));
    let stuck = |piece: Toy, x: f32, rise: f32| {
        piece
            .scaled(scale.max(0.8))
            .on(front(face, x * scale, y + rise * scale).forward(0.6))
    };
    let fang = |size: f32| vinyl(WHITE, spike(size * 0.45, size));
    let open = |skin: Toy, hole: Shape, tongue_y: f32| {
        let tongue = oval(0.0, tongue_y, 0.12, 0.08).within(hole.grown(-0.015), 0.0);
        skin.mark(GULLET, here(hole)).paint(PINK, here(tongue))
    };
    let painted = |skin| (skin, Toy::nothing());
    // A trunk or tusks would hide what hangs from the mouth.
    let is_crowded = matches!(design.snout(), Snout::Trunk | Snout::Walrus);
    match design.mouth() {
        Mouth::Tongue | Mouth::Buck | Mouth::Fangs if is_crowded => {
            painted(open(skin, oval(0.0, -0.02, 0.2, 0.11), -0.1))
        }
        Mouth::None => painted(skin),
        Mouth::Smile => painted(skin.mark(INK, line(0.15, 0.07))),
        Mouth::Frown => painted(skin.mark(INK, line(0.15, -0.075))),
        Mouth::Flat => painted(skin.mark(INK, line(0.11, -0.01))),
        Mouth::Smirk => painted(skin.mark(
            INK,
            here(stroke(
                0.021,
                &[[-0.12, -0.01], [0.0, -0.025], [0.12, 0.0], [0.19, 0.06]],
            )),
        )),
        Mouth::Grin => painted(grinning(skin, y + 0.05 * scale, 0.21 * scale, 0.17 * scale)),
        Mouth::Laugh => painted(open(
            skin,
            oval(0.0, 0.05, 0.17, 0.19).within(below(0.05), 0.03),
            -0.12,
        )),
        Mouth::Gasp => painted(open(skin, oval(0.0, -0.03, 0.08, 0.1), -0.14)),
        Mouth::Jagged => {
            let hole = oval(0.0, 0.06, 0.26, 0.19).within(below(0.06), 0.02);
            let teeth = saw(4, 0.115, -0.085)
                .at(0.0, 0.06, 0.0)
                .and(saw(3, 0.115, 0.075).at(0.0, -0.125, 0.0));
            painted(
                skin.mark(GULLET, here(hole.clone()))
                    .paint(WHITE, here(teeth.within(hole.grown(-0.014), 0.0))),
            )
        }
        Mouth::Maw => {
            let hole = oval(0.0, -0.03, 0.29, 0.16);
            let teeth = saw(5, 0.11, -0.11)
                .at(0.0, 0.13, 0.0)
                .and(saw(4, 0.12, 0.1).at(0.0, -0.18, 0.0));
            painted(
                open(skin, hole.clone(), -0.13)
                    .paint(WHITE, here(teeth.within(hole.grown(-0.014), 0.0))),
            )
        }
        Mouth::Grille => {
            let frame = block(0.2, 0.075, 1.0, 0.06).at(0.0, -0.03, 0.0).cast();
            let gaps = stroke(0.012, &[[0.0, -0.1], [0.0, 0.04]]).row(4, [0.085, 0.0, 0.0]);
            painted(
                skin.mark(INK, here(frame.grown(0.018)))
                    .mark(WHITE, here(frame))
                    .paint(INK, here(gaps)),
            )
        }
        Mouth::Stitched => painted(
            skin.mark(INK, line(0.22, 0.04))
                .paint(INK, here(seam([-0.2, -0.01], [0.2, -0.01], 4, 0.016))),
        ),
        Mouth::Fangs => (
            skin.mark(INK, line(0.18, 0.05)),
            stuck(fang(0.11).roll(180.0), 0.105, -0.025).mirrored(),
        ),
        Mouth::Tusks => (
            skin.mark(INK, line(0.22, -0.03)),
            stuck(fang(0.19).roll(-12.0).pitch(12.0), 0.19, -0.02).mirrored(),
        ),
        Mouth::Buck => {
            let teeth = vinyl(WHITE, block(0.07, 0.06, 0.035, 0.025))
                .paint(STONE, block(0.008, 1.0, 1.0, 0.008));
            (skin.mark(INK, line(0.15, 0.06)), stuck(teeth, 0.0, -0.085))
        }
        Mouth::Tongue => {
            let tongue = vinyl(
                0xff5c7c,
                egg(0.075, 0.1, 0.045).pitch(-20.0).at(0.0, -0.04, 0.01),
            );
            (skin.mark(INK, line(0.17, 0.07)), stuck(tongue, 0.03, -0.06))
        }
    }
}

/// A stencil: a row of teeth whose roots are on y = 0.
fn saw(count: u16, apart: f32, long: f32) -> Shape {
    let tooth = patch(
        &[[-apart * 0.42, 0.0], [apart * 0.42, 0.0], [0.0, long]],
        0.01,
    );
    tooth.row(count, [apart, 0.0, 0.0])
}
