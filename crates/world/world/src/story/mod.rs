//! Time in the world: events and their consequences, quests and their endings.

mod cast;
mod changes;
mod commission;
pub mod endings;
pub mod events;
mod factions;
pub mod lookups;
mod memory;
mod offers;
pub mod passage;
mod plots;
pub mod quests;
pub mod reputation;
pub mod roles;
pub mod schemes;
mod stances;
pub mod state;
mod stirrings;
pub(crate) mod telling;
pub mod theme;
pub mod turns;
pub mod why;

pub use cast::Scene;
