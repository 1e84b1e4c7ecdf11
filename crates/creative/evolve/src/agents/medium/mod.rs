//! What differs between the two kinds of game that a model can write: the checks and the measuring.

mod assets;
mod html;
mod ruled;

use std::collections::BTreeMap;

use html_check::Browser;

use super::contract::Contract;
use super::{Agent, Commission, Discovery, Format};
use crate::{Archive, Invention, Judgement, Mechanic, Outcome, Version};

pub use html::claims_of;

pub struct Tools<'a> {
    /// The built player page, for rule games.
    pub template: &'a str,
    pub browser: Option<&'a mut Browser>,
}

/// What a game is held to.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    pub contract: &'a Contract,
    pub parent: Option<&'a Version>,
    /// Of the version in hand. On a branch it is not the one after its parent's.
    pub number: u32,
}

pub struct Faults {
    /// The agent who diagnoses this kind.
    pub reader: Agent,
    pub findings: Vec<String>,
}

pub struct Measure {
    pub judgement: Judgement,
    /// A puzzle's source, with the solutions that the bots found written in.
    pub solved: Option<String>,
    /// Empty unless the game states one.
    pub title: String,
    pub mechanics: Vec<Mechanic>,
    pub code: BTreeMap<String, Vec<String>>,
    /// For each added mechanic that could be measured, with a sentence that says so.
    pub outcomes: BTreeMap<String, (Outcome, String)>,
    pub changed: Vec<String>,
    pub inventions: Vec<Invention>,
}

/// `text` is a game as the model sees it: see [`Medium::fold`].
pub trait Medium {
    /// The part of a prompt that describes the medium.
    fn guide(&self) -> String;

    /// How to ask for the whole game.
    fn whole_file(&self) -> &'static str;

    /// The whole game in an answer.
    fn find<'a>(&self, answer: &'a str) -> Option<&'a str>;

    /// A game's source with any bulky data stood in for.
    fn fold(&self, source: &str) -> String {
        source.into()
    }

    fn unfold(&self, text: &str) -> String {
        text.into()
    }

    /// The names by which a plan can point at code.
    fn functions(&self, _text: &str) -> Vec<String> {
        Vec::new()
    }

    /// Without running it, and then in play.
    fn check(&mut self, text: &str, terms: Terms) -> Result<(), Faults>;

    /// Of a game that has passed [`Medium::check`].
    fn measure(&mut self, text: &str, terms: Terms) -> Measure;

    /// Of the user's own game, whose mechanics `survey` lists.
    fn measure_given(&mut self, text: &str, survey: &Contract) -> Measure;

    /// The one file that plays a version.
    fn page(&self, version: &Version) -> String;

    /// A screenshot of a version in play, where the studio cannot draw one itself.
    fn picture(&self, _version: &Version) -> Option<&[u8]> {
        None
    }
}

pub fn of<'a>(
    commission: &Commission,
    archive: Archive,
    discoveries: &[Discovery],
    tools: Tools<'a>,
) -> Box<dyn Medium + 'a> {
    match commission.format {
        Format::Html => Box::new(html::Html::new(commission, discoveries, tools)),
        Format::Rules => Box::new(ruled::Ruled::new(commission.seed, archive, tools)),
    }
}

impl Faults {
    pub fn structural(findings: Vec<String>) -> Self {
        let reader = Agent::Checker;
        Self { reader, findings }
    }

    /// Passes if there are none.
    fn unless_none(reader: Agent, findings: Vec<String>) -> Result<(), Self> {
        match findings.is_empty() {
            true => Ok(()),
            false => Err(Self { reader, findings }),
        }
    }
}

impl Tools<'_> {
    fn unmeasured(&self) -> Option<String> {
        let note = "Runtime was not measured: there was no browser.";
        self.browser.is_none().then(|| note.into())
    }
}
