//! The 2D engine whose games are rules files: bodies, segments, tiles and particles.
//!
//! [`Design::read`] checks a file once, and [`Arcade::new`] starts a run of it. The engine knows
//! no genre: it moves things, reports what touches what, and does what the rules ask.

mod body;
mod bots;
mod controls;
mod design;
mod game;
mod host;
mod input;
mod ledger;
mod level;
mod navigation;
mod physics;
mod replay;
mod settings;
mod solution;
mod vocabulary;
mod world;

pub use body::{Body, Shape};
pub use design::{Controls, Design, Kind, Tool};
pub use game::Arcade;
pub use input::{Input, Inputs};
pub use replay::{inputs_of, steps_of};
pub use solution::Unsolved;
pub use vocabulary::WORDS;
pub use world::Cue;
