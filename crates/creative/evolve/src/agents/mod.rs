//! Has a language model write a lineage, as free-form pages or in the rule language.
//!
//! A [`Crew`] grows one version at a time. Its ten [`Agent`]s propose, and measurement decides:
//! no reply can pass a check, and only `llm_creativity` is a model's opinion.

mod agent;
mod attempt;
mod briefing;
mod contract;
mod crew;
mod line;
mod medium;
mod recall;
mod record;
mod review;
mod taste;

pub use agent::Agent;
pub use breed::authorship::{Authorship, Decision, Format, Iteration, Standing};
pub use crew::Crew;
pub use line::{Activity, Halt, Voice};
pub use medium::{Tools, claims_of};
pub use record::{Commission, Discovery, Exchange, Success};
