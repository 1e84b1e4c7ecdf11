//! The kinds of thing that a note can be, and the words for them, from `content/ferry/kinds.toml`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;
use world::Lore;
use world::model::{ArticleKind, Collection, Language, fold};

use crate::columns::{COLUMNS, List, bare};
use crate::secrecy::Words;

/// The most words in one of the file's phrases.
const PHRASE_WORDS: usize = 4;
/// Plural endings, each with its singular's.
const PLURALS: [(&str, &str); 7] = [
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("oes", "ao"),
    ("aes", "ao"),
    ("is", "l"),
    ("ns", "m"),
];

pub static KINDS: LazyLock<Kinds> = LazyLock::new(|| {
    let mut all: Kinds = toml::from_str(include_str!("../../../../content/ferry/kinds.toml"))
        .unwrap_or_else(|error| panic!("the built-in kinds: {error}"));
    for (kind, it) in all.kind.iter().enumerate() {
        let each = |words: &str| words.split_terminator(',').map(bare).collect::<Vec<_>>();
        for (words, sense) in [
            (&it.pt, Sense::Portuguese),
            (&it.en, Sense::English),
            (&it.vague, Sense::Vague),
            (&it.nouns, Sense::Noun),
        ] {
            for word in each(words) {
                all.words.entry(word).or_insert((kind, sense));
            }
        }
        for (keys, is_sure) in [(&it.fields, false), (&it.sure_fields, true)] {
            all.fields
                .extend(each(keys).into_iter().map(|key| (key, (kind, is_sure))));
        }
        all.link_keys
            .extend(each(&it.linked_as).into_iter().map(|key| (key, kind)));
    }
    all
});

