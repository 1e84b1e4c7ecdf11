//! Evolves games: plan, compose, playtest, score, remember.
//!
//! [`breed`] grows lineages of rule games, and all of it is offered here too. A [`Store`] keeps
//! them. With a language model, [`agents`] write the versions in place of the composer, and
//! [`evidence`] measures those that are free-form pages.

pub mod agents;
pub mod evidence;
mod store;

pub use breed::*;
pub use store::{Census, Invention, Store, StoreError};
