//! What the world remembers: who is gone and who comes after them, what lives in each lair, and
//! what people are saying.

mod lairs;
mod lives;
mod outdated;
mod rumours;

pub use self::lairs::Vacancies;
pub use self::outdated::Mentions;
