//! What worked and what failed within one lineage, and what its designer liked.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Outcome;

/// How one draft, or one finalist, fared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export, export_to = "evolve/")]
pub struct Lesson {
    /// The form that it was composed in, then the archive entries that it drew on.
    pub ingredients: Vec<String>,
    pub outcome: Outcome,
    /// For a finalist: whether the designer picked it, or passed over it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub chosen: Option<bool>,
    /// For a draft that was raced: the bot's mean gain from knowing the mechanic, divided by the
    /// root mean square of the gains. It runs from -1 to 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub gain: Option<f32>,
}

impl Lesson {
    /// What this lesson multiplies the chances of its ingredients by.
    pub fn factor(&self) -> f32 {
        match (self.chosen, self.outcome) {
            (Some(true), _) => 2.0,
            (Some(false), _) => 0.6,
            (None, Outcome::GivesDecision) => 1.3,
            (None, Outcome::ChangesResults) => 0.9,
            (None, Outcome::NoEffect | Outcome::NeverFires) => 0.75,
        }
    }
}

/// How the drafts with one ingredient fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
#[ts(export_to = "studio/")]
pub struct Tally {
    pub tried: u32,
    pub decisions: u32,
    pub chosen: u32,
    pub passed_over: u32,
}

impl Tally {
    pub fn of(lessons: &[Lesson]) -> BTreeMap<String, Self> {
        let mut tallies: BTreeMap<&str, Self> = BTreeMap::new();
        for lesson in lessons {
            for ingredient in &lesson.ingredients {
                let tally = tallies.entry(ingredient).or_default();
                tally.tried += 1;
                tally.decisions += u32::from(lesson.outcome == Outcome::GivesDecision);
                tally.chosen += u32::from(lesson.chosen == Some(true));
                tally.passed_over += u32::from(lesson.chosen == Some(false));
            }
        }
        tallies
            .into_iter()
            .map(|(name, it)| (name.into(), it))
            .collect()
    }
}
