//! One lineage of the study: a genre, a seed and a method.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use composer::{Composer, Method};
use lineage::language::words_of;
use lineage::{Archive, Entry, LineageState, PLAYABLE, Pace, Version, page};
use serde::{Deserialize, Serialize};

/// The paper's four genres, as prompts.
pub const GENRES: [&str; 4] = ["Mothlight", "Cinder and Dew", "Thirsty Cup", "Reef Watch"];
/// How many generations of each lineage are counted: versions 2 to 4.
pub const COUNTED: usize = 3;

pub struct Arm {
    pub name: &'static str,
    pub title: &'static str,
    method: Method,
    pace: Pace,
}

/// The composer as it ships, and then each method of the comparison at the quick pace.
pub const ARMS: [Arm; 5] = [
    arm("default", "Default effort", Method::Full, Pace::Full),
    arm("full", "Full system", Method::Full, Pace::Quick),
    arm("no-memory", "No memory", Method::NoMemory, Pace::Quick),
    arm("no-planner", "No planner", Method::NoPlanner, Pace::Quick),
    arm(
        "random",
        "Random mutation",
        Method::RandomMutation,
        Pace::Quick,
    ),
];

const fn arm(name: &'static str, title: &'static str, method: Method, pace: Pace) -> Arm {
    Arm {
        name,
        title,
        method,
        pace,
    }
}

#[derive(Serialize, Deserialize)]
pub struct Cell {
    pub arm: String,
    pub genre: String,
    #[serde(rename = "notebook")]
    pub state: LineageState,
    /// For each generation that found a child, the ticks that its search used.
    pub ticks: Vec<u64>,
    /// Whether a generation found no child. Its parent then stands in for it and for all later
    /// ones.
    is_barren: bool,
    /// For each child, whether its page passed the browser check. Empty if it was not run.
    pub pages: Vec<bool>,
    /// See [`Composer::cost_of_old_habits`]. Measured at the default effort only.
    pub old_habits: Option<f32>,
}

pub struct Browser {
    template: String,
    binary: PathBuf,
}

impl Browser {
    pub fn new(player: &Path, binary: PathBuf) -> Result<Self> {
        let template = std::fs::read_to_string(player).context("cannot read the player page")?;
        Ok(Self { template, binary })
    }

    fn passes(&self, version: &Version, folder: &Path) -> Result<bool> {
        let file = folder.join(format!("{}.html", version.id));
        files::overwrite(&file, page::write(&self.template, version)?)?;
        let mut check = Command::new(&self.binary);
        check.args(["evolve", "check", "--json", "--screenshots"]);
        let output = check.arg(folder.join(&version.id)).arg(&file).output()?;
        let verdict: serde_json::Value = serde_json::from_slice(&output.stdout)
            .with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
        anyhow::ensure!(!verdict["browser"].is_null(), "no Chromium was found");
        Ok(verdict["ok"] == true)
    }
}

impl Cell {
    /// Grows one lineage of the study, carrying on from whatever the folder holds of it.
    pub fn grown(arm: &Arm, genre: &str, seed: u64, folder: &Path) -> Result<Self> {
        let id = format!("{}-{}-{seed}", arm.name, words_of(genre).join("-"));
        let (file, archive) = (folder.join(format!("{id}.json")), Archive::shipped());
        let composer = Composer::new(&archive).with_method(arm.method);
        let mut cell = match std::fs::read(&file) {
            Ok(bytes) => serde_json::from_slice(&bytes).context(id)?,
            Err(_) => {
                let base = lineage::prompt::interpret(genre, None)?.design;
                let mut state = LineageState::new(&id, seed, arm.pace);
                state.versions.push(composer.first_version(&state, base));
                Self {
                    arm: arm.name.into(),
                    genre: genre.into(),
                    state,
                    ticks: Vec::new(),
                    is_barren: false,
                    pages: Vec::new(),
                    old_habits: None,
                }
            }
        };
        cell.state.check()?;
        while cell.ticks.len() < COUNTED && !cell.is_barren {
            let latest = cell.state.versions.last().context("it has no version")?;
            match composer.propose(&cell.state, &latest.id, 1, &|_| ControlFlow::Continue(())) {
                Ok(proposal) => {
                    cell.ticks.push(proposal.ticks);
                    let version = cell
                        .state
                        .accept(proposal, 0)
                        .context("it has a finalist")?;
                    let (added, outcome) = (version.plan.add.join(", "), version.outcome());
                    eprintln!("{}: {added} {}", version.id, outcome.in_words());
                }
                Err(why) => {
                    cell.is_barren = true;
                    eprintln!("{}: {why}", cell.state.id);
                }
            }

            cell.save(folder)?;
        }
        if arm.pace == Pace::Full && cell.old_habits.is_none() {
            cell.old_habits = composer.cost_of_old_habits(&cell.state);
            cell.save(folder)?;
        }
        Ok(cell)
    }

    fn save(&self, folder: &Path) -> Result<()> {
        let file = folder.join(format!("{}.json", self.state.id));
        Ok(files::overwrite(&file, serde_json::to_string(self)?)?)
    }

    pub fn check(&mut self, browser: &Browser, folder: &Path) -> Result<()> {
        while let Some(version) = self.children().get(self.pages.len()) {
            self.pages.push(browser.passes(version, folder)?);
            self.save(folder)?;
        }
        Ok(())
    }

    pub fn children(&self) -> &[Version] {
        &self.state.versions[1..]
    }

    /// Whether the version at this index passed the playability gate, and the browser if it met one.
    fn passes(&self, index: usize) -> bool {
        let play = self.state.versions[index].judgement.play.as_ref();
        let page = index.checked_sub(1).and_then(|it| self.pages.get(it));
        play.is_some_and(|it| it.sound && it.playability >= PLAYABLE) && page != Some(&false)
    }

    pub fn successes(&self) -> usize {
        (1..=self.ticks.len()).filter(|&it| self.passes(it)).count()
    }

    /// With the last version standing in for each generation that found no child.
    pub fn successes_with_fallbacks(&self) -> usize {
        let made = self.ticks.len();
        (1..=COUNTED)
            .filter(|&it| self.passes(it.min(made)))
            .count()
    }

    /// A fallback earns nothing.
    pub fn mean_reward(&self) -> f64 {
        let rewards = self.children().iter().map(|it| it.judgement.score.reward);
        f64::from(rewards.sum::<f32>()) / COUNTED as f64
    }

    /// What each child would have added to a store that held only the shipped archive.
    pub fn inventions(&self) -> Vec<Option<Entry>> {
        let shipped = Archive::shipped();
        let as_of = |made: usize| {
            let mut state = self.state.clone();
            state.versions.truncate(made + 1);
            state.invention(&shipped)
        };
        (1..=self.ticks.len()).map(as_of).collect()
    }
}
