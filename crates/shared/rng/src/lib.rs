//! Seeded random streams, portable maths and state digests: the same bits on every platform.

mod digest;
pub mod maths;
mod stream;

pub use digest::Digest;
pub use glam::Vec2;
pub use stream::Dice;
