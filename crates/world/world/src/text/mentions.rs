//! Finds names in typed text, whatever their case, accents, apostrophes or script. Links, renames
//! and the players' view all use it, so they agree on what a text mentions.

use std::ops::Range;
use std::sync::LazyLock;

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};

use crate::lore::Lore;
use crate::model::{Collection, World, fold_into};

/// A name of more words than this is found only in `[[double brackets]]`.
const MAX_WORDS: usize = 32;
/// A name needs this many bytes for its plural to count as a mention. "Anas" is not taken for Ana's
/// family.
const SHORTEST_WITH_PLURAL: usize = 4;

/// Words that do not identify a character when they are part of a name.
const TITLES: &str = "the of old young little big lord lady sir dame king queen prince princess duke \
    captain master mistress father mother brother sister saint o a e de da do das dos velho velha \
    jovem dom dona seu senhor senhora rei rainha principe princesa duque capitao capita mestre \
    mestra padre frei madre irmao irma tio tia sao santo santa";

static TITLE_WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| TITLES.split(' ').collect());

/// The words that the lore's own sentences use, in both languages.
static EVERYDAY: LazyLock<HashSet<CompactString>> = LazyLock::new(|| {
    let mut everyday = HashSet::default();
    let mut folded = String::new();
    for text in Lore::built_in().prose() {
        text.visit(&mut |piece| {
            let words = piece.words().unwrap_or("");
            for word in words.split(|letter: char| !letter.is_alphabetic()) {
                folded.clear();
                fold_into(word, &mut folded);
                everyday.insert(folded.as_str().into());
            }
        });
    }
    everyday
});

/// Scripts that put no spaces between words: Thai, Lao, kana, Han, and Korean with its particles.
fn is_unspaced(letter: char) -> bool {
    matches!(letter, '\u{E00}'..='\u{EFF}' | '\u{3040}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7AF}'
        | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{3FFFF}')
}

fn is_apostrophe(letter: char) -> bool {
    matches!(letter, '\'' | '’' | '‘' | '`' | '´' | 'ʼ' | 'ʻ')
}

/// The next word from byte `from`. In an unspaced script each letter is one.
fn word_from(text: &str, from: usize) -> Option<Range<usize>> {
    let is_letter = |it: char| it.is_alphanumeric() && !is_apostrophe(it);
    let is_mark = |it: char| !it.is_ascii() && unicode_normalization::char::is_combining_mark(it);
    let start = from + text[from..].find(is_letter)?;
    let mut letters = text[start..].char_indices();
    let is_alone = letters.next().is_some_and(|it| is_unspaced(it.1));
    let goes_on = |it: char| is_mark(it) || !is_alone && is_letter(it) && !is_unspaced(it);
    let length = letters.find(|it| !goes_on(it.1)).map(|it| it.0);
    Some(start..length.map_or(text.len(), |length| start + length))
}

fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    std::iter::successors(word_from(text, 0), |last| word_from(text, last.end))
}

/// Adds what lies between two words of a name. "Kael’thas" is "Kaelthas", and a hyphen a space.
fn join(gap: &str, key: &mut String) {
    for letter in gap.chars().filter(|&it| !is_apostrophe(it) && it != '*') {
        match letter.is_whitespace() || matches!(letter, '-' | '_' | '‐' | '‑') {
            true if key.ends_with(' ') => {}
            true => key.push(' '),
            false => key.push(letter),
        }
    }
}

/// Builds a name's key, and calls `grown` with it before each further word.
fn build_key(name: &str, mut grown: impl FnMut(&str)) -> String {
    let (mut key, mut end) = (String::with_capacity(name.len()), None);
    for word in words(name) {
        if let Some(end) = end {
            grown(&key);
            join(&name[end..word.start], &mut key);
        }
        end = Some(word.end);
        fold_into(&name[word], &mut key);
    }
    if key.is_empty() {
        fold_into(name.trim(), &mut key);
    }
    key
}

/// A key that is the same for every way of typing one name.
pub fn key(name: &str) -> String {
    build_key(name, |_| {})
}

