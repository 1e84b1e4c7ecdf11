//! Decides what somebody else's note is, by weighing everything that hints at it.

use crate::columns::bare;
use crate::kinds::{KINDS, Meaning, Sense, is_among, is_joiner, words};
use crate::note::front_matter::Properties;
use crate::note::outline::Outline;

/// A kind needs this much weight, and more than any other. Otherwise the note is a plain article.
const ENOUGH: u32 = 4;
/// With this much weight of its own, a narrower kind also gets the vague weight of the wider one.
const NARROWING: u32 = 3;
/// A note is in doubt unless its kind has this much weight, and leads by `SURE_LEAD`.
const SURE: u32 = 5;
const SURE_LEAD: u32 = 2;
/// The most words before "is a" in a sentence that defines its subject, and after it.
const DEFINITION_WORDS: usize = 7;

/// One sign of a kind.
#[derive(Clone)]
pub struct Sign {
    pub kind: usize,
    pub weight: u32,
    /// Whether a narrower kind would show this sign too.
    pub is_vague: bool,
    /// The key of the words that describe it, and what goes in them.
    pub why: (&'static str, String),
}

#[derive(Default)]
pub struct Evidence(pub Vec<Sign>);

#[derive(Default)]
pub struct Verdict {
    /// `None` if nothing is sure enough.
    pub kind: Option<usize>,
    /// The kind that came next, if the verdict is in doubt.
    pub rival: Option<usize>,
    pub is_doubtful: bool,
    /// The signs of the kind, the weightiest first.
    pub reasons: Vec<(&'static str, String)>,
}

/// A folder's name without the numbers that order it.
fn folder_words(folder: &str) -> Vec<String> {
    let mut words = words(folder);
    let is_order =
        |word: &&String| word.len() == 1 || word.starts_with(|it: char| it.is_ascii_digit());
    words.drain(..words.iter().take_while(is_order).count());
    words
}

/// What a folder's name says that it holds. "Waterdeep NPCs" does, but not "Brookby City" or "Party 1".
pub fn folder_meaning(folder: &str) -> Option<Meaning> {
    let mut words = folder_words(folder);
    let whole = KINDS.word(&words.concat());
    words.retain(|word| word == "de" || !is_among(&KINDS.qualifiers, word));
    let meaning = whole.or_else(|| KINDS.word(&words.concat())).or_else(|| {
        let first = words
            .split(|word| ["and", "e"].contains(&word.as_str()))
            .next()?;
        KINDS.head(first).filter(|it| it.is_plural)
    });
    meaning.filter(|it| it.sense != Sense::Noun || it.is_plural)
}

pub fn is_template_folder(folder: &str) -> bool {
    let words = folder_words(folder);
    [words.first(), words.last()]
        .into_iter()
        .flatten()
        .any(|it| is_among(&KINDS.templates, it))
}

/// Whether a note's name is that of a list of things, or of a page about its folder.
pub fn is_index(name: &str) -> bool {
    let mut words = folder_words(name);
    let is_about = ([words.first(), words.last()].into_iter().flatten())
        .any(|it| ["index", "indice", "moc"].contains(&it.as_str()));
    let is_named_so = KINDS.indexes.has(&words.concat());
    let whole = KINDS.word(&words.concat());
    words.retain(|word| !is_among(&KINDS.qualifiers, word) && !KINDS.indexes.has(word));
    let meaning = whole.or_else(|| KINDS.word(&words.concat()));
    is_about
        || is_named_so
        || meaning
            .is_some_and(|it| it.sense != Sense::Noun && (it.is_plural || it.sense == Sense::Vague))
}

impl Evidence {
    fn add(&mut self, meaning: Meaning, weight: u32, why: &'static str, word: &str) {
        self.0.push(Sign {
            kind: meaning.kind,
            weight,
            is_vague: matches!(meaning.sense, Sense::Vague | Sense::Noun),
            why: (why, word.into()),
        });
    }

