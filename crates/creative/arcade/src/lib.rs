//! The 2D engine whose games are rules files: bodies, segments, tiles and particles.
//!
//! [`Design::read`] checks a file once, and [`Arcade::new`] starts a run of it. The engine knows
//! no genre: it moves things, reports what touches what, and does what the rules ask.

mod body;
mod design;
mod game;
mod hand;
mod host;
mod level;
mod moves;
mod physics;
mod solution;
mod words;
mod world;

pub use body::{Body, Shape};
pub use design::{Controls, Design, Kind, Tool};
pub use game::{Arcade, Input};
pub use solution::{Unsolved, inputs_of, steps_of};
pub use words::WORDS;
pub use world::Cue;
