//! Translations of the English phrases, nouns and names that descriptions are made of.

use std::collections::BTreeMap;

/// The translations into one language. The default phrasebook is English, and anything that a
/// phrasebook lacks stays in English.
#[derive(Debug, Default)]
pub struct Phrasebook {
    phrases: BTreeMap<String, String>,
    /// Each noun's translation, and whether it is feminine.
    nouns: BTreeMap<String, (String, bool)>,
    contractions: Vec<(String, String)>,
}

impl Phrasebook {
    /// Reads lines of `English = translation` under the headings `[phrases]`, `[nouns]` and
    /// `[contractions]`. A feminine noun ends in ` (f)`. A phrase about a noun may be two,
    /// `masculine|feminine`.
    pub fn read(text: &str) -> Self {
        let (mut book, mut heading) = (Self::default(), "");
        for line in text.lines().filter(|it| !it.starts_with('#')) {
            let Some((english, said)) = line.split_once(" = ") else {
                heading = if line.starts_with('[') { line } else { heading };
                continue;
            };
            match heading {
                "[nouns]" => {
                    let noun = said.trim_end_matches(" (f)");
                    (book.nouns).insert(english.into(), (noun.into(), noun != said));
                }
                "[contractions]" => {
                    (book.contractions).push((format!(" {english} "), format!(" {said} ")));
                }
                _ => drop(book.phrases.insert(english.into(), said.into())),
            }
        }
        book
    }

    pub(super) fn is_english(&self) -> bool {
        self.phrases.is_empty()
    }

    pub fn say<'a>(&'a self, english: &'a str) -> &'a str {
        self.phrases.get(english).map_or(english, String::as_str)
    }

    /// A text that the book has whole, or has each sentence of. A sentence may also be a deed, `to`
    /// and a purpose that the book has apart. A deed may name a button, where its phrase has `$label`.
    pub(super) fn translate(&self, english: &str) -> Option<String> {
        let whole = |text: &str| self.phrases.get(text).cloned();
        let deed = |text: &str| {
            let mut labels = text
                .split([' ', ','])
                .skip(1)
                .filter(|it| it.starts_with(char::is_uppercase));
            whole(text).or_else(|| {
                let label = labels.next()?;
                Some(whole(&text.replace(label, "$label"))?.replace("$label", self.say(label)))
            })
        };
        let sentence = |text: &str| {
            whole(text).or_else(|| {
                let (first, purpose) = text.strip_suffix('.')?.split_once(" to ")?;
                let (pattern, purpose) = match purpose.strip_prefix("also ") {
                    Some(purpose) => ("{0} in order to also {1}.", purpose),
                    None => ("{0} in order to {1}.", purpose),
                };
                Some(self.fill(pattern, &[&deed(first)?, &whole(purpose)?]))
            })
        };
        whole(english).or_else(|| {
            let sentences = english
                .split_inclusive(". ")
                .map(|it| sentence(it.trim_end()));
            Some(sentences.collect::<Option<Vec<_>>>()?.join(" "))
        })
    }

    /// The name of a kind, a meter or a mechanic, as it is shown.
    pub fn title(&self, name: &str) -> String {
        let known = |word: &str| self.nouns.get(word).map(|it| it.0.as_str());
        let words: Vec<_> = unnumbered(name).split('_').map(known).collect();
        title_of(&match (known(unnumbered(name)), words.as_slice()) {
            (Some(whole), _) => whole.to_owned() + &name[unnumbered(name).len()..],
            (None, [Some(first), Some(second)]) => self.fill("{0} and {1}", &[first, second]),
            _ => name.into(),
        })
    }

    /// A phrase with its `{0}`, `{1}`… filled in.
    pub(super) fn fill(&self, english: &str, values: &[&str]) -> String {
        let slots = values.iter().enumerate();
        slots.fold(self.say(english).into(), |text: String, (slot, value)| {
            text.replace(&format!("{{{slot}}}"), value)
        })
    }

    /// A phrase about one noun, in that noun's gender.
    pub(super) fn about(&self, english: &str, noun: &str) -> String {
        let noun = unnumbered(noun);
        let (shown, feminine) = match self.nouns.get(noun) {
            Some((shown, feminine)) => (shown.clone(), *feminine),
            None => (noun.replace('_', " "), noun.ends_with('a')),
        };
        let said = self.say(english);
        let (first, second) = said.split_once('|').unwrap_or((said, said));
        if feminine { second } else { first }.replace("{0}", &shown)
    }

    pub(super) fn contract(&self, text: String) -> String {
        let contractions = self.contractions.iter();
        contractions.fold(text, |text, (long, short)| text.replace(long, short))
    }
}

/// A name without the number that makes it unique: `comet_2` gives `comet`.
fn unnumbered(name: &str) -> &str {
    match name.rsplit_once('_') {
        Some((stem, number)) if number.parse::<u8>().is_ok() => stem,
        _ => name,
    }
}

/// A name as it is shown: `close_shave` is "Close shave".
pub fn title_of(name: &str) -> String {
    let mut letters = name.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect::<String>().replace('_', " ")
}
