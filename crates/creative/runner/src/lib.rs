//! Runs lineages on this machine, for the command line and the server alike.
//!
//! The rules of a run are in the `lineage` crate, which does no I/O. A [`Runner`] supplies the rest:
//! it picks the author, starts Chromium, and saves each step in the store. [`BackgroundRuns`] does
//! the same on threads that can be watched and stopped.

mod background;
mod page_checker;
mod picture;
mod recorded;
mod run;
mod score;

pub use background::BackgroundRuns;
pub use page_checker::{PageChecker, sandboxed, uploaded_page};
pub use recorded::recorded_player;
pub use run::{Replayed, Runner};
pub use score::{StoredChild, score_pages};
