//! The bots: three baselines that do not look at the game, one that repeats an action, and one that
//! plans.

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
    /// Does the action at this index of [`Game::actions`] again and again, with a person's mistakes.
    /// Beyond the last index, it counts from the first again.
    Repeat(usize),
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
        let (mut inputs, mut repeated) = (Vec::new(), None);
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
                Self::Repeat(index) => {
                    let is_done = |it: &mut (G::Action, u32)| it.1 >= game.duration(&it.0);
                    repeated.take_if(is_done);
                    repeated = repeated.or_else(|| Some((nth_action(&game, index, &mut dice)?, 0)));
                    repeated
                        .as_mut()
                        .map_or_else(G::Input::default, |(action, tick)| {
                            *tick += 1;
                            game.input(action, *tick - 1)
                        })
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

fn nth_action<G: Game>(game: &G, index: usize, dice: &mut Dice) -> Option<G::Action> {
    let mut actions = Vec::new();
    // The same dice each time, so that a sampled action is always the same one.
    game.actions(&mut Dice::new(index as u64), &mut actions);
    let action = actions.get(index % actions.len().max(1))?;
    Some(game.slip(action, Planner::HUMAN.shake, dice))
}
