//! Everything that a toy's description is written with: solids, materials, faces and fittings.

mod eye;
mod face;
mod fittings;
mod materials;

pub use eye::Eye;
pub use face::*;
pub use fittings::*;
pub use materials::*;

pub use glam::{Affine3A, Vec3, vec3};

pub use crate::shape::*;
pub use crate::toy::{Colour, Joint, Material, Part, Toy};
