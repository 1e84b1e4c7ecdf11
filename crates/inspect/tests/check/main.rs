//! The validator on small model-written games, whole and broken.

mod confinement;
mod games;
mod playing;
mod reading;
