//! What a host must provide so that bots can test its games.

use lineage::{Battles, Ruleset};
use playtest::{Game, Skill};
use rng::Dice;
use rules::Machine;

use super::effort::Effort;

pub(crate) type Input<G> = <<G as Testable>::Game as Game>::Input;

/// One game or mod, in the form that bots can play.
pub(crate) trait Testable: Send + Sync + 'static {
    type Game: Game<Input: Sync>;

    fn ruleset(&self) -> Ruleset;

    /// Where an episode begins.
    fn start(&self, seed: u64) -> Self::Game;

    /// How many episodes a trial has, their length, and the length of a paired one.
    fn schedule(&self, effort: Effort) -> Schedule;

    /// Finds out whether the whole game can be won, which no episode is long enough to show.
    fn play_through(&mut self, dice: &Dice, effort: Effort) -> Ending<Self::Game>;

    /// Finished games that need no search. A rule that no episode reaches may fire in them.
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
    /// Replaces the episodes' measure of skill, where they are too short to show it.
    pub skill: Option<Skill>,
    pub battles: Option<Battles>,
    /// The games in their final states.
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
