//! Where the evening's town belongs, and how far off the other places that the pack names are.

use world::model::*;

use super::Writer;
use crate::content::{days, joined, record, sentence};
use crate::outline::Topic;

impl Writer<'_> {
    /// `sections` are searched for the names of cities, lairs and kingdoms.
    pub(super) fn places(&mut self, sections: &[&Vec<Topic>]) -> Topic {
        let (world, town, mut topic) = (self.world, self.town(), Topic::default());
        let realm = |id: &KingdomId| world.kingdoms.get(id);
        let ruler = realm(&town.kingdom).and_then(|it| world.npcs.get(it.ruler.as_ref()?));
        let ruler = ruler.map(|it| self.say("ruled_by", &[&it.name, &it.trade]));
        let own = realm(&town.kingdom).map(|it| self.say("is_in", &[&it.name]));
        let offices = [true, false, false].map(|it| self.new_name(&town.id, it));
        let offices = self.say("offices", &offices.each_ref().map(|it| &**it));
        let own = sentence(&(own.unwrap_or_default() + &ruler.unwrap_or_default()));
        topic.plain(&town.name, &joined(&[&own, &offices], " "));

        let topics = sections.iter().copied().flatten();
        let text: String = topics.map(Topic::to_string).collect();
        let is_named = |name: &str| !name.is_empty() && text.contains(name);
        let far = |list, id: &str| match self.days.to(&self.start, &record(list, &id)) {
            count @ 1..1_000_000 => days(world, count),
            _ => String::new(),
        };
        let mut others = Vec::new();
        for city in world
            .cities
            .iter()
            .filter(|it| it.id != town.id && is_named(&it.name))
        {
            let realm = realm(&city.kingdom).map(|it| self.say("city_of", &[&it.name]));
            let days = far(Collection::Cities, city.id.as_ref());
            others.push(joined(
                &[&city.name, &realm.unwrap_or_default(), &days],
                ", ",
            ));
        }
        let lairs = world
            .places
            .iter()
            .filter(|it| it.is_lair() && it.id.as_ref() != self.sheet.record.id);
        for lair in lairs.filter(|it| is_named(&it.name)) {
            let days = far(Collection::Places, lair.id.as_ref());
            others.push(joined(&[&lair.name, &self.word("a_lair"), &days], ", "));
        }
        for realm in world
            .kingdoms
            .iter()
            .filter(|it| it.id != town.kingdom && is_named(&it.name))
        {
            others.push(joined(&[&realm.name, &self.word("a_realm")], ", "));
        }
        if !others.is_empty() {
            topic.plain(
                &self.word("elsewhere"),
                &self.say("elsewhere_is", &[&others.join("; ")]),
            );
        }
        topic
    }
}
