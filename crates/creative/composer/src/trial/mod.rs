//! Has the bots play one game, to learn which rules fire and whether skill pays.

mod arcade_game;
mod arena_mod;
mod effort;
mod experiments;
mod recording;
mod testable;

use arcade::Unsolved;
use lineage::{Battles, Engine, Ruleset};
use playtest::{Bot, Game, Planner, Skill, Verdict};
use rng::Dice;
use rules::Graph;

use arena_mod::ModdedArena;
use experiments::{Experiments, Session};
use recording::Recording;
use testable::Testable;

pub use effort::Effort;

/// A game whose runs are shorter than this ends at once, and so is unplayable.
const MIN_RUN_TICKS: f32 = 60.0;

/// What the bots learnt of a game or a mod.
pub struct Trial {
    /// The game that was played. In a puzzle, each level's stored solution has been brought up to
    /// date.
    pub design: Ruleset,
    pub unsolved: Option<Unsolved>,
    /// How whole battles ended. Present only for a mod, and not when it was only screened.
    pub battles: Option<Battles>,
    pub skill: Skill,
    /// The planning bot's mean progress in an episode.
    pub(crate) progress: f32,
    /// How often each rule fired, over all the bots' episodes.
    firings: Vec<u32>,
    /// For each mechanic, its firings in a minute of the planner's play.
    pub rates: Vec<f32>,
    /// Whether its rules always finished within a tick's budget.
    pub sound: bool,
    /// `ticks` is all that the trial used, and `episode_ticks` the mean for one of the planning
    /// bot's episodes. Both count the ticks that bots only imagined.
    pub(crate) ticks: u64,
    pub(crate) episode_ticks: u64,
    pub(crate) experiments: Box<dyn Experiments>,
}

impl Trial {
    /// The trial that a version's score comes from, on seeds that no search of its lineage sees.
    pub fn for_scoring(design: impl Into<Ruleset>, lineage_seed: u64) -> Self {
        Self::run(
            design,
            &Dice::new(lineage_seed).stream("unseen"),
            Effort::FINAL,
        )
    }

    pub fn run(design: impl Into<Ruleset>, dice: &Dice, effort: Effort) -> Self {
        match design.into().engine {
            Engine::Arcade(design) => Self::on(design, dice, effort),
            Engine::Arena(modded) => Self::on(ModdedArena::new(modded), dice, effort),
        }
    }

    fn on<G: Testable>(mut game_under_test: G, dice: &Dice, effort: Effort) -> Self {
        // One short run first: rules that spend every tick's budget would make planning crawl.
        let probe = Bot::Spam.play(game_under_test.start(0), 300, 0);
        let is_tame = G::machine(&probe.game).overruns() == 0;
        let mut ending = match is_tame && effort.pairs > 0 {
            true => game_under_test.play_through(dice, effort),
            false => Default::default(),
        };
        // Known solutions are played too, so a rule that belongs to one level counts as live
        // whichever levels were drawn.
        (ending.games).extend(
            is_tame
                .then(|| game_under_test.known_wins())
                .into_iter()
                .flatten(),
        );
        let design = game_under_test.ruleset();
        let mut session = Session {
            game_under_test,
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
            start: session.game_under_test.start(seed),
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

    /// The share of its progress that the planning bot loses, on this trial's seeds, if it plans as
    /// if these mechanics were absent.
    pub(crate) fn loss_if_blind(&self, mechanics: impl Iterator<Item = usize>) -> f32 {
        let blind = mechanics.fold(Planner::HUMAN, Planner::blind_to);
        1.0 - self.experiments.progress_of(blind) / self.progress.max(1.0)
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
