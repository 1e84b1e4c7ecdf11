//! The journey to the mapped site, cut to what one evening has time for.

use world::days::Destination;
use world::journey::{self, Day, JourneyOrder};
use world::model::*;

use super::Writer;
use crate::content::{joined, record, sentence};
use crate::hooks::{destination, is_party_at};
use crate::numbers::{Opponent, SKIRMISH};
use crate::outline::{LineKind, Topic};
use crate::played::{Deed, TickGroup};

/// How many days are told in full. Those with an encounter come first.
const TOLD_DAYS: usize = 2;
/// How many more have their line to read aloud, where the page has room.
const OTHER_DAYS: usize = 4;

impl Writer<'_> {
    pub(super) fn journey(&mut self) -> Vec<Topic> {
        let escort = self.escorted_to(self.hooks[0]);
        let (goal, name) = match escort {
            Some(city) => (record(Collection::Cities, &city.id), city.name.clone()),
            None => (self.sheet.record.clone(), self.sheet.title.clone()),
        };
        let order = |to| JourneyOrder {
            variant: self.evening.variant,
            ..JourneyOrder::to(to)
        };
        let (out, home) = (
            order(destination(&goal)),
            order(Destination::City(self.evening.city.clone())),
        );
        let log = journey::preview(&self.start, self.lore, &out).unwrap_or_default();
        let is_there = is_party_at(self.world, &goal);
        if log.days.is_empty() {
            return Vec::new();
        }
        self.travel_days = log.days.len() as u32;
        let labels = [("they_went", &name), ("they_returned", &self.town().name)];
        let [went, returned] = labels.map(|(key, name)| self.say(key, &[name]));
        self.tick(
            "journey".into(),
            TickGroup::Journey,
            went,
            Deed::SetOut(out),
        )
        .is_done = is_there;
        self.tick(
            "return".into(),
            TickGroup::Journey,
            returned,
            Deed::Return(home),
        );
        if is_there {
            return Vec::new();
        }
        let mut told: Vec<usize> = (0..log.days.len()).collect();
        told.sort_by_key(|&it| log.days[it].encounter.is_none());
        told.truncate(TOLD_DAYS);
        told.sort_unstable();
        let mut heading = Topic::new(&log.title, &log.summary);
        for note in &log.notes {
            heading.spare(LineKind::Plain, "", note);
        }
        heading.plain(&self.word("the_clock"), &self.word("clock_rule"));
        let mut topics = vec![heading];
        let mut has_met = false;
        for day in told.iter().map(|&it| &log.days[it]) {
            topics.push(self.day(day, !has_met));
            has_met |= day.encounter.is_some();
        }
        let mut others = Topic::default();
        let days = (0..log.days.len()).filter(|it| !told.contains(it));
        for day in days.take(OTHER_DAYS).map(|it| &log.days[it]) {
            let number = day.heading.split(" · ").next().unwrap_or("");
            others.spare(LineKind::Aloud, number, &day.aloud);
        }
        topics.extend(Some(others).filter(|it| !it.lines.is_empty()));
        topics
    }

    /// An evening has time for one encounter on the road.
    fn day(&mut self, day: &Day, may_meet: bool) -> Topic {
        let mut topic = Topic::new(&day.heading, &day.conditions);
        let Some(encounter) = day.encounter.as_ref().filter(|_| may_meet) else {
            topic
                .aloud(&day.aloud)
                .spare(LineKind::Aloud, "", &day.evening);
            return topic;
        };
        topic.aloud(&joined(&[&day.aloud, &encounter.aloud], " "));
        topic.plain(encounter.title.trim_end_matches('.'), &encounter.truth);
        for choice in &encounter.choices {
            topic.add(LineKind::Item, "", choice);
        }
        let world = self.world;
        if let Some(monster) = encounter
            .monster
            .as_ref()
            .and_then(|id| world.monsters.get(id))
        {
            let count = (monster.nature != Nature::Human).then_some(1);
            let fight = self
                .roster
                .fight(Opponent::Monster(monster), count, SKIRMISH);
            topic.plain(
                &self.word("if_fought"),
                &sentence(&self.roster.describe(fight)),
            );
            topic.fights.push(fight);
        }
        let npc = encounter.npc.as_ref().and_then(|id| world.npcs.get(id));
        self.give_part(npc, "part_road", "");
        topic
    }
}
