//! Where WorldForge meets ODD ARMS: a quest goes out as a battle, and comes home as a replay.
//!
//! Nothing here changes a world. It reads one, and gives the edit to make.

mod muster;
mod verdict;

use std::sync::LazyLock;

use world::Lore;

pub use muster::{fragment, muster};
pub use verdict::{Mechanic, Rejection, Verdict, judge, read};

static WORDS: LazyLock<Lore> =
    LazyLock::new(|| Lore::of_words(include_str!("../../../../content/quest-battle/words.toml")));
