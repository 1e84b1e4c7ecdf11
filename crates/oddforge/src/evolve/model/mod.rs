//! The parts of `oddforge evolve` that concern a language model: its flags, its stored exchanges,
//! pasted replies, and the report of what it spent.

pub mod history;
mod options;
pub mod paste;
pub mod plans;
pub mod report;

pub use options::Options;
