//! Paired experiments: the same seeds played two ways.

use std::convert::Infallible;
use std::ops::Range;

use rayon::prelude::*;
use rng::Dice;

use crate::{Bot, Episode, Estimate, Game, Planner, Verdict, contest};

/// The setup of an experiment: a game, a player and a budget.
pub struct Lab<'a, G> {
    /// Makes the game for a seed. A fixed puzzle ignores the seed, which still varies the player's
    /// mistakes.
    pub start: &'a (dyn Fn(u64) -> G + Sync),
    pub player: Planner,
    /// The source of seeds. Labs with different streams share none.
    pub dice: Dice,
    /// The most ticks in an episode.
    pub ticks: u32,
    /// The most seeds that an experiment may use.
    pub seeds: u32,
}

/// The difference in progress between two ways of playing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finding {
    pub difference: Estimate,
    pub verdict: Verdict,
    /// The ticks played and simulated to find it.
    pub effort: u64,
}

/// How the planner compares with the bots that do not look at the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill {
    pub planner: Estimate,
    /// The best of [`Bot::BASELINES`].
    pub baseline: (Bot, Estimate),
    /// The planner's lead over that baseline.
    pub lead: Finding,
    /// The planner's progress divided by the baseline's, which counts as at least 1.
    pub ratio: f32,
    /// The lowest and highest ratio that the lead's margin allows.
    pub interval: (f32, f32),
    /// The mean length of the planner's episodes, in ticks.
    pub lasted: f32,
}

impl Skill {
    /// `ours` is the planner's progress in each episode, and `baselines` is that of
    /// [`Bot::BASELINES`] on the same seeds. `lengths` are the planner's episodes' lengths, in
    /// ticks.
    pub fn of(ours: &[f32], baselines: &[Vec<f32>; 3], lengths: &[f32], effort: u64) -> Self {
        let total = |index: usize| baselines[index].iter().sum::<f32>();
        let best = (1..3).fold(
            0,
            |best, it| if total(it) > total(best) { it } else { best },
        );
        let theirs = &baselines[best];
        let leads: Vec<_> = ours.iter().zip(theirs).map(|(a, b)| a - b).collect();
        let (planner, baseline) = (Estimate::of(ours), Estimate::of(theirs));
        let difference = Estimate::of(&leads);
        let ratio = |progress: f32| progress.max(0.0) / baseline.mean.max(1.0);
        let margin = difference.margin();
        Self {
            planner,
            baseline: (Bot::BASELINES[best], baseline),
            lead: Finding {
                difference,
                verdict: difference.verdict(),
                effort,
            },
            ratio: ratio(planner.mean),
            interval: (ratio(planner.mean - margin), ratio(planner.mean + margin)),
            lasted: Estimate::of(lengths).mean,
        }
    }
}

impl<G: Game> Lab<'_, G> {
    /// The seed of one episode or pair.
    pub fn seed(&self, index: u32) -> u64 {
        self.dice.nth(index.into()).next_u64()
    }

    fn map_seeds<T: Send>(&self, indices: Range<u32>, trial: impl Fn(u64) -> T + Sync) -> Vec<T> {
        let indices = indices.into_par_iter().with_max_len(1);
        indices.map(|index| trial(self.seed(index))).collect()
    }

    /// One episode for each seed, from the start of the game.
    pub fn episodes(&self, bot: Bot) -> Vec<Episode<G>> {
        self.map_seeds(0..self.seeds, |seed| {
            self.play(bot, (self.start)(seed), seed)
        })
    }

    /// Plays one episode. In a game of puzzles, it ends when the current puzzle does.
    fn play(&self, bot: Bot, game: G, seed: u64) -> Episode<G> {
        let puzzle = game.puzzle();
        bot.play_until(game, self.ticks, seed, |game| game.puzzle() != puzzle)
    }

    /// Compares the player's [`episodes`](Self::episodes) with the baselines' on the same seeds.
    pub fn skill(&self, played: &[Episode<G>]) -> Skill {
        let progress = |episodes: &[Episode<G>]| -> Vec<f32> {
            episodes.iter().map(|it| it.game.progress()).collect()
        };
        let mut effort = played.iter().map(|it| it.effort).sum();
        let baselines = Bot::BASELINES.map(|bot| {
            let episodes = self.episodes(bot);
            effort += episodes.iter().map(|it| it.effort).sum::<u64>();
            progress(&episodes)
        });
        let lengths: Vec<_> = played.iter().map(|it| it.inputs.len() as f32).collect();
        Skill::of(&progress(played), &baselines, &lengths, effort)
    }

    /// Does the mechanic change results? The player plays with it on, and with it off.
    pub fn on_against_off(&self, mechanic: usize) -> Finding {
        self.paired(|mut state| {
            state.switch_off(mechanic);
            (state, self.player)
        })
    }

    /// Does knowing of the mechanic matter? It is on for both players, but one of them plans as if
    /// it were off.
    pub fn aware_against_blind(&self, mechanic: usize) -> Finding {
        self.paired(|state| (state, self.player.blind_to(mechanic)))
    }

    /// Plays the lab's player against a `control` of it, on the same seeds.
    fn paired(&self, control: impl Fn(G) -> (G, Planner) + Sync) -> Finding {
        let mut effort = 0;
        let Ok(difference) = contest(self.seeds, |indices| {
            let pairs = self.map_seeds(indices, |seed| {
                let (other, player) = control((self.start)(seed));
                let first = self.play(Bot::Planner(self.player), (self.start)(seed), seed);
                let second = self.play(Bot::Planner(player), other, seed);
                let difference = first.game.progress() - second.game.progress();
                (difference, first.effort + second.effort)
            });
            effort += pairs.iter().map(|it| it.1).sum::<u64>();
            Ok::<_, Infallible>(pairs.into_iter().map(|it| it.0).collect())
        });
        Finding {
            difference,
            verdict: difference.verdict(),
            effort,
        }
    }
}
