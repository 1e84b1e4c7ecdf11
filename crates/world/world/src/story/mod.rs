//! Time in the world: events and their consequences, quests and their endings.

mod cast;
mod changes;
pub mod endings;
pub mod events;
pub mod lookups;
mod offers;
pub mod passage;
mod plots;
pub mod quests;
pub mod reputation;
pub mod roles;
pub mod state;
pub mod turns;
pub mod why;

pub use cast::Scene;
