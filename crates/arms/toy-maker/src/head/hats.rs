//! How a hat is put on a head.

use toy_recipe::parts::{Hat, Size};
use toys::kit::*;

use super::eyes::Sight;
use super::perched::perched;
use super::{Skull, hair, helmets};
use crate::design::*;
use crate::fitting::*;

pub struct Headgear {
    /// What follows the shape of the head.
    pub fitted: Toy,
    pub ornament: Toy,
}

pub fn covers_crown(hat: Hat) -> bool {
    use Hat::*;
    !matches!(
        hat,
        None | Tiara | Headband | Headphones | Halo | Bow | Flower | Space | Storm
    )
}

/// Whether it covers the sides of the head too.
pub fn encloses(hat: Hat) -> bool {
    matches!(hat, Hat::Hood | Hat::Knight | Hat::Helm | Hat::Pharaoh)
}

pub fn fits_closely(hat: Hat) -> bool {
    use Hat::*;
    encloses(hat)
        || matches!(
            hat,
            Cap | Beanie
                | Bandana
                | Viking
                | Samurai
                | Hard
                | Propeller
                | Turban
                | Nightcap
                | Headphones
                | Skull
        )
}

pub fn hat(design: &Design, skull: &Skull, hair: &Toy, sights: &[Sight]) -> Headgear {
    let size = design.scale(Size::Gear, 0.14);
    let ornament = |ornament| Headgear {
        fitted: Toy::nothing(),
        ornament,
    };
    if skull.is_thing {
        let own_head = egg(0.56, 0.5, 0.52);
        let hat = perched(design).unwrap_or_else(|| {
            let Headgear { fitted, ornament } = helmets::fitted(design, &own_head, &[]);
            // A closed helmet stands on its rim, and any other on the head that fills it.
            let lift = if encloses(design.hat()) || design.hat() == Hat::Space {
                0.3
            } else {
                -0.08
            };
            let filler = vinyl(design.felt, own_head.within(above(-lift - 0.1), 0.05));
            Toy::all([fitted, ornament, filler])
                .at(0.0, lift, 0.0)
                .scaled(0.8)
        });
        let top = outwards(&skull.shape, 0.0, 1.0, 0.0).at;
        return ornament(hat.scaled(size * 0.9).roll(-8.0).to(top - Vec3::Y * 0.06));
    }
    let scalp = hair::scalp(design, skull);
    let Some(hat) = perched(design) else {
        let has_hair = scalp.bounds().max.y > skull.shape.bounds().max.y + 0.01;
        return helmets::fitted(
            design,
            &skull.cranium.grown(if has_hair { 0.05 } else { 0.0 }),
            sights,
        );
    };

    if !covers_crown(design.hat()) {
        let top = outwards(&along_with(&scalp, hair), 0.0, 1.0, 0.12).at;
        return ornament(hat.scaled(size).pitch(-8.0).to(top - Vec3::Y * 0.05));
    }
    let top = outwards(&scalp, 0.0, 1.0, 0.0).at.y;
    // The hat sinks until the head is as wide as its base. Eyes on top of the head push it back.
    let rim = skull
        .cranium
        .ray(vec3(0.34 * size, 2.0, 0.0), Vec3::NEG_Y)
        .map_or(0.0, |it| it.at.y);
    let seat = rim.clamp(top - 0.14, top - 0.04);
    let tilt = if skull.eye[1] > 0.2 { -24.0 } else { -11.0 };
    ornament(hat.scaled(size).at(0.0, seat, 0.0).pitch(tilt).roll(-5.0))
}
