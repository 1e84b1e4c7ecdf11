//! What worked and what failed within one lineage.

use serde::{Deserialize, Serialize};

use crate::Outcome;

/// How one candidate fared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    /// The way it was composed, then the archive entries that it drew on.
    pub ingredients: Vec<String>,
    pub outcome: Outcome,
}

/// How much more, or less, often an ingredient should be tried. Bounded, so none is ruled out.
pub fn favour(lessons: &[Lesson], ingredient: &str) -> f32 {
    let own = lessons
        .iter()
        .filter(|it| it.ingredients.iter().any(|name| name == ingredient));
    let factors = own.map(|lesson| match lesson.outcome {
        Outcome::GivesDecision => 1.3,
        Outcome::ChangesResults => 0.9,
        Outcome::NoEffect | Outcome::NeverFires => 0.75,
    });
    factors.product::<f32>().clamp(0.2, 3.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn success_raises_an_ingredient_and_failure_lowers_it_but_never_to_nothing() {
        let lesson = |name: &str, outcome| Lesson {
            ingredients: vec![name.into()],
            outcome,
        };
        let mut lessons = vec![lesson("dud", Outcome::NeverFires); 40];
        lessons.push(lesson("hit", Outcome::GivesDecision));
        let favours = ["dud", "untried", "hit"].map(|name| favour(&lessons, name));
        assert_eq!(favours, [0.2, 1.0, 1.3]);
    }
}
