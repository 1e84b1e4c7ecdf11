//! The shapes of heads. Each holds a ball of radius 0.42, and has room for a face on its front.

use toy_recipe::parts::{Hair, Head, Horns, Size};
use toys::kit::*;

use super::{Skull, hats};
use crate::design::*;
use crate::fitting::*;

pub fn skull(design: &Design) -> Skull {
    let wide = design.scale(Size::Width, 0.14);
    let is_covered = hats::covers_crown(design.hat());
    let mut cranium = shape(design.head());
    if is_covered && cranium.bounds().max.y > 0.62 {
        cranium = cranium.within(below(0.54), 0.2);
    }
    let (shape, eye) = match design.head() {
        Head::Frog => (
            cranium
                .clone()
                .blend(ball(0.25).at(0.36, 0.3, 0.2).mirrored(), 0.1),
            [0.36, 0.32],
        ),
        Head::Wide => (cranium.clone(), [0.3, 0.05]),
        Head::Drop | Head::Pear | Head::Riceball | Head::Star => (cranium.clone(), [0.22, 0.03]),
        Head::Burger => (cranium.clone(), [0.25, 0.16]),
        _ => (cranium.clone(), [0.25, 0.06]),
    };
    let mut skin = decorated(design, &shape);
    if !is_covered && design.hair() == Hair::None && design.horns() == Horns::None {
        skin = Toy::all([skin, topping(design).to(outwards(&shape, 0.0, 1.0, 0.0).at)]);
    }
    Skull {
        skin: skin.stretched(wide, 1.0, 1.0),
        shape: shape.stretched(wide, 1.0, 1.0),
        cranium: cranium.stretched(wide, 1.0, 1.0),
        eye: [eye[0] * wide, eye[1]],
        is_thing: false,
    }
}

fn shape(head: Head) -> Shape {
    match head {
        Head::Round => egg(0.6, 0.53, 0.53),
        Head::Wide => egg(0.72, 0.5, 0.52),
        Head::Tall => egg(0.54, 0.6, 0.5).blend(egg(0.55, 0.4, 0.5).at(0.0, -0.13, 0.0), 0.05),
        Head::Cheeky => egg(0.56, 0.51, 0.5).blend(egg(0.65, 0.3, 0.46).at(0.0, -0.17, 0.03), 0.1),
        Head::Jowly => {
            egg(0.5, 0.52, 0.48).blend(block(0.56, 0.27, 0.48, 0.25).at(0.0, -0.23, 0.04), 0.1)
        }
        Head::Box => block(0.58, 0.48, 0.46, 0.16),
        Head::Frog => egg(0.72, 0.42, 0.54)
            .at(0.0, -0.08, 0.0)
            .blend(egg(0.5, 0.4, 0.44).at(0.0, 0.12, -0.06), 0.08),
        Head::Skull => egg(0.6, 0.46, 0.52)
            .at(0.0, 0.08, 0.0)
            .blend(block(0.33, 0.22, 0.34, 0.15).at(0.0, -0.29, 0.14), 0.06),
        Head::Pumpkin => egg(0.6, 0.47, 0.5).blend(
            egg(0.25, 0.49, 0.27)
                .at(0.0, 0.0, 0.31)
                .around(8)
                .stretched(1.17, 1.0, 0.96),
            0.02,
        ),
        Head::Drop => egg(0.6, 0.48, 0.53)
            .at(0.0, -0.04, 0.0)
            .blend(limb([0.0, 0.2, 0.0, 0.34], [0.0, 0.8, -0.04, 0.05]), 0.15),
        Head::Pear => egg(0.6, 0.44, 0.54)
            .at(0.0, -0.1, 0.0)
            .blend(ball(0.35).at(0.0, 0.4, 0.0), 0.22),
        Head::Apple => egg(0.46, 0.53, 0.52)
            .at(0.16, 0.0, 0.0)
            .blend(egg(0.46, 0.53, 0.52).at(-0.16, 0.0, 0.0), 0.04),
        Head::Berry => egg(0.62, 0.42, 0.52)
            .at(0.0, 0.1, 0.0)
            .blend(limb([0.0, 0.0, 0.0, 0.46], [0.0, -0.36, 0.04, 0.22]), 0.1),
        Head::Cup => turned(&[[0.3, -0.42], [0.46, -0.26], [0.5, 0.42]], 0.08),
        Head::Toast => block(0.52, 0.46, 0.36, 0.12)
            .at(0.0, -0.04, 0.0)
            .blend(block(0.64, 0.2, 0.36, 0.19).at(0.0, 0.32, 0.0), 0.03),
        Head::Cloud => {
            let side = puffs(
                &[
                    [0.48, -0.16, 0.0, 0.3],
                    [0.36, 0.2, -0.06, 0.3],
                    [0.2, -0.1, -0.3, 0.3],
                ],
                0.03,
            );
            egg(0.54, 0.48, 0.5).blend(side.mirrored().and(ball(0.3).at(0.0, 0.3, -0.04)), 0.04)
        }
        Head::Star => egg(0.5, 0.48, 0.42).blend(spike(0.32, 0.76).wheel(5), 0.1),
        Head::Rock => block(0.56, 0.5, 0.48, 0.1)
            .within(block(0.6, 0.6, 0.7, 0.1).roll(38.0), 0.05)
            .within(block(0.62, 0.7, 0.62, 0.1).yaw(42.0).pitch(14.0), 0.05),
        Head::Hive => {
            let coils = [(-0.32, 0.42), (-0.1, 0.47), (0.12, 0.44), (0.32, 0.3)]
                .map(|(y, radius)| ring(radius, 0.14).at(0.0, y, 0.0));
            egg(0.56, 0.55, 0.56).blend(Shape::all(coils), 0.02)
        }
        Head::Log => drum(0.52, 0.52, 0.12),
        Head::Cactus => {
            egg(0.52, 0.6, 0.5).blend(egg(0.14, 0.52, 0.3).at(0.0, 0.0, 0.24).around(9), 0.03)
        }
        Head::Cupcake => turned(&[[0.36, -0.44], [0.5, 0.2]], 0.07)
            .blend(ring(0.42, 0.17).at(0.0, 0.34, 0.0), 0.02)
            .blend(egg(0.38, 0.26, 0.38).at(0.0, 0.48, 0.0), 0.02),
        Head::Burger => egg(0.64, 0.54, 0.58)
            .within(above(-0.5), 0.15)
            .blend(drum(0.6, 0.12, 0.11).at(0.0, -0.38, 0.0), 0.03),
        Head::Riceball => plate(&[[-0.4, -0.2], [0.4, -0.2], [0.0, 0.36]], 0.42, 0.3),
        Head::Heart => limb([0.0, -0.36, 0.0, 0.2], [0.27, 0.17, 0.0, 0.42])
            .mirrored()
            .blend(egg(0.44, 0.42, 0.46), 0.08),
        Head::Screen => block(0.62, 0.5, 0.42, 0.12),
    }
}

