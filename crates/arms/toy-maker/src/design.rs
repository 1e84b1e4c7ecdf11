//! A recipe as the parts read it: its colours by name, and its sizes as multiples.

use std::ops::Deref;

use toy_recipe::parts::{Ears, Horns, Material as Stuff, Paint, Size, Snout};
use toy_recipe::{Kind, MAX_SIZE, Recipe, contrast};
use toys::kit::*;

pub const IVORY: Colour = 0xfff1d0;
pub const ORANGE: Colour = 0xff9a12;
pub const LEAF: Colour = 0x3aa832;
pub const SLATE: Colour = 0x3a3648;
pub const STONE: Colour = 0xaaa8b4;
pub const STRAW: Colour = 0xf0c860;
pub const TIMBER: Colour = 0xa8682e;

#[derive(Clone, Copy)]
pub struct Design {
    recipe: Recipe,
    pub skin: Colour,
    pub trim: Colour,
    pub hair: Colour,
    pub iris: Colour,
    pub clothes: Colour,
    pub accent: Colour,
    pub felt: Colour,
}

impl Deref for Design {
    type Target = Recipe;

    fn deref(&self) -> &Recipe {
        &self.recipe
    }
}

impl Design {
    pub fn of(recipe: &Recipe) -> Self {
        Self {
            recipe: *recipe,
            skin: recipe.colour(Paint::Skin),
            trim: recipe.colour(Paint::Trim),
            hair: recipe.colour(Paint::Hair),
            iris: recipe.colour(Paint::Eyes),
            clothes: recipe.colour(Paint::Outfit),
            accent: recipe.colour(Paint::Accent),
            felt: recipe.colour(Paint::Hat),
        }
    }

    /// Whether it has bare skin, and not fur, scales or feathers.
    pub fn is_person(&self) -> bool {
        matches!(self.ears(), Ears::Side | Ears::Elf) && self.snout() != Snout::Monkey
    }

    pub fn is_weapon(&self) -> bool {
        self.kind == Kind::Weapon
    }

    /// From `1 - spread` at the size's least to `1 + spread` at its most.
    pub fn scale(&self, size: Size, spread: f32) -> f32 {
        1.0 + spread * (2.0 * f32::from(self.size(size)) / f32::from(MAX_SIZE) - 1.0)
    }

    /// The colour of a beard: that of the hair, unless the hair is only markings on a coat or a skin.
    pub fn whiskers(&self) -> Colour {
        let is_own = self.is_person() || self.horns() == Horns::Goat;
        let is_pale = contrast(self.skin, WHITE) < 0.25;
        match (is_own, is_pale) {
            (true, _) | (false, true) => self.hair,
            (false, false) => mix(self.hair, WHITE, 0.85),
        }
    }

    /// A part in the toy's own skin.
    pub fn flesh(&self, shape: Shape) -> Toy {
        self.moulded(self.skin, shape)
    }

    /// A part in the toy's own material.
    pub fn moulded(&self, colour: Colour, shape: Shape) -> Toy {
        let material = match self.material() {
            Stuff::Vinyl => Material::Vinyl,
            Stuff::Plush => Material::Cloth,
            Stuff::Tin => Material::Steel,
            Stuff::Wood => Material::Wood,
            Stuff::Leather => Material::Leather,
            Stuff::Glow => Material::Glow,
        };
        Toy::moulded(material, colour, shape)
    }
}

pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    let [from, to] = [from, to].map(|colour| colour.to_be_bytes().map(f32::from));
    Colour::from_be_bytes([0, 1, 2, 3].map(|at| (from[at] + (to[at] - from[at]) * share) as u8))
}

pub fn darker(colour: Colour) -> Colour {
    mix(colour, INK, 0.35)
}

pub fn lighter(colour: Colour) -> Colour {
    mix(colour, WHITE, 0.5)
}
