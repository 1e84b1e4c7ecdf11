//! Bots for `controls draw`: sketches, and the search that improves them.

pub mod search;
pub mod sketch;
