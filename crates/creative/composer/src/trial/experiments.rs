//! The paired experiments that can be run on a game after its trial.

use std::ops::Range;

use lineage::replay::Replay;
use playtest::{Bot, Estimate, Finding, Game, Lab, Planner};
use rng::Dice;

use super::effort::Effort;
use super::recording::{Recording, best_replay};
use super::testable::Testable;

/// The experiments, for a game of any host. A mechanic is given by its index.
pub(crate) trait Experiments: Send + Sync {
    fn on_against_off(&self, mechanic: usize) -> Finding;

    fn aware_against_blind(&self, mechanic: usize) -> Finding;

    /// See [`Lab::gains_of_knowing`].
    fn gains_of_knowing(&self, mechanic: usize, pairs: Range<u32>) -> (Vec<f32>, u64);

    /// The mean progress of another player on the trial's own seeds.
    fn progress_of(&self, player: Planner) -> f32;

    /// The planning bot's best use of a mechanic during the trial.
    fn replay(&self, mechanic: usize) -> Option<Replay>;
}

pub(super) struct Session<G: Testable> {
    pub game_under_test: G,
    pub dice: Dice,
    pub effort: Effort,
    pub recordings: Vec<Recording<G>>,
}

impl<G: Testable> Session<G> {
    /// Runs whole episodes.
    pub fn trial<T>(&self, run: impl FnOnce(&Lab<G::Game>) -> T) -> T {
        let schedule = self.game_under_test.schedule(self.effort);
        self.lab("skill", schedule.episode_ticks, schedule.episodes, run)
    }

    /// Runs a paired experiment.
    fn experiment<T>(&self, run: impl FnOnce(&Lab<G::Game>) -> T) -> T {
        let ticks = self.game_under_test.schedule(self.effort).pair_ticks;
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
            start: &|seed| self.game_under_test.start(seed),
            player: Planner::HUMAN,
            dice: self.dice.stream(stream),
            ticks,
            seeds,
        })
    }
}

impl<G: Testable> Experiments for Session<G> {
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
        let document = self.game_under_test.ruleset().document;
        let rules = document.rules().enumerate();
        let own = rules.filter(|(_, (owner, _))| *owner == mechanic);
        best_replay(&own.map(|it| it.0).collect::<Vec<_>>(), &self.recordings)
    }
}