    /// Adds the nearest folder that says what it holds. `is_record` tells whether a note stands for
    /// the folder with this place in `folders`.
    pub fn folders(&mut self, folders: &[&str], is_record: impl Fn(usize) -> bool) {
        let named = folders
            .iter()
            .enumerate()
            .rev()
            .find_map(|(place, folder)| {
                // The outermost may be the campaign's name, such as "The Lost Cities".
                let is_whole = || {
                    KINDS
                        .word(&folder_words(folder).concat())
                        .is_some_and(|it| it.sense != Sense::Noun)
                };
                Some((
                    place,
                    folder_meaning(folder).filter(|_| place > 0 || is_whole())?,
                ))
            });
        let Some((place, meaning)) = named else {
            return;
        };
        let (kind, folder) = (&KINDS.kind[meaning.kind], folders[place]);
        let is_qualifier = |at: usize| {
            words(folders[at])
                .iter()
                .all(|it| is_among(&KINDS.qualifiers, it))
        };
        let mut between = (place + 1..folders.len()).filter(|&at| !is_qualifier(at));
        let somewhere = Meaning {
            kind: KINDS.keyed("place"),
            sense: Sense::Vague,
            is_plural: true,
        };
        let is_a_place = meaning.kind == somewhere.kind || kind.narrows == "place";
        let (meaning, weight) = match between.clone().next() {
            None if kind.key == "other" => (meaning, ENOUGH),
            None => (meaning, SURE),
            // What is filed under a town or a person is seldom another of the same.
            Some(_) if meaning.kind == somewhere.kind => (somewhere, ENOUGH),
            Some(_) if is_a_place => (somewhere, NARROWING),
            Some(_) if between.any(&is_record) => return,
            Some(_) if kind.holds_others => (meaning, NARROWING),
            Some(_) => (meaning, ENOUGH),
        };
        self.add(meaning, weight, "why_folder", folder);
    }

    pub fn properties(&mut self, front: &Properties, outline: &Outline) {
        let all = (front.iter().map(|it| (it, 8))).chain(outline.fields.iter().map(|it| (it, 6)));
        let mut tags = outline.tags.clone();
        for ((key, value), weight) in all {
            let name = bare(key);
            if KINDS.type_keys.has(&name) {
                let first = value
                    .split([',', '(', '/'])
                    .find_map(|it| KINDS.head(&words(it)));
                if let Some(meaning) = first {
                    let weight = if meaning.sense == Sense::Noun {
                        ENOUGH
                    } else {
                        weight
                    };
                    self.add(meaning, weight, "why_type", value);
                }
            } else if ["tags", "tag", "etiquetas"].contains(&name.as_str()) {
                tags.extend(value.split([',', '#']).map(Into::into));
            } else if let Some(&(kind, is_sure)) = KINDS.fields.get(&name) {
                let is_sure = is_sure && !KINDS.is_placeholder(value);
                // A town may say that it is a capital, where a kingdom names its own.
                if crate::cells::answer(value).is_none() || name != "capital" {
                    self.field(kind, if is_sure { ENOUGH } else { 2 }, "why_field", key);
                }
            }
        }
        for heading in &outline.headings {
            if let Some(&(kind, _)) = KINDS.fields.get(&bare(heading)) {
                self.field(kind, 1, "why_heading", heading);
            }
        }
        for tag in tags
            .iter()
            .flat_map(|it| it.split_whitespace().chain([it.as_str()]))
        {
            let tag = tag.trim().trim_start_matches('#');
            // "npc/waterdeep" is a kind, but so is "faction/harpers" on one of its members.
            let parts = tag
                .rsplit('/')
                .zip([SURE].into_iter().chain([NARROWING; 4]));
            for (part, weight) in parts {
                if let Some(meaning) = KINDS.word(&bare(part)) {
                    let weight = if meaning.sense == Sense::Noun {
                        2
                    } else {
                        weight
                    };
                    self.add(meaning, weight, "why_tag", tag);
                }
            }
        }
    }

    fn field(&mut self, kind: usize, weight: u32, why: &'static str, key: &str) {
        self.0.push(Sign {
            kind,
            weight,
            is_vague: true,
            why: (why, key.into()),
        });
    }

    pub fn name(&mut self, name: &str) {
        let words = words(name);
        let number = words
            .iter()
            .position(|it| it.starts_with(|it: char| it.is_ascii_digit()));
        let numbered = number.and_then(|at| KINDS.word(words[..at].last()?));
        if let Some(meaning) = numbered.filter(|it| it.kind == KINDS.keyed("session")) {
            self.add(meaning, 6, "why_name", name);
        } else if let Some(meaning) = KINDS
            .head(&words)
            .filter(|it| !it.is_plural || KINDS.kind[it.kind].narrows == "place")
        {
            self.add(meaning, NARROWING, "why_name", name);
        }
    }

