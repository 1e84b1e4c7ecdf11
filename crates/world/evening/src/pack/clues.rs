//! The scheme that the evening touches: a clue that can be had tonight, what it tells, and where it
//! leads.

use world::model::*;
use world::{Lead, Reveal};

use super::Writer;
use super::names::given_name;
use super::staging::{Said, Scene, Staging};
use crate::content::{days, joined, record, sentence};
use crate::hooks::is_timely;
use crate::outline::{LineKind, Topic};
use crate::played::{Deed, TickGroup};

impl<'w> Writer<'w> {
    fn leads(&self) -> Vec<Lead<'w>> {
        let leads = self.world.leads().into_iter().filter(is_timely);
        leads.filter(|it| !it.scheme.marks.hidden).collect()
    }

    /// Whether a clue that lies in the mapped lair is printed there. A script fills the lair with its
    /// own story, so that is only if it is this scheme's, or is the stock one.
    pub(super) fn is_keyed(&self, clue: &ClueId) -> bool {
        let is_told = self.scheme.is_some_and(|it| it.id == clue.scheme);
        let is_own = self.hooks[0].quest.scheme.as_ref() == Some(&clue.scheme);
        is_told && !self.is_step_in_town() && (is_own || self.stagings[0].is("stock"))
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

    /// That of a hook, or else the one that is at work nearest.
    pub(super) fn nearest_scheme(&self) -> Option<&'w Scheme> {
        let hooks = self.hooks.iter().filter_map(|it| it.quest.scheme.as_ref());
        let mut hooked = hooks.filter_map(|id| self.world.schemes.get(id));
        // A clue that made a plotter of whoever asks for a hook would turn the party against it.
        let is_a_giver = |id: &NpcId| {
            self.hooks
                .iter()
                .any(|it| it.quest.giver.as_ref() == Some(id))
        };
        let is_apart =
            |it: &Lead| !(it.scheme.villain.iter().chain(&it.scheme.lieutenants)).any(is_a_giver);
        let leads = self.leads().into_iter().filter(is_apart);
        let nearest = || Some(leads.min_by_key(|it| self.days_to(it.step))?.scheme);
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
        self.add_secrecy(scheme, &mut topic);

        let mut leads = self.leads();
        leads.retain(|it| it.scheme.id == scheme.id);
        let mut hooks = self.hooks.iter().copied();
        let hook = hooks.find(|it| step.quest.as_ref() == Some(&it.quest.id));
        if !self.is_step_in_town() {
            topic.plain(&self.word("common_talk"), &step.sign);
            leads = self.tonights(leads, &mut topic);
        } else {
            let played = self.clues_played(step);
            leads.retain(|it| played.contains(&it.clue));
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
            let next = next.map(|it| self.say("next_step_is", &[&sentence(&it.plan)]));
            topic.plain(&self.word("next_step"), &next.unwrap_or_default());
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

    /// Why the party cannot get at a scheme's leader yet, if the evening brings them near enough to try.
    fn add_secrecy(&self, scheme: &Scheme, topic: &mut Topic) -> Option<()> {
        let villain = self.world.npcs.get(scheme.villain.as_ref()?)?;
        let is_met = self.cast.iter().any(|it| it.0.id == villain.id);
        let is_faced = self.is_at_base()
            || self
                .hooks
                .iter()
                .any(|it| it.quest.opponent == scheme.villain);
        if (is_met || self.is_step_in_town()) && !is_faced {
            let text = self.say("secrecy_is", &[given_name(&villain.name)]);
            topic.plain(&self.word("secrecy"), &text);
        }
        Some(())
    }

    /// Whether the scheme's present step is a hook in town, whose scenes have its clues.
    fn is_step_in_town(&self) -> bool {
        let step = self.scheme.and_then(|it| it.steps.get(it.present()?));
        let quest = step.and_then(|it| it.quest.as_ref());
        (self.hooks.iter()).any(|it| Some(&it.quest.id) == quest && it.lair.is_none())
    }

    /// A step's clues, but for those in a lair if two others can be had without the journey.
    fn clues_played<'s>(&self, step: &'s SchemeStep) -> Vec<&'s Clue> {
        let place = |clue: &Clue| self.world.places.get(clue.place.as_ref()?);
        let is_near = |clue: &&Clue| !place(clue).is_some_and(Place::is_lair);
        let has_enough = step.clues.iter().filter(is_near).count() >= 2;
        let clues = step.clues.iter();
        clues.filter(|it| !has_enough || is_near(it)).collect()
    }

    /// A stop for each clue of a step, with what its script adds to the witness's and to the find.
    pub(super) fn stops_for(
        &mut self,
        step: &SchemeStep,
        city: &CityId,
        staging: &Staging,
    ) -> Vec<Scene> {
        let mut more = ["witness", "found"].map(|it| staging.text(it));
        let clues = self.clues_played(step).into_iter();
        let stop = |clue: &Clue| {
            let (place, text) = self.stop_for(clue, city);
            let more = std::mem::take(&mut more[usize::from(clue.npc.is_none())]);
            let lines = vec![Said::plain("", &joined(&[&text, &more], " "))];
            Scene {
                place,
                lines,
                ..Scene::default()
            }
        };
        clues.map(stop).collect()
    }

    /// Where in `city` a scheme's clue is had, and how. One that lies elsewhere comes as hearsay.
    fn stop_for(&mut self, clue: &Clue, city: &CityId) -> (String, String) {
        let world = self.world;
        let npc = clue.npc.as_ref().and_then(|id| world.npcs.get(id));
        let place = clue.place.as_ref().and_then(|id| world.places.get(id));
        // Whoever asks for a hook has come to town.
        let is_giver = self.hooks.iter().any(|it| it.quest.giver == clue.npc);
        if let Some(npc) = npc.filter(|it| it.is_at_large() && (is_giver || it.city == *city)) {
            self.give_part(Some(npc), "part_witness", "");
            let key = if is_giver {
                "by_confession"
            } else {
                "by_asking"
            };
            let home = if npc.city == *city {
                "house_of"
            } else {
                "room_of"
            };
            return (self.say(home, &[&npc.name]), self.say(key, &[&clue.text]));
        }
        if let Some(place) = place.filter(|it| !it.is_lair() && it.city == *city) {
            let check = self.roster.check(Difficulty::Easy);
            return (
                place.name.clone(),
                self.say("by_search", &[&check, &clue.text]),
            );
        }
        let key = if npc.is_some() {
            "by_hearsay"
        } else {
            "by_passing"
        };
        self.names
            .extend(npc.map(|it| given_name(&it.name).to_owned()));
        let carter = self.new_name(city, false);
        (self.word("the_gate"), self.say(key, &[&carter, &clue.text]))
    }

    /// Writes the clues that lie at the site or, if none does, one that is had in town. Returns them.
    fn tonights(&mut self, mut leads: Vec<Lead<'w>>, topic: &mut Topic) -> Vec<Lead<'w>> {
        let keyed: Vec<_> = leads
            .extract_if(.., |it| self.room_of(it).is_some() && self.is_keyed(&it.id))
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
        let remoteness = |it: &Lead| {
            let (is_at_site, clue) = (self.room_of(it).is_some(), it.clue);
            (
                is_at_site,
                clue.found,
                !is_in_town(clue),
                clue.npc.is_none(),
            )
        };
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
