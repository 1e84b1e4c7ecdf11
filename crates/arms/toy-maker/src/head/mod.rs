//! A head with all that is on it. It is built about the origin, about 1.2 wide, facing the front.

mod ears;
mod eyes;
mod eyewear;
mod hair;
mod hats;
mod helmets;
mod horns;
mod mouths;
mod perched;
mod skulls;
mod snouts;

use toy_recipe::parts::{Eyes, Face, Hat, Slot, Snout};
use toys::kit::*;

use crate::design::*;
use crate::fitting::*;
use crate::{Assembly, markings};

/// What a face is put on.
pub struct Skull {
    /// Its first part is the one that a muzzle grows from.
    pub skin: Toy,
    pub shape: Shape,
    /// What hats and hair are fitted to.
    pub cranium: Shape,
    /// Where the left eye is, as seen from the front.
    pub eye: [f32; 2],
    /// Whether it is a thing, which wears its hat on top whatever its shape, and has no hair.
    pub is_thing: bool,
}

pub struct Head {
    pub assembly: Assembly,
    /// The bare skull.
    pub shape: Shape,
}

pub fn head(design: &Design) -> Head {
    let mut skull = skulls::skull(design);
    skull.skin = markings::on_head(design, skull.skin, &skull.shape, skull.eye);
    dressed(design, skull)
}

pub fn dressed(design: &Design, skull: Skull) -> Head {
    let is_masked = design.face() == Face::Veil || design.hat() == Hat::Helm && !skull.is_thing;
    let snout = snouts::snout(design, &skull);
    let blush = mix(design.skin, 0xff5a6a, 0.45);
    let mut skin = skull.skin.clone();
    if !skull.is_thing && eyes::is_gentle(design) {
        skin = skin.airbrush(blush, cheeks(0.41, -0.15, 0.075), 0.05);
    }
    let (mut skin, face) = snout.grown_on(design, skin, &skull.shape);
    let eye = [skull.eye[0], skull.eye[1] + snout.eye_lift];
    let sights = eyes::sights(design, &skull, eye);
    skin = eyewear::painted(design, skin, &sights, eye);
    skin = eyes::painted(design, skin, &sights);
    let mut teeth = Toy::nothing();
    if let Some(lips) = snout.lips.filter(|_| !is_masked) {
        (skin, teeth) = mouths::mouth(design, skin, &face, lips);
    }

    let hair = if skull.is_thing {
        Toy::nothing()
    } else {
        hair::hair(design, &skull)
    };
    let hat = hats::hat(design, &skull, &hair, &sights);
    // Ears and horns come through hair, and through a hat that fits closely.
    let mut scalp = hair::scalp(design, &skull);
    if hats::fits_closely(design.hat()) {
        scalp = along_with(&scalp, &hat.fitted);
    }
    let hat = Toy::all([hat.fitted, hat.ornament]);
    if skull.is_thing || design.hat() == Hat::Pharaoh {
        scalp = along_with(&scalp, &hat);
    }
    let top = along_with(&along_with(&scalp, &hat), &hair);

    let mut assembly = Assembly::default();
    // Brows belong to the forehead, which a hat may cover.
    let brows = eyes::eyebrows(design, &skull, &sights);
    assembly.add(Slot::Head, Toy::all([skin.emphasis(1.3), brows]));
    let is_under_an_eye = design.eyes() == Eyes::One && design.snout() == Snout::Button;
    if !(is_masked && snout.is_small || is_under_an_eye) {
        assembly.add(Slot::Snout, snout.extra);
    }
    assembly.add(Slot::Mouth, teeth);
    assembly.add(Slot::Eyes, eyes::eyes(design, &skull, &sights));
    assembly.add(
        Slot::Face,
        eyewear::worn(design, &skull, &face, &sights, snout.lips),
    );
    assembly.add(Slot::Ears, ears::ears(design, &scalp));
    assembly.add(Slot::Horns, horns::horns(design, &scalp, &top));
    assembly.add(Slot::Hair, hair);
    assembly.add(Slot::Hat, hat);
    Head {
        assembly,
        shape: skull.shape,
    }
}
