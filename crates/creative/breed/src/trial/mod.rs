//! Has the bots play one game, to learn which rules fire and whether skill pays.

mod flat;
mod ground;
mod mat;

use std::ops::Deref;
use std::sync::Arc;

use arcade::{Design, Unsolved};
use ground::Session;
pub(crate) use ground::{Experiments, Ground, Input};
pub use mat::Battles;
pub(crate) use mat::{Mat, is_runaway};
use playtest::{Bot, Game, Planner, Skill, Verdict};
use rng::Dice;
use rules::Graph;

use crate::Ruleset;
use crate::host::Engine;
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

/// The [`Tryout`] of a 2D game, with its design at hand.
pub struct Trial {
    /// A puzzle's solutions are brought up to date in it.
    pub design: Arc<Design>,
    tryout: Tryout,
}

impl Trial {
    pub fn run(design: Arc<Design>, dice: &Dice, effort: Effort) -> Self {
        let tryout = Tryout::run(design.clone(), dice, effort);
        let design = tryout.design.flat().unwrap_or(design);
        Self { design, tryout }
    }
}

impl Deref for Trial {
    type Target = Tryout;

    fn deref(&self) -> &Tryout {
        &self.tryout
    }
}

/// What the bots learnt of a game or a mod.
pub struct Tryout {
    /// A puzzle's solutions are brought up to date in it.
    pub design: Ruleset,
    pub unsolved: Option<Unsolved>,
    /// For a mod, unless it was only screened.
    pub battles: Option<Battles>,
    pub skill: Skill,
    /// The planner's mean in an episode.
    pub(crate) progress: f32,
    /// For each rule, over all of the planner's and the baselines' episodes.
    firings: Vec<u32>,
    /// For each mechanic, its firings in a minute of the planner's play.
    pub rates: Vec<f32>,
    /// Whether its rules always finished within a tick's budget.
    pub sound: bool,
    /// Played and imagined: in all, and in one of the planner's episodes.
    pub(crate) ticks: u64,
    pub(crate) episode_ticks: u64,
    pub(crate) experiments: Box<dyn Experiments>,
}

impl Tryout {
    pub fn run(design: impl Into<Ruleset>, dice: &Dice, effort: Effort) -> Self {
        match design.into().engine {
            Engine::Arcade(design) => Self::on(design, dice, effort),
            Engine::Arena(modded) => Self::on(Mat::new(modded), dice, effort),
        }
    }

    fn on<G: Ground>(mut ground: G, dice: &Dice, effort: Effort) -> Self {
        // One short run first: rules that spend every tick's budget would make planning crawl.
        let probe = Bot::Spam.play(ground.start(0), 300, 0);
        let is_tame = G::machine(&probe.game).overruns() == 0;
        let mut ending = match is_tame && effort.pairs > 0 {
            true => ground.play_through(dice, effort),
            false => Default::default(),
        };
        // So that a rule which belongs to one level counts as live whichever levels were drawn.
        (ending.games).extend(is_tame.then(|| ground.known_wins()).into_iter().flatten());
        let design = ground.ruleset();
        let mut session = Session {
            ground,
            dice: dice.clone(),
            effort,
            recordings: Vec::new(),
        };
        let player = match is_tame {
            true => Bot::Planner(Planner::HUMAN),
            false => Bot::Idle,
        };
        let (played, careless, skill, seeds) = session.trial(|lab| {
            let played = lab.episodes(player);
            let seeds: Vec<_> = (0..lab.seeds).map(|it| lab.seed(it)).collect();
            let skill = lab.skill(&played);
            (played, lab.episodes(Bot::Spam), skill, seeds)
        });
        let (mut firings, mut sound) = (vec![0u32; design.document.rules().count()], true);
        let episodes = played.iter().chain(&careless).chain([&probe]);
        for machine in (episodes.map(|it| &it.game).chain(&ending.games)).map(G::machine) {
            sound &= machine.overruns() == 0;
            for (total, count) in firings.iter_mut().zip(machine.firings()) {
                *total = total.saturating_add(*count);
            }
        }
        let minutes = played.iter().map(|it| it.inputs.len() as f32).sum::<f32>() / 3600.0;
        let rates = (0..design.document.mechanics.len()).map(|mechanic| {
            let counts = played.iter().map(|it| it.game.fired(mechanic) as f32);
            counts.sum::<f32>() / minutes.max(1e-3)
        });
        let (rates, planned) = (rates.collect(), played.iter().map(|it| it.effort));
        let episode_ticks = planned.sum::<u64>() / seeds.len().max(1) as u64;
        let recordings = seeds.into_iter().zip(played);
        let recordings = recordings.map(|(seed, episode)| Recording {
            seed,
            start: session.ground.start(seed),
            inputs: episode.inputs,
        });
        session.recordings = recordings.collect();
        Self {
            ticks: ending.ticks + skill.lead.effort,
            episode_ticks,
            design,
            unsolved: ending.unsolved,
            battles: ending.battles,
            progress: skill.planner.mean,
            skill: ending.skill.unwrap_or(skill),
            firings,
            rates,
            sound,
            experiments: Box::new(session),
        }
    }

    /// The share of the planner's progress that is lost, on this trial's own seeds, by one who
    /// plans as if these mechanics were absent.
    pub(crate) fn loss_if_blind(&self, mechanics: impl Iterator<Item = usize>) -> f32 {
        let blind = mechanics.fold(Planner::HUMAN, Planner::blind_to);
        1.0 - self.experiments.progress_of(blind) / self.progress.max(1.0)
    }

    pub fn playability(&self) -> f32 {
        let skill = &self.skill;
        // A game that ignores input, or cannot be advanced, leaves the planner no lead.
        match skill.lead.verdict == Verdict::Better
            && skill.lasted >= AT_ONCE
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
            self.design.words(),
            |rule| self.is_live(rule),
            chosen,
        )
    }
}