/// The skin, with whatever belongs to the shape: a crust, seeds, a handle.
fn decorated(design: &Design, shape: &Shape) -> Toy {
    let skin = design.flesh(shape.clone());
    let studs = |stud: Shape| {
        let ways = spread(26).filter(|way| way.z < 0.6 && way.y > -0.6);
        ways.map(|way| stud.clone().on(surface(shape, Vec3::ZERO, way)))
            .collect::<Vec<_>>()
    };
    match design.head() {
        Head::Skull => skin.mark(
            INK,
            patch(&[[0.0, -0.07], [0.05, -0.16], [-0.05, -0.16]], 0.012),
        ),
        Head::Berry => skin.paint(0xffe890, Shape::all(studs(egg(0.03, 0.05, 0.1)))),
        Head::Cactus => {
            let spines = studs(spike(0.035, 0.1).pitch(90.0))
                .into_iter()
                .map(|it| vinyl(IVORY, it));
            Toy::all([skin, Toy::all(spines).detail()])
        }
        Head::Cup => Toy::all([
            skin.mark(WHITE, above(0.36))
                .mark(WALNUT, drum(0.44, 0.1, 0.02).at(0.0, 0.52, 0.0)),
            design.flesh(hoop(0.22, 0.075).at(0.62, 0.04, -0.1)),
        ]),
        Head::Toast => {
            let crumb = shape.grown(-0.08).cast();
            design
                .moulded(0xc47428, shape.clone())
                .mark(design.skin, crumb.clone().and(crumb.yaw(180.0)))
        }
        Head::Log => {
            let bark = block(0.014, 1.0, 1.0, 0.012)
                .around(5)
                .within(behind(0.3), 0.0);
            let rings = ring(0.14, 0.02).and(ring(0.29, 0.02)).at(0.0, 0.52, 0.0);
            skin.paint(darker(design.skin), bark)
                .mark(BEECH, drum(0.42, 0.1, 0.02).at(0.0, 0.55, 0.0))
                .paint(TIMBER, rings)
        }
        Head::Cupcake => {
            let pleats = block(0.02, 1.0, 1.0, 0.02)
                .around(7)
                .within(below(0.18), 0.0)
                .within(behind(0.28), 0.0);
            skin.paint(darker(design.skin), pleats)
                .mark(design.hair, above(0.22))
        }
        Head::Burger => {
            let lettuce = egg(0.17, 0.05, 0.17)
                .pitch(14.0)
                .at(0.0, -0.13, 0.52)
                .around(11);
            let fillings = Toy::all([
                vinyl(0x6a3418, drum(0.66, 0.07, 0.065).at(0.0, -0.23, 0.0)),
                vinyl(0x5cc030, lettuce),
            ]);
            let seeds = studs(egg(0.028, 0.045, 0.1));
            // The fillings stop short of the face.
            Toy::all([
                skin.paint(IVORY, Shape::all(seeds).within(above(0.1), 0.0)),
                fillings.carved(&oval(0.0, -0.2, 0.34, 0.4), 0.03).detail(),
            ])
        }
        Head::Riceball => skin.mark(
            0x24402c,
            block(0.2, 0.2, 1.0, 0.03)
                .at(0.0, -0.58, 0.0)
                .and(block(0.22, 0.4, 0.2, 0.03).at(0.0, -0.3, -0.45)),
        ),
        Head::Screen => skin
            .mark(SLATE, block(0.53, 0.42, 0.1, 0.1).at(0.0, 0.0, 0.44))
            .mark(0x2c8c90, block(0.49, 0.38, 0.1, 0.09).at(0.0, 0.0, 0.44)),
        _ => skin,
    }
}

/// What stands on top, if nothing else does.
fn topping(design: &Design) -> Toy {
    let stalk = |colour| {
        vinyl(
            colour,
            limb([0.0, -0.06, 0.0, 0.06], [0.05, 0.2, 0.0, 0.05]),
        )
    };
    match design.head() {
        Head::Apple | Head::Pear => {
            Toy::all([stalk(WALNUT), leaf(0.42).roll(-62.0).at(0.02, 0.08, 0.0)])
        }
        Head::Pumpkin => stalk(0x4c7c28).scaled(1.4),
        Head::Berry => Toy::all([
            stalk(LEAF),
            leaf(0.45).pitch(88.0).at(0.0, 0.02, 0.0).around(6),
        ]),
        Head::Cupcake => vinyl(RED, ball(0.13).at(0.0, 0.08, 0.0)),
        _ => Toy::nothing(),
    }
}
