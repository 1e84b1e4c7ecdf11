//! Bots and paired experiments over any cloneable game.
//!
//! # Being a game
//!
//! Implement [`Game`] on a value that holds the whole simulation, its rules included. The bots know
//! nothing else about it. The planner simulates sequences of the game's actions on a clone with
//! fresh randomness, and begins the one that turns out best. So it can use a rule that it has never
//! seen, as long as some sequence leads there within the game's [`Game::horizon`].
//!
//! Then [`Bot::play`] plays one episode, and a [`Lab`] runs experiments over many.
//! `tests/orchard.rs` is a whole game in a page.
//!
//! Effort is counted in ticks, both played and simulated. Nothing here reads a clock, and the
//! number of threads never changes a result.

mod bot;
mod contest;
mod estimate;
mod game;
mod lab;
mod planner;

pub use bot::{Bot, Episode};
pub use contest::{FEWEST_PAIRS, contest};
pub use estimate::{Estimate, Verdict, student_t};
pub use game::{Game, Planning, Status, Thoroughness};
pub use lab::{Finding, Lab, Skill};
pub use planner::Planner;
