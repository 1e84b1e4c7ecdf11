//! Bots and paired experiments over any cloneable game.
//!
//! # Being a game
//!
//! Implement [`Game`] on a value that holds the whole simulation, its rules included. The bots
//! know nothing else about it: the planner tries each of the game's macro-actions on a clone whose
//! future has been reseeded, and does the one that turns out best. So it can use a rule that it
//! has never seen, as long as some action leads there within the game's [`Game::horizon`].
//!
//! Then [`Bot::play`] plays one episode, and a [`Lab`] runs experiments over many.
//! `tests/orchard.rs` is a whole game in a page.
//!
//! Effort is counted in ticks, imagined ones included. Nothing here reads a clock, and the number
//! of threads never changes a result.

mod bot;
mod estimate;
mod game;
mod lab;
mod planner;

pub use bot::{Bot, Episode};
pub use estimate::{Estimate, Verdict};
pub use game::{Game, Status};
pub use lab::{Finding, Lab, Skill};
pub use planner::Planner;
