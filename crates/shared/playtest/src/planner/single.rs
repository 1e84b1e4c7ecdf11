//! Chooses one long action at a time, by simulating each to its end.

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

/// The best action from `future`. It adds the ticks that it simulates to `effort`.
pub fn choose<G: Game>(future: &G, shake: f32, dice: &Dice, effort: &mut u64) -> Option<G::Action> {
    let mut actions = Vec::new();
    future.actions(&mut dice.stream("actions"), &mut actions);
    let best_first = |a: &(f32, _), b: &(f32, _)| b.0.total_cmp(&a.0);
    let (mut ranked, mut variation_dice) = (Vec::new(), dice.stream("variations"));
    for round in 0..=REFINEMENTS {
        let tried = actions.drain(..);
        ranked.extend(tried.map(|it| (simulate(future, &it, effort), it)));
        ranked.sort_by(best_first);
        for (_, action) in ranked.iter().take(2).filter(|_| round < REFINEMENTS) {
            future.variations(action, &mut variation_dice, &mut actions);
        }
    }
    if shake > 0.0 && ranked.len() > 1 && future.is_delicate() {
        ranked.truncate(FINALISTS);
        for (worth, action) in &mut ranked {
            for trial in 0..TRIALS_WITH_MISTAKES {
                let slipped = future.slip(action, shake, &mut dice.nth(trial));
                *worth += simulate(future, &slipped, effort);
            }
        }
        ranked.sort_by(best_first);
    }
    ranked.into_iter().next().map(|it| it.1)
}

/// Simulates an action and scores it: the final outlook, plus half of the mean outlook on the way.
/// That half favours early gains and late harm.
fn simulate<G: Game>(from: &G, action: &G::Action, effort: &mut u64) -> f32 {
    let (mut game, horizon) = (from.clone(), from.horizon());
    let readings = horizon.div_ceil(OUTLOOK_INTERVAL).max(1);
    let mut outlook_sum = 0.0;
    for reading in 0..readings {
        for tick in reading * OUTLOOK_INTERVAL..horizon.min((reading + 1) * OUTLOOK_INTERVAL) {
            if game.status() != Status::Playing {
                break;
            }
            game.step(game.input(action, tick));
            *effort += 1;
        }
        if game.is_played_out(action, (reading + 1) * OUTLOOK_INTERVAL) {
            outlook_sum += game.outlook() * (readings - reading) as f32;
            break;
        }
        outlook_sum += game.outlook();
    }
    game.outlook() + 0.5 * outlook_sum / readings as f32
}
