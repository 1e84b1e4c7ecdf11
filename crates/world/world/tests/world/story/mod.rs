//! Schemes, and what the world remembers.

mod campaigns;
mod chronicle;
mod contradictions;
mod memory;
mod party;
mod premise;
mod schemes;
mod setting;
