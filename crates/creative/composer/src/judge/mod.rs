//! Measures a child against its parent, and gives each signal its value.

mod arena;
mod clip;
mod family;
mod proof;
mod rivals;
mod twist;

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use lineage::{
    Archive, Evidence, JUDGE, Judgement, Layer, Outcome, PLAYABLE, Plan, Play, Ruleset, Score,
    Signals, Version,
};
use rng::Dice;
use rules::{Document, Graph, Usage};

use crate::Trial;
use crate::play::{Interrupted, Playtests, Rules, Tester};
pub(crate) use rivals::Rivals;
pub(crate) use twist::{POINTS, Twist};

/// Scores games outside a search, on the seeds that a lineage keeps for scoring.
pub struct Judge<'a> {
    archive: &'a Archive,
    seed: u64,
    playtests: Playtests,
}

impl<'a> Judge<'a> {
    pub fn new(archive: &'a Archive, lineage_seed: u64) -> Self {
        Self {
            archive,
            seed: lineage_seed,
            playtests: Playtests::default(),
        }
    }

    fn with_tester<T>(&self, work: impl FnOnce(&Tester) -> Result<T, Interrupted>) -> T {
        let tester = Tester::new(&self.playtests, &|_| ControlFlow::Continue(()));
        work(&tester).expect("nothing cancels or defers its play")
    }

    /// Has the bots play a game. Only the points that the rules of `base` pay count as progress.
    pub fn trial(&self, design: impl Into<Ruleset>, base: &Document) -> Trial {
        self.with_tester(|tester| Trial::run(tester, design.into(), base, &unseen_seeds(self.seed)))
    }

    /// Scores a child against its parent. With no plan, realization is not measured.
    pub fn score(&self, child: &Trial, parent: &Trial, plan: Option<&Plan>) -> Judgement {
        self.with_tester(|tester| judge(tester, child, parent, plan, self.archive))
    }
}

/// The seeds that scores come from, which no search of the lineage sees.
pub(crate) fn unseen_seeds(lineage_seed: u64) -> Dice {
    Dice::new(lineage_seed).stream("unseen")
}

/// What is left in a version of the game that its lineage began with.
pub fn base_of(version: &Version, document: &Document) -> Document {
    let mut base = document.clone();
    base.mechanics.retain(|it| {
        version
            .mechanic(&it.name.text)
            .is_none_or(|it| it.since == 1)
    });
    base
}

fn judgement_of(trial: &Trial, signals: Signals, evidence: Vec<Evidence>) -> Judgement {
    let (skill, playability) = (&trial.skill, trial.playability());
    let mut notes = Vec::new();
    if !trial.sound {
        notes.push("Its rules trigger each other without end, and were cut off.".into());
    }
    if let Some(arcade::Unsolved(level)) = trial.unsolved {
        let title = &trial.design().document.levels[level].title;
        notes.push(format!(
            "No solution was found for level {}, {title:?}.",
            level + 1
        ));
    } else if trial.battles.is_some_and(|it| it.trivial) {
        notes.push("A bot that does not look at the game wins nearly every battle.".into());
    } else if trial.battles.is_some_and(|it| !it.winnable) {
        notes.push("No bot lasted to the end of a battle.".into());
    } else if playability < PLAYABLE {
        notes.push(format!(
            "Skill does not clearly pay: the planner made {:.1}, and a careless bot {:.1}.",
            skill.planner.mean, skill.baseline.1.mean
        ));
    }
    let play = Play {
        judge: JUDGE,
        playability,
        skill_ratio: skill.ratio,
        skill_interval: skill.interval,
        planner: skill.planner.mean,
        baseline: skill.baseline.1.mean,
        sound: trial.sound,
        battles: trial.battles,
    };
    Judgement {
        score: Score::new(signals, trial.sound, playability),
        play: Some(play),
        evidence,
        notes,
    }
}

/// A first version has no parent, so only its play is measured.
pub fn judge_first(game: &Trial) -> Judgement {
    judgement_of(game, Signals::default(), Vec::new())
}

