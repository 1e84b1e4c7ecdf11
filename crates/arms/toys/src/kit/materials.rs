//! What parts are made of, and the colours that the whole range shares.

use crate::shape::Shape;
use crate::toy::{Colour, Material, Toy};

pub const INK: Colour = 0x1d1424;
pub const WHITE: Colour = 0xfbf8f2;
pub const CREAM: Colour = 0xffe9c2;
pub const RED: Colour = 0xe3231f;
pub const CORAL: Colour = 0xff6238;
pub const PINK: Colour = 0xff7d96;
pub const YELLOW: Colour = 0xffc414;
pub const TEAL: Colour = 0x12b0a8;
pub const BLUE: Colour = 0x1f6fe0;
pub const NAVY: Colour = 0x1c2f66;
pub const GULLET: Colour = 0x58101f;
pub const BEECH: Colour = 0xdba662;
pub const WALNUT: Colour = 0x74401f;

pub fn vinyl(colour: Colour, shape: Shape) -> Toy {
    Toy::moulded(Material::Vinyl, colour, shape)
}

pub fn brass(shape: Shape) -> Toy {
    Toy::moulded(Material::Brass, 0xe8a93e, shape)
}

pub fn steel(shape: Shape) -> Toy {
    Toy::moulded(Material::Steel, 0xc3ccd8, shape)
}

pub fn wood(colour: Colour, shape: Shape) -> Toy {
    Toy::moulded(Material::Wood, colour, shape)
}

pub fn cloth(colour: Colour, shape: Shape) -> Toy {
    Toy::moulded(Material::Cloth, colour, shape)
}

pub fn leather(colour: Colour, shape: Shape) -> Toy {
    Toy::moulded(Material::Leather, colour, shape)
}

pub fn glow(colour: Colour, shape: Shape) -> Toy {
    Toy::moulded(Material::Glow, colour, shape)
}

pub fn glass(shape: Shape) -> Toy {
    Toy::moulded(Material::Glass, 0x78c4ff, shape)
}

pub fn soap(shape: Shape) -> Toy {
    Toy::moulded(Material::Soap, 0x20c8ff, shape)
}

pub fn vapour(shape: Shape) -> Toy {
    Toy::moulded(Material::Vapour, 0xffffff, shape)
}