/// The words by which a character with this name may be called.
pub fn parts(name: &str) -> impl Iterator<Item = &str> {
    let is_telling = |part: &&str| {
        let key = key(part);
        key.len() > 2 && !TITLE_WORDS.contains(key.as_str())
    };
    let parts = name.split(|it: char| it.is_whitespace() || it == '・');
    parts.filter(is_telling)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wording {
    /// In `[[double brackets]]`.
    Link,
    /// Written as only a name would be.
    Name,
    /// A plural, one word in lower case, or one letter: probably the name.
    Likely,
    /// An everyday word that opens a sentence: "Will you come?"
    Opening,
    /// Everyday words in lower case: "nobody will say".
    Everyday,
}

pub struct Mention<'f, T> {
    /// The name as it is written.
    pub name: Range<usize>,
    /// The name with its brackets and any alias.
    pub whole: Range<usize>,
    pub wording: Wording,
    pub target: &'f T,
}

/// Names, each with what it stands for.
pub struct NameFinder<T> {
    /// The target of each key. A key that is only the start of a longer name has `None`.
    names: HashMap<CompactString, Option<T>>,
}

impl<T> Default for NameFinder<T> {
    fn default() -> Self {
        Self {
            names: HashMap::default(),
        }
    }
}

impl NameFinder<(Collection, usize)> {
    /// Each name and title in `world`, with the list and row of the first record that bears it.
    pub fn of_names(world: &World) -> Self {
        let mut names = Self::default();
        for list in Collection::TITLED {
            for row in 0..world.count(list) {
                names.add(world.record(list, row).label(), (list, row));
            }
        }
        names
    }
}

impl<T> NameFinder<T> {
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// The slot for the target of `name`, for the caller to set.
    pub fn entry(&mut self, name: &str) -> &mut Option<T> {
        let mut count = 0;
        let key = build_key(name, |start| {
            count += 1;
            if count < MAX_WORDS {
                self.names.entry(start.into()).or_default();
            }
        });
        self.names.entry(key.into()).or_default()
    }

    pub fn add(&mut self, name: &str, target: T) {
        if !name.trim().is_empty() {
            self.entry(name).get_or_insert(target);
        }
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.names.get(key(name).as_str())?.as_ref()
    }

    /// Each mention in `text`, in order: any name in double brackets and, outside them, the
    /// longest of those whose target is `wanted`.
    pub fn find<'f>(&'f self, text: &str, wanted: impl Fn(&T) -> bool) -> Vec<Mention<'f, T>> {
        let (mut found, mut done, mut from) = (Vec::new(), 0, 0);
        while let Some(close) = text[from..].find("]]").map(|at| from + at) {
            if let Some(open) = text[from..close].rfind("[[").map(|at| from + at) {
                let inside = &text[open + 2..close];
                // In a table, the bar before a link's label has a backslash.
                let bare = inside.split(['|', '#', '\\']).next().unwrap_or(inside);
                let names = [inside, bare];
                let mut named = names.iter().filter_map(|it| Some((it, self.get(it)?)));
                if let Some((name, target)) = named.next() {
                    self.scan(&text[..open], done, &wanted, &mut found);
                    found.push(Mention {
                        name: open + 2..open + 2 + name.len(),
                        whole: open..close + 2,
                        wording: Wording::Link,
                        target,
                    });
                    done = close + 2;
                }
            }
            from = close + 2;
        }
        self.scan(text, done, &wanted, &mut found);
        found
    }

    fn scan<'f>(
        &'f self,
        text: &str,
        mut from: usize,
        wanted: &impl Fn(&T) -> bool,
        found: &mut Vec<Mention<'f, T>>,
    ) {
        let mut key = String::new();
        while let Some(first) = word_from(text, from) {
            let longest = self.longest(text, first.clone(), wanted, &mut key);
            from = longest.map_or(first.end, |it| it.0);
            found.extend(longest.map(|(end, is_plural, target)| Mention {
                name: first.start..end,
                whole: first.start..end,
                wording: wording(text, first.start..end, is_plural),
                target,
            }));
        }
    }

    /// Where the longest name from `word` ends, whether it is a plural, and its target.
    fn longest(
        &self,
        text: &str,
        mut word: Range<usize>,
        wanted: &impl Fn(&T) -> bool,
        key: &mut String,
    ) -> Option<(usize, bool, &T)> {
        let target = |key: &str| self.names.get(key)?.as_ref().filter(|it| wanted(it));
        let mut longest = None;
        key.clear();
        for _ in 0..MAX_WORDS {
            fold_into(&text[word.clone()], key);
            let entry = self.names.get(key.as_str());
            let stems = ["s", "es"]
                .into_iter()
                .filter_map(|it| key.strip_suffix(it));
            let mut stems = stems.filter(|stem| stem.len() >= SHORTEST_WITH_PLURAL);
            // In "Ana's" the name has been found already, and the rest is no plural.
            let is_ending = text[..word.start].ends_with(is_apostrophe) && word.len() == 1;
            if let Some(target) = entry.and_then(Option::as_ref).filter(|it| wanted(it)) {
                longest = Some((word.end, false, target));
            } else if !is_ending && let Some(target) = stems.find_map(target) {
                longest = Some((word.end, true, target));
            }
            if entry.is_none() && !text[word.end..].starts_with(is_apostrophe) {
                break;
            }
            let Some(next) = word_from(text, word.end) else {
                break;
            };
            join(&text[word.end..next.start], key);
            word = next;
        }
        longest
    }
}

