//! Searches for children worth keeping. Drafts are made in batches, called heats. Each heat is a
//! race, in which only the leading drafts get more playtests.

mod candidate;

use std::ops::ControlFlow;

use lineage::progress::Stage;
use lineage::{Lesson, Outcome, PLAYABLE, Pace, Ruleset, Signals};
use rayon::prelude::*;
use rng::Dice;

use crate::compose::{Draft, Drafter, random_draft};
use crate::judge::structure;
use crate::memory::Role;
use crate::planner::Planner;
use crate::{Effort, Method, Trial, lost_mechanics};
use candidate::{CLEAR_LEAD, Candidate, Child, LEAD_WEIGHT, PAIRS_PER_HEAT, effect_size};

const DRAFTS_PER_HEAT: usize = 8;
/// For each round of a heat: how many drafts take part, and how many paired episodes each has
/// played by its end.
const ROUNDS: [(usize, u32); 2] = [(DRAFTS_PER_HEAT, 3), (3, PAIRS_PER_HEAT)];
/// For each stage of a proof: the paired episodes played so far, the effect size below which the
/// draft is given up, and the effect size that counts as proven.
const PROOF_STAGES: [(u32, f32, f32); 3] = [(16, 0.2, 0.68), (32, 0.3, 0.48), (64, 0.4, 0.4)];
/// A mechanic that multiplies the score by more than this makes the rest of the game irrelevant.
const MAX_INFLATION: f32 = 2.0;
/// A mod under which a beginner wins more than this share of battles has taken the danger away.
const MAX_SHARE_WON: f32 = 0.75;
/// A draft that changes the graph less than this repeats what the game already has.
const MIN_CHANGE: f32 = 0.2;
/// A lead, in standard errors, that is worth the cost of confirming.
const PROMISING_LEAD: f32 = 1.6;
/// The largest bonus that a lineage's seed gives to one form, or to one feat.
const LEANING_WEIGHT: f32 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProposeError {
    #[error("the lineage has no such version in the rule language")]
    NoSuchParent,
    #[error("no playable child with a live new mechanic was found")]
    NothingPlayable,
    #[error("it was cancelled")]
    Cancelled,
}

