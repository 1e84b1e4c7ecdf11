//! A text of the lore, as it is written and parsed: words, slots, parts and choices.

use std::sync::Arc;

use serde::Deserialize;

use super::grammar::{Form, Noun, capitalise_from, mention, opens_sentence};
use super::slots::{Slot, Slots};
use crate::model::Language;

/// How deep choices may lie inside each other.
const MAX_NESTING: usize = 6;

/// Whom a piece names, or agrees with.
#[derive(Clone, Debug)]
pub enum Role {
    Slot(Slot),
    /// `{$name}`, which the calling code supplies.
    Given(String),
}

#[derive(Clone, Debug)]
pub enum Piece {
    Words(String),
    Noun(Role, Form),
    /// The wordings, as "masculine|feminine".
    Agree(Role, String),
    Part(Box<PartUse>),
    Choice(Choice),
}

/// `{@relic2.clue.one}`, or `{@relic:o|a}`.
#[derive(Clone, Debug)]
pub struct PartUse {
    pub part: String,
    /// Uses with the same number share one entry.
    pub number: u32,
    pub facet: String,
    pub form: Form,
    /// Wordings that agree with the entry, and stand in its place.
    pub wordings: Option<String>,
}

/// `{~a / b}`, or `{label~a / b}`.
#[derive(Clone, Debug)]
pub struct Choice {
    pub label: String,
    /// Tells this choice from every other in the lore, but not from its translation.
    pub key: u64,
    pub alternatives: Vec<Vec<Piece>>,
}

impl Piece {
    /// The piece's words, if they are the same however the slots are filled.
    pub fn plain(&self) -> Option<&str> {
        self.words().filter(|_| matches!(self, Self::Words(_)))
    }

    pub fn words(&self) -> Option<&str> {
        match self {
            Self::Words(words) | Self::Agree(_, words) => Some(words),
            _ => None,
        }
    }
}

/// One text in Portuguese and in English. Both are chosen together, so the language cannot
/// change the world.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Text {
    versions: Arc<[Vec<Piece>; 2]>,
    /// Its own slots and those of its choices, but not those of its parts.
    pub(crate) slots: Slots,
    /// Whether it has a part, a choice or a given value.
    pub(crate) varies: bool,
}

/// FNV-1a.
pub(super) fn hash(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

impl TryFrom<Vec<String>> for Text {
    type Error = String;

    fn try_from(versions: Vec<String>) -> Result<Self, String> {
        let [portuguese, english] = &versions[..] else {
            return Err("write a text as [\"in Portuguese\", \"in English\"]".into());
        };
        let [mut first, mut second] = [(); 2].map(|()| Parser {
            source: portuguese,
            sizes: Vec::new(),
        });
        let versions = [first.pieces(portuguese, 0)?, second.pieces(english, 0)?];
        if first.sizes != second.sizes {
            return Err(format!(
                "the two languages need the same {{~choices}} in the same order, but theirs have \
                 {:?} and {:?} alternatives",
                first.sizes, second.sizes
            ));
        }
        let (mut slots, mut varies) = (Slots::default(), false);
        for version in &versions {
            visit(version, &mut |piece| match piece {
                Piece::Words(_) => {}
                Piece::Noun(Role::Slot(slot), _) => slots = slots | Slots::of(&[*slot]),
                Piece::Agree(Role::Slot(slot), _) => slots = slots | Slots::gendered(*slot),
                _ => varies = true,
            });
        }
        Ok(Self {
            versions: Arc::new(versions),
            slots,
            varies,
        })
    }
}

fn visit<'t>(pieces: &'t [Piece], found: &mut dyn FnMut(&'t Piece)) {
    for piece in pieces {
        found(piece);
        if let Piece::Choice(choice) = piece {
            (choice.alternatives.iter()).for_each(|it| visit(it, found));
        }
    }
}

struct Parser<'a> {
    /// The Portuguese, from which both languages take their choices' keys.
    source: &'a str,
    /// The number of alternatives in each choice so far that has no label.
    sizes: Vec<usize>,
}

/// The position of the first `wanted` that is outside every pair of braces.
fn outside_braces(text: &str, wanted: u8) -> Option<usize> {
    let mut depth = 0;
    text.bytes().position(|byte| {
        let is_it = depth == 0 && byte == wanted;
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        is_it
    })
}

