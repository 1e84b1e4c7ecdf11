//! Sentences with slots, and the articles, contractions and agreement that fill them correctly.

use std::borrow::Cow;
use std::ops::BitOr;

use serde::Deserialize;

use crate::model::Language;

/// Who or what a sentence can mention.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Npc,
    Other,
    Ruler,
    Heir,
    City,
    Near,
    Realm,
    Foe,
    Lair,
    Monster,
    Place,
    Faction,
    Good,
    Name,
    Coins,
}

const SLOTS: [(&str, Slot); 15] = [
    ("npc", Slot::Npc),
    ("other", Slot::Other),
    ("ruler", Slot::Ruler),
    ("heir", Slot::Heir),
    ("city", Slot::City),
    ("near", Slot::Near),
    ("realm", Slot::Realm),
    ("foe", Slot::Foe),
    ("lair", Slot::Lair),
    ("monster", Slot::Monster),
    ("place", Slot::Place),
    ("faction", Slot::Faction),
    ("good", Slot::Good),
    ("name", Slot::Name),
    ("coins", Slot::Coins),
];

/// The slots that some text fills, and those among them whose gender it must know.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slots {
    used: u16,
    gendered: u16,
}

impl Slots {
    pub fn of(slots: &[Slot]) -> Self {
        Self {
            used: slots.iter().fold(0, |all, &slot| all | 1 << slot as u16),
            gendered: 0,
        }
    }

    pub fn is_empty(self) -> bool {
        self.used == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Slot> {
        SLOTS
            .into_iter()
            .map(|it| it.1)
            .filter(move |&it| self.has(it))
    }

    pub fn has(self, slot: Slot) -> bool {
        self.used & 1 << slot as u16 != 0
    }

    pub fn agrees_with(self, slot: Slot) -> bool {
        self.gendered & 1 << slot as u16 != 0
    }

    pub fn within(self, offered: Self) -> bool {
        self.used & !offered.used == 0
    }
}

impl BitOr for Slots {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            used: self.used | other.used,
            gendered: self.gendered | other.gendered,
        }
    }
}

/// What fills a slot.
#[derive(Clone, Default)]
pub struct Noun<'a> {
    pub text: Cow<'a, str>,
    /// Whether it takes an article: "o Lobo", but "Maria".
    pub article: bool,
    pub feminine: bool,
}

impl<'a> Noun<'a> {
    pub fn proper(text: impl Into<Cow<'a, str>>) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }

    pub fn with_article(article: &str, text: impl Into<Cow<'a, str>>) -> Self {
        Self {
            text: text.into(),
            article: true,
            feminine: article == "a",
        }
    }

    /// Picks from "masculine|feminine" the wording that agrees with this noun.
    pub fn agreeing<'w>(&self, wordings: &'w str) -> &'w str {
        let mut wordings = wordings.split('|');
        wordings.nth(self.feminine.into()).unwrap_or_default()
    }
}

/// "a Torre Caída" as `("a", "Torre Caída")`. The article is empty if there is none.
pub fn split_article(phrase: &str) -> (&str, &str) {
    let split = phrase.split_once(' ');
    split
        .filter(|(first, _)| matches!(*first, "o" | "a" | "the"))
        .unwrap_or(("", phrase))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Definite,
    Indefinite,
    Bare,
}

#[derive(Clone, Debug)]
pub enum Piece {
    Words(String),
    Noun(Slot, Form),
    /// The wordings, as "masculine|feminine".
    Agree(Slot, String),
}

impl Piece {
    /// The piece's words, if they are the same however the slots are filled.
    pub fn plain(&self) -> Option<&str> {
        self.words().filter(|_| matches!(self, Self::Words(_)))
    }

    pub fn words(&self) -> Option<&str> {
        match self {
            Self::Words(words) | Self::Agree(_, words) => Some(words),
            Self::Noun(..) => None,
        }
    }
}

/// One text in Portuguese and in English. Both are chosen together, so the language cannot
/// change the world.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Text {
    versions: [Vec<Piece>; 2],
    pub slots: Slots,
}

impl TryFrom<Vec<String>> for Text {
    type Error = String;

    fn try_from(versions: Vec<String>) -> Result<Self, String> {
        let [portuguese, english] = &versions[..] else {
            return Err("write a text as [\"in Portuguese\", \"in English\"]".into());
        };
        let versions = [parse(portuguese)?, parse(english)?];
        let slots = versions
            .iter()
            .flatten()
            .fold(Slots::default(), |all, piece| match piece {
                Piece::Words(_) => all,
                Piece::Noun(slot, _) => all | Slots::of(&[*slot]),
                Piece::Agree(slot, _) => {
                    all | Slots {
                        used: 1 << *slot as u16,
                        gendered: 1 << *slot as u16,
                    }
                }
            });
        Ok(Self { versions, slots })
    }
}

