//! What worked and what failed within one lineage, and what its designer liked.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Outcome;

/// How one candidate fared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export, export_to = "evolve/")]
pub struct Lesson {
    /// The way it was composed, then the archive entries that it drew on.
    pub ingredients: Vec<String>,
    pub outcome: Outcome,
    /// For a finalist: whether the designer picked it, or passed over it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub chosen: Option<bool>,
}

impl Lesson {
    fn factor(&self) -> f32 {
        match (self.chosen, self.outcome) {
            (Some(true), _) => 2.0,
            (Some(false), _) => 0.6,
            (None, Outcome::GivesDecision) => 1.3,
            (None, Outcome::ChangesResults) => 0.9,
            (None, Outcome::NoEffect | Outcome::NeverFires) => 0.75,
        }
    }
}

/// How much more, or less, often an ingredient should be tried. Bounded, so none is ruled out.
pub fn favour(lessons: &[Lesson], ingredient: &str) -> f32 {
    let own = lessons
        .iter()
        .filter(|it| it.ingredients.iter().any(|name| name == ingredient));
    own.map(Lesson::factor).product::<f32>().clamp(0.2, 3.0)
}

/// The place of an ingredient in a composed mechanic, in the order that lessons list them.
#[derive(Clone, Copy)]
pub enum Part {
    Form,
    Feat,
    Effect,
}

/// [`favour`], from only the lessons in which the ingredient played this part. How a draft fares
/// is mostly down to its feat, so its form and its effect take less of the credit and the blame.
pub fn favour_as(part: Part, lessons: &[Lesson], ingredient: &str) -> f32 {
    let played = |it: &&Lesson| {
        it.ingredients
            .get(part as usize)
            .is_some_and(|it| it == ingredient)
    };
    let weighed = |it: &Lesson| match (part, it.chosen) {
        (Part::Feat, None) => it.factor() * it.factor() * it.factor(),
        (_, None) => it.factor().sqrt(),
        (_, Some(_)) => it.factor(),
    };
    let own = lessons.iter().filter(played);
    own.map(weighed).product::<f32>().clamp(0.1, 5.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn success_and_choice_raise_an_ingredient_and_failure_lowers_it_but_never_to_nothing() {
        let lesson = |name: &str, outcome, chosen| Lesson {
            ingredients: vec![name.into()],
            outcome,
            chosen,
        };
        let mut lessons = vec![lesson("dud", Outcome::NeverFires, None); 40];
        lessons.push(lesson("hit", Outcome::GivesDecision, None));
        lessons.push(lesson("liked", Outcome::ChangesResults, Some(true)));
        lessons.push(lesson("passed", Outcome::GivesDecision, Some(false)));
        let favours = ["dud", "passed", "untried", "hit", "liked"].map(|it| favour(&lessons, it));
        assert_eq!(favours, [0.2, 0.6, 1.0, 1.3, 2.0]);
    }
}
