//! Grows a lineage: each generation plans, drafts many children, and keeps the one that plays best.

use std::sync::Arc;

use arcade::{Design, WORDS};
use dice::Dice;
use rayon::prelude::*;
use rules::{Document, syntax};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::agents::{Authorship, Format};
use crate::compose::{Composer, Draft};
use crate::judge::{lost_mechanics, structure};
use crate::plan::{Evolved, brief};
use crate::reward::PLAYABLE;
use crate::{Archive, Effort, Entry, Judgement, Lesson, Outcome, Plan, Trial, judge, judge_first};

const DRAFTS: usize = 20;
const FINALISTS: usize = 5;
const RETUNINGS: usize = 2;
/// A mechanic that multiplies the score by more than this has drowned the game that it joined.
const MOST_INFLATION: f32 = 2.2;
/// How much a draft's hunch counts beside its graph signals, in choosing finalists.
const HUNCH: f32 = 2.0;
/// A round that finds no mechanic with a decision is followed by another, with a new brief.
const ROUNDS: u64 = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export, export_to = "evolve/")]
pub struct Version {
    pub id: String,
    pub parent: Option<String>,
    /// From 1.
    pub number: u32,
    pub plan: Plan,
    #[serde(flatten)]
    pub judgement: Judgement,
    pub mechanics: Vec<Mechanic>,
    /// The text of its rules file, or of its page if it is free-form.
    pub source: String,
    /// Absent where the composer made it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub authorship: Option<Authorship>,
}

