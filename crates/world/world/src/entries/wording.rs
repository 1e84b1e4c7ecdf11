//! Joins records and finished sentences into the prose of the recap and the chronicle.

use rng::Dice;

use crate::lore::{Lore, Narrator};
use crate::model::*;
use crate::story::passage::Passage;
use crate::text::GeneratedText;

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

pub(super) struct Wording<'a> {
    pub world: &'a World,
    pub lore: &'a Lore,
    narrator: Narrator<'a>,
}

impl<'a> Wording<'a> {
    pub fn new(world: &'a World, lore: &'a Lore) -> Self {
        Self {
            world,
            lore,
            narrator: Narrator::new(lore.parts(), Dice::new(0)),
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

    pub fn word(&self, key: &'a str) -> &'a str {
        self.lore.word(self.world.language(), key)
    }

    /// What an event tells, with where it happened if it does not say so itself.
    pub fn located(&mut self, event: &Event) -> String {
        let city = event.city.as_ref().and_then(|id| self.world.cities.get(id));
        let text = match event.description.is_empty() {
            true => format!("{}.", event.title.trim_end_matches('.')),
            false => event.description.clone(),
        };
        let elsewhere = city.filter(|it| !text.contains(&it.name));
        let city = elsewhere.and_then(|it| self.record(&it.id));
        paragraph([self.say("news_from", &[("city", city)]), text])
    }

    /// Such as "Ana, Bia and Caio".
    pub fn listed(&self, items: &[&str]) -> Option<Value> {
        let (last, rest) = items.split_last()?;
        match rest.is_empty() {
            true => words(last),
            false => words(&(self.lore).phrase(
                self.world.language(),
                "and_last",
                &[&rest.join(", "), last],
            )),
        }
    }
}
