//! Evolves games: plan, compose, playtest, score, remember.
//!
//! A [`Lineage`] grows one version at a time and does no I/O. [`judge`] scores any child against
//! its parent, [`page`] turns a version into one HTML file, and a [`Store`] keeps it all.
//! With a language model, [`agents`] write the versions in place of the composer.

pub mod agents;
mod archive;
mod base;
mod compose;
mod costume;
pub mod evidence;
mod fit;
mod judge;
mod lineage;
mod memory;
pub mod page;
mod plan;
mod reward;
mod store;
mod trial;

pub use archive::{Archive, Entry};
pub use base::{Choice, NoSuchGame, Steering, choose_base, words_of};
pub use judge::{Comparison, Evidence, Judgement, Outcome, Play, judge, judge_first};
pub use lineage::{Lineage, Mechanic, Stage, Version};
pub use memory::Lesson;
pub use plan::Plan;
pub use reward::{Gates, Score, Signals};
pub use store::{Census, Heading, Invention, Store, StoreError};
pub use trial::{Effort, Trial};
