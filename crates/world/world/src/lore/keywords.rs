//! Finds words of the lore in what the game master typed, and the game master's in the lore.

use serde::Deserialize;

use super::{Piece, Text};
use crate::model::{Language, fold};

/// The folded words of `text`, with one space before and after each.
pub fn spaced(text: &str) -> String {
    let folded = fold(text);
    let words = folded.split(|it: char| !it.is_alphanumeric());
    let words = words.filter(|it| !it.is_empty());
    words.fold(" ".into(), |all, word| all + word + " ")
}

/// Words or phrases, separated by commas. Each matches whole words, whatever their case or accents.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "String")]
pub struct Keywords(Vec<String>);

impl From<String> for Keywords {
    fn from(list: String) -> Self {
        Self(list.split(',').map(spaced).filter(|it| it != " ").collect())
    }
}

/// The entry that has the earliest keyword of `text`.
pub fn first_named<'a, T>(
    entries: &'a [T],
    words: fn(&T) -> &Keywords,
    text: &str,
) -> Option<&'a T> {
    let text = spaced(Some(text).filter(|it| !it.is_empty())?);
    let found = entries.iter().filter_map(|it| {
        let places = words(it).0.iter().filter_map(|word| text.find(word));
        Some((places.min()?, it))
    });
    found.min_by_key(|it| it.0).map(|it| it.1)
}

impl Keywords {
    /// One noun, in the singular and the plural.
    pub fn of_noun(noun: &str) -> Self {
        const PLURALS: [(&str, &str); 9] = [
            ("ves", "f"),
            ("ies", "y"),
            ("men", "man"),
            ("oes", "ao"),
            ("ches", "ch"),
            ("xes", "x"),
            ("res", "r"),
            ("ns", "m"),
            ("s", ""),
        ];
        let noun = spaced(noun);
        let noun = noun.trim();
        let mut forms = noun.to_owned();
        for (from, to) in PLURALS.into_iter().flat_map(|it| [it, (it.1, it.0)]) {
            if let Some(stem) = noun.strip_suffix(from).filter(|it| it.len() > 2) {
                forms.extend([",", stem, to]);
            }
        }
        forms.into()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, more: &Self) {
        self.0.extend_from_slice(&more.0);
    }

    pub fn shares_one_with(&self, other: &Self) -> bool {
        self.0.iter().any(|it| other.0.contains(it))
    }

    /// Whether `text` is one of them, and nothing more.
    pub fn has(&self, text: &str) -> bool {
        self.0.contains(&spaced(text))
    }

    pub fn are_in(&self, text: &str) -> bool {
        !self.is_empty() && self.are_in_spaced(&spaced(text))
    }

    pub fn are_in_spaced(&self, spaced: &str) -> bool {
        self.0.iter().any(|it| spaced.contains(it))
    }

    /// Whether one can be heard inside an invented name, which is folded.
    pub fn sound_in(&self, name: &str) -> bool {
        self.0.iter().any(|it| name.contains(it.trim()))
    }

    /// Whether `text` has none of them, in either language. Its parts and choices are judged when
    /// they are drawn.
    pub fn spare(&self, text: &Text) -> bool {
        let pieces = [Language::Portuguese, Language::English].map(|it| text.pieces(it));
        let mut words = pieces.into_iter().flatten().filter_map(Piece::words);
        self.is_empty() || !words.any(|it| self.are_in(it))
    }
}
