//! One version as a designer reads it: its plan against what came of it, and its reward in parts.

use serde::Serialize;
use ts_rs::TS;

use super::diff::Diff;
use crate::authorship::Standing;
use crate::language::LocalisedText;
use crate::{Mechanic, Outcome, Ruleset, Signals, Version, page};

#[derive(Debug, Serialize, TS)]
#[ts(export, export_to = "studio/")]
pub struct VersionReport {
    /// The game's width and height. `None` for a free-form game, which fills the room that it is
    /// given.
    pub size: Option<[f32; 2]>,
    /// For a mod, the fragment that opens it in ODD ARMS.
    pub link: Option<String>,
    /// The mechanics that the plan changes come first.
    pub clauses: Vec<Clause>,
    pub parts: Vec<RewardPart>,
    pub diff: Diff,
}

/// A mechanic of the version, or one that it was meant to gain or lose.
#[derive(Debug, Serialize, TS)]
#[ts(export_to = "studio/")]
pub struct Clause {
    pub name: String,
    pub title: LocalisedText,
    pub hint: LocalisedText,
    pub since: u32,
    pub intent: Intent,
    /// Whether play confirmed the plan for this mechanic. Null where that was not measured.
    pub held: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "studio/")]
pub enum Intent {
    Add,
    Recombine,
    Remove,
    Preserve,
    /// The plan does not mention it.
    Given,
}

/// One signal's share of the reward, before the gates.
#[derive(Debug, Serialize, TS)]
#[ts(export_to = "studio/")]
pub struct RewardPart {
    #[ts(type = "keyof import(\"../evolve/Signals\").Signals")]
    pub signal: String,
    pub weight: f32,
    pub value: Option<f32>,
}

impl VersionReport {
    pub fn of(version: &Version, parent: Option<&Version>) -> Self {
        let (plan, design) = (&version.plan, read(version));
        let mut clauses = Vec::new();
        for mechanic in &version.mechanics {
            clauses.push(Clause::of(version, mechanic, design.as_ref()));
        }
        let is_absent = |name: &String| version.mechanics.iter().all(|it| it.name != *name);
        if let Some(parent) = parent {
            let design = read(parent);
            let gone = parent.mechanics.iter().filter(|it| is_absent(&it.name));
            clauses.extend(gone.map(|it| Clause::of(version, it, design.as_ref())));
        }
        for name in plan.add.iter().filter(|it| is_absent(it)) {
            clauses.retain(|it| it.name != *name);
            clauses.push(Clause {
                name: name.clone(),
                title: LocalisedText::title(name),
                hint: LocalisedText::default(),
                since: version.number,
                intent: Intent::Add,
                held: Some(false),
            });
        }
        clauses.sort_by_key(|it| (it.intent, std::cmp::Reverse(it.since)));
        Self {
            size: design.as_ref().map(page::size_of),
            link: page::link_to(&version.source),
            clauses,
            parts: parts(version.judgement.score.signals),
            diff: parent.map_or_else(Diff::default, |it| {
                Diff::between(&it.source, &version.source)
            }),
        }
    }
}

fn read(version: &Version) -> Option<Ruleset> {
    (!version.is_free_form()).then(|| Ruleset::read(&version.source).ok())?
}

impl Clause {
    /// `design` is the game that has the mechanic.
    fn of(version: &Version, mechanic: &Mechanic, design: Option<&Ruleset>) -> Self {
        let (plan, name) = (&version.plan, &mechanic.name);
        let intents = [
            (Intent::Add, &plan.add),
            (Intent::Remove, &plan.remove),
            (Intent::Recombine, &plan.recombine),
            (Intent::Preserve, &plan.preserve),
        ];
        let intent = intents.iter().find(|it| it.1.contains(name));
        let intent = intent.map_or(Intent::Given, |it| it.0);
        let written = design.and_then(|it| {
            let mut mechanics = it.document.mechanics.iter();
            Some((it, mechanics.find(|it| it.name.text == *name)?))
        });
        let (title, hint) = match written {
            Some((game, own)) => (
                LocalisedText::title(name),
                LocalisedText::by(|book| book.describe(&game.document, own, game.words())),
            ),
            None => (
                LocalisedText::as_written(&mechanic.title),
                LocalisedText::as_written(&mechanic.hint),
            ),
        };
        Self {
            name: name.clone(),
            title,
            hint,
            since: mechanic.since,
            intent,
            held: held(version, name, intent),
        }
    }
}

fn held(version: &Version, name: &String, intent: Intent) -> Option<bool> {
    let (judgement, authorship) = (&version.judgement, version.authorship.as_ref());
    let is_present = version.mechanics.iter().any(|it| it.name == *name);
    let signals = judgement.score.signals;
    let is_fallback = authorship.is_some_and(|it| it.standing == Standing::Fallback);
    match intent {
        Intent::Given => None,
        Intent::Remove => Some(!is_present),
        _ if !is_present => Some(false),
        _ if is_fallback || (version.is_free_form() && signals.realization.is_none()) => None,
        Intent::Add => match judgement.evidence.iter().find(|it| it.mechanic == *name) {
            Some(evidence) => Some(evidence.outcome >= Outcome::ChangesResults),
            // A free-form game's measurements are kept as lines of the lineage's memory.
            None => {
                let (authorship, opening) = (authorship?, format!("Measured: {name} "));
                let is_in = |lines: &[String]| lines.iter().any(|it| it.starts_with(&opening));
                let worked = is_in(&authorship.worked);
                (worked || is_in(&authorship.failed)).then_some(worked)
            }
        },
        Intent::Recombine if !version.plan.is_wired_into(name, &read(version)?.document) => {
            Some(false)
        }
        Intent::Preserve | Intent::Recombine => match signals.regression? {
            0.0 => Some(true),
            _ if version.is_free_form() => None,
            _ => Some(
                !judgement
                    .notes
                    .iter()
                    .any(|it| it.contains(&format!("`{name}`"))),
            ),
        },
    }
}

/// Each weight is found by summing that signal alone, so the weights are written only in
/// `Signals::sum`.
fn parts(signals: Signals) -> Vec<RewardPart> {
    let values = serde_json::to_value(signals).expect("signals are plain data");
    let fields = values.as_object().into_iter().flatten();
    let part = |(signal, value): (&String, &serde_json::Value)| {
        let alone = serde_json::from_value::<Signals>(serde_json::json!({signal: 1.0}));
        RewardPart {
            signal: signal.clone(),
            weight: alone.map_or(0.0, |it| it.sum()),
            value: value.as_f64().map(|it| it as f32),
        }
    };
    fields.map(part).collect()
}
