//! The clues to a scheme that can be had tonight, and where they lead.

use world::model::*;
use world::{Lead, Reveal};

use super::{Hook, Writer};
use crate::content::{days, joined, record, sentence};
use crate::hooks::is_timely;
use crate::outline::{LineKind, Topic};
use crate::played::{Deed, TickGroup};

const MAX_CLUES: usize = 3;

impl<'w> Writer<'w> {
    /// How many days from the evening's places a clue is. One at the mapped site is nearest.
    fn days_to(&self, clue: &Clue) -> Option<u32> {
        let world = self.world;
        let site = match (&clue.npc, &clue.place) {
            (Some(id), _) => {
                let npc = world.npcs.get(id).filter(|it| it.is_at_large())?;
                record(Collection::Cities, &npc.city)
            }
            (None, place) => record(Collection::Places, place.as_ref()?),
        };
        match site == self.sheet.record {
            true => Some(0),
            false => Some(self.days.to(&self.start, &site)),
        }
    }

    /// The clues that the party has not found, the nearest and then the soonest first.
    fn leads(&self) -> Vec<(u32, Lead<'w>)> {
        let leads = self.world.leads().into_iter().filter(is_timely);
        let leads =
            leads.filter(|it| !it.scheme.marks.hidden && (!it.clue.found || self.is_at_site(it)));
        let mut leads: Vec<_> = leads
            .filter_map(|it| Some((self.days_to(it.clue)?, it)))
            .collect();
        leads.sort_by_key(|(days, lead)| (*days, !self.is_at_site(lead), lead.id.step));
        leads
    }

    fn is_at_site(&self, lead: &Lead) -> bool {
        self.room_of(lead).is_some()
    }

    fn room_of(&self, lead: &Lead) -> Option<u32> {
        let holds = |room: &&plans::KeyedRoom| {
            room.parts
                .iter()
                .any(|it| it.clue.as_ref() == Some(&lead.id))
        };
        self.sheet.rooms.iter().find(holds).map(|it| it.number)
    }

    /// The scheme that the evening touches: that of a hook, or else the one with the nearest clue.
    pub(super) fn scheme(&self) -> Option<&'w Scheme> {
        let of_hook = |id: &Option<SchemeId>| self.world.schemes.get(id.as_ref()?);
        let lair = self.hooks[0].lair;
        let leads = self.leads();
        (of_hook(&self.hooks[0].quest.scheme))
            .or_else(|| self.world.scheme_based_at(&lair?.id))
            .or_else(|| Some(leads.iter().find(|it| self.is_at_site(&it.1))?.1.scheme))
            .or_else(|| self.hooks.iter().find_map(|it| of_hook(&it.quest.scheme)))
            .or_else(|| Some(leads.first()?.1.scheme))
            .filter(|it| !it.is_over())
    }

    pub(super) fn clues(&mut self) -> Vec<Topic> {
        let Some(scheme) = self.scheme() else {
            return Vec::new();
        };
        let world = self.world;
        let mut topic = Topic::new(&scheme.title, &self.word("a_secret"));
        let villain = scheme.villain.as_ref().and_then(|id| world.npcs.get(id));
        let who = villain.map(|it| joined(&[&it.name, &it.trade, self.city_name(&it.city)], ", "));
        let plot = [&sentence(&who.unwrap_or_default()), &sentence(&scheme.goal)];
        topic.plain(&self.word("behind_it"), &joined(&plot.map(|it| &**it), " "));

        let aides = scheme
            .lieutenants
            .iter()
            .filter_map(|id| world.npcs.get(id));
        let aides = aides.map(|it| joined(&[&it.name, &it.trade, self.city_name(&it.city)], ", "));
        let aides: Vec<String> = aides.collect();
        topic.plain(&self.word("aides"), &sentence(&aides.join("; ")));

        let mut leads = self.leads();
        leads.retain(|it| it.1.scheme.id == scheme.id || self.is_at_site(&it.1));
        let is_hooked = |it: &Hook| it.quest.scheme.as_ref() == Some(&scheme.id);
        let here = match self.hooks.iter().any(is_hooked) {
            true => MAX_CLUES,
            false => leads.iter().filter(|it| it.0 == 0).count(),
        };
        leads.truncate(
            here.clamp(1, MAX_CLUES)
                .max(leads.iter().filter(|it| self.is_at_site(&it.1)).count()),
        );
        leads.sort_by_key(|it| (it.1.id.scheme.clone(), it.1.id.step));
        for (rank, (far, lead)) in leads.iter().enumerate() {
            let source = self.source(lead, *far);
            let is_named = *far == 0 && lead.clue.text.contains(&source);
            let is_keyed = self.is_at_site(lead);
            match is_keyed {
                // Its words are in the key to the map.
                true => topic.add(LineKind::Tick, &source, &sentence(&lead.step.plan)),
                false if is_named => topic.add(LineKind::Tick, "", &lead.clue.text),
                false => topic.add(LineKind::Tick, &source, &lead.clue.text),
            };
            let step = |it: &Lead| (it.id.scheme.clone(), it.id.step);
            let is_last = leads
                .get(rank + 1)
                .is_none_or(|next| step(&next.1) != step(lead));
            if is_last && !is_keyed {
                let city = lead.step.city.as_ref().map_or("", |id| self.city_name(id));
                let label = match city {
                    "" => self.word("points_to"),
                    _ => self.say("points_to_city", &[city]),
                };
                topic.plain(&label, &sentence(&lead.step.plan));
            }
            let deed = Deed::Learn(Reveal::Clue(lead.id.clone()));
            let label = joined(
                &[if is_named { "" } else { &source }, &lead.clue.text],
                ": ",
            );
            self.tick(format!("clue{}", rank + 1), TickGroup::Clues, label, deed)
                .is_done = lead.clue.found;
            let holder = lead.clue.npc.as_ref().filter(|_| *far == 0);
            self.give_part(holder.and_then(|id| world.npcs.get(id)), "part_witness", "");
        }
        let local = villain.filter(|it| it.city == self.town().id);
        self.give_part(local, "part_villain", "");
        if !leads.is_empty() {
            let check = self.roster.check(Difficulty::Medium);
            topic.spare(LineKind::Plain, "", &self.say("clues_are_free", &[&check]));
        }
        vec![topic]
    }

    /// A scheme's hook has the clues of its step.
    pub(super) fn add_scheme_clues(&self, hook: Hook, topic: &mut Topic) {
        let Some(id) = &hook.quest.scheme else {
            return;
        };
        if self.scheme().is_some_and(|it| it.id == *id) {
            topic.plain("", &self.word("clues_below"));
            return;
        }
        for (far, lead) in self.leads().iter().filter(|it| it.1.scheme.id == *id) {
            topic.add(LineKind::Item, &self.source(lead, *far), &lead.clue.text);
        }
    }

    /// Who has a clue, or where it lies.
    fn source(&self, lead: &Lead, far: u32) -> String {
        if let Some(room) = self.room_of(lead) {
            return self.say("room", &[&room.to_string()]);
        }
        let npc = lead
            .clue
            .npc
            .as_ref()
            .and_then(|id| self.world.npcs.get(id));
        let place = lead
            .clue
            .place
            .as_ref()
            .and_then(|id| self.world.places.get(id));
        let (name, city) = match (npc, place) {
            (Some(npc), _) => (&*npc.name, self.city_name(&npc.city)),
            (None, Some(place)) => (&*place.name, self.city_name(&place.city)),
            (None, None) => ("", ""),
        };
        match far {
            1..1_000_000 => format!("{name} ({city}, {})", days(self.world, far)),
            _ => name.into(),
        }
    }
}
