//! Where the evening's town belongs, and how far off the other places that the pack names are.

use world::Edit;
use world::days::AlmanacChange;
use world::model::*;

use super::Writer;
use crate::content::{days, joined, record, sentence};
use crate::hooks::{Days, destination};
use crate::outline::Topic;

impl Writer<'_> {
    /// `sections` are searched for the names of cities, lairs and kingdoms.
    pub(super) fn places(&mut self, sections: &[&Vec<Topic>]) -> Topic {
        let (world, town, mut topic) = (self.world, self.town(), Topic::default());
        let realm = |id: &KingdomId| world.kingdoms.get(id);
        let ruler = realm(&town.kingdom).and_then(|it| world.npcs.get(it.ruler.as_ref()?));
        let ruler = ruler.map(|it| self.say("ruled_by", &[&it.name, &it.trade]));
        let own = realm(&town.kingdom).map(|it| self.say("is_in", &[&it.name]));
        let offices = [("judge", true), ("captain", false), ("priest", false)];
        let offices = offices.map(|(trade, is_feminine)| {
            let mut cast = self.cast.iter().map(|it| it.0);
            match cast.find(|it| it.template == trade && it.city == town.id) {
                Some(holder) => holder.name.clone(),
                None => self.new_name(&town.id, is_feminine),
            }
        });
        let offices = self.say("offices", &offices.each_ref().map(|it| &**it));
        let own = sentence(&(own.unwrap_or_default() + &ruler.unwrap_or_default()));
        topic.plain(&town.name, &joined(&[&own, &offices], " "));

        let topics = sections.iter().copied().flatten();
        let text: String = topics.map(Topic::to_string).collect();
        let is_named = |name: &str| !name.is_empty() && text.contains(name);
        let from_lair = self.days_from_lair();
        let far = |list, id: &str| {
            let count = |(world, from): (_, &Days)| {
                Some(from.to(world, &record(list, &id))).filter(|it| (1..1_000_000).contains(it))
            };
            let here = count((&self.start, &self.days)).map(|it| days(world, it));
            let there = from_lair.as_ref().and_then(|it| count((&it.0, &it.1)));
            let there = there.map(|it| self.say("from_lair", &[&it.to_string()]));
            joined(
                &[&here.unwrap_or_default(), &there.unwrap_or_default()],
                " ",
            )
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

    /// The world with the party at the mapped lair, and how far all else is from there.
    fn days_from_lair(&self) -> Option<(world::World, Days)> {
        self.hooks[0].lair?;
        let change = AlmanacChange::Party(destination(&self.sheet.record));
        let (world, _) = self.start.after(self.lore, Edit::Almanac { change }).ok()?;
        let days = Days::from_party(&world);
        Some((world, days))
    }
}
