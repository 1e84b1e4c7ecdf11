//! A game's words in English and Portuguese, and how typed words are matched against them.

use std::sync::LazyLock;

use rules::Phrasebook;
use serde::Serialize;
use ts_rs::TS;

pub static PORTUGUESE: LazyLock<Phrasebook> = LazyLock::new(|| {
    let parts = crate::archive::SHIPPED_PARTS.phrasebook();
    Phrasebook::read(&(parts + include_str!("../../../../content/evolve/pt.txt")))
});

/// Words that say nothing about a game, in both languages.
const FILLER: &str = "a an the and with of in on at to for from by is are that who which where \
    it its my your you i me some game like vs versus against make about \
    um uma o os as e com de do da dos das no na nos nas em para por que contra jogo tipo como";

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[ts(export_to = "studio/")]
pub struct LocalisedText {
    pub en: String,
    pub pt: String,
}

impl LocalisedText {
    /// Calls `say` once with each phrasebook.
    pub fn by(say: impl Fn(&Phrasebook) -> String) -> Self {
        Self {
            en: say(&Phrasebook::default()),
            pt: say(&PORTUGUESE),
        }
    }

    pub fn title(name: &str) -> Self {
        Self::by(|book| book.title(name))
    }

    /// A model's or a user's own words, which are the same in both languages.
    pub fn as_written(text: &str) -> Self {
        Self::by(|_| text.into())
    }
}

/// A text's words, in lower case, without accents and without filler words.
pub fn words_of(text: &str) -> Vec<String> {
    let plain = |letter| {
        let mut accented = "áàâãéêíóôõúüç".chars().zip("aaaaeeiooouuc".chars());
        accented.find(|it| it.0 == letter).map_or(letter, |it| it.1)
    };
    // An accent may be a separate combining character after its letter.
    let letters = text
        .chars()
        .filter(|it| !('\u{300}'..='\u{36F}').contains(it));
    let text: String = letters.flat_map(char::to_lowercase).map(plain).collect();
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words
        .filter(|word| !word.is_empty() && FILLER.split(' ').all(|it| it != *word))
        .map(String::from)
        .collect()
}

/// Whether two words differ at most as a plural does from its singular, or "flapping" from "flap".
pub(crate) fn is_same_word(a: &str, b: &str) -> bool {
    let is_plural = |long: &str, short: &str| match long.strip_prefix(short) {
        Some(ending) => ["", "s"].contains(&ending) || (ending == "es" && short.len() > 3),
        None => long
            .strip_suffix("ies")
            .is_some_and(|stem| short.strip_suffix('y') == Some(stem)),
    };
    let is_doing = |long: &str, short: &str| {
        let stem = long.strip_suffix("ing").filter(|it| it.len() > 3);
        stem.is_some_and(|stem| match stem.strip_prefix(short) {
            Some(rest) => rest.len() < 2 && short.ends_with(rest),
            None => short.strip_suffix('e') == Some(stem),
        })
    };
    is_plural(a, b) || is_plural(b, a) || is_doing(a, b) || is_doing(b, a)
}
