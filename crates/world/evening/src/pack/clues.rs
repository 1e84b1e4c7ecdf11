//! The scheme that the evening touches: a clue that can be had tonight, what it tells, and where it
//! leads.

use world::model::*;
use world::{Lead, Reveal};

use super::Writer;
use crate::content::{days, joined, record, sentence};
use crate::hooks::is_timely;
use crate::outline::{LineKind, Topic};
use crate::played::{Deed, TickGroup};

impl<'w> Writer<'w> {
    fn leads(&self) -> Vec<Lead<'w>> {
        let leads = self.world.leads().into_iter().filter(is_timely);
        leads.filter(|it| !it.scheme.marks.hidden).collect()
    }

    /// The room of the mapped lair in which a clue lies.
    fn room_of(&self, lead: &Lead) -> Option<u32> {
        let holds = |room: &&plans::KeyedRoom| {
            let mut parts = room.parts.iter();
            parts.any(|it| it.clue.as_ref() == Some(&lead.id))
        };
        let room = self.sheet.rooms.iter().find(holds);
        self.hooks[0].lair.and(room).map(|it| it.number)
    }

    fn days_to(&self, step: &SchemeStep) -> u32 {
        let city = step.city.as_ref().map(|id| record(Collection::Cities, id));
        city.map_or(u32::MAX, |it| self.days.to(&self.start, &it))
    }

    /// That of a hook, or else one with a clue at the site, or else the one that is at work nearest.
    pub(super) fn nearest_scheme(&self) -> Option<&'w Scheme> {
        let hooks = self.hooks.iter().filter_map(|it| it.quest.scheme.as_ref());
        let mut hooked = hooks.filter_map(|id| self.world.schemes.get(id));
        let remoteness = |it: &Lead| (self.room_of(it).is_none(), self.days_to(it.step));
        let nearest = || Some(self.leads().into_iter().min_by_key(remoteness)?.scheme);
        hooked.find(|it| !it.is_over()).or_else(nearest)
    }

    fn introduced(&self, id: Option<&NpcId>) -> String {
        let npc = id.and_then(|id| self.world.npcs.get(id));
        let who = npc.map(|it| joined(&[&it.name, &it.trade, self.city_name(&it.city)], ", "));
        sentence(&who.unwrap_or_default())
    }

    pub(super) fn clues(&mut self) -> Vec<Topic> {
        let step = self.scheme.and_then(|it| it.steps.get(it.present()?));
        let Some((scheme, step)) = self.scheme.zip(step) else {
            return Vec::new();
        };
        let mut topic = Topic::new(&scheme.title, &self.word("a_secret"));
        let (villain, goal) = (self.introduced(scheme.villain.as_ref()), &scheme.goal);
        let plot = joined(&[&villain, &sentence(goal)], " ");
        topic.plain(&self.word("behind_it"), &plot);

        let mut leads = self.leads();
        leads.retain(|it| it.scheme.id == scheme.id);
        let mut hooks = self.hooks.iter().copied();
        let hook = hooks.find(|it| step.quest.as_ref() == Some(&it.quest.id));
        if hook.is_none_or(|it| it.lair.is_some()) {
            topic.plain(&self.word("common_talk"), &step.sign);
            leads = self.tonights(leads, &mut topic);
        }
        for (number, lead) in (1..).zip(leads) {
            let deed = Deed::Learn(Reveal::Clue(lead.id.clone()));
            self.tick(
                format!("clue{number}"),
                TickGroup::Clues,
                lead.clue.text.clone(),
                deed,
            )
            .is_done = lead.clue.found;
        }
        if let Some(hook) = hook {
            topic.plain("", &self.say("is_its_step", &[hook.letter]));
            let next = scheme.steps.iter().filter(|it| !it.is_over()).nth(1);
            topic.plain(&self.word("next_step"), next.map_or("", |it| &it.plan));
            let base = scheme
                .base
                .as_ref()
                .and_then(|id| self.world.places.get(id));
            topic.plain(
                &self.word("the_base"),
                &sentence(base.map_or("", |it| &it.name)),
            );
            return vec![topic];
        }
        topic.plain(&self.word("it_tells"), &sentence(&step.plan));
        let city = step.city.as_ref().map_or("", |id| self.city_name(id));
        let far = match self.days_to(step) {
            count @ 1..1_000_000 => self.say("at_work_in", &[city, &days(self.world, count)]),
            _ => String::new(),
        };
        let text = [
            &self.introduced(step.agent.as_ref()),
            &far,
            &self.word("another_evening"),
        ];
        topic.plain(&self.word("leads_to"), &joined(&text.map(|it| &**it), " "));
        vec![topic]
    }

    /// Writes the clues that lie at the site or, if none does, one that is had in town. Returns them.
    fn tonights(&mut self, mut leads: Vec<Lead<'w>>, topic: &mut Topic) -> Vec<Lead<'w>> {
        let keyed: Vec<_> = leads
            .extract_if(.., |it| self.room_of(it).is_some())
            .collect();
        for room in keyed.iter().filter_map(|it| self.room_of(it)) {
            let room = self.say("room", &[&room.to_string()]);
            topic.add(LineKind::Tick, &room, &self.word("clue_is_keyed"));
        }
        let (world, town) = (self.world, &self.town().id);
        let is_in_town = |clue: &Clue| {
            let npc = clue.npc.as_ref().and_then(|id| world.npcs.get(id));
            let place = clue.place.as_ref().and_then(|id| world.places.get(id));
            npc.map(|it| &it.city)
                .or(place.filter(|it| !it.is_lair()).map(|it| &it.city))
                == Some(town)
        };
        let remoteness = |it: &Lead| (it.clue.found, !is_in_town(it.clue), it.clue.npc.is_none());
        let Some(lead) = leads
            .into_iter()
            .min_by_key(remoteness)
            .filter(|_| keyed.is_empty())
        else {
            return keyed;
        };
        let (place, text) = self.stop_for(lead.clue, town);
        self.put_pin(town, "?", &place);
        topic.add(
            LineKind::Tick,
            &format!("? · {place}"),
            &self.say("ask_at", &[&text]),
        );
        vec![lead]
    }
}
