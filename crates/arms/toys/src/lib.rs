//! The ODD ARMS toys, written as code, with the kit that describes a toy and the mesher. One
//! description of each gives its model in both sets.
//!
//! A browser downloads the built-in toys ready made, so WebAssembly has only the kit and the mesher.

#[cfg(not(target_family = "wasm"))]
mod catalogue;
#[cfg(not(target_family = "wasm"))]
mod enemies;
pub mod glb;
#[cfg(not(target_family = "wasm"))]
mod heroes;
pub mod kit;
pub mod mesh;
#[cfg(not(target_family = "wasm"))]
pub mod native;
pub mod picture;
#[cfg(not(target_family = "wasm"))]
mod props;
mod shape;
mod toy;
#[cfg(not(target_family = "wasm"))]
mod weapons;

#[cfg(not(target_family = "wasm"))]
pub use catalogue::{SLOTS, Set, Slot};