/// Both trials must have used the same seeds.
pub(crate) fn judge(
    tester: &Tester,
    child: &Trial,
    parent: &Trial,
    plan: Option<&Plan>,
    archive: &Archive,
) -> Result<Judgement, Interrupted> {
    let (document, inherited) = (&child.subject.document, &parent.subject.document);
    let (before, mut evidence) = (graph(parent, |_| true), Vec::new());
    let (mut layers, mut novel_layers) = (BTreeSet::new(), 0);
    for (index, mechanic) in document.mechanics.iter().enumerate() {
        let twist = Twist::new(&child.subject, index, inherited);
        let fired = Graph::around(
            document,
            child.subject.words(),
            |it| child.is_live(it),
            |it| it == index,
        );
        let is_fresh = !twist.rules.is_empty()
            && (fired.beyond(&before) > 0
                || inherited.mechanic(&mechanic.name.text).is_none()
                    && child.fires(&mechanic.name.text));
        if is_fresh || plan.is_some_and(|it| it.add.contains(&mechanic.name.text)) {
            let (own, mattering) = proof::prove(tester, &twist, child, parent)?;
            layers.extend(own.proof.iter().flat_map(|it| it.layers.clone()));
            novel_layers = novel_layers.max(count_novel_layers(&twist, mattering, archive));
            evidence.push(own);
        }
    }

    // Each side's edges that fired are compared with all of the other side's edges. So a rare rule
    // that happened to fire in only one trial does not count as a change.
    let changed_edges = graph(child, |it| child.is_live(it)).beyond(&before)
        + graph(parent, |it| parent.is_live(it)).beyond(&graph(child, |_| true));
    let lost = lost_mechanics(child, parent, plan);
    let fell = parent.playability() >= PLAYABLE && child.playability() < PLAYABLE;
    // A mechanic that must be known of, but leaves nothing to choose, earns half.
    let credit = if evidence
        .iter()
        .any(|it| it.outcome == Outcome::GivesDecision)
    {
        1.0
    } else {
        0.5
    };
    let share_of_layers = |count: usize| Some(credit * count as f32 / Layer::ALL.len() as f32);
    let signals = Signals {
        realization: plan.map(|plan| realization(plan, child, &lost, &evidence)),
        structural_change: share_of_layers(layers.len()),
        novelty: share_of_layers(novel_layers),
        cosmetic: Some(f32::from(
            document != inherited && changed_edges == 0 && layers.is_empty(),
        )),
        regression: Some(f32::from(fell || !lost.is_empty())),
        ..Signals::default()
    };
    let mut judgement = judgement_of(child, signals, evidence);
    let lost = lost
        .iter()
        .map(|name| format!("The mechanic `{name}` no longer fires."));
    judgement.notes.extend(lost);
    Ok(judgement)
}

fn graph(trial: &Trial, live: impl Fn(usize) -> bool) -> Graph {
    Graph::of(&trial.subject.document, trial.subject.words(), live)
}

/// In how many layers the rules that matter have an edge that the nearest archive entry lacks.
fn count_novel_layers(twist: &Twist, mattering: Rules, archive: &Archive) -> usize {
    let graph_of = |rules: Rules| {
        Graph::of(&twist.subject.document, twist.subject.words(), |it| {
            rules.has(it)
        })
    };
    let whole = graph_of(mattering);
    let rules = twist
        .each()
        .filter(|it| mattering.has(it.0))
        .map(|(index, rule)| {
            let others = graph_of(Rules(mattering.0 & !(1 << index)));
            (
                Usage::of(rule),
                Vec::from_iter(whole.edges().filter(|it| !others.has(it))),
            )
        });
    let rules: Vec<_> = rules.collect();
    let beyond = |known: &Graph| {
        let novel: Vec<_> = rules
            .iter()
            .filter(|it| it.1.iter().any(|edge| !known.has(edge)))
            .collect();
        (Layer::ALL
            .iter()
            .filter(|&&layer| novel.iter().any(|it| twist.changes_layer(&it.0, layer))))
        .count()
    };
    let entries = archive.entries_for(twist.subject.host()).iter();
    entries
        .map(|it| beyond(it.graph()))
        .min()
        .unwrap_or_else(|| beyond(&Graph::default()))
}

/// The mechanics that should be preserved, but that fired in the parent and not in the child. With
/// no plan, every mechanic that the child still names should be preserved.
pub fn lost_mechanics(child: &Trial, parent: &Trial, plan: Option<&Plan>) -> Vec<String> {
    let names = parent
        .subject
        .document
        .mechanics
        .iter()
        .map(|it| &it.name.text);
    let preserved = names.filter(|name| match plan {
        Some(plan) => plan.preserve.contains(name),
        None => child.subject.document.mechanic(name).is_some(),
    });
    preserved
        .filter(|name| parent.fires(name) && !child.fires(name))
        .cloned()
        .collect()
}

/// The share of the plan's other clauses that hold, times the new mechanics' mean credit.
fn realization(plan: &Plan, child: &Trial, lost: &[String], evidence: &[Evidence]) -> f32 {
    let document = &child.subject.document;
    let mean = |values: Vec<f32>| match values.len() {
        0 => 1.0,
        count => values.iter().sum::<f32>() / count as f32,
    };
    let preserved = plan.preserve.iter().map(|name| !lost.contains(name));
    let removed = plan
        .remove
        .iter()
        .map(|name| document.mechanic(name).is_none());
    let recombined =
        (plan.recombine.iter()).map(|name| child.fires(name) && plan.is_wired_into(name, document));
    let clauses = preserved.chain(removed).chain(recombined).map(f32::from);
    let credits = plan.add.iter().map(|name| {
        match evidence
            .iter()
            .find(|it| it.mechanic == *name)
            .map(|it| it.outcome)
        {
            Some(Outcome::GivesDecision) => 1.0,
            Some(Outcome::ChangesResults) => 0.5,
            _ => 0.0,
        }
    });
    mean(clauses.collect()) * mean(credits.collect())
}
