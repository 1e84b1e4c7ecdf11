//! A toy as a small recipe: its parts, sizes and colours. Recipes come from a code, a file, a seed
//! or a few words. The crate `toy-maker` gives them a shape.

mod catalogue;
mod code;
mod file;
mod lexicon;
mod monster;
pub mod parts;
mod recipe;
mod surprise;
mod title;
mod words;

pub use catalogue::{Catalogue, Language, catalogue};
pub use file::{MAX_LETTERS, RecipeError};
pub use monster::{Stock, own_monster, written_monster};
pub use recipe::{Kind, MAX_SIZE, Recipe, contrast};
pub use words::{Reading, from_words};
