//! What a simulation provides so that bots can play it.

use rng::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Playing,
    Won,
    Lost,
}

/// A deterministic game at a fixed 60 ticks a second.
pub trait Game: Clone + Send + Sync {
    /// What a player sends each tick. The default is hands off.
    type Input: Copy + Default + Send;

    /// Something that a player might decide to do: "walk north-east", "draw this stroke".
    type Action: Clone;

    fn step(&mut self, input: Self::Input);

    fn status(&self) -> Status;

    /// How well the run has gone, in units that a player would notice one of: points, gates,
    /// enemies. Experiments compare this and nothing else.
    fn progress(&self) -> f32;

    /// How good the state looks to the planner: progress, less the cost of harm taken or of a
    /// loss, plus any promise of progress beyond the horizon. Called every few imagined ticks.
    fn outlook(&self) -> f32;

    /// How many ticks ahead the planner imagines each action.
    fn horizon(&self) -> u32;

    /// Whether imagining `action` any further would show nothing new.
    fn is_played_out(&self, _action: &Self::Action, _tick: u32) -> bool {
        false
    }

    /// Whether a slip can spoil an action, so that the best few are worth imagining with slips.
    fn is_delicate(&self) -> bool {
        true
    }

    /// In a game of separate puzzles, which one is being played. Experiments then compare whole
    /// puzzles, however long each player takes over them.
    fn puzzle(&self) -> Option<usize> {
        None
    }

    /// Adds the actions worth trying now, the most ordinary first, since earlier ones win ties.
    /// A large space is sampled with `dice`. Each costs a horizon of ticks for every decision.
    fn actions(&self, dice: &mut Dice, actions: &mut Vec<Self::Action>);

    /// Adds actions close to one that looks good, where the space is too large for a sample of it
    /// to hold the best.
    fn variations(&self, _of: &Self::Action, _dice: &mut Dice, _actions: &mut Vec<Self::Action>) {}

    /// How many ticks an action takes before the player is free to choose another.
    fn duration(&self, action: &Self::Action) -> u32;

    /// The input that carries out `action`, `tick` ticks into it. It may look at the state, as a
    /// hand follows an eye. It is also asked past the duration, to go on or to rest.
    fn input(&self, action: &Self::Action, tick: u32) -> Self::Input;

    /// The action as it really comes out. A `shake` of 0 is exact, and 1 is a person's hand.
    fn slip(&self, action: &Self::Action, shake: f32, dice: &mut Dice) -> Self::Action;

    /// Everything held down, for the `hold` baseline.
    fn hold(&self) -> Self::Input;

    /// Any input at random, for the `spam` baseline.
    fn mash(&self, dice: &mut Dice) -> Self::Input;

    /// Replaces every source of future randomness, leaving all that can be seen as it is.
    fn reseed(&mut self, seed: u64);

    /// From now on this mechanic, by its index in the rules, does nothing.
    fn switch_off(&mut self, mechanic: usize);

    /// How many times this mechanic has fired.
    fn fired(&self, mechanic: usize) -> u32;
}
