//! The signals of free-form games, on model-written children of a model-written game.

mod children;
mod playing;
mod reading;
