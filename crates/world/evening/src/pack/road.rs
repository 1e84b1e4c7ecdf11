//! The journey to the mapped site: its route, a line for each day, and one encounter.

use plans::sketch;
use world::atlas;
use world::days::Destination;
use world::journey::{self, Day, JourneyOrder};
use world::model::*;

use super::Writer;
use crate::content::{record, sentences};
use crate::hooks::{destination, is_party_at};
use crate::outline::{LineKind, Topic};
use crate::played::{Deed, TickGroup};
use crate::script::Script;

/// A longer journey has only the land and the weather of each day.
const MAX_DAYS_READ: usize = 6;
/// How many sentences of a day's log are read aloud.
const SENTENCES_READ: usize = 2;

impl Writer<'_> {
    pub(super) fn journey(&mut self) -> Vec<Topic> {
        let is_away = self.stagings[0].is("away");
        let (goal, name) = match self.hooks[0].quest.far_end(self.world).filter(|_| is_away) {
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
        self.fair_days = self.days.to(&self.start, &goal).min(self.travel_days);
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
        let mut topic = Topic::new(&log.title, &self.world.distance(log.km));
        let route = self
            .ink
            .and_then(|is_grey| sketch::route(self.world, &log, &name, is_grey));
        topic.add(
            LineKind::Map,
            &self.word("route_caption"),
            &route.unwrap_or_default(),
        );
        let is_water =
            |at: &[f32; 2]| atlas::site(self.world, at[0], at[1]).is_some_and(|it| !it.is_land);
        if log.line.iter().any(is_water) {
            let skipper = self.new_name(&self.town().id, true);
            topic.plain(
                &self.word("the_boat"),
                &self.say("the_boat_is", &[&skipper]),
            );
        }
        let mut topics = vec![topic];
        // A hook that is played on the road has its own encounters.
        let meeting = Some((log.days.len() - 1) / 2).filter(|_| !is_away);
        for (rank, day) in log.days.iter().enumerate() {
            let mut topic = Topic::new(&day.heading, &day.conditions);
            let mut sights = sentences(&day.aloud);
            sights.truncate(if log.days.len() > MAX_DAYS_READ {
                0
            } else {
                SENTENCES_READ
            });
            topic.spare(LineKind::Aloud, "", &sights.join(" "));
            if meeting == Some(rank) {
                self.add_encounter(&mut topic, day);
            }
            topics.push(topic);
        }
        let mut arrival = Topic::default();
        arrival.plain(&self.word("arrival"), &self.clock());
        topics.push(arrival);
        topics
    }

    /// Whether a day of the way to a quest's other city is spent on the water.
    pub(super) fn sails_for(&self, quest: &Quest) -> bool {
        let log = quest.far_end(self.world).and_then(|city| {
            let order = JourneyOrder::to(Destination::City(city.id.clone()));
            journey::preview(&self.start, self.lore, &order).ok()
        });
        log.is_some_and(|it| it.days.iter().any(|it| it.is_afloat))
    }

    /// Whether the party gets there in time.
    fn clock(&self) -> String {
        let (world, quest) = (self.world, self.hooks[0].quest);
        let arrival = world.day() + self.travel_days;
        let step = quest.scheme.as_ref().and(quest.deadline);
        match step.filter(|it| it.saturating_mul(7) <= arrival) {
            Some(turn) => self.say("too_late", &[&world.date_of_turn(turn)]),
            None => self.say("in_time", &[&world.date_of_day(i64::from(arrival) - 1)]),
        }
    }

    /// The log's own encounters leave much to the game master, so a pack has others, which lead on
    /// to the site.
    fn add_encounter(&mut self, topic: &mut Topic, day: &Day) -> Option<()> {
        let kind = if day.is_afloat { "sea/" } else { "road/" };
        let keys: Vec<_> = Script::keys(kind).collect();
        let first = self.dice("road").below(keys.len() as u32) as usize;
        let key = keys[(first + self.evening.variant as usize % keys.len()) % keys.len()];
        let staging = self.fill(self.hooks[0], Script::named(&[key])?)?;
        topic.aloud(&staging.text("see"));
        self.add_said(topic, staging.each("who").chain(staging.each("run")));
        // A way in that is locked off from the rest is no help.
        let back = self.sheet.entrances.get(1).map(|it| it.to);
        let back = back.filter(|it| self.open_rooms.contains(it));
        let trapped = self
            .sheet
            .rooms
            .iter()
            .find(|it| it.parts.iter().any(|it| it.kind == PartKind::Trap));
        let gain = match (back, trapped.map(|it| it.number.to_string())) {
            (Some(back), Some(trap)) => self.say("road_tip", &[&back.to_string(), &trap]),
            (None, Some(trap)) => self.say("trap_tip", &[&trap]),
            (_, None) => self.word("boon_advantage"),
        };
        topic.plain(&self.word("if_helped"), &gain);
        Some(())
    }
}