    /// Adds what a first sentence such as "Ford is a small town" or "Uma vila de pescadores" says.
    pub fn opening(&mut self, opening: &str, name: &str) {
        let sentence = opening[..opening.floor_char_boundary(300)]
            .split(". ")
            .next();
        let (all, name) = (words(sentence.unwrap_or("")), words(name));
        let is_article =
            |word: &String| ["a", "an", "the", "um", "uma", "o"].contains(&word.as_str());
        let is_verb = |word: &String| ["is", "was", "e", "foi", "era"].contains(&word.as_str());
        let mut verbs = all.windows(2).take(name.len() + DEFINITION_WORDS);
        let verb = verbs.position(|it| is_verb(&it[0]) && is_article(&it[1]));
        let is_about_it = |&verb: &usize| {
            verb < 2
                || all[..verb]
                    .iter()
                    .any(|it| it.len() > 2 && name.contains(it))
        };
        let (start, weight) = match verb.filter(is_about_it) {
            Some(verb) => (verb + 2, ENOUGH),
            None => (usize::from(all.first().is_some_and(is_article)), NARROWING),
        };
        let phrase = all[start..].iter().take(DEFINITION_WORDS);
        let ends = |word: &&String| {
            is_joiner(word) || is_verb(word) || word.len() > 5 && word.ends_with("ated")
        };
        let phrase = phrase.take_while(|word| !ends(word));
        let mut known =
            phrase.filter_map(|word| Some((KINDS.word(word).filter(|it| !it.is_plural)?, word)));
        // English ends such a phrase with its noun, and Portuguese begins with it.
        let head = match known.next() {
            Some(first) if first.0.sense == Sense::Portuguese => Some(first),
            first => known.last().or(first),
        };
        if let Some((meaning, word)) = head {
            self.add(meaning, weight, "why_opening", word);
        }
    }

    /// Adds that another note links to this one under a key or a heading.
    pub fn linked_under(&mut self, label: &str) {
        let by_key = KINDS.link_keys.get(&bare(label)).map(|&kind| Meaning {
            kind,
            sense: Sense::Vague,
            is_plural: false,
        });
        let meaning = by_key.or_else(|| folder_meaning(label));
        let is_new = |it: &Meaning| {
            let earlier = self
                .0
                .iter()
                .filter(|sign| sign.kind == it.kind && sign.why.0 == "why_link");
            earlier.count() < 2
        };
        if let Some(meaning) = meaning.filter(is_new) {
            self.add(meaning, NARROWING, "why_link", label);
        }
    }

    /// The weight of some signs. Many of one sort, such as fields, weigh little more than two.
    fn weight<'s>(signs: impl Iterator<Item = &'s Sign>) -> u32 {
        let mut by_sort = std::collections::BTreeMap::<&str, (u32, u32)>::new();
        for sign in signs {
            let (most, sum) = by_sort.entry(sign.why.0).or_default();
            (*most, *sum) = ((*most).max(sign.weight), *sum + sign.weight);
        }
        let capped = |(sort, (most, sum)): (&str, (u32, u32))| match sort {
            "why_field" => sum.min(6),
            "why_heading" | "why_link" => sum.min(ENOUGH),
            _ => most,
        };
        by_sort.into_iter().map(capped).sum()
    }

    pub fn verdict(&self) -> Verdict {
        let own = |kind: usize| self.0.iter().filter(move |it| it.kind == kind);
        let mut kinds: Vec<usize> = self.0.iter().map(|it| it.kind).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let weigh = |&kind: &usize| {
            let (weight, narrows) = (Self::weight(own(kind)), &KINDS.kind[kind].narrows);
            // A class and a background are no sign that somebody plays this person.
            let is_named = own(kind).any(|it| it.weight >= NARROWING);
            let wider = (weight >= NARROWING && is_named && !narrows.is_empty())
                .then(|| KINDS.keyed(narrows));
            let vague = wider.map_or(0, |wider| Self::weight(own(wider).filter(|it| it.is_vague)));
            (
                if is_named || narrows.is_empty() {
                    weight + vague
                } else {
                    weight.min(NARROWING)
                },
                kind,
            )
        };
        let mut weighed: Vec<(u32, usize)> = kinds.iter().map(weigh).collect();
        weighed.sort_by_key(|it| std::cmp::Reverse(it.0));
        let (best, next) = (weighed.first().copied(), weighed.get(1).copied());
        let lead = best.map_or(0, |it| it.0) - next.map_or(0, |it| it.0);
        let Some((weight, kind)) = best.filter(|it| it.0 >= ENOUGH && lead > 0) else {
            return Verdict {
                rival: best.filter(|it| it.0 >= NARROWING).map(|it| it.1),
                is_doubtful: true,
                ..Verdict::default()
            };
        };
        let mut signs: Vec<&Sign> = own(kind).collect();
        signs.sort_by_key(|it| std::cmp::Reverse(it.weight));
        let is_doubtful = weight < SURE || lead < SURE_LEAD;
        Verdict {
            kind: Some(kind),
            rival: next
                .filter(|it| is_doubtful && it.0 >= NARROWING)
                .map(|it| it.1),
            is_doubtful,
            reasons: signs.into_iter().map(|it| it.why.clone()).collect(),
        }
    }
}
