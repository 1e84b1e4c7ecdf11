//! Grows lineages of rule games and of ODD ARMS mods: plan, compose, playtest, score, remember.
//!
//! A [`Lineage`] grows one version at a time. [`judge`] scores any child against its parent, and
//! [`page`] turns a version into one HTML file. Nothing here does I/O or reads a clock, so a
//! lineage is the same on any machine, and in a browser.

mod archive;
pub mod authorship;
mod base;
mod compose;
mod costume;
mod fit;
mod host;
mod invention;
mod judge;
mod lineage;
mod memory;
pub mod page;
mod plan;
mod replay;
mod reward;
mod search;
pub mod studio;
mod taste;
mod trial;
mod version;

pub use archive::{Archive, Entry};
pub use base::{Choice, NoSuchGame, Steering, choose_base, names_odd_arms, words_of};
pub use fit::Home;
pub use host::{Host, Ruleset};
pub use judge::{
    Comparison, Evidence, Judgement, Outcome, Play, judge, judge_first, lost_mechanics,
};
pub use lineage::{Barren, Damaged, EditError, Lineage, Notebook, Proposal};
pub use memory::{Lesson, favour};
pub use plan::Plan;
pub use replay::Replay;
pub use reward::{Gates, PLAYABLE, Score, Signals};
pub use search::{Method, Pace, Stage};
pub use taste::{NoSuchMechanic, Taste};
pub use trial::{Battles, Effort, Trial, Tryout};
pub use version::{Mechanic, Version};
