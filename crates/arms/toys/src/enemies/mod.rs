//! The three wind-up monsters. They come in crowds, so their shapes are few and bold.

pub mod crown_bear;
pub mod red_chomper;
pub mod spring_rabbit;
