//! A Markdown file that is being imported, and what is read from it besides its properties.

use crate::columns::{among, bare};
use crate::memory::Token;
use crate::note::ALIAS_KEYS;
use crate::note::front_matter::{Parts, parts};

/// What a note has besides its properties.
#[derive(Clone, Default)]
pub struct Note {
    /// The note's path, without its extension.
    pub path: String,
    pub aliases: Vec<String>,
    /// What is left of its text, outside anything secret.
    pub open_text: String,
    /// What goes to the game master's notes.
    pub remarks: Vec<String>,
    /// The path of the first picture that the note shows outside anything secret.
    pub picture: Option<String>,
    /// The note's token, if our export wrote the note.
    pub token: Option<Token>,
}

/// A file of Markdown.
pub struct Text<'t> {
    pub path: &'t str,
    /// The path without its extension. `folder` and `name` are its two parts.
    pub stem: &'t str,
    pub folder: &'t str,
    pub name: &'t str,
    pub whole: &'t str,
    pub parts: Parts<'t>,
}

impl<'t> Text<'t> {
    pub fn new(path: &'t str, whole: &'t str) -> Self {
        let stem = path.rsplit_once('.').map_or(path, |it| it.0);
        let (folder, name) = stem.rsplit_once('/').unwrap_or(("", stem));
        Self {
            path,
            stem,
            folder,
            name,
            whole,
            parts: parts(whole),
        }
    }
}

pub fn aliases(parts: &Parts) -> Vec<String> {
    let lists = (parts.properties.iter()).filter(|it| among(ALIAS_KEYS, &bare(&it.0)));
    let aliases = lists.flat_map(|it| it.1.split(','));
    aliases.map(|it| it.trim().to_owned()).collect()
}