impl Version {
    pub fn is_free_form(&self) -> bool {
        let authorship = self.authorship.as_ref();
        authorship.is_some_and(|it| it.format == Format::Html)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Mechanic {
    pub name: String,
    pub title: String,
    pub hint: String,
    /// The number of the version that brought it.
    pub since: u32,
}

impl Mechanic {
    pub(crate) fn of(document: &Document, mechanic: &syntax::Mechanic, since: u32) -> Self {
        Self {
            name: mechanic.name.text.clone(),
            title: rules::title_of(&mechanic.name.text),
            hint: rules::describe(document, mechanic, &WORDS),
            since,
        }
    }
}

/// What a generation is doing, for a progress display.
#[derive(Clone, Copy, Debug)]
pub enum Stage {
    Screening { drafts: usize },
    Playtesting { finalists: usize },
    Tuning,
    Scoring,
}

/// It depends only on its base, its seed, its wishes and the archive that it began with.
pub struct Lineage {
    id: String,
    dice: Dice,
    archive: Archive,
    /// Words of the prompt that steer retrieval.
    wishes: Vec<String>,
    versions: Vec<Version>,
    /// The latest version, on the seeds that no search sees.
    latest: Trial,
    lessons: Vec<Lesson>,
}

struct Candidate {
    draft: Draft,
    design: Arc<Design>,
    judgement: Judgement,
}

fn outcome(judgement: &Judgement) -> Outcome {
    judgement
        .evidence
        .last()
        .map_or(Outcome::NeverFires, |it| it.outcome)
}

impl Lineage {
    /// Plays the base game, which becomes version 1.
    pub fn begin(
        id: &str,
        base: Arc<Design>,
        seed: u64,
        archive: Archive,
        wishes: Vec<String>,
    ) -> Self {
        let dice = Dice::new(seed);
        let latest = Trial::run(base, &dice.stream("unseen"), Effort::FINAL);
        let judgement = judge_first(&latest);
        let (id, versions, lessons) = (id.into(), Vec::new(), Vec::new());
        let mut lineage = Self {
            id,
            dice,
            archive,
            wishes,
            versions,
            latest,
            lessons,
        };
        lineage.record(Plan::default(), judgement);
        lineage
    }

    pub fn latest(&self) -> &Version {
        self.versions
            .last()
            .expect("a lineage begins with a version")
    }

    pub fn lessons(&self) -> &[Lesson] {
        &self.lessons
    }

    /// The latest version's new mechanic, if it gave a decision on unseen seeds, can stand
    /// without the rest of its game, and is not in the archive already.
    pub fn invention(&self) -> Option<Entry> {
        let (version, document) = (self.latest(), &self.latest.design.document);
        if outcome(&version.judgement) != Outcome::GivesDecision
            || !version.plan.recombine.is_empty()
        {
            return None;
        }
        let entry = Entry::new(document.extract(document.mechanics.len() - 1))?;
        (!self.archive.has(&entry)).then_some(entry)
    }

    /// Adds a version. `None`, and no change, if no playable child with a live new mechanic is found.
    pub fn grow(&mut self, report: &dyn Fn(Stage)) -> Option<&Version> {
        let dice = self.dice.stream("search").nth(self.versions.len() as u64);
        let mut found: Vec<Candidate> = Vec::new();
        for round in 0..ROUNDS {
            found.extend(self.search(&dice.nth(round), report));
            if found
                .iter()
                .any(|it| outcome(&it.judgement) == Outcome::GivesDecision)
            {
                break;
            }
        }
        let best = found.into_iter().max_by(by_merit)?;
        report(Stage::Scoring);
        let child = Trial::run(best.design, &self.dice.stream("unseen"), Effort::FINAL);
        let judgement = judge(&child, &self.latest, Some(&best.draft.plan), &self.archive);
        self.latest = child;
        self.record(best.draft.plan, judgement);
        Some(self.latest())
    }

    fn search(&mut self, dice: &Dice, report: &dyn Fn(Stage)) -> Option<Candidate> {
        let seeds = dice.stream("seeds");
        let parent = Trial::run(self.latest.design.clone(), &seeds, Effort::SEARCH);
        let drafts = self.drafts(&parent, &mut dice.stream("compose"));

        report(Stage::Screening {
            drafts: drafts.len(),
        });
        let promise = |(draft, design): &(Draft, Arc<Design>)| {
            let trial = Trial::run(design.clone(), &seeds, Effort::SCREEN);
            let all_fire = draft
                .plan
                .add
                .iter()
                .all(|name| !trial.fired(name).contains(&false));
            (trial.sound && all_fire).then(|| match is_inflated(&trial, &parent) {
                true => -1.0,
                false => structure(&trial, &parent, &self.archive).sum() + HUNCH * trial.hunch(),
            })
        };
        let promises: Vec<_> = drafts.par_iter().map(promise).collect();
        let mut survivors = Vec::new();
        for (promise, (draft, _)) in promises.into_iter().zip(drafts) {
            match promise {
                Some(promise) => survivors.push((promise + draft.appeal, draft)),
                None => self.learn(&draft, Outcome::NeverFires),
            }
        }
        survivors.sort_by(|a, b| b.0.total_cmp(&a.0));
        // No two finalists share both a form and a feat, so that the playtests compare ideas.
        let mut finalists: Vec<Draft> = Vec::new();
        for (_, draft) in survivors {
            let is_varied = finalists
                .iter()
                .all(|it| it.ingredients[..2] != draft.ingredients[..2]);
            if is_varied && finalists.len() < FINALISTS {
                finalists.push(draft);
            }
        }

        report(Stage::Playtesting {
            finalists: finalists.len(),
        });
        let best = self
            .playtest(finalists, &parent, &seeds, Effort::SEARCH)
            .into_iter()
            .max_by(by_merit)?;
        report(Stage::Tuning);
        let mut tuning = dice.stream("tune");
        let retuned = (0..RETUNINGS)
            .filter_map(|_| best.draft.retuned(&mut tuning))
            .collect();
        let tuned = self.playtest(retuned, &parent, &seeds, Effort::SEARCH);
        let best = tuned.into_iter().chain([best]).max_by(by_merit)?;
        // The best of many was partly lucky, so it must show its worth again on other seeds.
        self.playtest(
            vec![best.draft],
            &parent,
            &dice.stream("confirm"),
            Effort::CONFIRM,
        )
        .pop()
    }

    /// Distinct children that pass the type checker.
    fn drafts(&self, parent: &Trial, dice: &mut Dice) -> Vec<(Draft, Arc<Design>)> {
        let brief = brief(
            parent,
            &self.evolved(),
            &self.archive,
            &self.lessons,
            &self.wishes,
            dice,
        );
        let composer = Composer::new(&parent.design.document, &brief, &self.lessons);
        let mut drafts: Vec<(Draft, _)> = Vec::new();
        for draft in (0..20 * DRAFTS).filter_map(|_| composer.draft(dice)) {
            if drafts.len() < DRAFTS
                && drafts
                    .iter()
                    .all(|it| it.0.ingredients != draft.ingredients)
                && let Ok(design) = Design::new(draft.document.clone())
            {
                drafts.push((draft, design));
            }
        }
        drafts
    }

    /// Judges each draft, remembers how it went, and returns those fit to be a version.
    fn playtest(
        &mut self,
        drafts: Vec<Draft>,
        parent: &Trial,
        seeds: &Dice,
        effort: Effort,
    ) -> Vec<Candidate> {
        let play = |draft: &Draft| {
            let design = Design::new(draft.document.clone()).ok()?;
            let trial = Trial::run(design.clone(), seeds, effort);
            let is_fit = trial.playability() >= PLAYABLE
                && !is_inflated(&trial, parent)
                && draft.plan.add.iter().all(|name| trial.fires(name))
                && lost_mechanics(&trial, parent, Some(&draft.plan)).is_empty();
            let judgement =
                is_fit.then(|| judge(&trial, parent, Some(&draft.plan), &self.archive))?;
            Some(Candidate {
                draft: draft.clone(),
                design,
                judgement,
            })
        };
        let played: Vec<_> = drafts.par_iter().map(play).collect();
        for (draft, candidate) in drafts.iter().zip(&played) {
            self.learn(
                draft,
                candidate
                    .as_ref()
                    .map_or(Outcome::NoEffect, |it| outcome(&it.judgement)),
            );
        }
        played.into_iter().flatten().collect()
    }

    fn learn(&mut self, draft: &Draft, outcome: Outcome) {
        self.lessons.push(Lesson {
            ingredients: draft.ingredients.clone(),
            outcome,
        });
    }

    fn evolved(&self) -> Vec<Evolved> {
        let mechanics = &self.latest().mechanics;
        let origin = |it: &Mechanic| &self.versions[it.since as usize - 1];
        let evolved = mechanics
            .iter()
            .filter(|it| it.since > 1)
            .map(|mechanic| Evolved {
                name: mechanic.name.clone(),
                proven: outcome(&origin(mechanic).judgement) == Outcome::GivesDecision,
                needed: mechanics
                    .iter()
                    .any(|it| origin(it).plan.recombine.contains(&mechanic.name)),
            });
        evolved.collect()
    }

    fn record(&mut self, plan: Plan, judgement: Judgement) {
        let (document, parent) = (&self.latest.design.document, self.versions.last());
        let number = self.versions.len() as u32 + 1;
        let mechanics = document.mechanics.iter().map(|mechanic| {
            let name = mechanic.name.text.clone();
            let mut inherited = parent.iter().flat_map(|it| &it.mechanics);
            let earlier = inherited.find(|it| it.name == name && plan.preserve.contains(&name));
            Mechanic::of(document, mechanic, earlier.map_or(number, |it| it.since))
        });
        let version = Version {
            id: format!("{}-v{number}", self.id),
            parent: parent.map(|it| it.id.clone()),
            number,
            mechanics: mechanics.collect(),
            source: rules::print(document, &WORDS),
            plan,
            judgement,
            authorship: None,
        };
        self.versions.push(version);
    }
}

fn is_inflated(child: &Trial, parent: &Trial) -> bool {
    child.skill.planner.mean > MOST_INFLATION * parent.skill.planner.mean.max(5.0)
}

/// By what the mechanic was shown to do, then by reward, then by how surely it gives a decision.
fn by_merit(a: &Candidate, b: &Candidate) -> std::cmp::Ordering {
    let reward = |it: &Candidate| it.judgement.score.reward + it.draft.appeal;
    let sureness = |it: &Candidate| {
        let comparison = it
            .judgement
            .evidence
            .last()
            .and_then(|it| it.aware_against_blind);
        comparison.map_or(f32::MIN, |it| it.difference - it.margin)
    };
    outcome(&a.judgement)
        .cmp(&outcome(&b.judgement))
        .then(reward(a).total_cmp(&reward(b)))
        .then(sureness(a).total_cmp(&sureness(b)))
}
