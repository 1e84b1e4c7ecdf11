//! Has the bots play one game, to learn which rules fire and whether skill pays.

use std::sync::Arc;

use arcade::{Arcade, Design, WORDS};
use dice::Dice;
use playtest::{Bot, Lab, Planner, Skill, Verdict};
use rules::Graph;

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
    pub design: Arc<Design>,
    pub skill: Skill,
    /// For each rule, over all of the planner's and the baselines' episodes.
    firings: Vec<u32>,
    /// For each mechanic, its firings in a minute of the planner's play.
    pub rates: Vec<f32>,
    /// Whether its rules always finished within a tick's budget.
    pub sound: bool,
    dice: Dice,
    effort: Effort,
}

impl Trial {
    pub fn run(design: Arc<Design>, dice: &Dice, effort: Effort) -> Self {
        let lab = Lab {
            start: &|seed| Arcade::new(&design, seed),
            player: Planner::HUMAN,
            dice: dice.stream("skill"),
            ticks: effort.ticks,
            seeds: effort.episodes,
        };
        let mut firings = vec![0u32; design.document.rules().count()];
        // One short run first: rules that spend every tick's budget would make planning crawl.
        let probe = Bot::Spam.play(Arcade::new(&design, 0), 300, 0);
        let player = match probe.game.machine().overruns() {
            0 => Bot::Planner(lab.player),
            _ => Bot::Idle,
        };
        let (played, careless) = (lab.episodes(player), lab.episodes(Bot::Spam));
        let mut sound = true;
        for machine in played
            .iter()
            .chain(&careless)
            .chain([&probe])
            .map(|it| it.game.machine())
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
        Self {
            design,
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
            start: &|seed| Arcade::new(&self.design, seed),
            player: Planner::HUMAN,
            dice: self.dice.stream("pairs"),
            ticks: SCENE_TICKS,
            seeds: self.effort.pairs,
        })
    }

    pub fn playability(&self) -> f32 {
        let skill = &self.skill;
        // A game that ignores input, or cannot be advanced, leaves the planner no lead.
        match skill.lead.verdict == Verdict::Better && skill.lasted >= AT_ONCE {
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

    pub(crate) fn fires(&self, name: &str) -> bool {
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
