//! Has the bots play one game, to learn which rules fire and whether skill pays.

use std::sync::Arc;

use arcade::{Arcade, Controls, Design, Unsolved, WORDS};
use dice::Dice;
use playtest::{Bot, Estimate, Game, Lab, Planner, Skill, Verdict};
use rules::Graph;

use crate::replay::Recording;

/// A run shorter than this, in ticks, ended at once.
const AT_ONCE: f32 = 60.0;
/// The length of a paired episode, which starts just before the mechanic acts.
const SCENE_TICKS: u32 = 600;

/// How much play a judgement may use.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub episodes: u32,
    pub ticks: u32,
    /// The most pairs in one experiment.
    pub pairs: u32,
}

impl Effort {
    /// Enough to see whether a draft's rules fire.
    pub const SCREEN: Self = Self {
        episodes: 2,
        ticks: 1200,
        pairs: 0,
    };
    pub const SEARCH: Self = Self {
        episodes: 6,
        ticks: 1200,
        pairs: 16,
    };
    pub const CONFIRM: Self = Self {
        pairs: 32,
        ..Self::SEARCH
    };
    pub const FINAL: Self = Self {
        episodes: 12,
        ticks: 1800,
        pairs: 64,
    };
}

pub struct Trial {
    /// A puzzle's solutions are brought up to date in it.
    pub design: Arc<Design>,
    pub unsolved: Option<Unsolved>,
    pub skill: Skill,
    /// For each rule, over all of the planner's and the baselines' episodes.
    firings: Vec<u32>,
    /// For each mechanic, its firings in a minute of the planner's play.
    pub rates: Vec<f32>,
    /// Whether its rules always finished within a tick's budget.
    pub sound: bool,
    /// Played and imagined: in all, and in one of the planner's episodes.
    pub(crate) ticks: u64,
    pub(crate) episode_ticks: u64,
    pub(crate) recordings: Vec<Recording>,
    dice: Dice,
    effort: Effort,
}

/// Each seed is one of a puzzle's levels.
fn start(design: &Arc<Design>, seed: u64) -> Arcade {
    let levels = if design.is_puzzle {
        design.level_count()
    } else {
        1
    };
    Arcade::at_level(design, seed, (seed % levels as u64) as usize)
}

/// The length of an episode, and of a paired one. Some games take longer to show skill.
fn lengths(design: &Design, effort: Effort) -> (u32, u32) {
    match design.controls {
        Controls::Walk if design.is_puzzle => (2400, 3600),
        Controls::Draw if design.is_puzzle => (1500, 2100),
        Controls::Point => (effort.ticks * 7 / 4, 2 * SCENE_TICKS),
        Controls::Slide => (effort.ticks * 3 / 2, SCENE_TICKS),
        _ => (effort.ticks, SCENE_TICKS),
    }
}

