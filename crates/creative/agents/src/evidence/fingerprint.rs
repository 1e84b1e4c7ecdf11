//! A mechanic as the archive keeps it, for telling how new another one is.

use serde::{Deserialize, Serialize};

use super::rulebook::Rule;

const FORMAT: u32 = 1;

/// The shapes of a mechanic's rules, which survive renaming, retuning and reordering.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    format: u32,
    /// Sorted, with repeats.
    rules: Vec<String>,
}

impl Fingerprint {
    pub(super) fn of(rules: &[&Rule]) -> Self {
        let mut rules: Vec<_> = rules
            .iter()
            .filter(|it| it.counts())
            .map(|it| it.shape.clone())
            .collect();
        rules.sort();
        Self {
            format: FORMAT,
            rules,
        }
    }

    /// How many of its rules the nearest of `known` lacks.
    pub(super) fn distance(&self, known: &[Self]) -> usize {
        let lacking = |other: &Self| {
            let mut theirs = other.rules.iter().peekable();
            let is_lacking = |rule: &&String| {
                while theirs.next_if(|it| it < rule).is_some() {}
                theirs.next_if_eq(rule).is_none()
            };
            self.rules.iter().filter(is_lacking).count()
        };
        known.iter().map(lacking).min().unwrap_or(self.rules.len())
    }
}

/// The fingerprint of a mechanic with no rules.
impl Default for Fingerprint {
    fn default() -> Self {
        Self::of(&[])
    }
}
