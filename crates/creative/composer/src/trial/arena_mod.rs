//! How bots test a mod for ODD ARMS.
//!
//! The planning bot tests a mechanic in short stretches from the middle of a battle. Skill in this
//! game means seldom being bitten, which shows only over whole battles. The planning bot is too
//! slow to play many of those, so the arena's own skilled bot plays them, and also plays up to each
//! stretch.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use arena::{Battle, Input, Loadout, Mod, Outcome, Skill, TICKS_PER_SECOND};
use lineage::replay::{self, is_runaway};
use lineage::{Battles, Ruleset};
use playtest::{Bot, Planner};
use rayon::prelude::*;
use rng::Dice;
use rules::Machine;

use super::effort::{Effort, SCENE_TICKS};
use super::testable::{Ending, Schedule, Testable};

/// Longer than any battle.
const WHOLE_BATTLE_TICKS: u32 = 600 * TICKS_PER_SECOND;
/// For each of a trial's episodes, how many whole battles the novice plays. `BATTLES` is the same
/// for every other bot.
const NOVICE_BATTLES: u32 = 4;
const BATTLES: u32 = 2;
/// How many whole battles the planning bot plays, if the skilled bot mostly loses.
const PLANNED_BATTLES: u32 = 6;
/// A mod is trivial if a careless bot wins this share of battles. With no mod, the bot that mashes
/// every button wins about a fifth.
const TRIVIAL_WIN_SHARE: f32 = 0.9;

pub(crate) struct ModdedArena {
    modded: Mod,
    /// The start of each stretch, by seed. They are cached because every bot of a trial begins from
    /// the same ones.
    starts: Mutex<BTreeMap<u64, Battle>>,
}

impl ModdedArena {
    pub fn new(modded: Mod) -> Self {
        Self {
            modded,
            starts: Mutex::default(),
        }
    }
}

impl Testable for ModdedArena {
    type Game = Battle;

    fn ruleset(&self) -> Ruleset {
        self.modded.clone().into()
    }

    fn start(&self, seed: u64) -> Battle {
        let starts = || self.starts.lock().unwrap_or_else(PoisonError::into_inner);
        let known = starts().get(&seed).cloned();
        known.unwrap_or_else(|| {
            let battle = replay::start_stretch(&self.modded, seed);
            starts().insert(seed, battle.clone());
            battle
        })
    }

    fn schedule(&self, effort: Effort) -> Schedule {
        Schedule {
            episodes: effort.episodes,
            episode_ticks: effort.ticks / 2,
            pair_ticks: SCENE_TICKS,
        }
    }

    /// A battle's result is its best streak, as on the game's own last screen.
    fn play_through(&mut self, dice: &Dice, effort: Effort) -> Ending<Battle> {
        let battles = |count: u32, play: &(dyn Fn(Battle, u64) -> Battle + Sync)| -> Vec<Battle> {
            let seeds = (0..count).into_par_iter();
            let seeds = seeds.map(|it| dice.stream("battles").nth(it.into()).next_u64());
            (seeds.map(|seed| {
                play(
                    replay::new_battle(&self.modded, Loadout::default(), seed),
                    seed,
                )
            }))
            .collect()
        };
        let by_skill = |skill, each: u32| {
            battles(each * effort.episodes, &|mut battle, seed| {
                let mut bot = arena::Bot::new(skill, seed);
                while battle.outcome().is_none() && !is_runaway(&battle) {
                    battle.step(bot.input(&battle));
                }
                battle
            })
        };
        let by_bot = |bot: Bot, count| {
            battles(count, &|battle, seed| {
                bot.play_until(battle, WHOLE_BATTLE_TICKS, seed, is_runaway)
                    .game
            })
        };
        let careless = Bot::BASELINES.map(|bot| by_bot(bot, BATTLES * effort.episodes));
        let trivial =
            (careless.iter()).any(|it| wins(it) as f32 >= TRIVIAL_WIN_SHARE * it.len() as f32);
        let skill_of = |careful: &[Battle]| {
            let lengths: Vec<_> = careful.iter().map(|it| it.tick() as f32).collect();
            let theirs = careless.each_ref().map(|it| streaks(it));
            playtest::Skill::of(&streaks(careful), &theirs, &lengths, 0)
        };
        let mut careful = by_skill(Skill::Skilled, BATTLES);
        // The skilled bot knows nothing of the mod, which may have to be used to stay alive.
        if 2 * wins(&careful) < careful.len() as u32 && !trivial {
            let planned = by_bot(Bot::Planner(Planner::HUMAN), PLANNED_BATTLES);
            if skill_of(&planned).ratio > skill_of(&careful).ratio {
                careful = planned;
            }
        }
        let (skill, novices) = (skill_of(&careful), by_skill(Skill::Novice, NOVICE_BATTLES));
        let (played, won) = (novices.len() as u32, wins(&novices));
        let games: Vec<_> = [careful, novices]
            .into_iter()
            .chain(careless)
            .flatten()
            .collect();
        Ending {
            unsolved: None,
            skill: Some(skill),
            battles: Some(Battles {
                played,
                won,
                trivial,
                winnable: wins(&games) > 0,
            }),
            ticks: games.iter().map(|it| u64::from(it.tick())).sum(),
            games,
        }
    }

    fn machine(battle: &Battle) -> &Machine {
        battle.machine().expect("every battle here has the mod")
    }

    fn transcribe(_: &Battle, inputs: &[Input]) -> (u32, String) {
        (0, replay::arena_steps(inputs))
    }
}

fn wins(battles: &[Battle]) -> u32 {
    let outcomes = battles.iter().map(Battle::outcome);
    outcomes.filter(|it| *it == Some(Outcome::Won)).count() as u32
}

fn streaks(battles: &[Battle]) -> Vec<f32> {
    battles.iter().map(|it| it.best_streak() as f32).collect()
}
