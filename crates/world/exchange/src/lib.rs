//! Imports and exports of WorldForge campaigns. The crate does no I/O: files come and go as bytes.

pub mod archive;
pub mod azgaar;
mod cells;
mod columns;
mod draft_prompt;
pub mod export;
pub mod import;
mod kinds;
mod memory;
mod normalise;
mod note;
mod own_fields;
pub mod paths;
mod secrecy;

use std::sync::LazyLock;

use world::Lore;

pub use draft_prompt::{DraftPrompt, draft_prompt};

/// A file in a folder. Its path is relative, with `/` between its parts.
#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub path: String,
    pub bytes: Vec<u8>,
}

static WORDS: LazyLock<Lore> =
    LazyLock::new(|| Lore::of_words(include_str!("../../../../content/ferry/words.toml")));
