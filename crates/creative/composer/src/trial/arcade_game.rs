//! How bots test a 2D game. An episode is a run from the start, or one level of a puzzle.

use std::sync::Arc;

use arcade::{Arcade, Controls, Design, Input};
use lineage::Ruleset;
use rng::Dice;
use rules::Machine;

use super::effort::{Effort, SCENE_TICKS};
use super::testable::{Ending, Schedule, Testable};

impl Testable for Arc<Design> {
    type Game = Arcade;

    fn ruleset(&self) -> Ruleset {
        self.clone().into()
    }

    /// In a puzzle, the seed also picks the level.
    fn start(&self, seed: u64) -> Arcade {
        let levels = if self.is_puzzle {
            self.level_count()
        } else {
            1
        };
        Arcade::at_level(self, seed, (seed % levels as u64) as usize)
    }

    /// Some games take longer to show skill.
    fn schedule(&self, effort: Effort) -> Schedule {
        let (episode_ticks, pair_ticks) = match self.controls {
            Controls::Walk if self.is_puzzle => (2400, 3600),
            Controls::Draw if self.is_puzzle => (1500, 2100),
            Controls::Point => (effort.ticks * 7 / 4, 2 * SCENE_TICKS),
            Controls::Slide => (effort.ticks * 3 / 2, SCENE_TICKS),
            _ => (effort.ticks, SCENE_TICKS),
        };
        Schedule {
            // A puzzle's levels differ, and one episode sees only one of them.
            episodes: effort.episodes + if self.is_puzzle { 2 } else { 0 },
            episode_ticks,
            pair_ticks,
        }
    }

    /// Brings a puzzle's solutions up to date.
    fn play_through(&mut self, _: &Dice, _: Effort) -> Ending<Arcade> {
        let mut ending = Ending::default();
        match self.solved_counting(&mut ending.ticks) {
            Ok(solved) => *self = solved,
            Err(level) => ending.unsolved = Some(level),
        }
        ending
    }

    fn known_wins(&self) -> Vec<Arcade> {
        let levels = 0..self.level_count();
        levels.filter_map(|it| self.replayed(it)).collect()
    }

    fn machine(game: &Arcade) -> &Machine {
        game.machine()
    }

    fn transcribe(start: &Arcade, inputs: &[Input]) -> (u32, String) {
        (start.level() as u32, arcade::steps_of(inputs))
    }
}
