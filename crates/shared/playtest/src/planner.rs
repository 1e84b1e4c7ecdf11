//! A bot that simulates each action before it chooses one, and then acts with a person's delay and
//! mistakes.

use rng::Dice;

use crate::{Game, Status};

/// How many of the best actions are simulated again with mistakes.
const FINALISTS: usize = 3;
/// How many times each of those is simulated with mistakes.
const TRIALS_WITH_MISTAKES: u64 = 2;
/// How many times the two best actions are varied.
const REFINEMENTS: u32 = 3;
/// Ticks between two readings of a simulated game's outlook.
const OUTLOOK_INTERVAL: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Planner {
    /// Ticks from seeing the game to acting on what was seen.
    pub reaction: u32,
    /// The size of its mistakes. See [`Game::slip`].
    pub shake: f32,
    /// The mechanics that it leaves out of its plans, as one bit for each index.
    pub blind_to: u64,
}

impl Planner {
    /// Reacts a fifth of a second late, and makes a person's mistakes.
    pub const HUMAN: Self = Self {
        reaction: 12,
        shake: 1.0,
        blind_to: 0,
    };
    pub const PERFECT: Self = Self {
        reaction: 0,
        shake: 0.0,
        blind_to: 0,
    };

    pub fn blind_to(mut self, mechanic: usize) -> Self {
        self.blind_to |= 1 << mechanic;
        self
    }
}

/// An action, and how many ticks of it have been played.
#[derive(Clone)]
struct ActionInProgress<A> {
    action: A,
    tick: u32,
}

/// What a planner remembers from tick to tick of one episode.
pub(crate) struct PlannerState<G: Game> {
    dice: Dice,
    decisions: u64,
    current: Option<ActionInProgress<G::Action>>,
    /// The action that has been chosen, and the ticks of reaction time left before it begins.
    chosen: Option<(G::Action, u32)>,
    pub simulated_ticks: u64,
}

impl<G: Game> PlannerState<G> {
    pub fn new(seed: u64) -> Self {
        Self {
            dice: Dice::new(seed).stream("planner"),
            decisions: 0,
            current: None,
            chosen: None,
            simulated_ticks: 0,
        }
    }

    pub fn input(&mut self, planner: &Planner, game: &G) -> G::Input {
        let nearly_done = |it: &ActionInProgress<G::Action>| {
            it.tick + planner.reaction >= game.duration(&it.action)
        };
        if self.chosen.is_none() && self.current.as_ref().is_none_or(nearly_done) {
            self.chosen = self.decide(planner, game).map(|it| (it, planner.reaction));
        }
        match self.chosen.take() {
            Some((action, 0)) => self.current = Some(ActionInProgress { action, tick: 0 }),
            Some((action, wait)) => self.chosen = Some((action, wait - 1)),
            None => {}
        }
        next_input(&mut self.current, game)
    }

    /// Chooses the next action, and adds a mistake to it.
    fn decide(&mut self, planner: &Planner, game: &G) -> Option<G::Action> {
        // Each decision has its own stream, so that two paired bots still draw the same numbers
        // after their choices have differed.
        let dice = self.dice.nth(self.decisions);
        self.decisions += 1;
        let mut future = game.clone();
        future.reseed(dice.stream("future").next_u64());
        for mechanic in (0..64).filter(|bit| planner.blind_to >> bit & 1 == 1) {
            future.switch_off(mechanic);
        }
        let mut current = self.current.clone();
        for _ in 0..planner.reaction {
            if future.status() == Status::Playing {
                future.step(next_input(&mut current, &future));
                self.simulated_ticks += 1;
            }
        }
        let mut actions = Vec::new();
        future.actions(&mut dice.stream("actions"), &mut actions);
        let best_first = |a: &(f32, _), b: &(f32, _)| b.0.total_cmp(&a.0);
        let (mut ranked, mut variation_dice) = (Vec::new(), dice.stream("variations"));
        for round in 0..=REFINEMENTS {
            ranked.extend(
                actions
                    .drain(..)
                    .map(|it| (self.simulate(&future, &it), it)),
            );
            ranked.sort_by(best_first);
            for (_, action) in ranked.iter().take(2).filter(|_| round < REFINEMENTS) {
                future.variations(action, &mut variation_dice, &mut actions);
            }
        }
        if planner.shake > 0.0 && ranked.len() > 1 && future.is_delicate() {
            ranked.truncate(FINALISTS);
            for (worth, action) in &mut ranked {
                for trial in 0..TRIALS_WITH_MISTAKES {
                    let slipped = future.slip(action, planner.shake, &mut dice.nth(trial));
                    *worth += self.simulate(&future, &slipped);
                }
            }
            ranked.sort_by(best_first);
        }
        let (_, best) = ranked.first()?;
        Some(future.slip(best, planner.shake, &mut dice.stream("hand")))
    }

    /// Simulates an action and scores it: the final outlook, plus half of the mean outlook on the
    /// way. That half favours early gains and late harm.
    fn simulate(&mut self, from: &G, action: &G::Action) -> f32 {
        let (mut game, horizon) = (from.clone(), from.horizon());
        let readings = horizon.div_ceil(OUTLOOK_INTERVAL).max(1);
        let mut outlook_sum = 0.0;
        for reading in 0..readings {
            for tick in reading * OUTLOOK_INTERVAL..horizon.min((reading + 1) * OUTLOOK_INTERVAL) {
                if game.status() != Status::Playing {
                    break;
                }
                game.step(game.input(action, tick));
                self.simulated_ticks += 1;
            }
            if game.is_played_out(action, (reading + 1) * OUTLOOK_INTERVAL) {
                outlook_sum += game.outlook() * (readings - reading) as f32;
                break;
            }
            outlook_sum += game.outlook();
        }
        game.outlook() + 0.5 * outlook_sum / readings as f32
    }
}

fn next_input<G: Game>(current: &mut Option<ActionInProgress<G::Action>>, game: &G) -> G::Input {
    current.as_mut().map_or_else(G::Input::default, |current| {
        current.tick += 1;
        game.input(&current.action, current.tick - 1)
    })
}
