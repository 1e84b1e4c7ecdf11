//! What a lineage of games is, and every rule of a run.
//!
//! A [`Lineage`] is a tree of [`Version`]s, with the [`PendingWork`] that is still wanted of it. An
//! [`Order`] changes what is wanted, and [`run::advance`] has an [`Author`](run::Author) do one step
//! of it. The caller stores the lineage after each step, so a run can be stopped at any moment and
//! resumed.
//!
//! Nothing here does I/O or reads a clock, so the command line, the server and a browser all run
//! this same code.

mod archive;
mod archived_mechanic;
pub mod authorship;
pub mod catalogue;
mod commission;
mod invention;
mod judgement;
pub mod language;
mod lesson;
mod lineage;
mod offer;
mod order;
pub mod page;
mod plan;
pub mod progress;
pub mod prompt;
mod proof;
mod refusal;
pub mod replay;
pub mod report;
mod reward;
pub mod rule_kinds;
mod ruleset;
pub mod run;
mod start;
mod state;
mod taste;
pub mod transfer;
mod version;

pub use archive::{Archive, Entry, Feat, Part, Parts, Room, Sketch, Slot, meets_needs, template};
pub use archived_mechanic::{ArchivedMechanic, MechanicSource, Origin};
pub use commission::{Commission, DEFAULT_GENERATIONS, MAX_ITERATIONS, ModelAccess, PASTE};
pub use judgement::{Battles, Comparison, Evidence, JUDGE, Judgement, Outcome, Play};
pub use lesson::{Lesson, Tally};
pub use lineage::{Lineage, MAX_GENERATIONS, PendingWork, Status};
pub use offer::{OfferedPlan, PLANS_OFFERED, PlanOffer, PlanVerdict};
pub use order::{Order, ResumeOptions};
pub use plan::Plan;
pub use proof::{Answer, Contest, Fairness, Family, Layer, Proof};
pub use refusal::{Cause, Refusal};
pub use reward::{Gates, PLAYABLE, Score, Signals};
pub use ruleset::{Engine, Host, Ruleset};
pub use start::{NewLineage, StartRequest, id_stem};
pub use state::{Damaged, LineageState, Pace, Proposal};
pub use taste::{NoSuchMechanic, Taste};
pub use version::{Mechanic, Version};
