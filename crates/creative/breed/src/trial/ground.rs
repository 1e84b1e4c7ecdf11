//! What a host provides so that bots can try its games, and the experiments that follow from it.

use playtest::{Bot, Estimate, Finding, Game, Lab, Planner, Skill};
use rng::Dice;
use rules::Machine;
use std::ops::Range;

use super::{Battles, Effort};
use crate::replay::Recording;
use crate::{Replay, Ruleset};

pub(crate) type Input<G> = <<G as Ground>::Game as Game>::Input;

/// One game, as the bots meet it.
pub(crate) trait Ground: Send + Sync + 'static {
    type Game: Game<Input: Sync>;

    fn ruleset(&self) -> Ruleset;

    /// Where an episode begins.
    fn start(&self, seed: u64) -> Self::Game;

    /// How many episodes a trial has, their length, and the length of a paired one.
    fn schedule(&self, effort: Effort) -> Schedule;

    /// Finds out what no episode is long enough to show: whether the whole game can be won.
    fn play_through(&mut self, dice: &Dice, effort: Effort) -> Ending<Self::Game>;

    /// Games played to their end with no search, in which a rule may fire that no episode reaches.
    fn known_wins(&self) -> Vec<Self::Game> {
        Vec::new()
    }

    fn machine(game: &Self::Game) -> &Machine;

    /// The level that a replay of this game names, and its inputs as text.
    fn transcribe(start: &Self::Game, inputs: &[Input<Self>]) -> (u32, String);
}

#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub episodes: u32,
    pub episode_ticks: u32,
    pub pair_ticks: u32,
}

/// What came of playing a whole game.
pub(crate) struct Ending<G> {
    pub unsolved: Option<::arcade::Unsolved>,
    /// Where an episode is too short to show whether skill pays.
    pub skill: Option<Skill>,
    pub battles: Option<Battles>,
    /// As they ended.
    pub games: Vec<G>,
    pub ticks: u64,
}

impl<G> Default for Ending<G> {
    fn default() -> Self {
        Self {
            unsolved: None,
            skill: None,
            battles: None,
            games: Vec::new(),
            ticks: 0,
        }
    }
}

/// What can still be asked of a game after its trial, whatever its host. Mechanics go by index.
pub(crate) trait Experiments: Send + Sync {
    fn on_against_off(&self, mechanic: usize) -> Finding;

    fn aware_against_blind(&self, mechanic: usize) -> Finding;

    /// See [`Lab::gains_of_knowing`].
    fn gains_of_knowing(&self, mechanic: usize, pairs: Range<u32>) -> (Vec<f32>, u64);

    /// The mean progress of another player on the trial's own seeds.
    fn progress_of(&self, player: Planner) -> f32;

    /// The planning bot's best use of it in the trial.
    fn replay(&self, mechanic: usize) -> Option<Replay>;
}

pub(super) struct Session<G: Ground> {
    pub ground: G,
    pub dice: Dice,
    pub effort: Effort,
    pub recordings: Vec<Recording<G>>,
}

impl<G: Ground> Session<G> {
    /// Runs whole episodes.
    pub fn trial<T>(&self, run: impl FnOnce(&Lab<G::Game>) -> T) -> T {
        let schedule = self.ground.schedule(self.effort);
        self.lab("skill", schedule.episode_ticks, schedule.episodes, run)
    }

    /// Runs a paired experiment.
    fn experiment<T>(&self, run: impl FnOnce(&Lab<G::Game>) -> T) -> T {
        let ticks = self.ground.schedule(self.effort).pair_ticks;
        self.lab("pairs", ticks, self.effort.pairs, run)
    }

    fn lab<T>(
        &self,
        stream: &str,
        ticks: u32,
        seeds: u32,
        run: impl FnOnce(&Lab<G::Game>) -> T,
    ) -> T {
        run(&Lab {
            start: &|seed| self.ground.start(seed),
            player: Planner::HUMAN,
            dice: self.dice.stream(stream),
            ticks,
            seeds,
        })
    }
}

impl<G: Ground> Experiments for Session<G> {
    fn on_against_off(&self, mechanic: usize) -> Finding {
        self.experiment(|lab| lab.on_against_off(mechanic))
    }

    fn aware_against_blind(&self, mechanic: usize) -> Finding {
        self.experiment(|lab| lab.aware_against_blind(mechanic))
    }

    fn gains_of_knowing(&self, mechanic: usize, pairs: Range<u32>) -> (Vec<f32>, u64) {
        self.experiment(|lab| lab.gains_of_knowing(mechanic, pairs))
    }

    fn progress_of(&self, player: Planner) -> f32 {
        let episodes = self.trial(|lab| lab.episodes(Bot::Planner(player)));
        let progress: Vec<_> = episodes.iter().map(|it| it.game.progress()).collect();
        Estimate::of(&progress).mean
    }

    fn replay(&self, mechanic: usize) -> Option<Replay> {
        let document = self.ground.ruleset().document;
        let rules = document.rules().enumerate();
        let own = rules.filter(|(_, (owner, _))| *owner == mechanic);
        Replay::of(&own.map(|it| it.0).collect::<Vec<_>>(), &self.recordings)
    }
}
