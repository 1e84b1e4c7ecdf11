//! Keeps a plan of several short actions, and improves it by trial before each one begins.
//!
//! This is a rolling-horizon search. A trial replaces a run of the plan's actions, and simulates
//! only from the first of them. Few trials are made while the plan is safe.

use rng::Dice;

use crate::{Game, Status, Thoroughness};

/// A trial that answers a setback begins at most this many actions before it, half of the time.
const NEAR_SETBACK: usize = 4;
/// A trial replaces at most this many actions, unless it replaces all the rest.
const LONGEST_RUN: u32 = 4;
/// A gain smaller than this is a tie, which the old plan wins.
const LEAST_GAIN: f32 = 1e-3;

/// One simulation of the plan, with one set of mistakes.
struct Rollout<G> {
    /// The game before each action.
    starts: Vec<G>,
    /// The outlook after each action.
    outlooks: Vec<f32>,
    /// The index of the first action during which the player comes to harm.
    setback: Option<usize>,
}

impl<G> Rollout<G> {
    /// The final outlook, plus half of the mean on the way, which favours early gains and late harm.
    fn worth(&self) -> f32 {
        let mean = self.outlooks.iter().sum::<f32>() / self.outlooks.len() as f32;
        self.outlooks.last().map_or(0.0, |last| last + 0.5 * mean)
    }
}

struct Search<'a, G: Game> {
    future: &'a G,
    shake: f32,
    slips: Dice,
    effort: &'a mut u64,
    plan: &'a mut Vec<G::Action>,
    rollouts: Vec<Rollout<G>>,
}

/// Fills `plan` up to the horizon, improves it, and takes its first action. It adds the ticks that
/// it simulates to `effort`.
pub fn choose<G: Game>(
    future: &G,
    plan: &mut Vec<G::Action>,
    thoroughness: Thoroughness,
    shake: f32,
    dice: &Dice,
    effort: &mut u64,
) -> Option<G::Action> {
    let mut search = Search {
        future,
        shake: if future.is_delicate() { shake } else { 0.0 },
        slips: dice.stream("slips"),
        effort,
        plan,
        rollouts: Vec::new(),
    };
    let dice = &mut dice.stream("trials");
    search.extend(dice)?;
    for index in 1..if search.shake > 0.0 {
        thoroughness.rollouts
    } else {
        1
    } {
        let plan = search.plan.clone();
        let rollout = search.roll(&plan, index as usize, 0);
        search.rollouts.push(rollout);
    }

    let mut openings = actions_of(future, dice);
    dice.shuffle(&mut openings);
    for opening in openings.into_iter().take(thoroughness.calm as usize) {
        search.try_run(0, opening, dice);
    }
    for _ in 0..thoroughness.alarmed {
        let Some(setback) = search.rollouts.iter().filter_map(|it| it.setback).min() else {
            break;
        };
        let reach = if dice.chance(0.5) {
            NEAR_SETBACK
        } else {
            setback
        };
        let first = setback - dice.below(reach.min(setback) as u32 + 1) as usize;
        let (from, mut options) = (&search.rollouts[0].starts[first], Vec::new());
        if dice.chance(0.35) {
            from.variations(&search.plan[first], dice, &mut options);
        }
        if options.is_empty() {
            options = actions_of(from, dice);
        }
        if let Some(action) = dice.pick(&options).cloned() {
            search.try_run(first, action, dice);
        }
    }
    Some(plan.remove(0))
}

fn actions_of<G: Game>(game: &G, dice: &mut Dice) -> Vec<G::Action> {
    let mut actions = Vec::new();
    game.actions(dice, &mut actions);
    actions
}

impl<G: Game> Search<'_, G> {
    /// Makes the first rollout, adding the most ordinary action to the plan until it reaches the
    /// horizon. `None` if the game offers no action.
    fn extend(&mut self, dice: &mut Dice) -> Option<()> {
        let (mut game, mut ticks) = (self.future.clone(), 0);
        let mut rollout = Rollout {
            starts: Vec::new(),
            outlooks: Vec::new(),
            setback: None,
        };
        while ticks < self.future.horizon().max(1) {
            let slot = rollout.starts.len();
            if slot == self.plan.len() {
                self.plan.push(actions_of(&game, dice).into_iter().next()?);
            }
            let action = self.plan[slot].clone();
            ticks += game.duration(&action).max(1);
            rollout.starts.push(game.clone());
            self.play(&mut game, &action, 0, &mut rollout);
        }
        self.plan.truncate(rollout.starts.len());
        self.rollouts.push(rollout);
        Some(())
    }

    /// Plays the next action of rollout `index`, with the mistake that belongs to its place there.
    fn play(&mut self, game: &mut G, action: &G::Action, index: usize, rollout: &mut Rollout<G>) {
        let slot = rollout.outlooks.len();
        let mistake = &mut self.slips.nth((index << 8 | slot) as u64);
        let (action, before) = (game.slip(action, self.shake, mistake), game.setbacks());
        for tick in 0..game.duration(&action).max(1) {
            if game.status() != Status::Playing {
                break;
            }
            game.step(game.input(&action, tick));
            *self.effort += 1;
        }
        rollout.outlooks.push(game.outlook());
        if game.setbacks() > before {
            rollout.setback.get_or_insert(slot);
        }
    }

    /// Simulates a plan that is the same as the kept one before action `first`. The result's
    /// `starts` begin at that action.
    fn roll(&mut self, plan: &[G::Action], index: usize, first: usize) -> Rollout<G> {
        let kept = self.rollouts.get(index);
        let mut game = kept.map_or(self.future, |it| &it.starts[first]).clone();
        let mut rollout = Rollout {
            starts: Vec::with_capacity(plan.len() - first),
            outlooks: kept.map_or(Vec::new(), |it| it.outlooks[..first].to_vec()),
            setback: kept.and_then(|it| it.setback).filter(|&it| it < first),
        };
        for action in &plan[first..] {
            rollout.starts.push(game.clone());
            self.play(&mut game, action, index, &mut rollout);
        }
        rollout
    }

    /// Tries `action` at `first` and for a while after, and keeps the plan if it is better.
    fn try_run(&mut self, first: usize, action: G::Action, dice: &mut Dice) {
        let mut plan = self.plan.clone();
        let length = match dice.chance(0.2) {
            true => plan.len(),
            false => dice.between(1..=LONGEST_RUN) as usize,
        };
        let carried_on = self.future.carry_on(&action);
        plan[first..]
            .iter_mut()
            .take(length)
            .for_each(|it| *it = carried_on.clone());
        plan[first] = action;

        // The worst rollout is tried first, since a plan that does not mend it is seldom better.
        let mut order: Vec<_> = (0..self.rollouts.len()).collect();
        order.sort_by(|&a, &b| {
            self.rollouts[a]
                .worth()
                .total_cmp(&self.rollouts[b].worth())
        });
        let (mut gain, mut tried) = (0.0, Vec::new());
        for index in order {
            let rollout = self.roll(&plan, index, first);
            gain += rollout.worth() - self.rollouts[index].worth();
            if gain < LEAST_GAIN {
                return;
            }
            tried.push((index, rollout));
        }
        for (index, mut rollout) in tried {
            let kept = &mut self.rollouts[index];
            rollout.starts.splice(..0, kept.starts.drain(..first));
            *kept = rollout;
        }
        *self.plan = plan;
    }
}
