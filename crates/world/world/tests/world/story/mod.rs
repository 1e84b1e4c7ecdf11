//! Schemes, and what the world remembers.

mod campaigns;
mod contradictions;
mod memory;
mod party;
mod premise;
mod schemes;
mod setting;
