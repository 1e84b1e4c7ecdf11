//! Has the bots play one game, to learn which rules fire and whether skill pays.

mod battles;

use std::ops::Range;
use std::sync::Arc;

use arcade::Unsolved;
use lineage::{Battles, Engine, Ruleset};
use playtest::{Bot, Estimate, FEWEST_PAIRS, Skill, Verdict};
use rng::Dice;
use rules::Document;

use crate::play::{Interrupted, Played, Player, Scene, Subject, Tester};

/// A game whose runs are shorter than this ends at once, and so is unplayable.
const MIN_RUN_TICKS: f32 = 60.0;
/// The ticks of a typical run of a puzzle's new level, taking the bot and its rivals together.
const NEW_LEVEL_EFFORT: u64 = 80_000;

/// An endless list of scenes. Lists from different dice share no seed.
#[derive(Clone)]
pub(crate) struct Scenes {
    pub dice: Dice,
    /// The levels that the scenes take in turn. Never empty.
    pub levels: Vec<u32>,
}

impl Scenes {
    /// In a puzzle, they take every level in turn.
    pub fn of(subject: &Subject, dice: Dice) -> Self {
        let levels = if subject.is_puzzle() {
            subject.document.levels.len().max(1)
        } else {
            1
        };
        Self {
            dice,
            levels: (0..levels as u32).collect(),
        }
    }

    pub fn take(&self, indices: Range<u32>) -> Vec<Scene> {
        let scene = |index: u32| Scene {
            seed: self.dice.nth(index.into()).next_u32(),
            level: self.levels[index as usize % self.levels.len()],
            whole: false,
        };
        indices.map(scene).collect()
    }
}

pub(crate) fn mean_progress(runs: &[Arc<Played>]) -> f32 {
    runs.iter().map(|it| it.progress).sum::<f32>() / runs.len().max(1) as f32
}

/// What the bots learnt of a game or a mod.
pub struct Trial {
    /// In a puzzle, each level's stored solution has been brought up to date.
    pub(crate) subject: Subject,
    pub(crate) scenes: Scenes,
    pub unsolved: Option<Unsolved>,
    /// How whole battles ended. Present only for a mod.
    pub battles: Option<Battles>,
    pub skill: Skill,
    /// The planning bot's runs.
    pub(crate) runs: Vec<Arc<Played>>,
    /// How often each rule fired, over all the bots' runs.
    firings: Vec<u32>,
    /// Whether its rules always finished within a tick's budget.
    pub sound: bool,
}

impl Trial {
    pub(crate) fn run(
        tester: &Tester,
        design: Ruleset,
        base: &Document,
        dice: &Dice,
    ) -> Result<Self, Interrupted> {
        let mut subject = Subject::new(design, base);
        let list = Scenes::of(&subject, dice.clone());
        let scenes = list.take(0..FEWEST_PAIRS.max(list.levels.len() as u32));
        // Rules that spend every tick's budget would make planning crawl.
        let mut all = tester.runs(&subject, &Player::Probe, &scenes[..1])?;
        let (is_tame, mut unsolved) = (all[0].sound, None);
        if is_tame {
            match tester.solved(&subject) {
                Ok(solved) => subject = Subject::new(solved, base),
                Err(level) => unsolved = Some(level),
            }
        }
        let player = if is_tame {
            Player::Aware
        } else {
            Player::Careless(0)
        };
        let runs = tester.runs(&subject, &player, &scenes)?;
        let (skill, battles) = match subject.engine {
            Engine::Arena(_) if is_tame => {
                battles::whole_battles(tester, &subject, &list, &runs, &mut all)?
            }
            _ => {
                let careless = tester.runs_of_each(&subject, &careless_players(), &scenes)?;
                all.extend(careless.concat());
                (skill_of(&runs, &careless), None)
            }
        };
        let mut firings = vec![0u32; subject.document.rules().count()];
        let mut count = |own: &[u32]| {
            (firings.iter_mut().zip(own))
                .for_each(|(total, own)| *total = total.saturating_add(*own));
        };
        all.iter().chain(&runs).for_each(|it| count(&it.firings));
        // Known solutions count too, so a rule of one level is live even if the bot failed there.
        if let (Engine::Arcade(design), true) = (&subject.engine, is_tame) {
            let wins = (0..design.level_count()).filter_map(|it| design.replayed(it));
            wins.for_each(|it| count(it.machine().firings()));
        }
        Ok(Self {
            sound: all.iter().chain(&runs).all(|it| it.sound),
            scenes: list,
            subject,
            unsolved,
            battles,
            skill,
            runs,
            firings,
        })
    }

    /// The game that was played.
    pub fn design(&self) -> &Ruleset {
        &self.subject
    }

    pub fn playability(&self) -> f32 {
        let skill = &self.skill;
        // A game that ignores input, or cannot be advanced, leaves the planner no lead.
        match skill.lead.verdict == Verdict::Better
            && skill.lasted >= MIN_RUN_TICKS
            && self.unsolved.is_none()
            && self.battles.is_none_or(|it| it.winnable && !it.trivial)
        {
            true => (0.4 * skill.ratio).min(1.0),
            false => 0.0,
        }
    }

    pub(crate) fn is_live(&self, rule: usize) -> bool {
        self.firings[rule] > 0
    }

    /// Whether any rule of the mechanic fired.
    pub fn fires(&self, name: &str) -> bool {
        let document = &self.subject.document;
        let mut rules = document.rules().enumerate();
        rules.any(|(index, it)| document.mechanics[it.0].name.text == name && self.is_live(index))
    }

    /// The mean ticks, played and imagined, of one of the planning bot's runs. In a puzzle it is at least
    /// what a run of a new level costs, since the old ones are solved with little search.
    pub(crate) fn run_effort(&self) -> u64 {
        let efforts = Vec::from_iter(self.runs.iter().map(|it| it.effort as f32));
        let least = if self.subject.is_puzzle() {
            NEW_LEVEL_EFFORT
        } else {
            0
        };
        (Estimate::of(&efforts).mean as u64).max(least)
    }
}

fn careless_players() -> Vec<Player> {
    (0..Bot::BASELINES.len()).map(Player::Careless).collect()
}

fn skill_of(careful: &[Arc<Played>], careless: &[Vec<Arc<Played>>]) -> Skill {
    let points = |runs: &[Arc<Played>]| Vec::from_iter(runs.iter().map(|it| it.points));
    let lengths: Vec<_> = careful.iter().map(|it| it.ticks as f32).collect();
    let effort = careful.iter().map(|it| it.effort).sum();
    Skill::of(
        &points(careful),
        &[0, 1, 2].map(|it| points(&careless[it])),
        &lengths,
        effort,
    )
}
