//! "Previously…": the story so far, to read aloud at the start of an evening.

use super::wording::{Wording, is_momentous, paragraph, words};
use crate::lore::Lore;
use crate::model::*;
use crate::players::Audience;

/// The recap tells at most this many things of each kind.
const MOST_TOLD: usize = 3;
/// News older than this many turns is left out. The party's own deeds never are.
const FRESH_TURNS: u32 = 8;

impl World {
    /// A few paragraphs. They are written from the players' view, so they hold no secret.
    pub fn recap(&self, lore: &Lore) -> Vec<String> {
        let view = self.view(Audience::Players);
        let mut recap = Wording::new(view.world(), lore);
        let paragraphs = [recap.deeds(), recap.leads(), recap.news(), recap.now()];
        paragraphs.into_iter().filter(|it| !it.is_empty()).collect()
    }
}

fn latest<'w>(events: impl DoubleEndedIterator<Item = &'w Event>) -> Vec<&'w Event> {
    let mut latest: Vec<_> = events.rev().take(MOST_TOLD).collect();
    latest.reverse();
    latest
}

impl Wording<'_> {
    /// The step that the party foiled by `event`, if it was one.
    fn foiled_by(&self, event: &Event) -> Option<&SchemeStep> {
        let scheme = self.world.schemes.get(event.scheme.as_ref()?)?;
        let step = scheme
            .steps
            .iter()
            .find(|it| it.events.contains(&event.id))?;
        let is_earned = |it: &Change| matches!(it, Change::Reputation { by: 1.., .. });
        let is_deed = event.quest.is_some() || event.effects.iter().any(is_earned);
        (step.state == StepState::Foiled && is_deed).then_some(step)
    }

    fn is_deed(&self, event: &Event) -> bool {
        let quest = event
            .quest
            .as_ref()
            .and_then(|id| self.world.quests.get(id));
        quest.is_some_and(|it| matches!(it.state, QuestState::Done | QuestState::Failed))
            || self.foiled_by(event).is_some()
    }

    fn deeds(&mut self) -> String {
        let world = self.world;
        let mut sentences = Vec::new();
        for event in latest(world.events.iter().filter(|it| self.is_deed(it))) {
            let quest = event.quest.as_ref().and_then(|id| world.quests.get(id));
            let deed = self.foiled_by(event).and_then(|it| words(&it.deed));
            let part = match quest.map(|it| &it.state) {
                _ if deed.is_some() => "recap_foiled",
                Some(QuestState::Failed) => "recap_failed",
                _ => "recap_done",
            };
            let values = [
                ("deed", deed),
                ("city", self.record(&event.city)),
                ("quest", quest.and_then(|it| words(&it.title))),
            ];
            sentences.extend([self.say(part, &values), event.description.clone()]);
        }
        paragraph(sentences)
    }

    /// What the party has found out of each scheme that goes on.
    fn leads(&mut self) -> String {
        let mut sentences = Vec::new();
        let schemes = self.world.schemes.iter().rev().filter(|it| !it.is_over());
        for scheme in schemes.take(MOST_TOLD) {
            let villain = self.record(&scheme.villain);
            let ahead = scheme.steps.iter().find(|it| !it.is_over());
            let plan = ("plan", ahead.and_then(|it| words(&it.plan)));
            let last = scheme
                .steps
                .iter()
                .rev()
                .flat_map(|it| it.events.first())
                .next();
            let last = last.and_then(|id| self.world.events.get(id));
            let loose_end = [("matter", last.and_then(|it| words(&it.title)))];
            sentences.extend([
                match (ahead, &villain) {
                    (None, None) => self.say("recap_loose_end", &loose_end),
                    _ => self.say("recap_plan", &[plan]),
                },
                self.say("recap_villain", &[("villain", villain)]),
                self.say("recap_base", &[("base", self.record(&scheme.base))]),
            ]);
        }
        paragraph(sentences)
    }

    fn news(&mut self) -> String {
        let world = self.world;
        // News of a faction that the party has never met makes no sense aloud.
        let unnamed = self
            .word("some_faction")
            .split_once(' ')
            .unwrap_or_default()
            .1;
        let is_news = |it: &&Event| {
            (it.start..=it.start.saturating_add(FRESH_TURNS)).contains(&world.turn())
                && it.quest.is_none()
                && !it.description.is_empty()
                && !it.description.contains(unnamed)
                && (it.npc.is_some() || is_momentous(it) || !it.effects.is_empty())
                && !it
                    .effects
                    .iter()
                    .any(|it| matches!(it, Change::Keeper { .. } | Change::Leader { .. }))
                && !self.is_deed(it)
        };
        let here = world.party_city().map(|it| &it.id);
        let mut events: Vec<&Event> = world.events.iter().filter(is_news).collect();
        events.sort_by_key(|it| {
            (
                is_momentous(it),
                it.scheme.is_some(),
                it.city.as_ref() == here,
            )
        });
        let mut events = latest(events.into_iter());
        events.sort_by_key(|it| it.start);
        let told = events.iter().map(|it| {
            let city = it.city.as_ref().and_then(|id| world.cities.get(id));
            match city.is_some_and(|city| it.description.contains(&city.name)) {
                true => it.description.clone(),
                false => format!("{}. {}", it.title, it.description),
            }
        });
        match events.is_empty() {
            true => String::new(),
            false => paragraph(
                [self.word("recap_meanwhile").to_owned()]
                    .into_iter()
                    .chain(told),
            ),
        }
    }

    /// Where and when the party is, and what it has promised.
    fn now(&mut self) -> String {
        let world = self.world;
        let date = words(&world.date_of_day(world.day().into()));
        let mut sentences = vec![self.say("recap_date", &[("date", date)])];
        let position = world.party_position().and_then(|it| it.city);
        let city = position.and_then(|id| world.cities.get(&id));
        sentences.extend(city.map(|it| world.welcome(self.lore, it).text));
        let taken = world
            .quests
            .iter()
            .filter(|it| it.state == QuestState::Taken);
        for quest in taken.take(MOST_TOLD) {
            let promise = if quest.objective.is_empty() {
                &quest.title
            } else {
                &quest.objective
            };
            sentences.push(self.say("recap_promise", &[("promise", words(promise))]));
        }
        paragraph(sentences)
    }
}
