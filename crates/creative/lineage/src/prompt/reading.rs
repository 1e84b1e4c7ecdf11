//! What a prompt's words do to a game: rename and recolour it, or favour some of the archive's
//! mechanics.

use std::fmt;

use super::reskin::reskin;
use crate::{Archive, Host, Ruleset};

const ODD_ARMS: &str = include_str!("../../../../../content/games/arena/odd-arms.rules");

/// The game that a prompt leads to, and what became of each of its words. It displays as one line.
pub struct PromptReading {
    pub design: Ruleset,
    /// The words that favour some of the archive's mechanics.
    pub wishes: Vec<String>,
    /// The words that chose the game.
    pub matched: Vec<String>,
    /// The words that gave it names and colours.
    pub styled: Vec<String>,
    pub ignored: Vec<String>,
}

impl PromptReading {
    /// Applies `words` to a game. A mod is not reskinned, because its things belong to the arena.
    pub fn of(game: Ruleset, words: &[String], archive: &Archive) -> Self {
        let (document, styled) = match game.host() {
            Host::Arcade => reskin(&game.document, words),
            Host::Arena => {
                let mut document = game.document.clone();
                if document.title.trim().is_empty() {
                    document.title = empty_mod().document.title;
                }
                (document, Vec::new())
            }
        };
        let design = game.host().check(document).unwrap_or(game);
        let is_wish = |word: &String| {
            let mut entries = archive.entries_for(design.host()).iter();
            entries.any(|it| it.answers_to(word) && it.fits(&design))
        };
        let others = words.iter().filter(|it| !styled.contains(it)).cloned();
        let (wishes, ignored) = others.partition(is_wish);
        Self {
            design,
            wishes,
            matched: Vec::new(),
            styled,
            ignored,
        }
    }
}

/// ODD ARMS with no mechanic added: the base of every lineage of mods.
pub(super) fn empty_mod() -> Ruleset {
    Ruleset::read(ODD_ARMS).expect("the shipped games are checked by tests")
}

impl fmt::Display for PromptReading {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Starting from {}.", self.design.document.title)?;
        for (label, words) in [
            ("Chosen by", &self.matched),
            ("Names and colours from", &self.styled),
            ("Steering by", &self.wishes),
            ("Ignoring", &self.ignored),
        ] {
            if !words.is_empty() {
                write!(out, " {label}: {}.", words.join(", "))?;
            }
        }
        Ok(())
    }
}
