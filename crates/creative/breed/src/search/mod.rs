//! Finds children worth keeping. Drafts race in heats, and ticks go only to those still in front.

mod runner;
mod terms;

use std::ops::ControlFlow;

use rayon::prelude::*;
use rng::Dice;
use runner::{CLEAR, Child, LEAD, RACED, Runner, size};
pub use terms::{Method, Pace, Stage};

use crate::compose::{Composer, Draft, random_draft};
use crate::judge::{lost_mechanics, structure};
use crate::memory::Part;
use crate::plan::Planner;
use crate::{Barren, Effort, Lesson, Outcome, PLAYABLE, Ruleset, Signals, Tryout};

const DRAFTS: usize = 8;
/// Each lap of a heat: how many drafts run it, and the pairs that each has played by its end.
const LAPS: [(usize, u32); 2] = [(DRAFTS, 3), (3, RACED)];
/// After so many fresh pairs, a mean gain below the first share of its root mean square is given
/// up, and one above the second is large enough for the final experiment to find.
const PROOF: [(u32, f32, f32); 3] = [(16, 0.2, 0.68), (32, 0.3, 0.48), (64, 0.4, 0.4)];
/// A mechanic that multiplies the score by more than this has drowned the game that it joined.
const MOST_INFLATION: f32 = 2.0;
/// A mod under which a beginner wins more than this share of battles has taken the danger away.
const MOST_WON: f32 = 0.75;
/// A draft that changes the graph less than this repeats what the game already has.
const LEAST_CHANGE: f32 = 0.2;
/// A lead, in standard errors, that is worth the cost of confirming.
const PROMISING: f32 = 1.6;
/// What the seed's leaning toward a form, or toward a feat, counts for at most.
const LEANING: f32 = 0.12;

pub struct Search<'a> {
    planner: &'a Planner<'a>,
    dice: Dice,
    watch: &'a dyn Fn(Stage) -> ControlFlow<()>,
    budget: u64,
    spent: u64,
    /// The lineage's lessons, then this search's.
    lessons: Vec<Lesson>,
    tried: Vec<Vec<String>>,
}

