//! One bot's play of one scene.

use lineage::Engine;
use rules::Machine;
use serde::{Deserialize, Serialize};

use super::{Rules, Subject, arcade_game, arena_mod};

/// Its result depends on nothing else, so it can be played anywhere and cached.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Job {
    pub(crate) scene: Scene,
    pub(crate) player: Player,
    pub(crate) subject: Subject,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Scene {
    /// Decides the game's luck, and the bot's mistakes.
    pub seed: u32,
    /// In a puzzle, the level. Any other game is played from its first.
    pub level: u32,
    /// In the arena, a whole battle in place of a stretch of one.
    pub whole: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Player {
    /// The planning bot, with human limits.
    Aware,
    /// It plans as if a mechanic were absent. If it `overlooks`, it does not notice that mechanic's
    /// things either.
    Blind {
        mechanic: usize,
        overlooks: bool,
    },
    /// It plays with these rules switched off.
    Without(Rules),
    /// It uses the inputs that only these rules read, all the time.
    Always(Rules),
    /// It repeats the move at this index, whatever it sees.
    Repeating(usize),
    /// One of [`playtest::Bot::BASELINES`].
    Careless(usize),
    /// Five seconds of random input, which show whether the rules are safe to plan with.
    Probe,
    /// The arena's own bots.
    Skilled,
    Novice,
    /// It sends the inputs of an earlier run, with these rules switched off.
    Replay {
        inputs: String,
        without: Rules,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Played {
    /// The base game's progress: its own points, levels and lives.
    pub(crate) progress: f32,
    /// What playability compares: points and levels, or in a whole battle the best streak.
    pub(crate) points: f32,
    pub(crate) won: bool,
    pub(crate) ticks: u32,
    /// The ticks played and imagined.
    pub(crate) effort: u64,
    /// How often each rule fired.
    pub(crate) firings: Vec<u32>,
    /// Whether the rules always finished within a tick's budget.
    pub(crate) sound: bool,
    /// In the notation of a level's `solution`.
    pub(crate) inputs: String,
}

impl Job {
    pub fn play(&self) -> Played {
        match &self.subject.engine {
            Engine::Arcade(design) => arcade_game::play(design, self),
            Engine::Arena(modded) => arena_mod::play(modded, self),
        }
    }
}

impl Subject {
    /// Plays a run's inputs again, and shows `watch` the rules' state after each tick.
    pub fn retrace(&self, scene: Scene, inputs: &str, watch: impl FnMut(&Machine)) {
        match &self.engine {
            Engine::Arcade(design) => arcade_game::retrace(design, scene, inputs, watch),
            Engine::Arena(modded) => arena_mod::retrace(modded, scene, inputs, watch),
        }
    }
}
