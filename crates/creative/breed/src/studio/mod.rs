//! What the command line, the local server and the browser share in keeping and steering lineages.
//!
//! A [`Folio`] is a lineage with the work that is still wanted of it. An [`Order`] changes what is
//! wanted, and [`Folio::advance`] does one step of it. Whoever holds a folio stores it after each,
//! so a run can be stopped at any moment and taken up again.

mod catalogue;
mod diff;
mod folio;
mod holding;
mod outline;
mod outset;
pub mod package;
mod refusal;
mod said;
mod sheet;
pub mod transfer;
mod wire;

pub use catalogue::{Card, Catalogue, Found, Query, Source};
pub use diff::{Diff, DiffLine};
pub use folio::{Course, Folio, MOST_GENERATIONS, Order, State};
pub use holding::{Holding, Origin, Substance};
pub use outline::{Heading, Outline, Tally};
pub use outset::{Outset, steer, steer_any, stem_of};
pub use refusal::{Cause, Refusal};
pub use said::Said;
pub use sheet::{Intent, Sheet};
pub use wire::{Doing, Inspection, Progress, Remark, Start};