#[derive(Deserialize)]
pub struct Kinds {
    pub qualifiers: Words,
    pub indexes: Words,
    pub templates: Words,
    pub type_keys: Words,
    pub summaries: Words,
    pub for_players: Words,
    placeholders: Words,
    joiners: Words,
    pub dead: Words,
    pub sides: Words,
    pub streets: Words,
    pub town_endings: Words,
    pub aspects: Words,
    pub kind: Vec<Kind>,
    #[serde(skip)]
    words: HashMap<String, (usize, Sense)>,
    /// For each bare key, its kind and whether it is a sure sign of it.
    #[serde(skip)]
    pub fields: HashMap<String, (usize, bool)>,
    #[serde(skip)]
    pub link_keys: HashMap<String, usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kind {
    pub key: String,
    pub list: Collection,
    #[serde(default)]
    pub article: String,
    #[serde(default)]
    pub narrows: String,
    #[serde(default)]
    pub holds_others: bool,
    pt: String,
    en: String,
    #[serde(default)]
    vague: String,
    #[serde(default)]
    nouns: String,
    #[serde(default)]
    fields: String,
    #[serde(default)]
    sure_fields: String,
    #[serde(default)]
    linked_as: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sense {
    Portuguese,
    English,
    /// Like "location", which may be a town too.
    Vague,
    /// Like "wizard", which says what a person is.
    Noun,
}

/// A word for a kind, as some text used it.
#[derive(Clone, Copy)]
pub struct Meaning {
    /// The kind's place in [`Kinds::kind`].
    pub kind: usize,
    pub sense: Sense,
    pub is_plural: bool,
}

impl Meaning {
    pub fn vague(key: &str) -> Self {
        Self {
            kind: KINDS.keyed(key),
            sense: Sense::Vague,
            is_plural: false,
        }
    }

    pub fn is_one_of(self, keys: &[&str]) -> bool {
        keys.contains(&KINDS.kind[self.kind].key.as_str())
    }

    pub fn is_a_place(self) -> bool {
        self.is_one_of(&["place"]) || KINDS.kind[self.kind].narrows == "place"
    }

    /// Whether it says "NPC" or "villain", where "character" and "wizard" may be a hero too.
    pub fn is_npc(self) -> bool {
        self.is_one_of(&["person"]) && !matches!(self.sense, Sense::Vague | Sense::Noun)
    }
}

/// The words of `text`, folded.
pub fn words(text: &str) -> Vec<String> {
    let folded = fold(text);
    let words = folded.split(|it: char| !it.is_alphanumeric());
    words.filter(|it| !it.is_empty()).map(Into::into).collect()
}

/// `text` with a space before each capital that follows a small letter, as in "ImportantNPCs".
pub fn spaced(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    spaced
}

/// In "City of Sails" and "Guilda dos Ladrões", the word that says what it is stands before these.
pub fn is_joiner(word: &str) -> bool {
    KINDS.joiners.has(word)
}

/// Whether `word`, or its singular, is one of `known`.
pub fn is_among(known: &Words, word: &str) -> bool {
    known.has(word) || word.strip_suffix('s').is_some_and(|it| known.has(it))
}

impl Kinds {
    pub fn keyed(&self, key: &str) -> usize {
        let found = self.kind.iter().position(|it| it.key == key);
        found.expect("the code names only kinds that the file has")
    }

    /// The meaning of a bare word or phrase.
    pub fn word(&self, word: &str) -> Option<Meaning> {
        let singular = |&(plural, singular): &(&str, &str)| {
            self.words
                .get(&[word.strip_suffix(plural)?, singular].concat())
        };
        let (&(kind, sense), is_plural) = match self.words.get(word) {
            Some(found) => (
                found,
                word.ends_with('s') && word != "deus" || word == "people",
            ),
            None => (PLURALS.iter().find_map(singular)?, true),
        };
        Some(Meaning {
            kind,
            sense,
            is_plural,
        })
    }

    /// The meaning of a word such as "village" in "the village of Ford". A capital is another's.
    pub fn polity(&self, word: &str) -> Option<Meaning> {
        let meaning = self.word(word).filter(|_| word != "capital");
        meaning.filter(|it| !it.is_plural && it.is_one_of(&["city", "kingdom"]))
    }

    /// The meaning of a phrase's head, which is its end in English and its start in Portuguese.
    pub fn head(&self, words: &[String]) -> Option<Meaning> {
        if let Some(whole) = self.word(&words.concat()) {
            return Some(whole);
        }
        let lengths = (1..=words.len().min(PHRASE_WORDS)).rev();
        let start = lengths
            .clone()
            .find_map(|length| self.word(&words[..length].concat()));
        let words = &words[..words
            .iter()
            .position(|it| is_joiner(it))
            .unwrap_or(words.len())];
        let end = lengths
            .filter(|&length| length <= words.len())
            .find_map(|length| self.word(&words[words.len() - length..].concat()));
        end.or(start.filter(|it| it.sense != Sense::English))
    }

    /// Whether a value says only that there is none, like "Unknown" or "?".
    pub fn is_placeholder(&self, value: &str) -> bool {
        let word = bare(value);
        word.is_empty() || self.placeholders.has(&word)
    }
}

/// Where a note or a row goes: a list and, for the articles, a kind of them.
#[derive(Clone)]
pub struct Sort {
    pub list: &'static List,
    pub article: String,
}

impl Sort {
    pub fn of(list: Collection, article: &str) -> Self {
        Self {
            list: COLUMNS
                .of(list)
                .expect("each list that is imported has columns"),
            article: article.into(),
        }
    }

    pub fn of_kind(kind: usize) -> Self {
        Self::of(KINDS.kind[kind].list, &KINDS.kind[kind].article)
    }

    /// Reads [`Self::value`], `article:WORD`, or any word for a list or a kind.
    pub fn named(name: &str) -> Option<Self> {
        let (list, article) = name.split_once(':').unwrap_or((name, ""));
        match (COLUMNS.called(list), KINDS.word(&bare(name))) {
            (Some(list), _) => Some(Self::of(list.key, article.trim())),
            (None, Some(meaning)) if meaning.kind == KINDS.keyed("other") => {
                Some(Self::of(Collection::Articles, name))
            }
            (None, meaning) => Some(Self::of_kind(meaning?.kind)),
        }
    }

    /// The sort as a choice gives it.
    pub fn value(&self) -> String {
        match self.article.as_str() {
            "" => self.list.key.key().into(),
            article => format!("{}:{article}", self.list.key.key()),
        }
    }

    pub fn label(&self, lore: &Lore, language: Language) -> String {
        let list = lore.word(language, self.list.key.key());
        match ArticleKind::from(self.article.clone()) {
            ArticleKind::Other(word) if word.is_empty() => list.into(),
            ArticleKind::Other(word) => format!("{list}: {word}"),
            kind => format!("{list}: {}", lore.word(language, kind.token())),
        }
    }
}
