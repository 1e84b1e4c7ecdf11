//! WorldForge: seeded RPG worlds with a map, people and consequences.
//!
//! The crate does no I/O and reads no clock. The same seed gives the same world everywhere.

mod advance;
pub mod atlas;
pub mod catalogue;
pub mod days;
mod edit;
pub mod entries;
mod file;
mod forge;
mod geography;
pub mod journey;
pub mod limits;
mod lore;
pub mod markup;
pub mod model;
mod players;
mod removal;
mod schema;
pub mod selftest;
mod story;
mod text;
mod validate;

pub use advance::advance;
pub use edit::map;
pub use edit::{Applied, Dependent, Edit, EditError, Editor, ListMove, Put, Reveal, SchemeAction};
pub use file::{Invalid, ReadError, library};
pub use forge::{
    Counts, Glimpse, Idea, Recipe, blank, complete_world, fill, forge, invent_name, outline,
};
pub use geography::Grid;
pub use geography::travel::{Journey, travel};
pub use lore::{
    Lore, LoreError, Narrator, Needs, Parts, PremiseChoice, PremiseChoices, Refusal, Text,
};
pub use model::{Language, RecordId, World};
pub use players::{Audience, Guard, View, guarded_fields};
pub use schema::schema;
pub use story::lookups::{Lead, NextMove, Tenancy};
pub use story::passage::Passage;
pub use story::quests::Ending;
pub use story::reputation::{Deed, Standing, Welcome, price_percent};
pub use story::why::{Explanation, Step, describe, why};
pub use text::GeneratedText;
pub use validate::{Fault, FaultKind, validate};