impl Trial {
    pub fn run(mut design: Arc<Design>, dice: &Dice, effort: Effort) -> Self {
        // One short run first: rules that spend every tick's budget would make planning crawl.
        let probe = Bot::Spam.play(Arcade::new(&design, 0), 300, 0);
        let is_tame = probe.game.machine().overruns() == 0;
        let (mut unsolved, mut ticks) = (None, 0);
        if is_tame && effort.pairs > 0 {
            match design.solved_counting(&mut ticks) {
                Ok(solved) => design = solved,
                Err(level) => unsolved = Some(level),
            }
        }
        let lab = Lab {
            start: &|seed| start(&design, seed),
            player: Planner::HUMAN,
            dice: dice.stream("skill"),
            ticks: lengths(&design, effort).0,
            // A puzzle's levels differ, and one episode sees only one of them.
            seeds: effort.episodes + if design.is_puzzle { 2 } else { 0 },
        };
        let mut firings = vec![0u32; design.document.rules().count()];
        let player = if is_tame {
            Bot::Planner(lab.player)
        } else {
            Bot::Idle
        };
        // So that a rule which belongs to one level counts as live whichever levels were drawn.
        let levels = 0..if is_tame { design.level_count() } else { 0 };
        let solutions: Vec<_> = levels.filter_map(|it| design.replayed(it)).collect();
        let (played, careless) = (lab.episodes(player), lab.episodes(Bot::Spam));
        let mut sound = true;
        for machine in played
            .iter()
            .chain(&careless)
            .chain([&probe])
            .map(|it| &it.game)
            .chain(&solutions)
            .map(Arcade::machine)
        {
            sound &= machine.overruns() == 0;
            for (total, count) in firings.iter_mut().zip(machine.firings()) {
                *total = total.saturating_add(*count);
            }
        }
        let minutes = played.iter().map(|it| it.inputs.len() as f32).sum::<f32>() / 3600.0;
        let rates = (0..design.document.mechanics.len()).map(|mechanic| {
            let counts = played
                .iter()
                .map(|it| it.game.machine().fired(mechanic) as f32);
            counts.sum::<f32>() / minutes.max(1e-3)
        });
        let (rates, skill) = (rates.collect(), lab.skill(&played));
        let planned: u64 = played.iter().map(|it| it.effort).sum();
        let recordings = (0..).zip(played).map(|(index, episode)| Recording {
            seed: lab.seed(index),
            start: start(&design, lab.seed(index)),
            inputs: episode.inputs,
        });
        let (recordings, episodes) = (recordings.collect(), lab.seeds.max(1));
        Self {
            ticks: ticks + skill.lead.effort,
            episode_ticks: planned / u64::from(episodes),
            recordings,
            design,
            unsolved,
            skill,
            firings,
            rates,
            sound,
            dice: dice.clone(),
            effort,
        }
    }

    /// Runs a paired experiment on this game.
    pub(crate) fn experiment<T>(&self, run: impl FnOnce(&Lab<Arcade>) -> T) -> T {
        run(&Lab {
            start: &|seed| start(&self.design, seed),
            player: Planner::HUMAN,
            dice: self.dice.stream("pairs"),
            ticks: lengths(&self.design, self.effort).1,
            seeds: self.effort.pairs,
        })
    }

    /// The share of the planner's progress that is lost, on this trial's own seeds, by one who
    /// plans as if these mechanics were absent.
    pub(crate) fn loss_if_blind(&self, mechanics: impl Iterator<Item = usize>) -> f32 {
        let lab = Lab {
            start: &|seed| start(&self.design, seed),
            player: mechanics.fold(Planner::HUMAN, Planner::blind_to),
            dice: self.dice.stream("skill"),
            ticks: lengths(&self.design, self.effort).0,
            seeds: self.skill.planner.samples,
        };
        let episodes = lab.episodes(Bot::Planner(lab.player));
        let blind: Vec<_> = episodes.iter().map(|it| it.game.progress()).collect();
        1.0 - Estimate::of(&blind).mean / self.skill.planner.mean.max(1.0)
    }

    pub fn playability(&self) -> f32 {
        let skill = &self.skill;
        // A game that ignores input, or cannot be advanced, leaves the planner no lead.
        match skill.lead.verdict == Verdict::Better
            && skill.lasted >= AT_ONCE
            && self.unsolved.is_none()
        {
            true => (0.4 * skill.ratio).min(1.0),
            false => 0.0,
        }
    }

    pub(crate) fn is_live(&self, rule: usize) -> bool {
        self.firings[rule] > 0
    }

    /// For each of a mechanic's rules, whether it fired. Empty if there is no such mechanic.
    pub fn fired(&self, name: &str) -> Vec<bool> {
        let document = &self.design.document;
        let rules = document.rules().zip(&self.firings);
        let own =
            rules.filter(|((mechanic, _), _)| document.mechanics[*mechanic].name.text == name);
        own.map(|(_, &count)| count > 0).collect()
    }

    pub fn fires(&self, name: &str) -> bool {
        self.fired(name).contains(&true)
    }

    /// The graph of the rules that fired, around the chosen mechanics.
    pub(crate) fn graph(&self, chosen: impl Fn(usize) -> bool) -> Graph {
        Graph::around(
            &self.design.document,
            &WORDS,
            |rule| self.is_live(rule),
            chosen,
        )
    }
}
