//! The bots: three baselines that do not look at the game, and one that plans.

use rng::Dice;

use crate::planner::PlannerState;
use crate::{Game, Planner, Status};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bot {
    /// Sends no input.
    Idle,
    /// Holds every control down.
    Hold,
    /// Sends random inputs, and changes them at a rate that depends on the seed.
    Spam,
    Planner(Planner),
}

/// One bot's play of one game.
pub struct Episode<G: Game> {
    /// The game's state when the episode ended.
    pub game: G,
    /// The input of each tick. Stepping the starting state through them gives `game` again.
    pub inputs: Vec<G::Input>,
    /// The ticks played, plus the ticks that the planner simulated.
    pub effort: u64,
}

impl Bot {
    pub const BASELINES: [Self; 3] = [Self::Idle, Self::Hold, Self::Spam];

    /// Plays until the game ends or `ticks` have passed. The seed decides the bot's mistakes.
    pub fn play<G: Game>(self, game: G, ticks: u32, seed: u64) -> Episode<G> {
        self.play_until(game, ticks, seed, |_| false)
    }

    /// [`play`](Self::play), stopping early once `stop` holds. It sees the game before each tick.
    pub fn play_until<G: Game>(
        self,
        mut game: G,
        ticks: u32,
        seed: u64,
        mut stop: impl FnMut(&G) -> bool,
    ) -> Episode<G> {
        let mut dice = Dice::new(seed).stream("spam");
        let mean_ticks_held = dice.between(4..=30);
        let (mut random_input, mut planner_state) = (G::Input::default(), PlannerState::new(seed));
        let mut inputs = Vec::new();
        while inputs.len() < ticks as usize && game.status() == Status::Playing && !stop(&game) {
            let input = match self {
                Self::Idle => G::Input::default(),
                Self::Hold => game.hold(),
                Self::Spam => {
                    if dice.below(mean_ticks_held) == 0 {
                        random_input = game.mash(&mut dice);
                    }
                    random_input
                }
                Self::Planner(planner) => planner_state.input(&planner, &game),
            };
            game.step(input);
            inputs.push(input);
        }
        let effort = inputs.len() as u64 + planner_state.simulated_ticks;
        Episode {
            game,
            inputs,
            effort,
        }
    }
}
