//! The players: three that do not look at the game, and one that plans.

use rng::Dice;

use crate::planner::Pilot;
use crate::{Game, Planner, Status};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bot {
    /// Touches nothing.
    Idle,
    /// Holds everything down.
    Hold,
    /// Mashes at random, at a rate that depends on the seed.
    Spam,
    Planner(Planner),
}

pub struct Episode<G: Game> {
    /// The game as it was left.
    pub game: G,
    /// One for each tick played: stepping the starting state through them gives `game` again.
    pub inputs: Vec<G::Input>,
    /// Ticks played and imagined.
    pub effort: u64,
}

impl Bot {
    pub const BASELINES: [Self; 3] = [Self::Idle, Self::Hold, Self::Spam];

    /// Plays until the game ends or `ticks` have passed. The seed decides the bot's slips.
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
        let patience = dice.between(4..=30);
        let (mut mashed, mut pilot) = (G::Input::default(), Pilot::new(seed));
        let mut inputs = Vec::new();
        while inputs.len() < ticks as usize && game.status() == Status::Playing && !stop(&game) {
            let input = match self {
                Self::Idle => G::Input::default(),
                Self::Hold => game.hold(),
                Self::Spam => {
                    if dice.below(patience) == 0 {
                        mashed = game.mash(&mut dice);
                    }
                    mashed
                }
                Self::Planner(planner) => pilot.input(&planner, &game),
            };
            game.step(input);
            inputs.push(input);
        }
        let effort = inputs.len() as u64 + pilot.imagined;
        Episode {
            game,
            inputs,
            effort,
        }
    }
}