fn wording(text: &str, name: Range<usize>, is_plural: bool) -> Wording {
    let (before, written) = (&text[..name.start], &text[name]);
    let is_lower = written.contains(char::is_lowercase) && !written.contains(char::is_uppercase);
    let is_one_word = words(written).nth(1).is_none();
    let is_everyday = || words(written).all(|it| EVERYDAY.contains(key(&written[it]).as_str()));
    let before =
        before.trim_end_matches(|it: char| !it.is_alphanumeric() && !".!?:\n".contains(it));
    if is_lower && is_everyday() {
        Wording::Everyday
    } else if is_one_word && !before.ends_with(char::is_alphanumeric) && is_everyday() {
        Wording::Opening
    } else if is_plural || is_one_word && (is_lower || written.chars().nth(1).is_none()) {
        Wording::Likely
    } else {
        Wording::Name
    }
}

/// `text` with each of some ranges, which are in order, replaced.
pub fn replaced<'n>(
    text: &str,
    changes: impl IntoIterator<Item = (Range<usize>, &'n str)>,
) -> String {
    let (mut new, mut done) = (String::new(), 0);
    for (range, with) in changes {
        new.extend([&text[done..range.start], with]);
        done = range.end;
    }
    new + &text[done..]
}

#[cfg(test)]
mod tests {
    use super::{Wording::*, *};

    fn found<'t>(names: &[&str], text: &'t str) -> Vec<(&'t str, Wording)> {
        let mut finder = NameFinder::default();
        names.iter().for_each(|name| finder.add(name, ()));
        let mentions = finder.find(text, |_| true).into_iter();
        mentions.map(|it| (&text[it.name], it.wording)).collect()
    }

    #[test]
    fn a_name_is_found_whatever_its_case_accents_apostrophes_or_script() {
        for (name, text, written) in [
            (
                "Zéphyra Vexmoor",
                "Ask ZEPHYRA  VEXMOOR.",
                "ZEPHYRA  VEXMOOR",
            ),
            ("Zéphyra", "Ask Ze\u{301}phyra's cat.", "Ze\u{301}phyra"),
            (
                "Kael'thas O'Dunn",
                "Ask Kael’thas ODunn.",
                "Kael’thas ODunn",
            ),
            ("Kaelthas", "Ask Kael’thas.", "Kael’thas"),
            ("Olynos", "O rei d'Olynos", "Olynos"),
            ("田中太郎", "これは田中太郎の妹", "田中太郎"),
            ("Łukasz Dvořák", "Ask Lukasz Dvorak.", "Lukasz Dvorak"),
            ("Ολύμπιος", "Ρώτα ΟΛΥΜΠΙΟΣ.", "ΟΛΥΜΠΙΟΣ"),
            ("Jean-Luc", "Ask Jean Luc.", "Jean Luc"),
        ] {
            assert_eq!(found(&[name], text), [(written, Name)], "{text}");
        }
    }

    #[test]
    fn the_longest_name_wins_and_no_name_spans_two_sentences_or_half_a_word() {
        let names = ["Olynos", "New Olynos", "Ana Bell"];
        assert_eq!(
            found(&names, "To New Olynos, Ana. Bell is Olynosian."),
            [("New Olynos", Name)]
        );
    }

    #[test]
    fn how_a_name_is_written_says_how_sure_the_mention_is() {
        let text = "Will you ask Will? Nobody will. The Vexmoors know vexmoor, [[will|him]].";
        assert_eq!(
            found(&["Will", "Vexmoor"], text),
            [
                ("Will", Opening),
                ("Will", Name),
                ("will", Everyday),
                ("Vexmoors", Likely),
                ("vexmoor", Likely),
                ("will", Link)
            ]
        );
    }
}
