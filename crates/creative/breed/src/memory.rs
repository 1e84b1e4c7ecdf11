//! What worked and what failed within one lineage, and what its designer liked.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Outcome;

/// About the mean of [`Lesson::gain`] over all drafts.
const USUAL_GAIN: f32 = 0.15;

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
    /// If it was raced: the mean gain of knowing it over the root mean square, from -1 to 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub gain: Option<f32>,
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

impl Part {
    /// How many lessons it takes to outweigh the usual gain. How a draft fares is mostly down to
    /// its feat, so its form and its effect take less of the credit and the blame.
    fn doubt(self) -> f32 {
        match self {
            Self::Feat => 2.0,
            Self::Form => 5.0,
            Self::Effect => 10.0,
        }
    }

    fn lessons<'a>(self, all: &'a [Lesson], name: &'a str) -> impl Iterator<Item = &'a Lesson> {
        (all.iter()).filter(move |it| {
            it.ingredients
                .get(self as usize)
                .is_some_and(|it| it == name)
        })
    }

    /// How much more than the usual gain a draft with this ingredient can be expected to show.
    pub fn promise(self, lessons: &[Lesson], name: &str) -> f32 {
        let (mut excess, mut count) = (0.0, self.doubt());
        for lesson in self.lessons(lessons, name).filter(|it| it.chosen.is_none()) {
            excess += lesson.gain.unwrap_or(-USUAL_GAIN) - USUAL_GAIN;
            count += 1.0;
        }
        excess / count
    }

    /// How much more, or less, often the ingredient should play this part.
    pub fn favour(self, lessons: &[Lesson], name: &str) -> f32 {
        let chosen = self.lessons(lessons, name).filter(|it| it.chosen.is_some());
        let shown = (1.0 + 4.0 * self.promise(lessons, name)).max(0.0);
        (shown * shown * chosen.map(Lesson::factor).product::<f32>()).clamp(0.1, 8.0)
    }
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
            gain: None,
        };
        let mut lessons = vec![lesson("dud", Outcome::NeverFires, None); 40];
        lessons.push(lesson("hit", Outcome::GivesDecision, None));
        lessons.push(lesson("liked", Outcome::ChangesResults, Some(true)));
        lessons.push(lesson("passed", Outcome::GivesDecision, Some(false)));
        let favours = ["dud", "passed", "untried", "hit", "liked"].map(|it| favour(&lessons, it));
        assert_eq!(favours, [0.2, 0.6, 1.0, 1.3, 2.0]);
    }

    #[test]
    fn a_feat_is_judged_by_its_measured_gains_and_only_as_a_feat() {
        let lesson = |feat: &str, gain| Lesson {
            ingredients: ["Cross", feat, "effect"].map(String::from).into(),
            outcome: Outcome::ChangesResults,
            chosen: None,
            gain,
        };
        let lessons = [lesson("hit", Some(0.9)), lesson("dead", None)];
        // (0.9 - 0.15) / 3 and (-0.15 - 0.15) / 3, times four, plus one, squared.
        let favours = ["hit", "dead", "effect"].map(|it| Part::Feat.favour(&lessons, it));
        assert_eq!(favours.map(|it| (it * 100.0).round()), [400.0, 36.0, 100.0]);
    }
}