fn parse(mut rest: &str) -> Result<Vec<Piece>, String> {
    let slot = |name: &str| {
        let known = SLOTS
            .iter()
            .find(|(known, _)| *known == name)
            .map(|&(_, slot)| slot);
        known.ok_or_else(|| {
            format!(
                "{{{name}}} is not a slot. The slots are {}",
                SLOTS.map(|s| s.0).join(", ")
            )
        })
    };
    let mut pieces = Vec::new();
    while let Some((words, opened)) = rest.split_once('{') {
        let (inside, after) = opened.split_once('}').ok_or("a { is never closed")?;
        pieces.push(Piece::Words(words.into()));
        pieces.push(if let Some((left, feminine)) = inside.split_once('|') {
            let (name, masculine) = left.split_once(':').unwrap_or(("npc", left));
            Piece::Agree(slot(name)?, [masculine, feminine].join("|"))
        } else if let Some(name) = inside.strip_suffix(".one") {
            Piece::Noun(slot(name)?, Form::Indefinite)
        } else if let Some(name) = inside.strip_suffix(".bare") {
            Piece::Noun(slot(name)?, Form::Bare)
        } else {
            Piece::Noun(slot(inside)?, Form::Definite)
        });
        rest = after;
    }
    pieces.push(Piece::Words(rest.into()));
    Ok(pieces)
}

impl Text {
    pub fn pieces(&self, language: Language) -> &[Piece] {
        &self.versions[language as usize]
    }

    /// The masculine and the feminine of a trade or a title.
    pub fn genders(&self, language: Language) -> [String; 2] {
        [false, true].map(|feminine| {
            self.fill(language, |_| Noun {
                feminine,
                ..Noun::default()
            })
        })
    }

    /// Fills the slots without making a template, for a phrase that mentions no record. The first
    /// letter is not capitalised.
    pub fn fill<'a>(&self, language: Language, noun: impl Fn(Slot) -> Noun<'a>) -> String {
        let mut text = String::new();
        for piece in &self.versions[language as usize] {
            let start = text.len();
            match piece {
                Piece::Words(words) => {
                    text.push_str(words);
                    continue;
                }
                Piece::Agree(slot, wordings) => text.push_str(noun(*slot).agreeing(wordings)),
                Piece::Noun(slot, form) => mention(&mut text, language, &noun(*slot), *form),
            }
            if text.get(..start).is_some_and(opens_sentence) {
                capitalise_from(&mut text, start);
            }
        }
        text
    }
}

/// Whether what follows `before` begins with a capital.
pub fn opens_sentence(before: &str) -> bool {
    let marks = [". ", "! ", "? ", "“"];
    marks.iter().any(|mark| before.ends_with(mark))
}

/// Makes a capital of the letter at byte `start`.
pub fn capitalise_from(text: &mut String, start: usize) {
    let first = text.get(start..).and_then(|rest| rest.chars().next());
    if let Some(first) = first.filter(|it| it.is_lowercase()) {
        let capital = first.to_uppercase().to_string();
        text.replace_range(start..start + first.len_utf8(), &capital);
    }
}

/// Adds `noun` with its article, which may contract with the last word of `text`.
pub fn mention(text: &mut String, language: Language, noun: &Noun, form: Form) {
    let ending = if noun.feminine { "a " } else { "o " };
    match (language, form) {
        _ if !noun.article => {}
        (_, Form::Bare) => {}
        (Language::English, Form::Definite) => text.push_str("the "),
        (Language::English, Form::Indefinite) => {
            let vowel = noun.text.starts_with(|first| "aeiouAEIOU".contains(first));
            text.push_str(if vowel { "an " } else { "a " });
        }
        (Language::Portuguese, Form::Indefinite) => {
            text.push_str(if noun.feminine { "uma " } else { "um " })
        }
        (Language::Portuguese, Form::Definite) => {
            let before = text.strip_suffix(' ').unwrap_or("");
            let preposition = before.rsplit([' ', '“']).next().unwrap_or("");
            let (stem, ending) = match (preposition, noun.feminine) {
                ("de", _) => ("d", ending),
                ("De", _) => ("D", ending),
                ("em", _) => ("n", ending),
                ("Em", _) => ("N", ending),
                ("por", _) => ("pel", ending),
                ("Por", _) => ("Pel", ending),
                ("a", false) => ("a", ending),
                ("A", false) => ("A", ending),
                ("a", true) => ("à", " "),
                ("A", true) => ("À", " "),
                _ => ("", ending),
            };
            if !stem.is_empty() {
                text.truncate(before.len() - preposition.len());
            }
            text.push_str(stem);
            text.push_str(ending);
        }
    }
    text.push_str(&noun.text);
}

pub fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    capitalise_from(&mut text, 0);
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn say(template: &str, language: Language) -> String {
        let text = Text::try_from(vec![template.to_owned(); 2]).unwrap();
        text.fill(language, |slot| match slot {
            Slot::Lair => Noun::with_article("a", "Torre"),
            Slot::Monster => Noun::with_article("o", "Ogro"),
            _ => Noun {
                feminine: true,
                ..Noun::proper("Iná")
            },
        })
    }

    #[test]
    fn portuguese_prepositions_contract_with_articles_only() {
        assert_eq!(
            say(
                "Em {lair}, de {npc} a {lair}, a {monster}, por {monster}, onde {lair}",
                Language::Portuguese
            ),
            "Na Torre, de Iná à Torre, ao Ogro, pelo Ogro, onde a Torre"
        );
    }

    #[test]
    fn words_agree_with_their_slot_and_sentences_begin_in_capitals() {
        assert_eq!(
            say(
                "{npc} foi pres{o|a}. {monster.one} foi vist{monster:o|a}.",
                Language::Portuguese
            ),
            "Iná foi presa. Um Ogro foi visto."
        );
        assert_eq!(
            say(
                "{npc} ran. {he|she} saw {monster.one} at {lair}.",
                Language::English
            ),
            "Iná ran. She saw an Ogro at the Torre."
        );
    }
}
