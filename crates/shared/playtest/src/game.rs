//! What a simulation provides so that bots can play it.

use rng::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Playing,
    Won,
    Lost,
}

/// How the planner looks ahead in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Planning {
    /// It plans a run of short actions up to the horizon.
    Sequences(Thoroughness),
    /// It simulates each action up to the horizon. This suits actions that last a whole attempt.
    OneAction,
    /// It has [`Game::solve`] search for a puzzle's whole solution, for at most this many ticks.
    Solution(u64),
}

/// How much the planner does to improve a sequence, each time that it chooses an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thoroughness {
    /// How many sets of mistakes a plan is simulated with, in a delicate game.
    pub rollouts: u32,
    /// How many other first actions it always tries.
    pub calm: u32,
    /// The most further changes that it tries, while its plan leads to a setback.
    pub alarmed: u32,
}

/// A deterministic game at a fixed 60 ticks a second.
pub trait Game: Clone + Send + Sync {
    /// What a player sends each tick. The default value presses nothing.
    type Input: Copy + Default + Send;

    /// Something that a player might decide to do: "walk north-east", "draw this stroke".
    type Action: Clone;

    fn step(&mut self, input: Self::Input);

    fn status(&self) -> Status;

    /// How well the run has gone, in units that a player would notice one of: points, gates,
    /// enemies. Experiments compare this and nothing else.
    fn progress(&self) -> f32;

    /// How good the state looks to the planner: progress, less the cost of harm taken or of a loss,
    /// plus any progress expected beyond the horizon. It is called every few simulated ticks.
    fn outlook(&self) -> f32;

    /// The harm that the player has come to so far, such as lives lost. The planner searches harder
    /// while its plan raises this.
    fn setbacks(&self) -> f32 {
        f32::from(self.status() == Status::Lost)
    }

    /// How many ticks ahead the planner simulates.
    fn horizon(&self) -> u32;

    fn planning(&self) -> Planning {
        Planning::Sequences(Thoroughness {
            rollouts: 3,
            calm: 8,
            alarmed: 24,
        })
    }

    /// Whether simulating `action` beyond `tick` would show nothing new.
    fn is_played_out(&self, _action: &Self::Action, _tick: u32) -> bool {
        false
    }

    /// Under [`Planning::Solution`]: actions that win the current puzzle if each is played until it
    /// [is played out](Self::is_played_out), or else the best that were found. They should survive
    /// mistakes of the size `shake`. It also gives the ticks that it simulated, which stop near `budget`.
    fn solve(&self, _shake: f32, _budget: u64, _dice: &Dice) -> (Vec<Self::Action>, u64) {
        (Vec::new(), 0)
    }

    /// Whether a small mistake can spoil an action. If so, the planner simulates its plans
    /// with mistakes, and prefers one that survives them.
    fn is_delicate(&self) -> bool {
        true
    }

    /// The index of the current puzzle, in a game of separate puzzles. Experiments then compare
    /// whole puzzles, however long each player takes over them.
    fn puzzle(&self) -> Option<usize> {
        None
    }

    /// Adds the actions worth trying now, the most ordinary first, since earlier ones win ties.
    /// Sample a large space with `dice`.
    fn actions(&self, dice: &mut Dice, actions: &mut Vec<Self::Action>);

    /// Adds actions similar to a promising one, so that the planner can refine its choice in a
    /// space too large to sample well.
    fn variations(&self, _of: &Self::Action, _dice: &mut Dice, _actions: &mut Vec<Self::Action>) {}

    /// The action that keeps this one up, without repeating any press that began it.
    fn carry_on(&self, action: &Self::Action) -> Self::Action {
        action.clone()
    }

    /// How many ticks an action takes before the player is free to choose another.
    fn duration(&self, action: &Self::Action) -> u32;

    /// The input that carries out `action`, `tick` ticks after it began. It may depend on the
    /// state. It is also called for ticks past the action's duration, where it may go on or do
    /// nothing.
    fn input(&self, action: &Self::Action, tick: u32) -> Self::Input;

    /// `action` with a random mistake of aim or timing. A `shake` of 0 adds none, and 1 adds about
    /// as much as a person makes.
    fn slip(&self, action: &Self::Action, shake: f32, dice: &mut Dice) -> Self::Action;

    /// The input with every control held down, for [`Bot::Hold`](crate::Bot::Hold).
    fn hold(&self) -> Self::Input;

    /// A random input, for [`Bot::Spam`](crate::Bot::Spam).
    fn mash(&self, dice: &mut Dice) -> Self::Input;

    /// Replaces every source of future randomness, and leaves the visible state as it is.
    fn reseed(&mut self, seed: u64);

    /// Takes out of the planner's copy whatever the player cannot see.
    fn hide_unseen(&mut self) {}

    /// From now on this mechanic, by its index in the rules, does nothing.
    fn switch_off(&mut self, mechanic: usize);

    /// How many times this mechanic has fired.
    fn fired(&self, mechanic: usize) -> u32;
}
