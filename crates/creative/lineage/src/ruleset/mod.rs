//! The simulations whose rules can be evolved, and a checked rules file for any of them.
//!
//! Hosts differ in four places: [`Host::words`], the page, and the composer's `Dialect` and
//! `Testable`. Planning, search, reward, archive and memory are shared.

mod typed_text;

use std::sync::Arc;

use arcade::Design;
use arena::Mod;
use rules::{Document, RuleError, Vocabulary};
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export, export_to = "evolve/")]
pub enum Host {
    /// The 2D engine, for which a rules file is a whole game.
    Arcade,
    /// ODD ARMS, for which a rules file is a mod.
    Arena,
}

impl Host {
    /// The host that a file's first line names. Any other file counts as the arcade's.
    pub fn of(source: &str) -> Self {
        match rules::host_of(source) {
            Some(name) if name == Self::Arena.words().host => Self::Arena,
            _ => Self::Arcade,
        }
    }

    pub fn words(self) -> &'static Vocabulary {
        match self {
            Self::Arcade => &arcade::WORDS,
            Self::Arena => &arena::VOCABULARY,
        }
    }

    /// Parses and checks a rules file. A file for another host is refused.
    pub fn read(self, source: &str) -> Result<Ruleset, RuleError> {
        Ok(match self {
            Self::Arcade => Design::read(source)?.into(),
            Self::Arena => Mod::parse(source)?.into(),
        })
    }

    /// Checks a document that was built in memory.
    pub fn check(self, document: Document) -> Result<Ruleset, RuleError> {
        match self {
            Self::Arcade => Ok(Design::new(document)?.into()),
            Self::Arena => self.read(&rules::print(&document, self.words())),
        }
    }
}

/// A rules file that its host has checked: a 2D game, or a mod.
#[derive(Clone, Debug)]
pub struct Ruleset {
    pub document: Document,
    pub engine: Engine,
}

/// A rules file in the form that its host runs.
#[derive(Clone, Debug)]
pub enum Engine {
    Arcade(Arc<Design>),
    Arena(Mod),
}

impl Ruleset {
    pub fn read(source: &str) -> Result<Self, RuleError> {
        Host::of(source).read(source)
    }

    pub fn host(&self) -> Host {
        match self.engine {
            Engine::Arcade(_) => Host::Arcade,
            Engine::Arena(_) => Host::Arena,
        }
    }

    pub fn words(&self) -> &'static Vocabulary {
        self.host().words()
    }

    /// The rules as text, in the standard layout and without comments.
    pub fn print(&self) -> String {
        rules::print(&self.document, self.words())
    }

    /// The rules as text, with the comments and layout of `typed` wherever it says the same.
    /// `typed` is the text that they came from, before they were solved, reskinned or evolved.
    pub fn print_over(&self, typed: &str) -> String {
        typed_text::print_over(&self.document, typed, self.words())
    }
}

impl From<Arc<Design>> for Ruleset {
    fn from(design: Arc<Design>) -> Self {
        Self {
            document: design.document.clone(),
            engine: Engine::Arcade(design),
        }
    }
}

impl From<Mod> for Ruleset {
    fn from(modded: Mod) -> Self {
        Self {
            document: modded.document().clone(),
            engine: Engine::Arena(modded),
        }
    }
}
