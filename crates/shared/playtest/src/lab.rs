//! Paired experiments: the same seeds played two ways.

use std::ops::Range;

use rayon::prelude::*;
use rng::Dice;

use crate::{Bot, Episode, Estimate, Game, Planner, Verdict};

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
        self.paired(mechanic, |mut state| {
            state.switch_off(mechanic);
            (state, self.player)
        })
    }

    /// Does knowing of the mechanic matter? It is on for both players, but one of them plans as if
    /// it were off.
    pub fn aware_against_blind(&self, mechanic: usize) -> Finding {
        self.paired(mechanic, |state| (state, self.player.blind_to(mechanic)))
    }

    /// Plays only the given pairs of [`aware_against_blind`](Self::aware_against_blind), for a
    /// search with its own rule for when to stop. Returns each pair's difference, and the total
    /// effort.
    pub fn gains_of_knowing(&self, mechanic: usize, pairs: Range<u32>) -> (Vec<f32>, u64) {
        let blind = self.player.blind_to(mechanic);
        self.pairs(mechanic, pairs, &|state| (state, blind))
    }

    fn pairs(
        &self,
        mechanic: usize,
        indices: Range<u32>,
        control: &(impl Fn(G) -> (G, Planner) + Sync),
    ) -> (Vec<f32>, u64) {
        let played = self.map_seeds(indices, |seed| {
            let (state, search) = self.state_before_firing(mechanic, seed);
            let Some(state) = state else {
                return (0.0, search);
            };
            // The mistakes get a new seed, or the first player would only repeat the run that found
            // the starting state.
            let mistake_seed = Dice::new(seed).stream("slips").next_u64();
            let (other, player) = control(state.clone());
            let (first, second) = rayon::join(
                || self.play(Bot::Planner(self.player), state, mistake_seed),
                || self.play(Bot::Planner(player), other, mistake_seed),
            );
            let difference = first.game.progress() - second.game.progress();
            (difference, search + first.effort + second.effort)
        });
        let effort = played.iter().map(|it| it.1).sum();
        (played.into_iter().map(|it| it.0).collect(), effort)
    }

    /// Plays pairs in rounds, and checks the result after an eighth, a quarter, a half and all of
    /// the seeds, but never with fewer than eight. It stops early at a verdict, or when the control
    /// is no worse so far.
    fn paired(&self, mechanic: usize, control: impl Fn(G) -> (G, Planner) + Sync) -> Finding {
        let (mut differences, mut effort) = (Vec::new(), 0);
        for share in [8, 4, 2, 1] {
            let (done, goal) = (differences.len() as u32, self.seeds / share);
            if goal < self.seeds.min(8) || goal == done {
                continue;
            }
            let (more, ticks) = self.pairs(mechanic, done..goal, &control);
            differences.extend(more);
            effort += ticks;
            let so_far = Estimate::of(&differences);
            if so_far.verdict() != Verdict::Undecided || (goal >= 16 && so_far.mean <= 0.0) {
                break;
            }
        }
        let difference = Estimate::of(&differences);
        Finding {
            difference,
            verdict: difference.verdict(),
            effort,
        }
    }

    /// Finds a state from shortly before the mechanic first fires, and reseeds it. Also returns the
    /// effort of the search. There is no state if the mechanic does not fire within two episodes'
    /// time. A puzzle is always played from its start.
    fn state_before_firing(&self, mechanic: usize, seed: u64) -> (Option<G>, u64) {
        let game = (self.start)(seed);
        if game.puzzle().is_some() {
            return (Some(game), 0);
        }
        let lead = game.horizon().max(1);
        let (mut saved, mut tick) = ([game.clone(), game.clone()], 0);
        let search = Bot::Planner(self.player).play_until(game, 2 * self.ticks, seed, |game| {
            tick += 1;
            if tick % lead == 0 {
                saved.swap(0, 1);
                saved[1] = game.clone();
            }
            game.fired(mechanic) > 0
        });
        let [mut state, _] = saved;
        state.reseed(Dice::new(seed).stream("scene").next_u64());
        (
            (search.game.fired(mechanic) > 0).then_some(state),
            search.effort,
        )
    }
}
