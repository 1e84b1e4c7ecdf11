//! The ODD ARMS toys, written as code. One description of each gives its model in both sets.

mod catalogue;
mod enemies;
mod glb;
mod heroes;
mod kit;
mod mesh;
mod props;
mod shape;
mod toy;
mod weapons;

pub use catalogue::{SLOTS, Set, Slot};
