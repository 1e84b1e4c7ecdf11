//! Chooses the play of a 2D game that its thumbnail and its card show.

use std::sync::Arc;

use arcade::{Arcade, Design, steps_of};
use playtest::{Bot, Planner};

use crate::replay::Replay;

/// How long a bot plays a game that brings no replay, in ticks.
const BOT_PLAY_TICKS: u32 = 420;

/// A bot's use of a mechanic if there is one, or else a puzzle's solution, or else a bot's run.
pub fn replay_to_show(design: &Arc<Design>, own: Option<&Replay>) -> Replay {
    let fits =
        |it: &&Replay| (it.level as usize) < design.level_count() && it.seed.parse::<u64>().is_ok();
    if let Some(own) = own.filter(fits) {
        return own.clone();
    }
    if design.is_puzzle {
        let level = 1.min(design.level_count() - 1);
        let inputs: Vec<_> = design.solution(level).collect();
        return Replay {
            seed: "0".into(),
            level: level as u32,
            inputs: steps_of(&inputs),
            from: inputs.len() as u32 / 2,
        };
    }
    let start = Arcade::new(design, 1);
    // Rules that spend every tick's budget would make planning crawl.
    let tried = Bot::Spam.play(start.clone(), 60, 0).game;
    let bot = match tried.machine().overruns() {
        0 => Bot::Planner(Planner::HUMAN),
        _ => Bot::Idle,
    };
    Replay {
        seed: "1".into(),
        level: 0,
        inputs: steps_of(&bot.play(start, BOT_PLAY_TICKS, 1).inputs),
        from: 0,
    }
}