impl Parser<'_> {
    fn pieces(&mut self, mut rest: &str, depth: usize) -> Result<Vec<Piece>, String> {
        if depth > MAX_NESTING {
            return Err(format!("choices may lie at most {MAX_NESTING} deep"));
        }
        let mut pieces = Vec::new();
        while let Some((words, opened)) = rest.split_once('{') {
            let end = outside_braces(opened, b'}').ok_or("a { is never closed")?;
            let inside = &opened[..end];
            let is_label = |it: &str| it.bytes().all(|it| it.is_ascii_alphanumeric());
            pieces.extend((!words.is_empty()).then(|| Piece::Words(words.into())));
            pieces.push(match inside.split_once('~').filter(|it| is_label(it.0)) {
                Some((label, alternatives)) => self.choice(label, alternatives, depth)?,
                None => blank(inside)?,
            });
            rest = &opened[end + 1..];
        }
        pieces.extend((!rest.is_empty()).then(|| Piece::Words(rest.into())));
        Ok(pieces)
    }

    fn choice(&mut self, label: &str, mut rest: &str, depth: usize) -> Result<Piece, String> {
        let mut sources = Vec::new();
        while let Some(end) = outside_braces(rest, b'/') {
            sources.push(&rest[..end]);
            rest = &rest[end + 1..];
        }
        sources.push(rest);
        let place = match label {
            "" => {
                self.sizes.push(sources.len());
                self.sizes.len() as u64
            }
            _ => hash(label),
        };
        let alternatives = sources.iter().map(|it| self.pieces(it.trim(), depth + 1));
        let alternatives = alternatives.collect::<Result<_, _>>()?;
        Ok(Piece::Choice(Choice {
            label: label.into(),
            key: hash(self.source).wrapping_add(place),
            alternatives,
        }))
    }
}

/// What lies between two braces, if it is not a choice.
pub(super) fn blank(inside: &str) -> Result<Piece, String> {
    let (name, wordings) = match inside.split_once('|') {
        None => (inside, None),
        Some((left, rest)) => {
            let (name, masculine) = left.split_once(':').unwrap_or(("npc", left));
            (name, Some([masculine, rest].join("|")))
        }
    };
    let (name, form) = match name.rsplit_once('.') {
        Some((name, "one")) => (name, Form::Indefinite),
        Some((name, "bare")) => (name, Form::Bare),
        _ => (name, Form::Definite),
    };
    if let Some(name) = name.strip_prefix('@') {
        let (numbered, facet) = name.split_once('.').unwrap_or((name, "text"));
        let part = numbered.trim_end_matches(|it: char| it.is_ascii_digit());
        return Ok(Piece::Part(Box::new(PartUse {
            part: part.into(),
            number: numbered[part.len()..].parse().unwrap_or(1),
            facet: facet.into(),
            form,
            wordings,
        })));
    }
    let role = match name.strip_prefix('$') {
        Some(name) => Role::Given(name.into()),
        None => Role::Slot(Slot::named(name)?),
    };
    Ok(match wordings {
        Some(wordings) => Piece::Agree(role, wordings),
        None => Piece::Noun(role, form),
    })
}

impl Text {
    /// A text that is only the part `name`, such as "relic" or "relic.clue".
    pub(crate) fn of_part(name: &str) -> Self {
        let pieces = Vec::from_iter(blank(&format!("@{name}")));
        Self {
            versions: Arc::new([pieces.clone(), pieces]),
            slots: Slots::default(),
            varies: true,
        }
    }

    pub(crate) fn of_slot(slot: Slot) -> Self {
        let pieces = vec![Piece::Noun(Role::Slot(slot), Form::Bare)];
        Self {
            versions: Arc::new([pieces.clone(), pieces]),
            slots: Slots::of(&[slot]),
            varies: false,
        }
    }

    pub(crate) fn pieces(&self, language: Language) -> &[Piece] {
        &self.versions[language as usize]
    }

    /// Visits every piece in both languages, and those inside choices.
    pub(crate) fn visit<'t>(&'t self, found: &mut dyn FnMut(&'t Piece)) {
        self.versions.iter().for_each(|it| visit(it, found));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.versions[0].is_empty()
    }

    /// The masculine and the feminine of a trade or a title.
    pub(crate) fn genders(&self, language: Language) -> [String; 2] {
        [false, true].map(|feminine| {
            self.fill(language, |_| Noun {
                feminine,
                ..Noun::default()
            })
        })
    }

    /// Fills the slots without making a template, for a phrase that mentions no record and does not
    /// vary. The first letter is not capitalised.
    pub(crate) fn fill<'a>(&self, language: Language, noun: impl Fn(Slot) -> Noun<'a>) -> String {
        let mut text = String::new();
        for piece in self.pieces(language) {
            let start = text.len();
            match piece {
                Piece::Agree(Role::Slot(slot), wordings) => {
                    text.push_str(noun(*slot).agreeing(wordings))
                }
                Piece::Noun(Role::Slot(slot), form) => {
                    mention(&mut text, language, &noun(*slot), *form)
                }
                _ => {
                    text.extend(piece.plain());
                    continue;
                }
            }
            if text.get(..start).is_some_and(opens_sentence) {
                capitalise_from(&mut text, start);
            }
        }
        text
    }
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
