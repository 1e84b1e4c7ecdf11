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
    /// Scenes in one `building` go where the last of them is.
    fn pin(&mut self, hook: Hook, rank: usize, place: &str, building: &str) -> String {
        let (label, staging) = (
            format!("{}{}", hook.letter, rank + 1),
            &self.stagings[hook.rank],
        );
        let stops = staging.scenes.iter().map(|it| (it.building, &it.place));
        let all = stops.chain(staging.each("at").map(|it| (it.building(), &it.text)));
        let shared = all
            .filter(|it| it.0 == building && !building.is_empty())
            .last();
        let place = shared.map_or(place, |it| it.1).to_owned();
        if !staging.is("away") {
            self.put_pin(&hook.quest.city, &label, &place);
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
        let mut scenes = self.stops(hook);
        scenes.push(self.showdown(hook, LineKind::Inset, strain));
        for mut scene in scenes {
            if let Some(first) = scene.lines.first_mut() {
                first.label = format!("{} · {}", scene.mark, scene.title);
                first.kind = LineKind::Scene;
            }
            topic.lines.extend(scene.lines);
            topic.fights.extend(scene.fights);
        }
    }

    /// The main hook's scenes, each a topic. The first topic is left for the town's map.
    pub(super) fn scenes(&mut self, hook: Hook<'w>) -> Vec<Topic> {
        // The showdown comes first, so that its foes are fitted to the evening's main fight.
        let showdown = self.showdown(hook, LineKind::Map, CLIMAX);
        let mut topics = vec![Topic::default()];
        topics.extend(self.stops(hook));
        if !self.stagings[hook.rank].is("away") {
            let mut events = Topic::new(&self.word("street_events"), &self.word("roll_the_street"));
            let mut narrator = self.narrator("streets");
            for number in 1..=STREET_EVENTS {
                let event = told(&mut self.passage(&mut narrator), "street_event");
                events.plain(&number.to_string(), &event);
            }
            topics.push(events);
        }
        self.climax = (showdown.fights.first()).map(|&it| (it, showdown.mark.clone()));
        self.tick_victory(hook);
        topics.push(showdown);
        topics
    }

    fn stops(&mut self, hook: Hook<'w>) -> Vec<Topic> {
        let scenes = self.stagings[hook.rank].scenes.clone();
        let stop = |(rank, scene): (usize, &super::staging::Scene)| {
            let mut topic = Topic::new(&scene.place, "");
            topic.mark = self.pin(hook, rank, &scene.place, scene.building);
            self.add_said(&mut topic, scene.lines.iter());
            topic
        };
        scenes.iter().enumerate().map(stop).collect()
    }

    fn showdown(&mut self, hook: Hook<'w>, map: LineKind, strain: f32) -> Topic {
        let staging = self.stagings[hook.rank].clone();
        let mut topic = Topic::new(&staging.text("at"), &self.word("showdown"));
        let building = staging.each("at").next().map_or("", |it| it.building());
        topic.mark = self.pin(hook, staging.scenes.len(), &topic.title, building);
        topic.plain("", &staging.text("lead"));
        topic.aloud(&staging.text("see"));
        if let Some(is_grey) = self.ink {
            let svg = sketch::ground(&staging.text("map"), is_grey);
            topic.add(map, &self.word("square_caption"), &svg);
        }
        topic.plain(&self.word("the_ground"), &staging.text("ground"));
        self.add_said(&mut topic, staging.each("who"));
        let fight = self.threat(hook, strain);
        let key = if fight.count > 1 { "led_by" } else { "called" };
        let leader = Some(self.say(key, &[&staging.chief])).filter(|_| !staging.is("led"));
        let text = [
            &leader.unwrap_or_default(),
            &staging.text("foe"),
            self.obstacle(hook),
        ];
        topic.plain(&self.roster.describe(fight), &joined(&text, " "));
        topic.fights.push(fight);
        self.add_said(&mut topic, staging.each("band").chain(staging.each("run")));
        topic
    }
}
