//! Plays jobs, or hands them out, and keeps their results.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::Arc;

use arcade::Unsolved;
use lineage::progress::Stage;
use lineage::{Engine, Ruleset};
use rayon::prelude::*;

use super::{Job, Played, Player, Scene, Subject};

/// Why play stopped before it had its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interrupted {
    Cancelled,
    /// It needs the results of [`Playtests::take_wanted`].
    Waiting,
}

/// The results of the jobs played so far. What it holds changes only how long work takes.
#[derive(Default)]
pub struct Playtests {
    results: RefCell<BTreeMap<Job, Arc<Played>>>,
    /// Each puzzle that has been solved, by its source.
    solved: RefCell<BTreeMap<String, Result<Ruleset, Unsolved>>>,
    /// The jobs that others are to play. `None` where jobs are played here, on every core.
    wanted: Option<RefCell<Vec<Job>>>,
}

impl Playtests {
    /// Playtests that play nothing themselves. Work that lacks a result fails, and is begun again
    /// once the wanted jobs have been played and [inserted](Self::insert).
    pub fn deferred() -> Self {
        Self {
            wanted: Some(RefCell::default()),
            ..Self::default()
        }
    }

    pub fn take_wanted(&self) -> Vec<Job> {
        self.wanted.as_ref().map(RefCell::take).unwrap_or_default()
    }

    pub fn insert(&self, job: &Job, played: Played) {
        self.results
            .borrow_mut()
            .insert(job.clone(), Arc::new(played));
    }
}

/// One piece of work's use of the playtests. It counts the ticks of each job once, whether or not
/// the result was there already, so that a budget ends at the same point on every run.
pub(crate) struct Tester<'a> {
    playtests: &'a Playtests,
    watch: &'a dyn Fn(Stage) -> ControlFlow<()>,
    stage: Cell<Stage>,
    counted: RefCell<BTreeSet<Job>>,
    spent: Cell<u64>,
}

impl<'a> Tester<'a> {
    pub fn new(playtests: &'a Playtests, watch: &'a dyn Fn(Stage) -> ControlFlow<()>) -> Self {
        Self {
            playtests,
            watch,
            stage: Cell::new(Stage::Scoring),
            counted: RefCell::default(),
            spent: Cell::new(0),
        }
    }

    /// Sets the stage that is announced before each batch of play.
    pub fn enter(&self, stage: Stage) {
        self.stage.set(stage);
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// One player's run of each scene.
    pub fn runs(
        &self,
        subject: &Subject,
        player: &Player,
        scenes: &[Scene],
    ) -> Result<Vec<Arc<Played>>, Interrupted> {
        Ok(self
            .runs_of_each(subject, std::slice::from_ref(player), scenes)?
            .concat())
    }

    /// For each player, its run of each scene. They are played as one batch.
    pub fn runs_of_each(
        &self,
        subject: &Subject,
        players: &[Player],
        scenes: &[Scene],
    ) -> Result<Vec<Vec<Arc<Played>>>, Interrupted> {
        let jobs = players.iter().flat_map(|player| {
            scenes.iter().map(|&scene| Job {
                scene,
                player: player.clone(),
                subject: subject.clone(),
            })
        });
        let played = self.play(jobs.collect())?;
        Ok(played
            .chunks(scenes.len().max(1))
            .map(<[_]>::to_vec)
            .collect())
    }

    #[expect(
        clippy::mutable_key_type,
        reason = "jobs are ordered by their rules' text, which never changes"
    )]
    pub fn play(&self, jobs: Vec<Job>) -> Result<Vec<Arc<Played>>, Interrupted> {
        let results = &self.playtests.results;
        let missing: BTreeSet<_> = jobs
            .iter()
            .filter(|it| !results.borrow().contains_key(it))
            .collect();
        if !missing.is_empty() && (self.watch)(self.stage.get()).is_break() {
            return Err(Interrupted::Cancelled);
        }
        if let Some(wanted) = self
            .playtests
            .wanted
            .as_ref()
            .filter(|_| !missing.is_empty())
        {
            wanted.replace(missing.into_iter().cloned().collect());
            return Err(Interrupted::Waiting);
        }
        let missing = Vec::from_iter(missing).into_par_iter().with_max_len(1);
        let played: Vec<_> = missing
            .map(|job| (job.clone(), Arc::new(job.play())))
            .collect();
        results.borrow_mut().extend(played);
        let count = |job: Job| {
            let played = results.borrow()[&job].clone();
            if self.counted.borrow_mut().insert(job) {
                self.spent.set(self.spent() + played.effort);
            }
            played
        };
        Ok(jobs.into_iter().map(count).collect())
    }

    /// The game with a winning solution for each level of a puzzle.
    pub fn solved(&self, game: &Ruleset) -> Result<Ruleset, Unsolved> {
        match &game.engine {
            Engine::Arcade(design) if design.is_puzzle => {
                let mut solved = self.playtests.solved.borrow_mut();
                let solve = || design.solved().map(Ruleset::from);
                solved.entry(game.print()).or_insert_with(solve).clone()
            }
            _ => Ok(game.clone()),
        }
    }
}
