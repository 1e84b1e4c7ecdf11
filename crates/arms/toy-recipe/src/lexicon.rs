//! The words in `content/toys`, and what each does to a recipe. That folder's README has the syntax.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::Recipe;
use crate::recipe::Setting;

/// The columns of an entry, in order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tongue {
    English,
    Portuguese,
    Japanese,
}

/// What sort of word an entry is. A later sort overrides an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    Creature,
    Job,
    Quality,
    Colour,
    Part,
}

pub struct Entry {
    pub sort: Sort,
    columns: Vec<&'static str>,
    pub settings: Vec<Setting>,
    /// What also holds for a monster with no job, such as going on all fours.
    pub wild: Vec<Setting>,
}

impl Entry {
    pub fn words(&self, tongue: Tongue) -> impl Iterator<Item = &'static str> + use<> {
        let column = self.columns.get(tongue as usize).copied();
        let words = column.unwrap_or_default().split(',').map(str::trim);
        words.filter(|word| !word.is_empty())
    }

    /// Its first word.
    pub fn name(&self, tongue: Tongue) -> &'static str {
        self.words(tongue).next().unwrap_or_default()
    }

    pub fn apply(&self, recipe: &mut Recipe) {
        self.settings.iter().for_each(|&it| recipe.set(it));
    }
}

pub struct Lexicon {
    pub entries: Vec<Entry>,
    /// From each word, and its [`key`], to its entry's position.
    index: HashMap<String, (usize, Tongue)>,
}

pub static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let mut entries = Vec::new();
    for (sort, text) in [
        (
            Sort::Creature,
            include_str!("../../../../content/toys/creatures.txt"),
        ),
        (Sort::Job, include_str!("../../../../content/toys/jobs.txt")),
        (
            Sort::Quality,
            include_str!("../../../../content/toys/qualities.txt"),
        ),
        (
            Sort::Colour,
            include_str!("../../../../content/toys/colours.txt"),
        ),
        (
            Sort::Part,
            include_str!("../../../../content/toys/parts.txt"),
        ),
    ] {
        for line in lines(text) {
            entries.push(parse(sort, line, &entries));
        }
    }
    let mut index = HashMap::new();
    for (nth, entry) in entries.iter().enumerate() {
        for tongue in [Tongue::English, Tongue::Portuguese, Tongue::Japanese] {
            for word in entry.words(tongue) {
                for key in [key(word), word.to_lowercase()] {
                    index.entry(key).or_insert((nth, tongue));
                }
            }
        }
    }
    Lexicon { entries, index }
});

impl Lexicon {
    /// The word as it is spelt comes first, since a "boné" is no "bone".
    pub fn find(&self, word: &str) -> Option<(&Entry, Tongue)> {
        let spelt = self.index.get(&word.to_lowercase());
        let &(nth, tongue) = spelt.or_else(|| self.index.get(&key(word)))?;
        Some((&self.entries[nth], tongue))
    }

    pub fn of_sort(&self, sort: Sort) -> Vec<&Entry> {
        self.entries.iter().filter(|it| it.sort == sort).collect()
    }
}

/// The lines that are neither blank nor comments.
pub fn lines(text: &'static str) -> impl Iterator<Item = &'static str> {
    text.lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// # Panics
/// If the line is wrong. Every line is built in, and the tests read them all.
pub fn parse(sort: Sort, line: &'static str, earlier: &[Entry]) -> Entry {
    let (words, changes) = line.split_once('>').unwrap_or((line, ""));
    let (mut settings, mut wild) = (Vec::new(), Vec::new());
    let setting = |text| Setting::parse(text).unwrap_or_else(|error| panic!("{line}: {error}"));
    for change in changes.split_whitespace() {
        if let Some(name) = change.strip_prefix('@') {
            let name = name.replace('-', " ");
            let base = earlier.iter().find(|it| it.name(Tongue::English) == name);
            let base = base.unwrap_or_else(|| panic!("{line}: no earlier entry is {name}"));
            settings.extend(&base.settings);
            wild.extend(&base.wild);
        } else if let Some(change) = change.strip_prefix('!') {
            wild.push(setting(change));
        } else {
            settings.push(setting(change));
        }
    }
    Entry {
        sort,
        columns: words.split('|').collect(),
        settings,
        wild,
    }
}

/// A letter in lower case and without its accent. Hiragana become katakana.
pub fn plain(letter: char) -> char {
    match letter.to_lowercase().next().unwrap_or(letter) {
        'à'..='å' => 'a',
        'ç' => 'c',
        'è'..='ë' => 'e',
        'ì'..='ï' => 'i',
        'ñ' => 'n',
        'ò'..='ö' => 'o',
        'ù'..='ü' => 'u',
        kana @ 'ぁ'..='ゖ' => char::from_u32(u32::from(kana) + 0x60).unwrap_or(kana),
        other => other,
    }
}

/// What a word or phrase is looked up by: its plain letters alone.
pub fn key(text: &str) -> String {
    text.chars()
        .filter(|it| it.is_alphanumeric())
        .map(plain)
        .collect()
}

#[test]
fn no_word_has_two_meanings() {
    let mut repeated = Vec::new();
    for entry in &LEXICON.entries {
        for tongue in [Tongue::English, Tongue::Portuguese, Tongue::Japanese] {
            assert!(!entry.name(tongue).is_empty(), "{:?}", entry.columns);
            let is_anothers = |word: &&str| !std::ptr::eq(LEXICON.find(word).unwrap().0, entry);
            repeated.extend(entry.words(tongue).filter(is_anothers));
        }
    }
    assert_eq!(repeated, [""; 0]);
}
