//! Measures a child against its parent, and gives each signal its value.

use lineage::{Archive, Evidence, Judgement, Outcome, PLAYABLE, Plan, Play, Score, Signals};
use playtest::Verdict;
use rules::Graph;

use crate::Trial;

/// The number of changed edges that earns half of a distance signal.
const EDGES_FOR_HALF_CREDIT: f32 = 6.0;

fn judgement_of(trial: &Trial, signals: Signals, evidence: Vec<Evidence>) -> Judgement {
    let (skill, playability) = (&trial.skill, trial.playability());
    let mut notes = Vec::new();
    if !trial.sound {
        notes.push("Its rules trigger each other without end, and were cut off.".into());
    }
    if let Some(arcade::Unsolved(level)) = trial.unsolved {
        let title = &trial.design.document.levels[level].title;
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

/// Scores a child against its parent. Both trials should have used the same seeds. With no plan,
/// realization is not measured.
pub fn judge(child: &Trial, parent: &Trial, plan: Option<&Plan>, archive: &Archive) -> Judgement {
    let names = child
        .design
        .document
        .mechanics
        .iter()
        .map(|it| &it.name.text);
    let fresh = fresh_mechanics(child, parent);
    let planned = |name: &String| plan.is_some_and(|plan| plan.add.contains(name));
    let examined = names
        .enumerate()
        .filter(|(index, name)| fresh.contains(index) || planned(name));
    let evidence: Vec<_> = examined.map(|(index, _)| examine(child, index)).collect();

    let lost = lost_mechanics(child, parent, plan);
    let fell = parent.playability() >= PLAYABLE && child.playability() < PLAYABLE;
    let signals = Signals {
        realization: plan.map(|plan| realization(plan, child, &lost, &evidence)),
        regression: Some(f32::from(fell || !lost.is_empty())),
        ..structure(child, parent, archive)
    };
    let mut judgement = judgement_of(child, signals, evidence);
    let lost = lost
        .iter()
        .map(|name| format!("The mechanic `{name}` no longer fires."));
    judgement.notes.extend(lost);
    judgement
}

fn written(trial: &Trial) -> Graph {
    Graph::of(&trial.design.document, trial.design.words(), |_| true)
}

/// The indices of the child's new or edited mechanics that touch an edge of its rule graph which
/// fired in play and which the parent lacks.
fn fresh_mechanics(child: &Trial, parent: &Trial) -> Vec<usize> {
    let (mechanics, before) = (&child.design.document.mechanics, written(parent));
    let inherited = &parent.design.document.mechanics;
    let is_fresh = |&index: &usize| {
        inherited
            .iter()
            .all(|it| it.rules != mechanics[index].rules)
            && child.graph(|it| it == index).beyond(&before) > 0
    };
    (0..mechanics.len()).filter(is_fresh).collect()
}

/// The signals that come from the rule graphs.
pub(crate) fn structure(child: &Trial, parent: &Trial, archive: &Archive) -> Signals {
    let (before, live) = (written(parent), child.graph(|_| true));
    // Each side's edges that fired are compared with all of the other side's edges. So a rare rule
    // that happened to fire in only one trial does not count as a change.
    let changed = live.beyond(&before) + parent.graph(|_| true).beyond(&written(child));
    let added: Vec<_> = live.edges().filter(|edge| !before.has(edge)).collect();
    let unknown = archive
        .entries_for(child.design.host())
        .iter()
        .map(|entry| added.iter().filter(|edge| !entry.graph().has(edge)).count());
    let scaled = |edges: usize| Some(edges as f32 / (edges as f32 + EDGES_FOR_HALF_CREDIT));
    let edited = child.design.document != parent.design.document;
    Signals {
        structural_change: scaled(changed),
        novelty: scaled(unknown.min().unwrap_or(added.len())),
        cosmetic: Some(f32::from(edited && changed == 0)),
        ..Signals::default()
    }
}

/// The mechanics that should be preserved, but that fired in the parent and not in the child. With
/// no plan, every mechanic that the child still names should be preserved.
pub fn lost_mechanics(child: &Trial, parent: &Trial, plan: Option<&Plan>) -> Vec<String> {
    let names = parent
        .design
        .document
        .mechanics
        .iter()
        .map(|it| &it.name.text);
    let preserved = names.filter(|name| match plan {
        Some(plan) => plan.preserve.contains(name),
        None => child.design.document.mechanic(name).is_some(),
    });
    preserved
        .filter(|name| parent.fires(name) && !child.fires(name))
        .cloned()
        .collect()
}

fn examine(child: &Trial, index: usize) -> Evidence {
    let document = &child.design.document;
    let mechanic = &document.mechanics[index];
    let mut evidence = Evidence {
        mechanic: mechanic.name.text.clone(),
        outcome: Outcome::NeverFires,
        fired_per_minute: child.rates[index],
        on_against_off: None,
        aware_against_blind: None,
        ticks: 0,
        replay: child.experiments.replay(index),
    };
    if !child.fires(&mechanic.name.text) {
        return evidence;
    }
    evidence.outcome = Outcome::NoEffect;
    if !child.sound {
        return evidence;
    }
    let effect = child.experiments.on_against_off(index);
    (evidence.on_against_off, evidence.ticks) = (Some(effect.into()), effect.effort);
    if matches!(effect.verdict, Verdict::Better | Verdict::Worse) {
        evidence.outcome = Outcome::ChangesResults;
    }
    let could_count = effect.verdict != Verdict::Same
        && !rules::is_tuning(document, mechanic, child.design.words())
        && child.playability() >= PLAYABLE;
    if could_count {
        let decision = child.experiments.aware_against_blind(index);
        evidence.aware_against_blind = Some(decision.into());
        evidence.ticks += decision.effort;
        if decision.verdict == Verdict::Better {
            evidence.outcome = Outcome::GivesDecision;
        }
    }
    evidence
}

/// The share of the plan's other clauses that hold, times the new mechanics' mean credit.
fn realization(plan: &Plan, child: &Trial, lost: &[String], evidence: &[Evidence]) -> f32 {
    let mean = |values: Vec<f32>| match values.len() {
        0 => 1.0,
        count => values.iter().sum::<f32>() / count as f32,
    };
    let preserved = plan.preserve.iter().map(|name| !lost.contains(name));
    let removed = plan
        .remove
        .iter()
        .map(|name| child.design.document.mechanic(name).is_none());
    let recombined = (plan.recombine.iter())
        .map(|name| child.fires(name) && plan.is_wired_into(name, &child.design.document));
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
