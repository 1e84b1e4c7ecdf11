//! All of the bots' play, as jobs that any thread or worker can do, and a cache of their results.

mod arcade_game;
mod arena_mod;
mod job;
mod playtests;
mod subject;

pub use job::{Job, Played};
pub(crate) use job::{Player, Scene};
pub use playtests::Playtests;
pub(crate) use playtests::{Interrupted, Tester};
pub(crate) use subject::{Rules, Subject};