impl<'a> Search<'a> {
    pub fn new(
        planner: &'a Planner<'a>,
        pace: Pace,
        dice: Dice,
        watch: &'a dyn Fn(Stage) -> ControlFlow<()>,
    ) -> Self {
        Self {
            budget: pace.episodes() * planner.parent.episode_ticks,
            spent: planner.parent.ticks,
            lessons: planner.notebook.lessons.clone(),
            tried: Vec::new(),
            planner,
            dice,
            watch,
        }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Those that this search added.
    pub fn into_lessons(mut self) -> Vec<Lesson> {
        self.lessons.split_off(self.planner.notebook.lessons.len())
    }

    pub fn announce(&self, stage: Stage) -> Result<(), Barren> {
        match (self.watch)(stage) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Barren::Cancelled),
        }
    }

    /// Runs heats until `count` children are proven or the budget is spent. If too few are proven
    /// by then, the best that are at least playable make up the number.
    pub fn run(&mut self, count: usize) -> Result<Vec<(Draft, Ruleset)>, Barren> {
        let (mut runners, mut children) = (Vec::<Runner>::new(), Vec::<Child>::new());
        let proven = |children: &[Child]| children.iter().filter(|it| it.proven).count();
        // A heat with no drafts spends nothing, so the heats are counted too.
        for heat in 0..self.planner.notebook.effort.episodes() / 10 {
            if self.spent >= self.budget || proven(&children) >= count {
                break;
            }
            runners.extend(self.heat(heat)?);
            runners.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
            // With ticks in hand, it is worth seeing more drafts before settling on one.
            let is_early = heat == 0 && self.spent < self.budget / 5;
            while !is_early && self.spent < self.budget && proven(&children) < count {
                let is_next = |it: &Runner| it.lead() >= PROMISING && is_unlike(it, &children);
                let Some(index) = runners.iter().position(is_next) else {
                    break;
                };
                let runner = self.tune(runners.remove(index))?;
                if let Some(child) = self.vet(runner)? {
                    children.push(self.prove(child));
                }
            }
        }
        runners.sort_by(|a, b| b.lead().total_cmp(&a.lead()));
        for runner in runners {
            let is_ahead = |it: &&Child| it.proven || it.hope >= runner.hope();
            if children.iter().filter(is_ahead).count() < count && is_unlike(&runner, &children) {
                children.extend(self.vet(runner)?);
            }
        }
        let rank = |it: &Child| if it.proven { it.merit } else { it.hope };
        children.sort_by(|a, b| b.proven.cmp(&a.proven).then(rank(b).total_cmp(&rank(a))));
        children.truncate(count);
        match children.is_empty() {
            true => Err(Barren::NothingPlayable),
            false => Ok(children
                .into_iter()
                .map(|it| (it.draft, it.trial.design))
                .collect()),
        }
    }

    /// Returns those that ran every lap, and the best of the rest in case they all fail.
    fn heat(&mut self, heat: u64) -> Result<Vec<Runner>, Barren> {
        let drafts = self.drafts(heat);
        self.announce(Stage::Screening {
            drafts: drafts.len(),
        })?;
        let mut runners = self.screen(drafts);
        for (places, pairs) in LAPS {
            runners.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
            // One that has shown no gain at all has nothing to prove on a later lap.
            runners.sort_by_key(|it| !it.gains.is_empty() && it.lead() <= 0.0);
            let is_running = |it: &&Runner| it.gains.is_empty() || it.lead() > 0.0;
            let finalists = runners.iter().take(places).filter(is_running).count();
            self.announce(Stage::Playtesting { finalists })?;
            self.race(&mut runners[..finalists], pairs);
        }
        for runner in &runners {
            self.learn(&runner.draft, runner.outcome(), &runner.gains);
        }
        Ok(runners)
    }

    fn memory(&self) -> &[Lesson] {
        match self.planner.method {
            Method::NoMemory => &[],
            _ => &self.lessons,
        }
    }

    /// What a draft is worth before it is raced. The lineage's own leaning toward some feats and
    /// forms is what takes different seeds to different games.
    fn worth(&self, draft: &Draft, signals: Signals) -> f32 {
        let leanings = Dice::new(self.planner.notebook.seed).stream("leaning");
        let (form, feat) = (&draft.ingredients[0], &draft.ingredients[1]);
        let leaning = leanings.stream(form).unit() + leanings.stream(feat).unit();
        let promise = Part::Feat.promise(self.memory(), feat) * (RACED as f32).sqrt();
        signals.sum() + draft.appeal + LEANING * leaning + LEAD * promise
    }

    /// Children that pass the type checker, and that this search has not tried.
    fn drafts(&mut self, heat: u64) -> Vec<(Draft, Ruleset)> {
        let dice = &mut self.dice.stream("compose").nth(heat);
        let (planner, mut drafts) = (self.planner, Vec::new());
        let lessons = &self.memory().to_vec();
        let brief = planner.brief(heat, lessons, dice);
        let composer = Composer::new(&planner.parent.design, &brief, lessons);
        let banned = &planner.notebook.taste.banned;
        for _ in 0..80 * DRAFTS {
            let draft = match planner.method {
                Method::RandomMutation => random_draft(composer.blank(), dice),
                _ => composer.draft(dice),
            };
            // No two in a heat share both a form and a feat, so that the race compares ideas.
            let is_varied = |draft: &Draft| {
                let mut others = drafts.iter().map(|it: &(Draft, _)| &it.0);
                others.all(|it| it.ingredients[..2] != draft.ingredients[..2])
            };
            if let Some(draft) = draft.filter(is_varied)
                && !self.tried.contains(&draft.ingredients)
                && !draft.plan.add.iter().any(|it| banned.contains(it))
                && let Some((draft, design)) = checked(draft)
            {
                self.tried.push(draft.ingredients.clone());
                drafts.push((draft, design));
            }
            if drafts.len() == DRAFTS {
                break;
            }
        }
        drafts
    }

    /// A few short runs of each, which drop any that has a dead rule or that drowns the game.
    fn screen(&mut self, drafts: Vec<(Draft, Ruleset)>) -> Vec<Runner> {
        let (
            Planner {
                parent, archive, ..
            },
            seeds,
        ) = (self.planner, self.dice.stream("seeds"));
        let play = |(draft, design)| (draft, Tryout::run(design, &seeds, Effort::SCREEN));
        let played: Vec<(Draft, _)> = drafts.into_par_iter().map(play).collect();
        let mut runners = Vec::new();
        for (draft, trial) in played {
            self.spent += trial.ticks;
            let document = &draft.document;
            let is_tuning = (document.mechanics.last())
                .is_some_and(|it| rules::is_tuning(document, it, draft.host.words()));
            let signals = structure(&trial, parent, archive);
            let is_repeat = signals.structural_change < Some(LEAST_CHANGE);
            let is_dead = |name: &String| trial.fired(name).contains(&false);
            if !trial.sound || draft.plan.add.iter().any(is_dead) {
                self.learn(&draft, Outcome::NeverFires, &[]);
            } else if is_tuning || is_inflated(&trial, parent) || is_repeat {
                self.learn(&draft, Outcome::ChangesResults, &[]);
            } else {
                runners.push(Runner {
                    worth: self.worth(&draft, signals),
                    gains: Vec::new(),
                    draft,
                    trial,
                });
            }
        }
        runners
    }

    fn race(&mut self, runners: &mut [Runner], pairs: u32) {
        let run = |runner: &mut Runner| {
            let (added, done) = (runner.trial.rates.len() - 1, runner.gains.len() as u32);
            let experiments = &runner.trial.experiments;
            let (gains, ticks) = experiments.gains_of_knowing(added, done..pairs);
            runner.gains.extend(gains);
            ticks
        };
        self.spent += runners.par_iter_mut().map(run).sum::<u64>();
    }

    /// The same mechanic with whichever numbers give the clearest lead, if ticks can be spared.
    fn tune(&mut self, runner: Runner) -> Result<Runner, Barren> {
        if runner.lead() >= CLEAR || self.spent > self.budget * 3 / 4 {
            return Ok(runner);
        }
        self.announce(Stage::Tuning)?;
        let mut dice = self.dice.stream("tune").nth(self.spent);
        let drafts = [runner.draft.repriced(1.6), runner.draft.retuned(&mut dice)];
        let drafts = drafts.into_iter().flatten().filter_map(checked).collect();
        let mut rivals = self.screen(drafts);
        self.race(&mut rivals, RACED);
        let better = |best: Runner, it: Runner| if it.lead() > best.lead() { it } else { best };
        Ok(rivals.into_iter().fold(runner, better))
    }

    /// Plays it on other seeds, to see that skill pays, nothing is lost and puzzles can be solved.
    fn vet(&mut self, runner: Runner) -> Result<Option<Child>, Barren> {
        self.announce(Stage::Playtesting { finalists: 1 })?;
        let (parent, seeds) = (self.planner.parent, self.dice.stream("confirm"));
        let trial = Tryout::run(runner.trial.design.clone(), &seeds, Effort::SEARCH);
        self.spent += trial.ticks;
        let plan = &runner.draft.plan;
        let is_fit = trial.sound
            && trial.playability() >= PLAYABLE
            && !is_inflated(&trial, parent)
            && !is_too_kind(&trial, parent)
            && plan.add.iter().all(|name| trial.fires(name))
            && lost_mechanics(&trial, parent, Some(plan)).is_empty();
        if !is_fit {
            self.learn(&runner.draft, Outcome::NoEffect, &[]);
            return Ok(None);
        }
        Ok(Some(Child {
            merit: runner.merit(),
            hope: runner.hope(),
            proven: false,
            draft: runner.draft,
            trial,
        }))
    }

    /// The best of many was partly lucky, so it must give a decision again on those other seeds.
    fn prove(&mut self, child: Child) -> Child {
        let added = child.trial.rates.len() - 1;
        let (mut gains, mut proven) = (Vec::new(), false);
        for (pairs, least, enough) in PROOF {
            let more = gains.len() as u32..pairs;
            let (more, ticks) = child.trial.experiments.gains_of_knowing(added, more);
            gains.extend(more);
            self.spent += ticks;
            proven = size(&gains) >= enough;
            if proven || size(&gains) < least || self.spent >= self.budget {
                break;
            }
        }
        let outcome = if proven {
            Outcome::GivesDecision
        } else {
            Outcome::ChangesResults
        };
        self.learn(&child.draft, outcome, &gains);
        Child {
            proven,
            hope: size(&gains) * (RACED as f32).sqrt(),
            ..child
        }
    }

    fn learn(&mut self, draft: &Draft, outcome: Outcome, gains: &[f32]) {
        self.lessons.push(Lesson {
            ingredients: draft.ingredients.clone(),
            outcome,
            chosen: None,
            gain: (!gains.is_empty()).then(|| size(gains)),
        });
    }
}

fn checked(draft: Draft) -> Option<(Draft, Ruleset)> {
    let design = draft.host.check(draft.document.clone()).ok()?;
    Some((draft, design))
}

/// Finalists differ in what they ask of the player.
fn is_unlike(runner: &Runner, children: &[Child]) -> bool {
    let mut others = children.iter().filter(|it| it.proven);
    others.all(|it| it.draft.ingredients[1] != runner.draft.ingredients[1])
}

fn is_inflated(child: &Tryout, parent: &Tryout) -> bool {
    child.progress > MOST_INFLATION * parent.progress.max(5.0)
}

fn is_too_kind(child: &Tryout, parent: &Tryout) -> bool {
    let won = |trial: &Tryout| trial.battles.map_or(0.0, |it| it.share_won());
    won(child) > won(parent).max(MOST_WON)
}
