//! Time in the world: events and their consequences, quests and their endings.

mod cast;
mod changes;
pub mod events;
pub mod quests;
pub mod roles;
pub mod state;
pub mod turns;
pub mod why;

pub use cast::Scene;
