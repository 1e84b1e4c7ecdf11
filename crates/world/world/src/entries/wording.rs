//! Joins records and finished sentences into the prose of the recap and the chronicle.

use std::collections::HashMap;

use rng::Dice;

use crate::lore::{Lore, Narrator};
use crate::model::*;
use crate::story::passage::Passage;
use crate::text::GeneratedText;

/// A sentence that is said [`Wording::sparingly`] comes at most this many times.
const MOST_REPEATS: u32 = 2;
/// How many entries of a part are tried, to find one that is not worn.
const TRIES: usize = 6;

/// What fills a `{$name}`.
#[derive(Clone)]
pub(super) enum Value {
    Record(Collection, usize),
    Words(GeneratedText),
}

pub(super) fn words(text: &str) -> Option<Value> {
    Some(Value::Words(text.to_owned().into())).filter(|_| !text.is_empty())
}

/// The sentences that are not empty, as a paragraph.
pub(super) fn paragraph<T: AsRef<str>>(sentences: impl IntoIterator<Item = T>) -> String {
    let sentences: Vec<T> = sentences.into_iter().collect();
    let sentences = sentences.iter().map(|it| it.as_ref().trim());
    Vec::from_iter(sentences.filter(|it| !it.is_empty())).join(" ")
}

/// An objective or a choice, which begins with its verb, as the rest of a sentence.
pub(super) fn uncapitalised(text: &str) -> String {
    let mut letters = text.chars();
    String::from_iter(
        letters
            .next()
            .into_iter()
            .flat_map(char::to_lowercase)
            .chain(letters),
    )
}

/// The position of the choice by which the party brought about `ending`.
pub(super) fn choice_made(quest: &Quest, ending: &Event) -> Option<usize> {
    let mut choices = quest.choices.iter();
    choices.position(|it| ending.description.ends_with(&it.result))
}

/// A choice, as the rest of a sentence that has its own full stop.
pub(super) fn chosen(outcome: &Outcome) -> Option<Value> {
    words(&uncapitalised(outcome.choice.trim_end_matches('.')))
}

pub(super) struct Wording<'a> {
    pub world: &'a World,
    pub lore: &'a Lore,
    narrator: Narrator<'a>,
    /// How often each sparing sentence has been said, and each person or plot met.
    said: HashMap<String, u32>,
}

impl<'a> Wording<'a> {
    pub fn new(world: &'a World, lore: &'a Lore) -> Self {
        Self {
            world,
            lore,
            narrator: Narrator::new(lore.parts(), Dice::new(0)),
            said: HashMap::new(),
        }
    }

    /// The record that a link leads to, if the audience knows it.
    pub fn record(&self, link: &impl Links) -> Option<Value> {
        let mut value = None;
        link.links("", &mut |_, list, id| {
            value = self
                .world
                .row_of(list, id)
                .map(|row| Value::Record(list, row));
        });
        value
    }

    /// The sentence of `part`. It is empty if that needs a value which is `None`.
    pub fn say(&mut self, part: &str, values: &[(&'static str, Option<Value>)]) -> String {
        let mut passage = Passage::new(self.world, self.lore, &mut self.narrator);
        for (name, value) in values {
            match value {
                Some(Value::Record(list, row)) => passage.record(name, *list, *row),
                Some(Value::Words(text)) => passage.quote(name, text),
                None => continue,
            };
        }
        passage.say(part).unwrap_or_default().text
    }

    /// As [`Self::say`], for a sentence that the story can do without: empty once all are worn.
    pub fn sparingly(&mut self, part: &str, values: &[(&'static str, Option<Value>)]) -> String {
        let fresh = (0..TRIES).find_map(|_| {
            let sentence = self.say(part, values);
            let times = self.said.entry(sentence.clone()).or_default();
            *times += 1;
            (*times <= MOST_REPEATS).then_some(sentence)
        });
        fresh.unwrap_or_default()
    }

    /// Whether this is the first time that `key` has come up.
    pub fn is_first(&mut self, key: &str) -> bool {
        self.said.insert(key.to_owned(), 1).is_none()
    }

    pub fn has_met(&self, key: &str) -> bool {
        self.said.contains_key(key)
    }

    pub fn word(&self, key: &'a str) -> &'a str {
        self.lore.word(self.world.language(), key)
    }

    /// What an event tells, with where it happened if its first sentence does not say.
    /// `part` words the place.
    pub fn located(&mut self, part: &str, event: &Event) -> String {
        let city = event.city.as_ref().and_then(|id| self.world.cities.get(id));
        let text = match event.description.is_empty() {
            true => format!("{}.", event.title.trim_end_matches('.')),
            false => event.description.clone(),
        };
        let opening = text.split(". ").next().unwrap_or_default();
        let elsewhere = city.filter(|it| !opening.contains(&it.name));
        let city = elsewhere.and_then(|it| self.record(&it.id));
        paragraph([self.say(part, &[("city", city)]), text])
    }

    /// Such as "Ana, Bia and Caio".
    pub fn joined(&self, items: &[&str]) -> String {
        match items.split_last() {
            Some((last, rest)) if !rest.is_empty() => {
                (self.lore).phrase(self.world.language(), "and_last", &[&rest.join(", "), last])
            }
            _ => items.concat(),
        }
    }

    pub fn listed(&self, items: &[&str]) -> Option<Value> {
        words(&self.joined(items))
    }
}
