//! Writes the events that no ordinary rule starts: those of schemes, factions and the world's
//! memory.

use super::passage::Passage;
use super::roles::Roles;
use super::state::StoryState;
use crate::lore::{Effects, Narrator, Text};
use crate::model::any::AnyRecord;
use crate::model::*;
use crate::text::{GeneratedText, SetGenerated};

/// How many turns such an event lasts, unless it says otherwise.
pub const NEWS_TURNS: u32 = 3;
/// A plot that has come up twice in this many turns is worn.
const WORN_TURNS: u32 = 100;

/// Who and what a text is about.
#[derive(Clone, Default)]
pub struct Cast {
    pub roles: Roles,
    given: Vec<(&'static str, Collection, usize)>,
    flags: Vec<&'static str>,
    quotes: Vec<(&'static str, GeneratedText)>,
    nouns: Vec<(&'static str, String)>,
}

impl Cast {
    pub fn of(roles: Roles) -> Self {
        Self {
            roles,
            ..Self::default()
        }
    }

    pub fn at(city: usize) -> Self {
        Self::of(Roles::at(city))
    }

    /// Fills `{$name}` with a record, if there is one.
    pub fn with(mut self, name: &'static str, list: Collection, row: Option<usize>) -> Self {
        self.given.extend(row.map(|row| (name, list, row)));
        self
    }

    pub fn flag(mut self, name: &'static str, holds: bool) -> Self {
        self.flags.extend(holds.then_some(name));
        self
    }

    pub fn quote(mut self, name: &'static str, text: GeneratedText) -> Self {
        self.quotes.push((name, text));
        self
    }

    /// Fills `{$name}` with words whose article contracts, and gives them a gender.
    pub fn noun(mut self, name: &'static str, words: &str) -> Self {
        self.nouns.push((name, words.into()));
        self
    }

    /// `text` as it may be stored. If it quotes the game master's own words, it counts as typed, so
    /// that the names in it are searched for.
    pub fn owned(&self, mut text: GeneratedText) -> GeneratedText {
        if (self.quotes.iter()).any(|it| is_typed(&it.1) && text.text.contains(&it.1.text)) {
            text.template = Templates::TYPED.into();
        }
        text
    }
}

pub fn is_typed(text: &GeneratedText) -> bool {
    text.template == Templates::TYPED
}

/// A field of one record, for a generated record to have too. Typed words stay marked as typed.
pub fn copied(record: &dyn AnyRecord, field: &str) -> GeneratedText {
    let mut copy = GeneratedText::of(record, field);
    if copy.template.is_empty() && !copy.text.is_empty() && !record.marks().generated {
        copy.template = Templates::TYPED.into();
    }
    copy
}

/// One sentence after another. Either may be empty, or typed.
pub fn joined(first: GeneratedText, second: GeneratedText) -> GeneratedText {
    match (first.text.is_empty(), second.text.is_empty()) {
        (true, _) => second,
        (_, true) => first,
        _ if is_typed(&first) || is_typed(&second) => GeneratedText {
            text: format!("{} {}", first.text, second.text),
            template: Templates::TYPED.into(),
        },
        _ => first.then(second),
    }
}

/// An event with these words. `key` must have a slash, which no key of an ordinary event has.
pub fn event(key: &str, kind: EventKind, title: GeneratedText, text: GeneratedText) -> Event {
    let mut event = Event {
        kind,
        duration: NEWS_TURNS,
        template: key.into(),
        ..Event::default()
    };
    event.set_generated("titulo", title);
    event.set_generated("descricao", text);
    event
}

impl StoryState<'_> {
    /// How often the plot with this key has come up.
    pub fn uses(&self, key: &str) -> u32 {
        self.told.get(key).map_or(0, |turns| turns.len() as u32)
    }

    pub fn is_worn(&self, key: &str) -> bool {
        let second_last = self.told.get(key).and_then(|it| it.iter().nth_back(1));
        second_last.is_some_and(|turn| self.world.turn() <= turn.saturating_add(WORN_TURNS))
    }

    pub(super) fn note_told(&mut self, key: String, turn: u32) {
        self.told.entry(key).or_default().push(turn);
    }

    /// Gives `write` a passage about `cast`. The parts that it draws take turns with those of the
    /// earlier uses of `key`.
    pub fn write<T>(
        &self,
        key: &str,
        cast: &Cast,
        write: impl FnOnce(&mut Passage) -> Option<T>,
    ) -> Option<T> {
        self.write_in_turn(self.narrator(key, self.uses(key)), cast, write)
    }

    /// The same, with parts drawn as `narrator` deals them.
    pub fn write_in_turn<T>(
        &self,
        mut narrator: Narrator,
        cast: &Cast,
        write: impl FnOnce(&mut Passage) -> Option<T>,
    ) -> Option<T> {
        let mut passage = self.passage(&mut narrator, &cast.roles);
        for &(name, list, row) in &cast.given {
            passage.record(name, list, row);
        }
        for flag in &cast.flags {
            passage.flag(flag);
        }
        for (name, text) in &cast.quotes {
            passage.quote(name, text);
        }
        for (name, words) in &cast.nouns {
            passage.words(name, words);
        }
        write(&mut passage)
    }

    /// An event from the `title` and the `text` of an entry of `part`.
    pub fn event_from_part(&self, part: &str, kind: EventKind, cast: &Cast) -> Option<Event> {
        let key = format!("part/{part}");
        self.write(&key, cast, |passage| {
            let title = passage.say(&format!("{part}.title"))?;
            Some(event(&key, kind, title, cast.owned(passage.say(part)?)))
        })
    }

    pub fn event_from_texts(
        &self,
        key: &str,
        kind: EventKind,
        [title, text]: [&Text; 2],
        cast: &Cast,
    ) -> Option<Event> {
        self.write(key, cast, |passage| {
            let title = passage.sentence(title)?;
            Some(event(key, kind, title, cast.owned(passage.sentence(text)?)))
        })
    }

    /// What `effects` would do with this cast. One that lacks a role is left out.
    pub fn planned(&self, effects: &Effects, roles: &Roles) -> Vec<Change> {
        let plans = effects.0.iter().filter_map(|&it| self.plan(it, roles));
        plans.flatten().collect()
    }

    /// Whether a text that tells of these changes would be true. A gauge, a road or a stance that
    /// stays as it is makes no text false.
    pub fn can_happen(&self, changes: &[Change]) -> bool {
        changes.iter().all(|change| {
            matches!(
                change,
                Change::Stat { .. } | Change::Route { .. } | Change::Stance { .. }
            ) || self.allows(change) == Some(true)
        })
    }

    /// Whether an event may begin in a city.
    pub fn is_open_to_news(&self, city: usize) -> bool {
        let city = &self.world.cities[city];
        !city.marks.locked && !city.ruined
    }

    /// Makes an event end on the next turn, if it would have lasted longer.
    pub fn cut_short(&mut self, id: &EventId) -> Option<()> {
        let next = self.world.turn() + 1;
        let row = self.world.events.position(id)?;
        let event = &self.world.events[row];
        if !event.marks.locked && (event.start..event.end).contains(&next) {
            let event = &mut self.world.events[row];
            (event.duration, event.end) = (next - event.start, next);
        }
        Some(())
    }
}
