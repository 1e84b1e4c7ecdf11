//! The chronicle's telling of what went on around the party: news, sieges and held cities.

use std::collections::HashSet;

use super::Chapter;
use crate::entries::wording::{Value, Wording, paragraph, words};
use crate::model::*;

fn fills_a_lair(event: &Event) -> bool {
    (event.effects.iter()).any(|it| matches!(it, Change::Lair { now: Some(_), .. }))
}

fn week(turn: u32) -> (&'static str, Option<Value>) {
    ("week", words(&turn.to_string()))
}

impl Wording<'_> {
    pub(super) fn elsewhere(&mut self) -> Chapter {
        let world = self.world;
        let news = (world.events.iter()).filter(|it| it.scheme.is_none() && it.quest.is_none());
        let news = Vec::from_iter(news);
        // News is worth telling if it changes a town that the story has been to.
        let quests = world.quests.iter().filter(|it| it.is_tried());
        let schemes = world.schemes.iter().flat_map(|it| &it.city);
        let met: HashSet<&CityId> = quests.map(|it| &it.city).chain(schemes).collect();
        let is_great = |event: &Event| {
            let is_stance = |it: &Change| matches!(it, Change::Stance { .. });
            let is_upheaval = event.is_momentous() && !event.effects.iter().any(is_stance);
            let is_lasting =
                |it: &Change| matches!(it, Change::Border { .. } | Change::Ruler { .. });
            (is_upheaval || event.is_siege() || event.effects.iter().any(is_lasting))
                && event.city.as_ref().is_some_and(|id| met.contains(id))
        };
        // It is told with what led to it, unless that brings in one more name.
        let upheavals = news.iter().filter(|it| is_great(it) && !fills_a_lair(it));
        let mut causes: HashSet<&EventId> = upheavals.flat_map(|it| &it.causes).collect();
        let flights = news
            .iter()
            .filter(|it| it.template == "exodus" && causes.contains(&it.id));
        causes.extend(Vec::from_iter(flights.flat_map(|it| &it.causes)));
        let (mut told, mut borders) = (Vec::new(), HashSet::new());
        for event in news {
            if !is_great(event) && (event.npc.is_some() || !causes.contains(&event.id)) {
                continue;
            }
            let border = self.border(event);
            let mut pair = [&event.city, &event.other_city];
            pair.sort();
            let is_new = !border.is_empty() && borders.insert(pair);
            let text = paragraph([
                if is_new { border } else { String::new() },
                self.located("news_from", event),
                self.throne(event),
                self.vacancy(event).unwrap_or_default(),
                self.besieger(event).unwrap_or_default(),
                self.relief(event).unwrap_or_default(),
            ]);
            told.push(self.dated(event, text));
        }
        self.chapter("chronicle_elsewhere", told)
    }

    /// Whose the two cities are, for news that names a neighbouring kingdom.
    fn border(&mut self, event: &Event) -> String {
        let world = self.world;
        let near = event
            .other_city
            .as_ref()
            .and_then(|id| world.cities.get(id));
        let foe = near.and_then(|it| world.kingdoms.get(&it.kingdom));
        let foe = foe.filter(|it| {
            event.kingdom.as_ref() != Some(&it.id) && event.description.contains(&it.name)
        });
        let values = [
            ("city", self.record(&event.city)),
            ("realm", self.record(&event.kingdom)),
            ("near", self.record(&event.other_city)),
            ("foe", foe.and_then(|it| self.record(&it.id))),
        ];
        self.say("chronicle_border", &values)
    }

    /// What became of the last tenant of a lair that has a new one.
    fn vacancy(&mut self, event: &Event) -> Option<String> {
        let world = self.world;
        let mut causes = event.causes.iter().filter_map(|id| world.events.get(id));
        let visit = causes.rfind(|it| it.quest.is_some() && fills_a_lair(event))?;
        let was = visit.effects.iter().find_map(|it| match it {
            Change::Lair { was, .. } => was.as_ref(),
            _ => None,
        })?;
        let values = [week(visit.start), ("tenant", self.record(was))];
        Some(self.say("chronicle_vacancy", &values))
    }

    /// Whose war a siege is, if the record shows who had the besiegers' throne at the time.
    fn besieger(&mut self, siege: &Event) -> Option<String> {
        let world = self.world;
        let mut realms = world.kingdoms.iter().filter(|_| siege.is_siege());
        let foe = realms.find(|it| siege.description.contains(&it.name))?;
        let crownings = world.events.iter().flat_map(|event| {
            event.effects.iter().filter_map(|it| match it {
                Change::Ruler { kingdom, heir } if *kingdom == foe.id => Some((event.start, heir)),
                _ => None,
            })
        });
        let crownings = Vec::from_iter(crownings);
        let ruler = match crownings.is_empty() {
            true => foe.ruler.as_ref()?,
            false => crownings.iter().rfind(|it| it.0 <= siege.start)?.1,
        };
        let values = [("ruler", self.record(ruler)), ("foe", self.record(&foe.id))];
        Some(self.say("chronicle_besieger", &values))
    }

    /// The end of a siege that is over, and did not take its city.
    fn relief(&mut self, siege: &Event) -> Option<String> {
        let is_fall = |it: &Event| {
            it.causes.contains(&siege.id)
                && (it.effects.iter()).any(|it| matches!(it, Change::Border { .. }))
        };
        let is_over = siege.is_siege() && siege.state != EventState::Active;
        (is_over && !self.world.events.iter().any(is_fall))
            .then(|| self.say("chronicle_relief", &[week(siege.end)]))
    }

    /// The siege, the victor or the scheme that an event's city lives under at the time.
    pub(super) fn plight(&mut self, event: &Event) -> String {
        let world = self.world;
        let lasting = world.events.iter().filter(|it| {
            (it.start..it.end.saturating_sub(1)).contains(&event.start)
                && it.city == event.city
                && it.id != event.id
        });
        let lasting = Vec::from_iter(lasting);
        let mut changes = lasting.iter().flat_map(|it| &it.effects);
        let tyrant = changes.find_map(|it| match it {
            Change::Hold { npc, .. } => self.record(npc),
            _ => None,
        });
        let sign = lasting.iter().find(|it| it.template == "step/sign");
        let scheme = sign.and_then(|it| world.schemes.get(it.scheme.as_ref()?));
        let part = match () {
            _ if lasting.iter().any(|it| it.is_siege()) => "chronicle_besieged",
            _ if tyrant.is_some() => "chronicle_under",
            _ => "chronicle_overshadowed",
        };
        let values = [
            ("city", self.record(&event.city)),
            ("villain", tyrant),
            ("title", scheme.and_then(|it| words(&it.title))),
        ];
        self.sparingly(part, &values)
    }
}
