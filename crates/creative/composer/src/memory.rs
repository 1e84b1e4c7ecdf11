//! The paper's memory and retrieval: how a lineage's past, and its store's, steer what is tried next.

use std::collections::BTreeMap;

use lineage::{Archive, Family, Lesson, LineageState};

/// The share of a memory's value that each new reward replaces: `q = 0.7 q + 0.3 reward`.
const LEARNING_RATE: f32 = 0.3;
/// The value of something that has never been tried.
const FIRST_VALUE: f32 = 0.5;
/// How steeply a recipe's chance grows with its value.
const GREED: i32 = 4;
/// What each use of a pressure or an answer multiplies its chance by: in this lineage, and in another
/// of the same store. A cost counts as a fifth of a use.
const USED_HERE: f32 = 0.1;
const USED_ELSEWHERE: f32 = 0.3;

/// What a lineage remembers of each part, and of each pair of parts that it has tried together.
#[derive(Default)]
pub struct Memory {
    values: BTreeMap<Vec<String>, f32>,
    /// The product of the designer's choices for and against each part.
    taste: BTreeMap<String, f32>,
}

/// The memories that a recipe is like: each of its parts, and each part with the next.
fn keys(ingredients: &[String]) -> impl Iterator<Item = &[String]> {
    let parts = ingredients.get(1..).unwrap_or_default();
    parts.chunks(1).chain(parts.windows(2))
}

impl Memory {
    pub fn learn(&mut self, lesson: &Lesson) {
        for key in keys(&lesson.ingredients) {
            match (lesson.chosen, key) {
                (None, _) => {
                    let value = self.values.entry(key.into()).or_insert(FIRST_VALUE);
                    *value += LEARNING_RATE * (lesson.gain.unwrap_or(0.0).clamp(0.0, 1.0) - *value);
                }
                (Some(_), [part]) => {
                    *self.taste.entry(part.clone()).or_insert(1.0) *= lesson.factor()
                }
                (Some(_), _) => {}
            }
        }
    }

    /// The mean value of the memories that a recipe is like, each weighed by its likeness: a pair of
    /// parts counts four times as much as one.
    pub fn value(&self, ingredients: &[String]) -> f32 {
        let (mut sum, mut likeness) = (0.0, 0.0);
        for key in keys(ingredients) {
            let weight = (key.len() * key.len()) as f32;
            sum += weight * self.values.get(key).unwrap_or(&FIRST_VALUE);
            likeness += weight;
        }
        sum / f32::max(likeness, 1.0)
    }

    /// A multiplier of a recipe's chance of being tried.
    pub fn favour(&self, ingredients: &[String]) -> f32 {
        let taste = ingredients
            .iter()
            .filter_map(|it| self.taste.get(it))
            .product::<f32>();
        let value = self.value(ingredients) / FIRST_VALUE;
        (0..GREED).map(|_| value).product::<f32>() * taste.clamp(0.05, 20.0)
    }
}

/// What a lineage and its store have used already, so that the next twist can be something else.
pub struct Wear {
    /// For each part, what its uses multiply its chance by.
    parts: BTreeMap<String, f32>,
    /// The family of each of the lineage's twists, the latest first.
    families: Vec<Family>,
}

impl Wear {
    pub fn of(state: &LineageState, archive: &Archive) -> Self {
        let mut parts = BTreeMap::new();
        let mut wear =
            |name: &str, factor: f32| *parts.entry(name.to_owned()).or_insert(1.0) *= factor;
        for version in &state.versions {
            let added = version
                .mechanics
                .iter()
                .filter(|it| it.since == version.number);
            for (slot, name) in added.flat_map(|it| it.drawn_from.iter().enumerate().skip(1)) {
                wear(name, if slot < 3 { USED_HERE } else { 0.6 });
            }
        }
        // A composed twist is named for its pressure and its answer.
        (archive.invented().iter().flat_map(|it| it.split('_')))
            .for_each(|it| wear(it, USED_ELSEWHERE));
        let evidence = state
            .versions
            .iter()
            .rev()
            .flat_map(|it| &it.judgement.evidence);
        let proofs = evidence.filter_map(|it| it.proof.as_ref());
        Self {
            parts,
            families: proofs
                .filter(|it| it.is_whole())
                .map(|it| it.family)
                .collect(),
        }
    }

    /// A multiplier of a recipe's chance of being tried. It is never zero, so a long lineage can come
    /// back to a part.
    pub fn freshness(&self, ingredients: &[String]) -> f32 {
        ingredients
            .iter()
            .filter_map(|it| self.parts.get(it))
            .map(|it| it.max(1e-4))
            .product()
    }

    /// How much the lineage has used a family. A recent use counts most.
    pub fn of_family(&self, family: Family) -> f32 {
        let uses = (1..).zip(&self.families).filter(|it| *it.1 == family);
        uses.map(|(age, _)| 2.0 / (1 + age) as f32).sum()
    }
}

#[cfg(test)]
mod tests {
    use lineage::Outcome;

    use super::*;

    #[test]
    fn a_value_moves_three_tenths_of_the_way_to_each_reward_and_spreads_by_likeness() {
        let names = |text: &str| Vec::from_iter(text.split(' ').map(String::from));
        let mut memory = Memory::default();
        for reward in [1.0, 0.0] {
            memory.learn(&Lesson {
                ingredients: names("Add veil phase"),
                outcome: Outcome::NoEffect,
                chosen: None,
                gain: Some(reward),
            });
        }
        // 0.7 × (0.7 × 0.5 + 0.3) = 0.455. Another answer shares one part in six of likeness.
        let values =
            ["Add veil phase", "Add veil dash", "Add wasp dash"].map(|it| memory.value(&names(it)));
        assert_eq!(
            values.map(|it| (it * 1e4).round()),
            [4550.0, 4925.0, 5000.0]
        );
    }
}
