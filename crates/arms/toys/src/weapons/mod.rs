//! The twelve weapons. Those that spin lie flat, and those that shoot point along +Z.

pub mod banana;
pub mod boomerang;
pub mod bubble_gun;
pub mod cactus;
pub mod croissant;
pub mod donut_disc;
pub mod duck;
pub mod pizza;
pub mod plunger;
pub mod sardine;
pub mod teapot;
pub mod toaster;
