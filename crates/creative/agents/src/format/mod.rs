//! What differs between the two kinds of game that a model can write: the checks and the measuring.

mod assets;
pub mod html;
pub mod rule_language;

use std::collections::BTreeMap;

use html_check::{Browser, Run, Verdict};
use lineage::{Judgement, Mechanic, Outcome, Pace, Version};
use serde::{Deserialize, Serialize};

use crate::agent::Agent;
use crate::contract::Contract;
use crate::record::Discovery;

/// What the agents need of this machine to measure a game.
pub struct Resources<'a> {
    /// The built player page, for rule games.
    pub template: &'a str,
    pub browser: Option<&'a mut Browser>,
}

/// The contract that a game must meet, and its place in the lineage.
#[derive(Clone, Copy)]
pub struct Requirements<'a> {
    pub contract: &'a Contract,
    pub parent: Option<&'a Version>,
    /// The number of the version being made. On a branch, it is not its parent's number plus one.
    pub number: u32,
}

/// Why a game failed validation.
#[derive(Serialize, Deserialize)]
pub struct Faults {
    /// The agent that diagnoses this kind of fault.
    pub reader: Agent,
    pub findings: Vec<String>,
}

/// A proven mechanic, on its way to the archive.
#[derive(Serialize, Deserialize)]
pub enum Invention {
    /// A rules file with that one mechanic.
    Rules(String),
    FreeForm(Discovery),
}

/// All that was measured of a game that passed validation.
#[derive(Serialize, Deserialize)]
pub struct Measure {
    pub judgement: Judgement,
    /// A puzzle's source, with the solutions that the bots found written in.
    pub solved: Option<String>,
    /// Empty unless the game states one.
    pub title: String,
    pub mechanics: Vec<Mechanic>,
    pub code: BTreeMap<String, Vec<String>>,
    /// The outcome of each added mechanic that could be measured, with a sentence that states it.
    pub outcomes: BTreeMap<String, (Outcome, String)>,
    pub changed: Vec<String>,
    pub inventions: Vec<Invention>,
}

/// One format in which a model can write games. Each `text` is a game as the model sees it: see
/// [`GameFormat::fold`].
pub trait GameFormat {
    /// The part of a prompt that describes this format.
    fn guide(&self) -> String;

    /// The same for the planner, who writes no code.
    fn guide_for_planner(&self) -> String {
        self.guide()
    }

    /// How to ask for the whole game.
    fn whole_file(&self) -> &'static str;

    /// Finds the whole game in a model's answer.
    fn find<'a>(&self, answer: &'a str) -> Option<&'a str>;

    /// A game's source with short placeholders in place of any bulky data.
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

    /// A working game for an agent that only reads its rules.
    fn outline(&self, text: &str, _required: Requirements) -> String {
        text.into()
    }

    /// Whether a game already draws something that its parent does not.
    fn has_new_drawing(&self, _parent: &str, _text: &str) -> bool {
        false
    }

    /// What the builder who writes the mechanics must also be told of this version.
    fn task_for_features(&self, _required: Requirements) -> &'static str {
        ""
    }

    /// Has each game from now on searched at this pace, and played with the inputs of these runs too,
    /// which a person recorded.
    fn play_with(&mut self, _runs: Vec<Run>, _pace: Pace) {}

    /// Validates a game, first by reading it and then by playing it.
    fn check(&mut self, text: &str, required: Requirements) -> Result<(), Faults>;

    /// Measures a game that has passed [`GameFormat::check`].
    fn measure(&mut self, text: &str, required: Requirements) -> Measure;

    /// Measures the user's own game, whose mechanics `survey` lists.
    fn measure_given(&mut self, text: &str, survey: &Contract) -> Measure;

    /// A screenshot in play of a game that is not yet validated. `None` without a browser, or if the
    /// game cannot run.
    fn screenshot(&mut self, text: &str) -> Option<Vec<u8>>;

    /// A screenshot that tells a game from its parent, where the studio cannot draw one itself.
    fn thumbnail(&mut self, _text: &str, _parent: Option<&Version>) -> Option<Vec<u8>> {
        None
    }
}

/// The screenshot that shows a game best, leaving aside any that its parent also gave.
fn best_screenshot(game: &Verdict, parent: Option<&Verdict>) -> Option<Vec<u8>> {
    let shots = &game.browser.as_ref()?.screenshots;
    let old = parent.and_then(|it| it.browser.as_ref());
    let is_old =
        |png: &Vec<u8>| old.is_some_and(|it| it.screenshots.iter().any(|it| it.png == *png));
    let best = shots
        .iter()
        .min_by_key(|it| (is_old(&it.png), it.name != "play", it.name == "start"));
    best.map(|it| it.png.clone())
}

impl Faults {
    pub fn structural(findings: Vec<String>) -> Self {
        let reader = Agent::Checker;
        Self { reader, findings }
    }

    /// `Ok` if there are no findings.
    fn unless_none(reader: Agent, findings: Vec<String>) -> Result<(), Self> {
        match findings.is_empty() {
            true => Ok(()),
            false => Err(Self { reader, findings }),
        }
    }
}

impl Resources<'_> {
    fn unmeasured(&self) -> Option<String> {
        let note = "Runtime was not measured: there was no browser.";
        self.browser.is_none().then(|| note.into())
    }
}
