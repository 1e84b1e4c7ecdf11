//! A world for other tools. Each is written from a view, so a players' export never meets a secret.

mod book;
mod cells;
mod foundry;
mod html;
mod obsidian;
mod sheets;

use world::entries::EntryWriter;
use world::markup::Escaped;
use world::{Lore, View};

pub use self::foundry::journal;
pub use self::obsidian::vault;
pub use self::sheets::{one_sheet, sheets};

/// The whole world as one HTML file to read or print.
pub fn gazetteer(view: &View, lore: &Lore) -> String {
    let text = |text: &str| Escaped(&text.replace("[[", "").replace("]]", "")).to_string();
    EntryWriter::new(view, lore).gazetteer(&|note| html::from_markdown(note, &text))
}
