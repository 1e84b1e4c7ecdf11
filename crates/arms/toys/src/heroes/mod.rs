//! The ten heroes, each about 2.2 tall, with faces tilted up towards the game's camera.

pub mod avocado;
pub mod axolotl;
pub mod capybara;
pub mod cat;
pub mod frog;
pub mod penguin;
pub mod ramen;
pub mod robot;
pub mod shroom;
pub mod snail;
