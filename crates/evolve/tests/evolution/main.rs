//! Evolution from end to end, on the flyer.

mod archive;
mod lineage;
mod reward;
mod store;

const FLYER: &str = include_str!("../../../../content/games/flyer.rules");
