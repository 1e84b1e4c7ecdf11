//! Invents twists for rule games and ODD ARMS mods, with no language model.
//!
//! The [`Composer`] is an author of lineages. For each version it plans a change (`planner`), joins a
//! pressure, an answer and a cost from the archive (`compose`), and tunes and tries the result
//! (`search`). The [`Judge`] then puts the child to the three-part proof, on seeds that the search never
//! saw. All play goes through [`Playtests`], as jobs. Nothing here does I/O or reads a clock, so a
//! lineage is the same on any machine, and in a browser.

mod author;
mod compose;
mod judge;
mod memory;
mod planner;
mod play;
mod search;
mod survey;
mod trial;

pub use author::{Composer, ComposerError};
pub use judge::{Judge, base_of, judge_first, lost_mechanics};
pub use play::{Job, Played, Playtests};
pub use search::Failure;
pub use survey::{Surveyed, survey};
pub use trial::Trial;
