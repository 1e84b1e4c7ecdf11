//! The validator on small model-written games, whole and broken.

#![allow(clippy::disallowed_methods, reason = "tests set up their own files")]

mod confinement;
mod games;
mod playing;
mod reading;
