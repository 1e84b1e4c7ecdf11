//! How a lineage's lessons steer which ingredients the composer tries next.

use lineage::Lesson;

/// About the mean of [`Lesson::gain`] over all drafts.
const USUAL_GAIN: f32 = 0.15;

/// The place of an ingredient in a composed mechanic, in the order that lessons list them.
#[derive(Clone, Copy)]
pub enum Role {
    Form,
    Feat,
    Effect,
}

impl Role {
    /// How many average lessons an ingredient is assumed to start with. A draft's result is mostly
    /// due to its feat, so its form and its effect need more lessons before they count.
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

    /// A multiplier of the ingredient's chance of being drawn for this role.
    pub fn favour(self, lessons: &[Lesson], name: &str) -> f32 {
        let chosen = self.lessons(lessons, name).filter(|it| it.chosen.is_some());
        let shown = (1.0 + 4.0 * self.promise(lessons, name)).max(0.0);
        (shown * shown * chosen.map(Lesson::factor).product::<f32>()).clamp(0.1, 8.0)
    }
}

#[cfg(test)]
mod tests {
    use lineage::Outcome;

    use super::*;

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
        let favours = ["hit", "dead", "effect"].map(|it| Role::Feat.favour(&lessons, it));
        assert_eq!(favours.map(|it| (it * 100.0).round()), [400.0, 36.0, 100.0]);
    }
}
