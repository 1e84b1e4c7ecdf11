//! "Previously…": the story so far, to read aloud at the start of an evening.

use crate::lore::Lore;
use crate::model::*;

impl World {
    /// A few paragraphs. They are written from the players' view, so they hold no secret.
    pub fn recap(&self, _lore: &Lore) -> Vec<String> {
        Vec::new()
    }
}
