//! Has a language model write a lineage, as free-form pages or in the rule language.
//!
//! A [`ModelAuthor`] is an author of lineages. Its ten [`Agent`]s propose, and measurement decides:
//! no reply can pass a check, and only `llm_creativity` is a model's opinion. The `composer` crate's
//! bots measure rule games, and [`evidence`] measures free-form pages.

mod agent;
mod attempt;
mod author;
mod briefing;
mod connection;
mod contract;
mod conversation;
pub mod evidence;
mod format;
mod memo;
mod paste;
mod planning;
mod recall;
mod record;
mod review;
mod settings;
mod taste;
mod version_writer;

pub use agent::Agent;
pub use author::ModelAuthor;
pub use connection::Connection;
pub use format::Resources;
pub use format::html::{bundle, claims_of, screenshot};
pub use memo::{Measurements, PLAYTEST_JOB};
pub use paste::{MAX_REPLY_MB, WaitingPrompt};
pub use record::{Discovery, Exchange, Success};
pub use settings::{ModelName, ModelSettings, ServiceSettings};
