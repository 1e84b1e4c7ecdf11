//! Legs, and the feet that they stand on.

use toy_recipe::parts::{Feet, Snout};
use toys::kit::*;

use super::outfits;
use crate::design::*;
use crate::fitting::*;
use crate::markings;

/// A left leg from `hip` to the floor. `brawn` is its thickness, as a multiple of the usual.
pub fn leg(design: &Design, hip: Vec3, brawn: f32) -> Toy {
    let size = 0.165 * brawn.sqrt();
    let sole = vec3(hip.x + 0.03, 0.0, hip.z);
    let is_thin = matches!(design.feet(), Feet::Talons | Feet::Springs);
    let thick = 0.125 * brawn;
    let ankle = sole + Vec3::Y * if is_thin { hip.y * 0.72 } else { 0.15 };
    // It starts towards the middle, so that it is rooted in a body of any width.
    let thigh = limb(
        knot(hip.with_x(hip.x * 0.75), thick * 1.2),
        knot(ankle, thick),
    );
    let paw = || {
        egg(size, size * 0.9, size * 1.35)
            .at(0.0, size * 0.45, size * 0.35)
            .cut(below(0.0), 0.04)
            .yaw(12.0)
            .to(sole)
    };
    let bare = |shape: Shape| markings::on_limb(design, design.flesh(shape), hip, sole);
    let toes = |toe: Shape| {
        toe.row(3, [size * 0.6, 0.0, 0.0])
            .at(0.0, 0.0, size * 1.35)
            .yaw(12.0)
            .to(sole)
    };
    let shod = |foot: Toy| (bare(thigh.clone()), foot.to(sole));
    let shoe = |colour| vinyl(colour, boot(size * 1.05, 0.17));
    let (mut leg, foot) = match design.feet() {
        Feet::Paws => (
            bare(thigh.clone().blend(paw(), 0.06)).paint(
                darker(design.skin),
                block(0.011, 0.09, 0.1, 0.01)
                    .row(2, [size * 0.65, 0.0, 0.0])
                    .at(0.0, 0.04, size * 1.6)
                    .yaw(12.0)
                    .to(sole),
            ),
            Toy::nothing(),
        ),
        Feet::Claws => (
            bare(thigh.clone().blend(paw(), 0.06)),
            vinyl(
                IVORY,
                toes(spike(0.05, 0.13).pitch(98.0).at(0.0, 0.075, 0.0)),
            ),
        ),
        Feet::Boots => {
            let leather = mix(design.accent, WALNUT, 0.35);
            shod(Toy::all([
                shoe(leather).mark(CREAM, below(0.05)),
                vinyl(
                    lighter(leather),
                    ring(thick + 0.005, 0.045).at(-0.01, 0.26, 0.0),
                )
                .detail(),
            ]))
        }
        Feet::Sneakers => shod(shoe(design.accent).mark(
            WHITE,
            below(0.065).and(ball(size * 0.8).at(0.05, 0.03, size * 1.6)),
        )),
        Feet::Wheels => {
            let wheel = vinyl(YELLOW, drum(0.075, size * 1.05, 0.05).roll(90.0))
                .row(2, [0.0, 0.0, 0.26])
                .at(0.0, 0.075, 0.06);
            shod(Toy::all([
                shoe(design.accent)
                    .mark(WHITE, below(0.05))
                    .at(0.0, 0.11, 0.0),
                wheel.yaw(12.0),
            ]))
        }
        Feet::Hooves => shod(
            vinyl(
                0x4c3428,
                turned(&[[thick + 0.02, 0.03], [thick - 0.01, 0.15]], 0.035),
            )
            .paint(INK, block(0.012, 0.1, 0.2, 0.01).at(0.0, 0.0, 0.2)),
        ),
        Feet::Webbed => {
            let is_bird = matches!(design.snout(), Snout::Beak | Snout::Bill);
            shod(design.moulded(
                if is_bird { ORANGE } else { design.skin },
                webbed_foot(0.33),
            ))
        }
        Feet::Talons => {
            let toe = limb([0.0, 0.06, 0.0, 0.06], [0.0, 0.048, 0.27, 0.045]);
            let toes = Shape::all([-34.0, 4.0, 42.0].map(|spread| toe.clone().yaw(spread)));
            shod(vinyl(0xffb01c, toes.blend(rod(0.058, 0.06, ankle.y), 0.04)))
        }
        Feet::Springs => shod(Toy::all([
            steel(coil([0.1, 0.085], 0.034, ankle.y - 0.1, 3.0).at(0.0, 0.1, 0.0)),
            vinyl(
                design.accent,
                egg(size, 0.13, size * 1.35)
                    .at(0.0, 0.02, 0.04)
                    .cut(below(0.0), 0.03),
            ),
        ])),
    };
    if let Some(colour) = outfits::trousers(design) {
        leg = leg.mark(colour, above((hip.y * 0.45).max(0.2)));
    }
    Toy::all([leg, foot])
}
