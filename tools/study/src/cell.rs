//! One lineage of the study: a base game, a seed and an arm.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use composer::{Composer, Playtests};
use lineage::{Archive, LineageState, Pace, Version, page};
use serde::{Deserialize, Serialize};

pub struct Arm {
    pub name: &'static str,
    pub title: &'static str,
    /// How many versions follow the first.
    pub generations: usize,
    remembers: bool,
}

/// The composer as it ships, and then long lineages with its memory and without.
pub const ARMS: [Arm; 3] = [
    Arm {
        name: "default",
        title: "Default",
        generations: 3,
        remembers: true,
    },
    Arm {
        name: "memory",
        title: "With memory",
        generations: 12,
        remembers: true,
    },
    Arm {
        name: "no-memory",
        title: "Without memory",
        generations: 12,
        remembers: false,
    },
];

#[derive(Serialize, Deserialize)]
pub struct Cell {
    pub arm: String,
    pub base: String,
    pub title: String,
    pub state: LineageState,
    /// For each generation that found a child, the ticks that its search used.
    pub ticks: Vec<u64>,
    /// The time that all its versions took, by the clock.
    pub seconds: f64,
    /// Whether a generation found no child, which ends the lineage.
    is_barren: bool,
    /// Whether its last page passed the browser check, if that was run.
    pub page_passed: Option<bool>,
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
    pub fn grown(
        arm: &Arm,
        base: &str,
        seed: u64,
        archive: &Archive,
        folder: &Path,
    ) -> Result<Self> {
        let (id, playtests) = (format!("{}-{base}-{seed}", arm.name), Playtests::default());
        let composer = Composer::new(archive).with_playtests(&playtests);
        let composer = if arm.remembers {
            composer
        } else {
            composer.without_memory()
        };
        let (watch, mut clock) = (&|_| ControlFlow::Continue(()), Instant::now());
        let mut cell = match std::fs::read(folder.join(format!("{id}.json"))) {
            Ok(bytes) => serde_json::from_slice(&bytes).context(id)?,
            Err(_) => {
                let (game, mut state) = (
                    crate::base_game(base)?,
                    LineageState::new(&id, seed, Pace::Full),
                );
                let title = game.document.title.clone();
                state
                    .versions
                    .push(composer.first_version(&state, game, watch)?);
                Self {
                    arm: arm.name.into(),
                    base: base.into(),
                    title,
                    state,
                    ticks: Vec::new(),
                    seconds: 0.0,
                    is_barren: false,
                    page_passed: None,
                }
            }
        };
        cell.state.check()?;
        while cell.ticks.len() < arm.generations && !cell.is_barren {
            let latest = cell.state.versions.last().context("it has no version")?;
            let proposal = composer.propose(&cell.state, &latest.id, 1, watch);
            let seconds = std::mem::replace(&mut clock, Instant::now())
                .elapsed()
                .as_secs_f64();
            cell.seconds += seconds;
            match proposal {
                Ok(proposal) => {
                    cell.ticks.push(proposal.ticks);
                    let drafts = proposal.lessons.len();
                    let version = cell
                        .state
                        .accept(proposal, 0)
                        .context("it has a finalist")?;
                    eprintln!(
                        "{}: {drafts} drafts, {seconds:.0} s. {}",
                        version.id,
                        summary(version)
                    );
                }
                Err(why) => {
                    cell.is_barren = true;
                    eprintln!("{}: {why}", cell.state.id);
                }
            }
            cell.save(folder)?;
        }
        Ok(cell)
    }

    fn save(&self, folder: &Path) -> Result<()> {
        let file = folder.join(format!("{}.json", self.state.id));
        Ok(files::overwrite(&file, serde_json::to_string(self)?)?)
    }

    pub fn check(&mut self, browser: &Browser, folder: &Path) -> Result<()> {
        if let (None, Some(version)) = (self.page_passed, self.state.versions.last()) {
            self.page_passed = Some(browser.passes(version, folder)?);
            self.save(folder)?;
        }
        Ok(())
    }
}

fn summary(version: &Version) -> String {
    let Some(added) = version.mechanics.last() else {
        return String::new();
    };
    let family = version
        .judgement
        .evidence
        .last()
        .and_then(|it| Some(it.proof.as_ref()?.family.in_words()));
    let (parts, outcome) = (added.drawn_from.join(" "), version.outcome().in_words());
    format!(
        "{parts} {outcome} ({}). Removes {:?}.\n  {}",
        family.unwrap_or_default(),
        version.plan.remove,
        added.hint
    )
}
