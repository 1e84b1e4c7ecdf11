//! Plays a puzzle: thinks of a whole solution, carries it out with a shaky hand, and thinks again
//! only when the rest of it no longer wins.

use rng::Dice;

use super::{ActionInProgress, Planner, next_input};
use crate::{Game, Status};

/// What a planner remembers of the puzzle that it is on.
pub struct Solver<G: Game> {
    puzzle: Option<usize>,
    setbacks: f32,
    /// The ticks that it may still spend on searching.
    budget: u64,
    /// The plan with which it last began an attempt.
    opening: Vec<G::Action>,
    /// The actions that are left in this attempt.
    plan: Vec<G::Action>,
    current: Option<ActionInProgress<G::Action>>,
    has_begun: bool,
    /// Whether it has searched in this attempt, and found no way to win.
    is_resigned: bool,
    /// The ticks left before it acts on a new plan.
    pause: u32,
}

impl<G: Game> Solver<G> {
    pub fn new(game: &G, budget: u64) -> Self {
        Self {
            puzzle: game.puzzle(),
            setbacks: game.setbacks(),
            budget,
            opening: Vec::new(),
            plan: Vec::new(),
            current: None,
            has_begun: false,
            is_resigned: false,
            pause: 0,
        }
    }

    pub fn is_on(&self, game: &G) -> bool {
        self.puzzle == game.puzzle()
    }

    /// The next input. `dice` gives the luck for a decision, and simulated ticks are added to `effort`.
    pub fn input(
        &mut self,
        planner: &Planner,
        game: &G,
        dice: impl FnOnce() -> Dice,
        effort: &mut u64,
    ) -> G::Input {
        if game.setbacks() > self.setbacks {
            (self.setbacks, self.current) = (game.setbacks(), None);
            (self.has_begun, self.is_resigned) = (false, self.budget == 0);
            self.plan.clone_from(&self.opening);
        }
        if self.pause == 0 {
            self.current
                .take_if(|it| game.is_played_out(&it.action, it.tick));
        }
        if self.current.is_none() && !(self.is_resigned && self.plan.is_empty()) {
            let dice = dice();
            self.think(planner, &planner.imagine(game, &dice), &dice, effort);
            if !self.plan.is_empty() {
                let hand = &mut dice.stream("hand");
                let action = game.slip(&self.plan.remove(0), planner.shake, hand);
                self.current = Some(ActionInProgress { action, tick: 0 });
            }
        }
        if self.pause > 0 {
            self.pause -= 1;
            return G::Input::default();
        }
        next_input(&mut self.current, game)
    }

    fn think(&mut self, planner: &Planner, future: &G, dice: &Dice, effort: &mut u64) {
        let is_opening = !std::mem::replace(&mut self.has_begun, true);
        if self.is_resigned || wins(future, &self.plan, effort) {
            return;
        }
        // The search begins where the bot will be once it has had time to react.
        let mut later = future.clone();
        (0..planner.reaction).for_each(|_| later.step(G::Input::default()));
        // In mid-attempt the puzzle may be past saving, so thought is kept back for the next one.
        let allowed = self.budget / if is_opening { 1 } else { 3 };
        let (plan, spent) = later.solve(planner.shake, allowed, &dice.stream("search"));
        *effort += spent;
        self.is_resigned = !wins(&later, &plan, effort);
        self.budget = match self.is_resigned && is_opening {
            true => 0,
            false => self.budget.saturating_sub(spent),
        };
        self.pause = planner.reaction;
        // A plan that once seemed to win is a better hope than one that never did.
        if !self.is_resigned || self.plan.is_empty() {
            self.plan = plan;
        }
        if is_opening {
            self.opening.clone_from(&self.plan);
        }
    }
}

/// Whether the plan solves the puzzle, if it is carried out with no mistake.
fn wins<G: Game>(from: &G, plan: &[G::Action], effort: &mut u64) -> bool {
    let mut game = from.clone();
    for action in plan {
        for tick in 0.. {
            if game.puzzle() != from.puzzle() || game.status() == Status::Won {
                return true;
            } else if game.setbacks() > from.setbacks() {
                return false;
            } else if game.is_played_out(action, tick) {
                break;
            }
            game.step(game.input(action, tick));
            *effort += 1;
        }
    }
    false
}
