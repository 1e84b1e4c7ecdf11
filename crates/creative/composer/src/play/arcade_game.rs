//! How bots play a scene of a 2D game: a run from the start, or one level of a puzzle.

use std::sync::Arc;

use arcade::{Arcade, Controls, Design};
use playtest::{Bot, Episode, Game, Planner, Status};
use rules::{KindSet, Machine, Usage};

use super::{Job, Played, Player, Scene};

/// The progress of a puzzle's level that is solved. One that is not has none.
const SOLVED_VALUE: f32 = 10.0;
/// The tries that the planning bot has at a puzzle's level.
const TRIES: u32 = 3;
/// A rival must fail a puzzle with this many times the tries, the time and the search.
const RIVALS_PATIENCE: u32 = 3;

/// What keeping all of its lives adds to a run's progress. It is more where scenes make more points, so
/// that luck in points does not drown it.
fn lives_value(design: &Design) -> f32 {
    match design.controls {
        Controls::Tap => 15.0,
        _ => 36.0,
    }
}

/// Long enough to span a death, and to save something for later.
fn scene_ticks(design: &Design) -> u32 {
    match design.controls {
        Controls::Walk if design.is_puzzle => 3600,
        Controls::Draw if design.is_puzzle => 2100,
        Controls::Point => 3600,
        Controls::Slide => 2400,
        _ => 1800,
    }
}

/// The kinds that only this mechanic makes or names.
fn own_kinds(design: &Design, mechanic: usize) -> KindSet {
    let document = &design.document;
    let names = |ours: bool, kind: &String| {
        let mut rules = document.rules().filter(|it| (it.0 == mechanic) == ours);
        rules.any(|(_, rule)| {
            rule.mentions().contains(kind) || Usage::of(rule).makes.contains(&&**kind)
        })
    };
    let kinds = document.kinds.iter().enumerate();
    let own = kinds.filter(|(_, it)| names(true, &it.name.text) && !names(false, &it.name.text));
    KindSet(own.fold(0, |set, (index, _)| set | 1 << index))
}

pub fn play(design: &Arc<Design>, job: &Job) -> Played {
    let (seed, level) = (job.scene.seed.into(), job.scene.level as usize);
    let off = match &job.player {
        Player::Without(without) | Player::Replay { without, .. } => without.0,
        _ => 0,
    };
    let mut game = Arcade::on_trial(design, seed, level, job.subject.evolved.0, off);
    let patience = match job.player {
        Player::Blind { .. } | Player::Without(_) | Player::Always(_) if design.is_puzzle => {
            RIVALS_PATIENCE
        }
        _ => 1,
    };
    let human = Planner {
        patience,
        ..Planner::HUMAN
    };
    let planner = Bot::Planner(human);
    let bot = match job.player {
        Player::Blind {
            mechanic,
            overlooks,
        } => {
            game.overlook(if overlooks {
                own_kinds(design, mechanic)
            } else {
                KindSet(0)
            });
            Bot::Planner(human.blind_to(mechanic))
        }
        Player::Always(rules) => {
            game.force(
                design
                    .inputs_of(rules.0)
                    .without(design.inputs_of(!rules.0)),
            );
            planner
        }
        Player::Repeating(index) => Bot::Repeat(index),
        Player::Careless(index) => Bot::BASELINES[index % Bot::BASELINES.len()],
        Player::Probe => Bot::Spam,
        _ => planner,
    };
    let is_over = |game: &Arcade| {
        (design.is_puzzle && (game.level() != level || game.retries() >= patience * TRIES))
            || game.machine().overruns() > 0
    };
    let episode = match &job.player {
        Player::Probe => bot.play_until(game, 300, seed, is_over),
        Player::Replay { inputs, .. } => {
            let inputs = arcade::inputs_of(inputs).take_while(|&input| {
                game.step(input);
                game.status() == Status::Playing && !is_over(&game)
            });
            let inputs: Vec<_> = inputs.collect();
            Episode {
                game,
                effort: inputs.len() as u64,
                inputs,
            }
        }
        _ => bot.play_until(game, patience * scene_ticks(design), seed, is_over),
    };
    let game = &episode.game;
    let won = game.level() != level;
    Played {
        progress: match design.is_puzzle {
            true => SOLVED_VALUE * f32::from(won),
            false => game.progress() + lives_value(design) * game.lives_kept(),
        },
        points: game.progress(),
        won,
        ticks: episode.inputs.len() as u32,
        effort: episode.effort,
        firings: game.machine().firings().to_vec(),
        sound: game.machine().overruns() == 0,
        inputs: match job.player {
            Player::Aware | Player::Blind { .. } => arcade::steps_of(&episode.inputs),
            _ => String::new(),
        },
    }
}

pub fn retrace(design: &Arc<Design>, scene: Scene, inputs: &str, mut watch: impl FnMut(&Machine)) {
    let mut game = Arcade::at_level(design, scene.seed.into(), scene.level as usize);
    for input in arcade::inputs_of(inputs) {
        game.step(input);
        watch(game.machine());
    }
}
