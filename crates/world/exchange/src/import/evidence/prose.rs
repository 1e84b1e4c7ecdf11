//! What a note's name and its first sentences say.

use super::{ENOUGH, Evidence, NARROWING};
use crate::columns::bare;
use crate::kinds::{KINDS, Meaning, Sense, is_joiner, words};
use crate::note::links::plain;
use crate::note::outline::Outline;

/// The most words before "is a" in a sentence that defines its subject, and after it.
const DEFINITION_WORDS: usize = 7;
/// A note that says "he" or "she" this often near its top is likely to be about a person.
const MANY_PRONOUNS: u32 = 3;

fn is_article(word: &str) -> bool {
    matches!(word, "a" | "an" | "the" | "one" | "um" | "uma" | "o")
}

fn is_verb(word: &str) -> bool {
    matches!(word, "is" | "was" | "e" | "foi" | "era")
}

/// The noun that a phrase is about. English ends the phrase with it, and Portuguese begins with it.
fn noun(mut phrase: &[String]) -> Option<(Meaning, &String)> {
    // In "one of the largest cities" it is plural.
    let is_one_of = phrase
        .first()
        .is_some_and(|it| ["of", "das", "dos"].contains(&it.as_str()));
    phrase = &phrase[usize::from(is_one_of)..];
    let ends = |word: &&String| {
        is_joiner(word) || is_verb(word) || word.len() > 5 && word.ends_with("ated")
    };
    let phrase = phrase
        .iter()
        .take(DEFINITION_WORDS)
        .take_while(|it| !ends(it));
    let mut known = phrase.filter_map(|word| {
        Some((
            KINDS.word(word).filter(|it| it.is_plural == is_one_of)?,
            word,
        ))
    });
    match known.next() {
        Some(first) if first.0.sense == Sense::Portuguese => Some(first),
        first => known.last().or(first),
    }
}

impl Evidence {
    pub(super) fn name(&mut self, name: &str) {
        let words = words(name);
        let number = words
            .iter()
            .position(|it| it.starts_with(|it: char| it.is_ascii_digit()));
        let numbered = number.and_then(|at| KINDS.word(words[..at].last()?));
        let head = KINDS.head(&words);
        let is_a_towns = match &words[..] {
            [word] => (3..word.len())
                .any(|at| word.get(at..).is_some_and(|it| KINDS.town_endings.has(it))),
            [first, _] => ["port", "porto"].contains(&first.as_str()),
            _ => false,
        };
        if let Some(meaning) = numbered.filter(|it| it.is_one_of(&["session"])) {
            self.add(meaning, 6, "why_name", name);
        } else if let Some(meaning) =
            head.filter(|it| !it.is_plural || KINDS.kind[it.kind].narrows == "place")
        {
            self.add(meaning, NARROWING, "why_name", name);
        } else if is_a_towns {
            self.add(Meaning::vague("city"), NARROWING, "why_name", name);
        }
    }

    /// Adds what the first of a note's sentences that defines its subject says.
    pub(super) fn prose(&mut self, outline: &Outline, name: &str) {
        let (own, name) = (bare(name), words(name));
        let openings = outline.openings.iter().map(|it| plain(it));
        let mut openings = openings.filter(|it| bare(it) != own).enumerate();
        openings.any(|(rank, opening)| self.opening(&opening, &name, rank == 0));
        if outline.pronouns.iter().any(|&it| it >= MANY_PRONOUNS) {
            self.add(Meaning::vague("person"), 2, "why_pronouns", "");
        }
    }

    /// Reads "Ford is a small town" or "The town of Ford…" or, if `is_first`, "A fishing village".
    /// Returns true if it names its subject.
    fn opening(&mut self, opening: &str, name: &[String], is_first: bool) -> bool {
        let sentence = opening.split(". ").next().unwrap_or("");
        let all = words(sentence);
        let is_its_name = |word: &String| word.len() > 2 && name.contains(word);
        let mut pairs = all.windows(2).take(name.len() + DEFINITION_WORDS);
        let verb = pairs.position(|it| is_verb(&it[0]) && is_article(&it[1]));
        let verb = verb.filter(|&at| at < 2 && is_first || all[..at].iter().any(is_its_name));
        let introduced = all.windows(3).take(DEFINITION_WORDS).find_map(|it| {
            let is_of_it = ["of", "de"].contains(&it[1].as_str()) && name.first() == Some(&it[2]);
            Some((KINDS.polity(&it[0]).filter(|_| is_of_it)?, &it[0]))
        });
        let named = introduced.or_else(|| noun(&all[verb? + 2..]));
        if let Some((meaning, word)) = named {
            self.add(meaning, ENOUGH, "why_opening", word);
        } else if is_first && verb.is_none() {
            // "Village, swamp, lawful" is a list, whose first item says most.
            for item in sentence.split(',').take(2).map(words) {
                let start = item.first().is_some_and(|it| is_article(it));
                if let Some((meaning, word)) = noun(&item[start.into()..]) {
                    self.add(meaning, NARROWING, "why_opening", word);
                    break;
                }
            }
        }
        named.is_some()
    }
}
