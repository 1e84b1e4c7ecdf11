//! Invents mechanics for rule games and ODD ARMS mods, with no language model.
//!
//! The [`Composer`] is an author of lineages. For each version it plans a change (`planner`), drafts
//! mechanics from the archive's parts (`compose`) and races the drafts (`search`). Bots play each
//! one in a [`Trial`], and [`judge`] scores a child against its parent. Nothing here does I/O or
//! reads a clock, so a lineage is the same on any machine, and in a browser.

mod author;
mod compose;
mod judge;
mod memory;
mod method;
mod planner;
mod search;
mod trial;

pub use author::{Composer, EditError};
pub use judge::{judge, judge_first, lost_mechanics};
pub use method::Method;
pub use search::ProposeError;
pub use trial::{Effort, Trial};
