//! The evening of play in the open world.
