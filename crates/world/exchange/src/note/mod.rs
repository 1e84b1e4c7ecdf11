//! Parsers for the parts of a Markdown note. An export also reads its own notes with them, to
//! fingerprint what an import will find there.

pub mod exported;
pub mod front_matter;
pub mod links;
pub mod outline;
mod tag_line;
pub mod vault_paths;

pub const ALIAS_KEYS: &str = "aliases, alias";
/// These properties tell Obsidian how to show a note, and say nothing of the campaign.
pub const DISPLAY_KEYS: &str = "cssclass, cssclasses, publish, permalink, obsidianuimode";
