//! What is worn on a face: glasses, masks, moustaches and beards.

use toy_recipe::parts::{Eyes, Face, Hat};
use toys::kit::*;

use super::Skull;
use super::eyes::Sight;
use super::mouths::Lips;
use crate::design::*;
use crate::fitting::*;

pub fn mask_colour(design: &Design) -> Colour {
    mix(design.accent, INK, 0.6)
}

/// The skin with what is only painted on it: a mask, a strap or stubble.
pub fn painted(design: &Design, mut skin: Toy, sights: &[Sight], [x, y]: [f32; 2]) -> Toy {
    if design.hat() == Hat::Helm {
        skin = skin.mark(INK, band(y, 0.26));
    }
    let is_on_face = design.eyes() != Eyes::Stalks;
    match design.face() {
        Face::Bandit => {
            let mask = oval(x, y, sights[0].size + 0.1, sights[0].size + 0.085).mirrored();
            skin.mark(mask_colour(design), mask.and(band(y, 0.06)))
        }
        Face::Eyepatch if is_on_face => {
            skin.paint(INK, band(0.0, 0.022).roll(-28.0).at(x, y + 0.04, 0.0))
        }
        Face::Goggles if is_on_face => skin.mark(WALNUT, band(y, 0.055)),
        Face::Stubble => skin.mark(
            mix(design.skin, design.hair, 0.4),
            oval(0.0, -0.42, 0.5, 0.28),
        ),
        _ => skin,
    }
}

/// `face` is the skull with its muzzle.
pub fn worn(
    design: &Design,
    skull: &Skull,
    face: &Shape,
    sights: &[Sight],
    lips: Option<Lips>,
) -> Toy {
    let main = &sights[..sights.len().min(2)];
    let lips = lips.unwrap_or(Lips {
        y: -0.34,
        scale: 0.8,
    });
    // A rim rests on the face or, where the face falls away, grips the eye.
    let rim = |sight: &Sight, thick: f32| match design.eyes() {
        Eyes::Stalks | Eyes::One => hoop(sight.size + thick / 2.0, thick)
            .at(0.0, 0.0, -0.02)
            .on(sight.spot),
        _ => hoop(sight.size * 1.15 + thick, thick)
            .at(0.0, 0.0, 0.015)
            .on(sight.spot),
    };
    let cover = |sight: &Sight| egg(sight.size * 1.35, sight.size * 1.2, 0.075).at(0.0, 0.0, 0.01);
    let frame = |colour: Colour, thick: f32| {
        let rims = main.iter().map(|sight| vinyl(colour, rim(sight, thick)));
        Toy::all(rims.chain([bridge(design, colour, main)]))
    };
    match design.face() {
        Face::None | Face::Bandit | Face::Stubble => Toy::nothing(),
        _ if design.hat() == Hat::Helm && !skull.is_thing => Toy::nothing(),
        Face::Shades | Face::Eyepatch if design.eyes() == Eyes::Visor => Toy::nothing(),
        Face::Spectacles => frame(darker(design.accent), 0.027),
        Face::Goggles => frame(0xe8a93e, 0.05),
        Face::Monocle => {
            let Sight { spot, size } = main[0];
            let chain = limb(
                [size * 1.1, -0.03, 0.0, 0.026],
                [size * 1.3, -0.3, 0.0, 0.022],
            )
            .on(spot);
            brass(rim(&main[0], 0.03).and(chain))
        }
        Face::Shades => {
            let glint = stroke(0.02, &[[-0.09, 0.0], [-0.02, 0.08]]);
            let lens = |sight| {
                vinyl(INK, cover(sight))
                    .paint(0x9cc8f0, glint.clone())
                    .on(sight.spot)
            };
            Toy::all(main.iter().map(lens).chain([bridge(design, INK, main)]))
        }
        Face::Eyepatch if main.len() == 1 => frame(INK, 0.05),
        Face::Eyepatch => vinyl(INK, cover(&main[0]).scaled(0.92).on(main[0].spot)),
        Face::Veil => {
            let top = (skull.eye[1] - 0.15).min(-0.04);
            let cloth = face
                .grown(0.04)
                .within(band(top - 0.3, 0.3), 0.03)
                .within(ball(1.0), 0.03);
            vinyl(design.clothes, cloth).paint(darker(design.clothes), band(top - 0.15, 0.012))
        }
        Face::Moustache => moustache(design, face, lips),
        Face::Beard => {
            let chin = front(face, 0.0, lips.y - 0.14).at;
            let point = limb(
                knot(chin + vec3(0.0, -0.1, -0.1), 0.22),
                knot(chin + vec3(0.0, -0.3, 0.06), 0.07),
            );
            let jaw = face
                .grown(0.06)
                .within(below(-0.14).pitch(14.0), 0.05)
                .within(egg(0.9, 0.6, 0.6).at(0.0, -0.1, 0.3), 0.05);
            let opening = oval(0.0, lips.y + 0.1, 0.24 * lips.scale, 0.2);
            vinyl(design.whiskers(), jaw.blend(point, 0.1).cut(opening, 0.04))
        }
    }
}

fn bridge(design: &Design, colour: Colour, sights: &[Sight]) -> Toy {
    let [left, _] = sights else {
        return Toy::nothing();
    };
    let out = if design.eyes() == Eyes::Stalks {
        -0.01
    } else {
        0.05
    };
    let end = left.spot.at + vec3(-left.size * 1.1, 0.03, out);
    let end = end.with_x(end.x.max(0.02));
    vinyl(
        colour,
        limb(knot(end, 0.032), knot(end.with_x(-end.x), 0.032)),
    )
}

fn moustache(design: &Design, face: &Shape, Lips { y, .. }: Lips) -> Toy {
    let on_face = |x: f32, rise: f32| front(face, x, y + rise).at + Vec3::Z * 0.02;
    let (root, middle) = (on_face(0.04, 0.09), on_face(0.17, 0.05));
    let curl = [
        knot(root, 0.05),
        knot(middle, 0.068),
        knot(middle + vec3(0.14, 0.02, -0.03), 0.045),
        knot(middle + vec3(0.21, 0.11, -0.04), 0.022),
    ];
    vinyl(design.whiskers(), tube(&curl)).mirrored()
}
