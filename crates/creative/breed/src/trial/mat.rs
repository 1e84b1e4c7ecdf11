//! ODD ARMS under a mod as a ground.
//!
//! A mechanic is tried by the planning bot, in stretches from the thick of a battle. Whether skill
//! pays shows only over whole battles, since it lies in seldom being bitten. The planner is too dear
//! for many of those, so the arena's own skilled bot plays them, and plays up to each stretch.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use arena::{Battle, Input, Loadout, Mod, Outcome, Setup, Skill, TICKS_PER_SECOND};
use playtest::{Bot, Planner};
use rayon::prelude::*;
use rng::Dice;
use rules::Machine;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ground::{Ending, Ground, Schedule};
use super::{Effort, SCENE_TICKS};
use crate::Ruleset;

/// In seconds. Warning circles have begun by the first, and bears by the middle.
const BEGINNINGS: RangeInclusive<u32> = 45..=85;
/// Longer than any battle.
const WHOLE: u32 = 600 * TICKS_PER_SECOND;
/// Whole battles for each of a trial's episodes: the novice's, and every other bot's.
const NOVICE_BATTLES: u32 = 4;
const BATTLES: u32 = 2;
/// The planner's, when it is called on.
const PLANNED_BATTLES: u32 = 6;
/// A careless bot that wins this share has found the game trivial. With no mod, the one that mashes
/// every button wins about a fifth.
const WALKOVER: f32 = 0.9;

/// How whole battles ended, with the default hero and weapons.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Battles {
    /// The novice bot's, of which it won so many. It knows nothing of the mod.
    pub played: u32,
    pub won: u32,
    /// Whether a bot that does not look at the game won nearly all of its own.
    pub trivial: bool,
    /// Whether any bot won one.
    pub winnable: bool,
}

impl Battles {
    pub fn share_won(&self) -> f32 {
        self.won as f32 / self.played.max(1) as f32
    }
}

pub(crate) struct Mat {
    modded: Mod,
    /// By seed, since every bot of a trial begins from the same ones.
    starts: Mutex<BTreeMap<u64, Battle>>,
}

impl Mat {
    pub fn new(modded: Mod) -> Self {
        Self {
            modded,
            starts: Mutex::default(),
        }
    }

    fn battle(&self, loadout: Loadout, seed: u64) -> Battle {
        let mut setup = Setup::from(loadout);
        setup.modded = Some(self.modded.clone());
        Battle::new(setup, Dice::new(seed))
    }

    /// Any hero and weapons. Under a mod that the skilled bot cannot cope with, it is earlier.
    fn warm_up(&self, seed: u64) -> Battle {
        let mut dice = Dice::new(seed).stream("stretch");
        let loadouts: Vec<_> = Loadout::all().collect();
        let mut battle = self.battle(dice.pick(&loadouts).copied().unwrap_or_default(), seed);
        let beginning = dice.between(BEGINNINGS) * TICKS_PER_SECOND;
        let mut bot = arena::Bot::new(Skill::Skilled, seed);
        while battle.tick() < beginning
            && battle.hero().hp > battle.hero().max_hp / 2.0
            && !is_runaway(&battle)
        {
            battle.step(bot.input(&battle));
        }
        battle.begin_stretch();
        battle
    }

    /// The inverse of [`Ground::transcribe`]. The planning bot always takes the first card.
    pub fn inputs_of(steps: &str) -> impl Iterator<Item = Input> {
        arcade::inputs_of(steps).map(|it| Input {
            x: it.steer[0],
            y: it.steer[1],
            dash: it.main,
            nova: it.switch,
            pick: 1,
        })
    }
}

impl Ground for Mat {
    type Game = Battle;

    fn ruleset(&self) -> Ruleset {
        self.modded.clone().into()
    }

    fn start(&self, seed: u64) -> Battle {
        let starts = || self.starts.lock().unwrap_or_else(PoisonError::into_inner);
        let known = starts().get(&seed).cloned();
        known.unwrap_or_else(|| {
            let battle = self.warm_up(seed);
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
            (seeds.map(|seed| play(self.battle(Loadout::default(), seed), seed))).collect()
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
                bot.play_until(battle, WHOLE, seed, is_runaway).game
            })
        };
        let careless = Bot::BASELINES.map(|bot| by_bot(bot, BATTLES * effort.episodes));
        let trivial = (careless.iter()).any(|it| wins(it) as f32 >= WALKOVER * it.len() as f32);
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

    /// In the arcade's notation, with the dash as the main button and the nova as the second.
    fn transcribe(_: &Battle, inputs: &[Input]) -> (u32, String) {
        let inputs = inputs.iter().map(|it| arcade::Input {
            main: it.dash,
            switch: it.nova,
            steer: [it.x, it.y],
            pointer: None,
        });
        (0, arcade::steps_of(&inputs.collect::<Vec<_>>()))
    }
}

/// Whether its rules have spent a whole tick's budget. To play on would be slow, and show no more.
pub(crate) fn is_runaway(battle: &Battle) -> bool {
    Mat::machine(battle).overruns() > 0
}

fn wins(battles: &[Battle]) -> u32 {
    let outcomes = battles.iter().map(Battle::outcome);
    outcomes.filter(|it| *it == Some(Outcome::Won)).count() as u32
}

fn streaks(battles: &[Battle]) -> Vec<f32> {
    battles.iter().map(|it| it.best_streak() as f32).collect()
}
