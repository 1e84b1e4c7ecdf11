//! Joins WorldForge to ODD ARMS: turns a quest into a battle, and a replay of that battle into the
//! quest's ending.
//!
//! Nothing here changes a world. It reads one, and returns the edit to apply.

mod battle;
mod look;
mod mission;
mod verdict;

use std::sync::LazyLock;

use world::Lore;

pub use battle::{battle_for, fragment};
pub use verdict::{Mechanic, Rejection, Verdict, judge, read};

static WORDS: LazyLock<Lore> =
    LazyLock::new(|| Lore::of_words(include_str!("../../../../content/quest-battle/words.toml")));
