//! A bot that simulates its actions before it chooses one, and then acts with a person's delay and
//! mistakes.

mod sequence;
mod single;
mod solver;

use rng::Dice;

use crate::{Game, Planning, Status};
use solver::Solver;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Planner {
    /// Ticks from seeing the game to acting on what was seen.
    pub reaction: u32,
    /// The size of its mistakes. See [`Game::slip`].
    pub shake: f32,
    /// The mechanics that it leaves out of its plans, as one bit for each index.
    pub blind_to: u64,
    /// How many times the usual effort it spends on searching for a puzzle's solution.
    pub patience: u32,
}

impl Planner {
    /// Reacts a fifth of a second late, and makes a person's mistakes.
    pub const HUMAN: Self = Self {
        reaction: 12,
        shake: 1.0,
        blind_to: 0,
        patience: 1,
    };
    pub const PERFECT: Self = Self {
        reaction: 0,
        shake: 0.0,
        blind_to: 0,
        patience: 1,
    };

    pub fn blind_to(mut self, mechanic: usize) -> Self {
        self.blind_to |= 1 << mechanic;
        self
    }

    /// The copy of the game that it plans on: with other luck, and with only what it knows and sees.
    fn imagine<G: Game>(&self, game: &G, dice: &Dice) -> G {
        let mut future = game.clone();
        future.reseed(dice.stream("future").next_u64());
        for mechanic in (0..64).filter(|bit| self.blind_to >> bit & 1 == 1) {
            future.switch_off(mechanic);
        }
        future.hide_unseen();
        future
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
    /// What it means to do after that, if it plans in sequences.
    plan: Vec<G::Action>,
    solver: Option<Solver<G>>,
    pub simulated_ticks: u64,
}

impl<G: Game> PlannerState<G> {
    pub fn new(seed: u64) -> Self {
        Self {
            dice: Dice::new(seed).stream("planner"),
            decisions: 0,
            current: None,
            chosen: None,
            plan: Vec::new(),
            solver: None,
            simulated_ticks: 0,
        }
    }

    pub fn input(&mut self, planner: &Planner, game: &G) -> G::Input {
        if let Planning::Solution(budget) = game.planning() {
            self.solver.take_if(|it| !it.is_on(game));
            let budget = budget * u64::from(planner.patience);
            let solver = self.solver.get_or_insert_with(|| Solver::new(game, budget));
            let dice = || {
                self.decisions += 1;
                self.dice.nth(self.decisions)
            };
            return solver.input(planner, game, dice, &mut self.simulated_ticks);
        }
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
        let mut future = planner.imagine(game, &dice);
        let mut current = self.current.clone();
        for _ in 0..planner.reaction {
            if future.status() == Status::Playing {
                future.step(next_input(&mut current, &future));
                self.simulated_ticks += 1;
            }
        }
        let (shake, effort) = (planner.shake, &mut self.simulated_ticks);
        let best = match future.planning() {
            Planning::Sequences(thoroughness) => {
                sequence::choose(&future, &mut self.plan, thoroughness, shake, &dice, effort)
            }
            Planning::OneAction | Planning::Solution(_) => {
                single::choose(&future, shake, &dice, effort)
            }
        };
        Some(future.slip(&best?, shake, &mut dice.stream("hand")))
    }
}

fn next_input<G: Game>(current: &mut Option<ActionInProgress<G::Action>>, game: &G) -> G::Input {
    current.as_mut().map_or_else(G::Input::default, |current| {
        current.tick += 1;
        game.input(&current.action, current.tick - 1)
    })
}
