//! A hook that has no lair, as a few stops in town or on the road, and then a showdown.

use plans::sketch::{self, Pin};
use world::model::*;

use super::{Hook, Writer};
use crate::content::{joined, record, told};
use crate::numbers::CLIMAX;
use crate::outline::{LineKind, Topic};

/// How many things may happen in the streets, as on a d4.
const STREET_EVENTS: usize = 4;

impl<'w> Writer<'w> {
    /// The label of a hook's scene, such as "B2". It goes on the town's map, if it is played there.
    fn pin(&mut self, hook: Hook, rank: usize, place: &str) -> String {
        let label = format!("{}{}", hook.letter, rank + 1);
        if !self.stagings[hook.rank].is("away") {
            self.put_pin(&hook.quest.city, &label, place);
        }
        label
    }

    pub(super) fn put_pin(&mut self, city: &CityId, label: &str, place: &str) {
        let (label, place) = (label.into(), place.into());
        self.pins.push((city.clone(), Pin { label, place }));
    }

    /// Adds the map of a city, with the scenes that are played there.
    pub(super) fn add_town_map(&mut self, topic: &mut Topic, city: &CityId, is_small: bool) {
        let pins = self.pins.extract_if(.., |it| it.0 == *city);
        let pins: Vec<Pin> = pins.map(|it| it.1).collect();
        let Some(is_grey) = self.ink.filter(|_| !pins.is_empty()) else {
            return;
        };
        if let Ok(plan) = plans::plan(self.world, self.lore, &record(Collection::Cities, city)) {
            let svg = sketch::town(self.world, plan, &pins, is_small, is_grey);
            let caption = self.say("town_caption", &[self.city_name(city)]);
            topic.add(LineKind::Map, &caption, &svg);
        }
    }

    /// A side hook's scenes, as more lines of its own topic.
    pub(super) fn add_scenes(&mut self, hook: Hook<'w>, topic: &mut Topic, strain: f32) {
        let staging = self.stagings[hook.rank].clone();
        let stops = staging.each("stop");
        for (rank, (place, text)) in stops.iter().enumerate() {
            let label = self.pin(hook, rank, place);
            topic.plain(&format!("{label} · {place}"), text);
        }
        if let Some((place, _)) = staging.each("at").first() {
            let label = self.pin(hook, stops.len(), place);
            let lead = joined(
                &[&self.word("showdown_is_here"), &staging.text("lead")],
                " ",
            );
            topic.plain(&format!("{label} · {place}"), &lead);
        }
        self.add_showdown(hook, topic, LineKind::Inset, strain);
    }

    /// The main hook's scenes, each a topic. The first topic is left for the town's map.
    pub(super) fn scenes(&mut self, hook: Hook<'w>) -> Vec<Topic> {
        let staging = self.stagings[hook.rank].clone();
        let mut topics = vec![Topic::default()];
        self.add_extras(hook, &mut topics[0]);
        let stops = staging.each("stop");
        for (rank, (place, text)) in stops.iter().enumerate() {
            let mut topic = Topic::new(place, "");
            topic.mark = self.pin(hook, rank, place);
            topic.plain("", text);
            topics.push(topic);
        }
        if !staging.is("away") {
            let mut events = Topic::new(&self.word("street_events"), &self.word("roll_the_street"));
            let mut narrator = self.narrator("streets");
            for number in 1..=STREET_EVENTS {
                let event = told(&mut self.passage(&mut narrator), "street_event");
                events.plain(&number.to_string(), &event);
            }
            topics.push(events);
        }
        let place = staging.each("at").first().map_or("", |it| it.0);
        let mut showdown = Topic::new(place, &self.word("showdown"));
        showdown.mark = self.pin(hook, stops.len(), place);
        showdown.plain("", &staging.text("lead"));
        self.add_showdown(hook, &mut showdown, LineKind::Map, CLIMAX);
        self.climax = (showdown.fights.first()).map(|&it| (it, showdown.mark.clone()));
        self.tick_victory(hook);
        topics.push(showdown);
        topics
    }

    fn add_showdown(&mut self, hook: Hook<'w>, topic: &mut Topic, map: LineKind, strain: f32) {
        let staging = self.stagings[hook.rank].clone();
        topic.aloud(&staging.text("see"));
        if let Some(is_grey) = self.ink {
            let is_mirrored = self.dice("ground").nth(hook.rank as u64).chance(0.5);
            let svg = sketch::ground(&staging.text("map"), is_mirrored, is_grey);
            topic.add(map, &self.word("square_caption"), &svg);
        }
        topic.plain(&self.word("the_ground"), &staging.text("ground"));
        topic.plain(&self.word("run_it"), &staging.text("run"));
        let fight = self.threat(hook, strain);
        let key = if fight.count > 1 { "led_by" } else { "called" };
        let foes = self.say(key, &[&self.roster.describe(fight), &staging.chief]);
        // The script has its own version of the lore's obstacle, but not of the game master's.
        let obstacle = &hook.quest.obstacle;
        let is_new = hook.quest.is_typed("obstaculo") && !staging.mentions(obstacle);
        let obstacle = if is_new { obstacle } else { "" };
        let text = joined(&[&foes, &staging.text("foe"), obstacle], " ");
        topic.plain(&self.word("foes"), &text).fights.push(fight);
    }
}
