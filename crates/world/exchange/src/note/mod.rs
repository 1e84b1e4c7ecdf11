//! The parts of a Markdown note. An export reads its own notes with them, to remember what an
//! import will find there.

pub mod exported;
pub mod front_matter;
pub mod links;

pub const ALIAS_KEYS: &str = "aliases, alias";
/// They tell Obsidian how to show a note, and say nothing of the campaign.
pub const DISPLAY_KEYS: &str = "cssclass, cssclasses, publish, permalink, obsidianuimode";
