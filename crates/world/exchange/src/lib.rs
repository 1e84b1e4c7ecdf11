//! Carries a campaign from and to other tools. It reads and writes no disk: files come and go as bytes.

pub mod azgaar;
mod brief;
mod cells;
mod columns;
pub mod export;
pub mod import;
mod memory;
mod note;
mod secrecy;

use std::sync::LazyLock;

use world::Lore;

pub use brief::{Brief, brief};

/// A file in a folder. Its path is relative, with `/` between its parts.
#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub path: String,
    pub bytes: Vec<u8>,
}

static WORDS: LazyLock<Lore> =
    LazyLock::new(|| Lore::of_words(include_str!("../../../../content/ferry/words.toml")));
