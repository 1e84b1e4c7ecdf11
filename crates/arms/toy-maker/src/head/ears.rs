//! Ears. Each is built upright on the origin, as the toy's left one.

use toy_recipe::parts::{Ears, Hair, Pattern};
use toys::kit::*;

use super::hats;
use crate::design::*;
use crate::fitting::*;

pub fn ears(design: &Design, scalp: &Shape) -> Toy {
    let outer = if design.pattern() == Pattern::Panda {
        design.hair
    } else {
        design.skin
    };
    let rosy = mix(design.trim, PINK, 0.6);
    let lined = |shape: Shape, inner: Colour, lining: Shape| {
        design.moulded(outer, shape).mark(inner, lining)
    };
    let dish = |radius: f32, inner| {
        lined(
            egg(radius, radius, 0.1).at(0.0, radius * 0.6, 0.0),
            inner,
            oval(0.0, radius * 0.7, radius * 0.58, radius * 0.58),
        )
    };
    // The ear, how far round from the top it grows, and how far it leans, in degrees.
    let (ear, mut place, mut lean) = match design.ears() {
        Ears::None => return Toy::nothing(),
        Ears::Side
            if hats::encloses(design.hat()) || matches!(design.hair(), Hair::Long | Hair::Mane) =>
        {
            return Toy::nothing();
        }
        Ears::Round => (dish(0.19, design.trim), 44.0, 40.0),
        Ears::Mouse => (dish(0.29, rosy), 50.0, 48.0),
        Ears::Pointed => {
            let ear =
                limb([0.0, -0.04, 0.0, 0.22], [0.0, 0.33, 0.0, 0.045]).stretched(1.0, 1.0, 0.6);
            (
                lined(
                    ear,
                    rosy,
                    patch(&[[-0.09, 0.06], [0.09, 0.06], [0.0, 0.26]], 0.015),
                ),
                38.0,
                24.0,
            )
        }
        Ears::Tall => (
            lined(
                egg(0.155, 0.42, 0.095).at(0.0, 0.32, 0.0),
                rosy,
                oval(0.0, 0.36, 0.075, 0.28),
            ),
            26.0,
            12.0,
        ),
        Ears::Floppy => {
            let ear = tube(&[
                [-0.04, 0.0, 0.0, 0.1],
                [0.13, -0.03, 0.0, 0.12],
                [0.23, -0.25, 0.03, 0.14],
                [0.24, -0.42, 0.04, 0.12],
            ]);
            (
                design.moulded(design.hair, ear.stretched(1.0, 1.0, 1.35)),
                56.0,
                0.0,
            )
        }
        Ears::Huge => (
            lined(
                egg(0.42, 0.33, 0.075).at(0.03, 0.24, 0.0),
                design.trim,
                oval(0.03, 0.26, 0.3, 0.22),
            )
            .pitch(-14.0),
            82.0,
            84.0,
        ),
        Ears::Elf => (
            lined(
                spike(0.15, 0.42).stretched(1.0, 1.0, 0.55),
                mix(design.skin, PINK, 0.5),
                oval(0.0, 0.14, 0.055, 0.15),
            ),
            88.0,
            66.0,
        ),
        Ears::Side => (
            dish(0.125, mix(design.skin, 0xe8604c, 0.3)).at(0.0, -0.04, 0.04),
            100.0,
            96.0,
        ),
        Ears::Leaf => (
            lined(
                egg(0.125, 0.23, 0.075).at(0.0, 0.17, 0.0),
                rosy,
                oval(0.0, 0.19, 0.065, 0.14),
            ),
            66.0,
            76.0,
        ),
        Ears::Fins => {
            let web = plate(
                &[
                    [0.0, -0.04],
                    [-0.22, 0.32],
                    [-0.08, 0.26],
                    [0.0, 0.4],
                    [0.08, 0.26],
                    [0.2, 0.28],
                ],
                0.045,
                0.035,
            );
            (design.moulded(design.hair, web), 80.0, 68.0)
        }
        Ears::Gills => {
            let frond = rod(0.05, -0.05, 0.36).blend(
                egg(0.11, 0.045, 0.05)
                    .row(3, [0.0, 0.1, 0.0])
                    .at(0.0, 0.25, 0.0),
                0.02,
            );
            (
                vinyl(design.hair, frond).fanned(&[-42.0, 0.0, 42.0]),
                74.0,
                68.0,
            )
        }
        Ears::Bolts => (
            Toy::all([
                vinyl(design.accent, drum(0.17, 0.08, 0.045)),
                steel(spike(0.08, 0.2)),
            ]),
            90.0,
            90.0,
        ),
    };
    // A hat pushes high ears aside.
    if hats::covers_crown(design.hat()) && !hats::fits_closely(design.hat()) && place < 60.0 {
        lean += if lean > 0.0 {
            (64.0 - place) * 1.15
        } else {
            0.0
        };
        place = 64.0;
    }
    let (across, up) = sin_cos(place);
    both_sides(ear.roll(-lean), scalp, across, up, 0.0)
}