/// A search may spend the ticks that the planning bot takes over this many episodes of the parent.
fn budget_in_episodes(pace: Pace) -> u64 {
    match pace {
        Pace::Quick => 240,
        Pace::Full => 960,
    }
}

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
            budget: budget_in_episodes(pace) * planner.parent.episode_ticks,
            spent: planner.parent.ticks,
            lessons: planner.state.lessons.clone(),
            tried: Vec::new(),
            planner,
            dice,
            watch,
        }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// The lessons that this search added.
    pub fn into_lessons(mut self) -> Vec<Lesson> {
        self.lessons.split_off(self.planner.state.lessons.len())
    }

    pub fn announce(&self, stage: Stage) -> Result<(), ProposeError> {
        match (self.watch)(stage) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(ProposeError::Cancelled),
        }
    }

    /// Runs heats until `count` children are proven or the budget is spent. If too few are proven,
    /// the best playable drafts make up the number.
    pub fn run(&mut self, count: usize) -> Result<Vec<(Draft, Ruleset)>, ProposeError> {
        let (mut candidates, mut children) = (Vec::<Candidate>::new(), Vec::<Child>::new());
        let proven = |children: &[Child]| children.iter().filter(|it| it.proven).count();
        // A heat with no drafts spends nothing, so the heats are counted too.
        for heat in 0..budget_in_episodes(self.planner.state.effort) / 10 {
            if self.spent >= self.budget || proven(&children) >= count {
                break;
            }
            candidates.extend(self.heat(heat)?);
            candidates.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
            // While little of the budget is spent, a second heat is run before any draft is picked.
            let is_early = heat == 0 && self.spent < self.budget / 5;
            while !is_early && self.spent < self.budget && proven(&children) < count {
                let is_next =
                    |it: &Candidate| it.lead() >= PROMISING_LEAD && is_unlike(it, &children);
                let Some(index) = candidates.iter().position(is_next) else {
                    break;
                };
                let candidate = self.tune(candidates.remove(index))?;
                if let Some(child) = self.vet(candidate)? {
                    children.push(self.prove(child));
                }
            }
        }
        candidates.sort_by(|a, b| b.lead().total_cmp(&a.lead()));
        for candidate in candidates {
            let is_ahead = |it: &&Child| it.proven || it.expected_lead >= candidate.expected_lead();
            if children.iter().filter(is_ahead).count() < count && is_unlike(&candidate, &children)
            {
                children.extend(self.vet(candidate)?);
            }
        }
        let rank = |it: &Child| {
            if it.proven {
                it.merit
            } else {
                it.expected_lead
            }
        };
        children.sort_by(|a, b| b.proven.cmp(&a.proven).then(rank(b).total_cmp(&rank(a))));
        children.truncate(count);
        match children.is_empty() {
            true => Err(ProposeError::NothingPlayable),
            false => Ok(children
                .into_iter()
                .map(|it| (it.draft, it.trial.design))
                .collect()),
        }
    }

    /// Drafts, screens and races one heat. Gives every draft that passed screening, in case the
    /// leaders fail later.
    fn heat(&mut self, heat: u64) -> Result<Vec<Candidate>, ProposeError> {
        let drafts = self.drafts(heat);
        self.announce(Stage::Screening {
            drafts: drafts.len(),
        })?;
        let mut candidates = self.screen(drafts);
        for (places, pairs) in ROUNDS {
            candidates.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
            // A draft that showed no gain in an earlier round is not raced again.
            candidates.sort_by_key(|it| !it.gains.is_empty() && it.lead() <= 0.0);
            let is_running = |it: &&Candidate| it.gains.is_empty() || it.lead() > 0.0;
            let finalists = candidates.iter().take(places).filter(is_running).count();
            self.announce(Stage::Playtesting { finalists })?;
            self.race(&mut candidates[..finalists], pairs);
        }
        for candidate in &candidates {
            self.learn(&candidate.draft, candidate.outcome(), &candidate.gains);
        }
        Ok(candidates)
    }

    fn memory(&self) -> &[Lesson] {
        match self.planner.method {
            Method::NoMemory => &[],
            _ => &self.lessons,
        }
    }

    /// A draft's merit before it is raced. Each seed leans toward its own feats and forms, which is
    /// what takes different seeds to different games.
    fn prior(&self, draft: &Draft, signals: Signals) -> f32 {
        let leanings = Dice::new(self.planner.state.seed).stream("leaning");
        let (form, feat) = (&draft.ingredients[0], &draft.ingredients[1]);
        let leaning = leanings.stream(form).unit() + leanings.stream(feat).unit();
        let promise = Role::Feat.promise(self.memory(), feat) * (PAIRS_PER_HEAT as f32).sqrt();
        signals.sum() + draft.appeal + LEANING_WEIGHT * leaning + LEAD_WEIGHT * promise
    }

    /// One heat's drafts. Each passes the type checker, and is new to this search.
    fn drafts(&mut self, heat: u64) -> Vec<(Draft, Ruleset)> {
        let dice = &mut self.dice.stream("compose").nth(heat);
        let (planner, mut drafts) = (self.planner, Vec::new());
        let lessons = &self.memory().to_vec();
        let brief = planner.brief(heat, lessons, dice);
        let drafter = Drafter::new(&planner.parent.design, &brief, lessons);
        let banned = &planner.state.taste.banned;
        for _ in 0..80 * DRAFTS_PER_HEAT {
            let draft = match planner.method {
                Method::RandomMutation => random_draft(drafter.blank(), dice),
                _ => drafter.draft(dice),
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
            if drafts.len() == DRAFTS_PER_HEAT {
                break;
            }
        }
        drafts
    }

    /// Plays each draft briefly. It drops those that have a rule that never fires, that inflate the
    /// score, or that change too little.
    fn screen(&mut self, drafts: Vec<(Draft, Ruleset)>) -> Vec<Candidate> {
        let (
            Planner {
                parent, archive, ..
            },
            seeds,
        ) = (self.planner, self.dice.stream("seeds"));
        let play = |(draft, design)| (draft, Trial::run(design, &seeds, Effort::SCREEN));
        let played: Vec<(Draft, _)> = drafts.into_par_iter().map(play).collect();
        let mut candidates = Vec::new();
        for (draft, trial) in played {
            self.spent += trial.ticks;
            let document = &draft.document;
            let is_tuning = (document.mechanics.last())
                .is_some_and(|it| rules::is_tuning(document, it, draft.host.words()));
            let signals = structure(&trial, parent, archive);
            let is_repeat = signals.structural_change < Some(MIN_CHANGE);
            let is_dead = |name: &String| trial.fired(name).contains(&false);
            if !trial.sound || draft.plan.add.iter().any(is_dead) {
                self.learn(&draft, Outcome::NeverFires, &[]);
            } else if is_tuning || is_inflated(&trial, parent) || is_repeat {
                self.learn(&draft, Outcome::ChangesResults, &[]);
            } else {
                candidates.push(Candidate {
                    prior: self.prior(&draft, signals),
                    gains: Vec::new(),
                    draft,
                    trial,
                });
            }
        }
        candidates
    }

    fn race(&mut self, candidates: &mut [Candidate], pairs: u32) {
        let run = |candidate: &mut Candidate| {
            let (added, done) = (
                candidate.trial.rates.len() - 1,
                candidate.gains.len() as u32,
            );
            let experiments = &candidate.trial.experiments;
            let (gains, ticks) = experiments.gains_of_knowing(added, done..pairs);
            candidate.gains.extend(gains);
            ticks
        };
        self.spent += candidates.par_iter_mut().map(run).sum::<u64>();
    }

    /// Races the same mechanic with other numbers and keeps the clearest lead, if ticks can be
    /// spared.
    fn tune(&mut self, candidate: Candidate) -> Result<Candidate, ProposeError> {
        if candidate.lead() >= CLEAR_LEAD || self.spent > self.budget * 3 / 4 {
            return Ok(candidate);
        }
        self.announce(Stage::Tuning)?;
        let mut dice = self.dice.stream("tune").nth(self.spent);
        let drafts = [
            candidate.draft.repriced(1.6),
            candidate.draft.retuned(&mut dice),
        ];
        let drafts = drafts.into_iter().flatten().filter_map(checked).collect();
        let mut rivals = self.screen(drafts);
        self.race(&mut rivals, PAIRS_PER_HEAT);
        let better =
            |best: Candidate, it: Candidate| if it.lead() > best.lead() { it } else { best };
        Ok(rivals.into_iter().fold(candidate, better))
    }

    /// Plays a draft on other seeds, to check that skill pays, that no mechanic is lost and that
    /// puzzles can be solved.
    fn vet(&mut self, candidate: Candidate) -> Result<Option<Child>, ProposeError> {
        self.announce(Stage::Playtesting { finalists: 1 })?;
        let (parent, seeds) = (self.planner.parent, self.dice.stream("confirm"));
        let trial = Trial::run(candidate.trial.design.clone(), &seeds, Effort::SEARCH);
        self.spent += trial.ticks;
        let plan = &candidate.draft.plan;
        let is_fit = trial.sound
            && trial.playability() >= PLAYABLE
            && !is_inflated(&trial, parent)
            && !is_too_easy(&trial, parent)
            && plan.add.iter().all(|name| trial.fires(name))
            && lost_mechanics(&trial, parent, Some(plan)).is_empty();
        if !is_fit {
            self.learn(&candidate.draft, Outcome::NoEffect, &[]);
            return Ok(None);
        }
        Ok(Some(Child {
            merit: candidate.merit(),
            expected_lead: candidate.expected_lead(),
            proven: false,
            draft: candidate.draft,
            trial,
        }))
    }

    /// The winner of a race was partly lucky, so it must give a decision again on those other
    /// seeds.
    fn prove(&mut self, child: Child) -> Child {
        let added = child.trial.rates.len() - 1;
        let (mut gains, mut proven) = (Vec::new(), false);
        for (pairs, least, enough) in PROOF_STAGES {
            let more = gains.len() as u32..pairs;
            let (more, ticks) = child.trial.experiments.gains_of_knowing(added, more);
            gains.extend(more);
            self.spent += ticks;
            proven = effect_size(&gains) >= enough;
            if proven || effect_size(&gains) < least || self.spent >= self.budget {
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
            expected_lead: effect_size(&gains) * (PAIRS_PER_HEAT as f32).sqrt(),
            ..child
        }
    }

    fn learn(&mut self, draft: &Draft, outcome: Outcome, gains: &[f32]) {
        self.lessons.push(Lesson {
            ingredients: draft.ingredients.clone(),
            outcome,
            chosen: None,
            gain: (!gains.is_empty()).then(|| effect_size(gains)),
        });
    }
}

fn checked(draft: Draft) -> Option<(Draft, Ruleset)> {
    let design = draft.host.check(draft.document.clone()).ok()?;
    Some((draft, design))
}

/// Whether a draft's feat differs from that of every proven child.
fn is_unlike(candidate: &Candidate, children: &[Child]) -> bool {
    let mut others = children.iter().filter(|it| it.proven);
    others.all(|it| it.draft.ingredients[1] != candidate.draft.ingredients[1])
}

fn is_inflated(child: &Trial, parent: &Trial) -> bool {
    child.progress > MAX_INFLATION * parent.progress.max(5.0)
}

fn is_too_easy(child: &Trial, parent: &Trial) -> bool {
    let won = |trial: &Trial| trial.battles.map_or(0.0, |it| it.share_won());
    won(child) > won(parent).max(MAX_SHARE_WON)
}
