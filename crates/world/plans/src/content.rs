//! The tables in content/plans, and dealing from them without repeating.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rng::Dice;
use serde::Deserialize;
use world::model::{Difficulty, Harm, Language, fold};
use world::{Lore, Text};

macro_rules! content {
    ($($name:literal),*) => {
        [$(include_str!(concat!("../../../../content/plans/", $name, ".toml"))),*].concat()
    };
}

pub static WORDS: LazyLock<Lore> = LazyLock::new(|| Lore::of_words(&content!("words")));

static TABLES: LazyLock<BTreeMap<String, Vec<Entry>>> = LazyLock::new(|| {
    let text = content!(
        "sites",
        "rooms",
        "histories",
        "hazards",
        "people",
        "treasure"
    );
    toml::from_str(&text).unwrap_or_else(|error| panic!("content/plans: {error}"))
});

pub fn say(language: Language, key: &str, values: &[&str]) -> String {
    WORDS.phrase(language, key, values)
}

/// Each table's file says what its `with` and its texts are.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entry {
    /// The tags that it suits, or none if it suits all.
    pub when: String,
    pub with: String,
    pub pt: Vec<String>,
    pub en: Vec<String>,
}

pub fn table(name: &str) -> &'static [Entry] {
    TABLES.get(name).map_or(&[], Vec::as_slice)
}

impl Entry {
    pub fn fits(&self, tags: &[&str]) -> bool {
        self.when.is_empty() || self.when.split(' ').any(|it| tags.contains(&it))
    }

    /// Whether `text` holds one of the phrases in its `when`, which are separated by commas.
    pub fn is_named_in(&self, text: &str) -> bool {
        let text = fold(text);
        let is_whole = |(at, phrase): (usize, &str)| {
            !text[..at].ends_with(char::is_alphabetic)
                && !text[at + phrase.len()..].starts_with(char::is_alphabetic)
        };
        self.when
            .split(", ")
            .any(|it| text.match_indices(it).any(is_whole))
    }

    pub fn has(&self, word: &str) -> bool {
        self.with.split(' ').any(|it| it == word)
    }

    /// The number after `name=` in its `with`.
    pub fn number(&self, name: &str) -> Option<u32> {
        let mut values = self.with.split(' ').filter_map(|it| it.split_once('='));
        values.find(|it| it.0 == name)?.1.parse().ok()
    }

    pub fn difficulty(&self) -> Option<Difficulty> {
        use Difficulty::*;
        let all = [("easy", Easy), ("medium", Medium), ("hard", Hard)];
        all.into_iter().find(|it| self.has(it.0)).map(|it| it.1)
    }

    pub fn harm(&self) -> Option<Harm> {
        use Harm::*;
        let all = [("light", Light), ("serious", Serious), ("deadly", Deadly)];
        all.into_iter().find(|it| self.has(it.0)).map(|it| it.1)
    }

    pub fn text(&self, index: usize) -> Result<Text, String> {
        let versions = [&self.pt, &self.en].map(|it| it.get(index).cloned());
        Text::try_from(versions.into_iter().flatten().collect::<Vec<_>>())
    }
}

/// A shuffled table. What is drawn goes to the bottom.
pub struct Deck(Vec<&'static Entry>);

impl Deck {
    pub fn new(name: &str, dice: &Dice) -> Self {
        let mut cards: Vec<_> = table(name).iter().collect();
        dice.stream(name).shuffle(&mut cards);
        Self(cards)
    }

    pub fn draw(&mut self, wanted: &dyn Fn(&Entry) -> bool) -> Option<&'static Entry> {
        let card = self.0.remove(self.0.iter().position(|it| wanted(it))?);
        self.0.push(card);
        Some(card)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_of_a_table_has_the_same_texts_in_both_languages() {
        for (name, entries) in TABLES.iter() {
            for entry in entries {
                let count = entries[0].en.len();
                assert_eq!(
                    [entry.pt.len(), entry.en.len()],
                    [count; 2],
                    "{name}: {:?}",
                    entry.en
                );
                for index in 0..count {
                    let error = entry.text(index).err();
                    assert_eq!(error, None, "{name}: {}", entry.en[index]);
                }
            }
        }
    }

    #[test]
    fn a_line_to_read_aloud_mentions_no_record() {
        let lines = table("room").iter().chain(table("site"));
        for text in lines.flat_map(|it| [&it.pt[..2], &it.en[..2]]).flatten() {
            assert!(
                text.split('{').skip(1).all(|it| it.starts_with('~')),
                "{text}"
            );
        }
    }
}
