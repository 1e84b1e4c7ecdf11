//! What the planner is reminded of: entries of the global archive, and this lineage's memory. Both
//! are ranked as in the paper, by their likeness to the game and by a value that rewards update.

mod genre;
mod library;
mod memory;

use std::collections::BTreeMap;

use lineage::language::words_of;

pub use genre::genre_of;
pub use library::{MechanicLibrary, Situation};
pub use memory::Recollection;

/// The share of a value that each new reward replaces.
const LEARNING_RATE: f32 = 0.3;
/// Words that fit any game, in the form that [`Words`] keeps.
const COMMON_WORDS: [&str; 8] = [
    "player", "score", "point", "second", "when", "each", "then", "every",
];

/// The value of a memory or an entry, after a version that used it has earned `reward`.
fn updated(value: f32, reward: f32) -> f32 {
    (1.0 - LEARNING_RATE) * value + LEARNING_RATE * reward
}

/// How often a text uses each of its telling words.
pub struct Words(BTreeMap<String, f32>);

impl Words {
    pub fn of(text: &str) -> Self {
        let mut counts = BTreeMap::new();
        for word in words_of(text).iter().filter(|it| it.len() > 3) {
            let stem = word.trim_end_matches('s');
            if !COMMON_WORDS.contains(&stem) {
                *counts.entry(stem.into()).or_default() += 1.0;
            }
        }
        Self(counts)
    }

    /// The cosine of the two texts' counts, from 0 to 1.
    fn likeness(&self, other: &Self) -> f32 {
        let dot = |a: &Self, b: &Self| -> f32 {
            let shared =
                a.0.iter()
                    .filter_map(|(word, count)| Some(count * b.0.get(word)?));
            shared.sum()
        };
        dot(self, other) / (dot(self, self) * dot(other, other)).sqrt().max(1.0)
    }
}

struct Candidate<T> {
    item: T,
    likeness: f32,
    value: f32,
}

/// Best first, by likeness and value in equal parts. The closest candidate's likeness counts as 1,
/// since a long topic makes every cosine small.
fn ranked<T>(mut candidates: Vec<Candidate<T>>) -> Vec<T> {
    let closest = candidates
        .iter()
        .map(|it| it.likeness)
        .fold(f32::EPSILON, f32::max);
    let merit = |it: &Candidate<T>| it.likeness / closest + it.value;
    candidates.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    candidates.into_iter().map(|it| it.item).collect()
}

#[cfg(test)]
mod tests {
    use lineage::Version;
    use serde_json::json;

    use super::*;

    /// A model's version that added one mechanic, drawn from these entries.
    pub fn version(number: u32, reward: f32, drawn_from: &[&str]) -> Version {
        let mechanic = json!({"name": "new", "title": "", "hint": "", "since": number, "drawn_from": drawn_from});
        let version = json!({
            "id": "", "number": number, "source": "", "mechanics": [mechanic],
            "plan": {"preserve": [], "add": [], "remove": [], "recombine": []},
            "signals": {}, "gates": {"runtime": 1, "playability": 1}, "reward": reward,
            "evidence": [], "notes": [],
            "authorship": {
                "model": "", "format": "html", "standing": "written", "title": "", "concept": "",
                "code": {}, "changed": [], "iterations": [], "worked": [], "failed": [],
            },
        });
        serde_json::from_value(version).unwrap()
    }

    #[test]
    fn likeness_and_value_both_count() {
        let topic = Words::of("The player dodges falling stars");
        let candidates = [
            ("far", "A score for the player", 0.6),
            ("near", "a star", 0.1),
            ("proven", "star", 0.5),
        ];
        let candidates = candidates.map(|(item, text, value)| Candidate {
            item,
            likeness: topic.likeness(&Words::of(text)),
            value,
        });
        assert_eq!(ranked(candidates.into()), ["proven", "near", "far"]);
    }
}
