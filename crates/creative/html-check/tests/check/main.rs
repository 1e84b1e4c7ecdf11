//! The validator on small model-written games, whole and broken.

#![allow(clippy::disallowed_methods, reason = "tests set up their own files")]

mod browser_check;
mod confinement;
mod games;
mod libraries;
mod players;
mod registry;
mod search;
mod static_check;
