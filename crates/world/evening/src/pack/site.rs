//! The key to the mapped lair, cut to what this evening's story needs.

use std::collections::BTreeSet;

use plans::{KeyedPart, KeyedRoom, KeyedWay};
use world::model::*;

use super::{Hook, Writer};
use crate::content::{joined, sentence};
use crate::numbers::{Opponent, SKIRMISH};
use crate::outline::Topic;
use crate::played::{Deed, TickGroup};

impl<'w> Writer<'w> {
    pub(super) fn lair(&mut self, hook: Hook<'w>, plan: &SitePlan) -> Vec<Topic> {
        let sheet = self.sheet.clone();
        // The finale comes first, so that its monster is fitted to the evening's main fight.
        let finale = self.finale(hook, plan);
        let mut outside = Topic::default();
        outside.aloud(&sheet.description);
        self.add_parts(&mut outside, &sheet.notes, &plan.notes);
        for way in &sheet.entrances {
            self.add_way(&mut outside, way);
        }
        let trail = Vec::from_iter(self.way.iter().map(u32::to_string)).join(" → ");
        let asides = self.stagings[0].scenes.iter().map(|it| it.room);
        let asides = BTreeSet::from_iter(asides.filter(|it| *it > 0 && !self.way.contains(it)));
        let asides = Vec::from_iter(asides.iter().map(u32::to_string)).join(", ");
        let turns = Some(self.say("trail_turns", &[&asides])).filter(|_| !asides.is_empty());
        let trail = [self.say("trail_is", &[&trail]), turns.unwrap_or_default()];
        outside.plain(
            &self.word("trail"),
            &joined(&trail.each_ref().map(|it| &**it), " "),
        );
        let search = self.say("searching_is", &[&self.roster.check(Difficulty::Medium)]);
        outside.plain(&self.word("searching"), &search);
        let mut topics = vec![outside];
        for (room, stored) in sheet.rooms.iter().zip(&plan.rooms) {
            topics.push(self.room(room, stored));
        }
        self.weave(hook, &mut topics, finale);
        topics
    }

    fn room(&mut self, room: &KeyedRoom, stored: &Room) -> Topic {
        let mut topic = Topic::new(&room.name, &room.floor);
        (topic.mark, topic.room) = (room.number.to_string(), Some(room.number));
        topic.aloud(&room.aloud);
        self.add_parts(&mut topic, &room.parts, &stored.parts);
        // A plain stair is on the map, and needs no line.
        let ways = room.ways.iter();
        let told = ways.filter(|it| it.difficulty.is_some() || it.text.split(' ').count() > 2);
        told.for_each(|way| self.add_way(&mut topic, way));
        let (number, label) = (room.number, format!("{}. {}", room.number, room.name));
        self.tick(
            format!("room{number}"),
            TickGroup::Rooms,
            label,
            Deed::See(number),
        )
        .is_done = room.revealed;
        let treasures = room.parts.iter().filter(|it| it.kind == PartKind::Treasure);
        if let Some(coins) = treasures.map(|it| it.coins).reduce(u32::saturating_add) {
            let label = self.say("they_looted", &[&number.to_string(), &coins.to_string()]);
            self.tick(
                format!("loot{number}"),
                TickGroup::Spoils,
                label,
                Deed::Loot(number),
            );
        }
        topic
    }

    /// "(Dex DC 12; 2d6 damage)". `test` is the key of the ability that is tested.
    fn terms(&self, test: &str, difficulty: Option<Difficulty>, harm: Option<Harm>) -> String {
        let check = difficulty.map(|it| self.say(test, &[&self.roster.check(it)]));
        let check = check.unwrap_or_default();
        let harm = harm.map(|it| self.say("damage", &[&self.roster.harm(it)]));
        match joined(&[&check, &harm.unwrap_or_default()], "; ") {
            terms if terms.is_empty() => terms,
            terms => format!("({terms})"),
        }
    }

    fn add_way(&self, topic: &mut Topic, way: &KeyedWay) {
        let test = match way.barrier {
            Barrier::Secret => "test_secret",
            Barrier::Locked => "test_lock",
            Barrier::None if topic.room.is_some() => "test_climb",
            Barrier::None => "test_way",
        };
        let text = joined(&[&way.text, &self.terms(test, way.difficulty, None)], " ");
        match text.is_empty() {
            true => topic.plain("", &sentence(&way.label)),
            false => topic.plain(&way.label, &text),
        };
    }

    /// A plan has stories of its own: its past, its monster's motive, its visitors, and notes on any
    /// scheme. They were written without the hook and may contradict it, so only the game master's
    /// words stay. A stock script has no visitors of its own, so it keeps those.
    fn add_parts(&mut self, topic: &mut Topic, parts: &[KeyedPart], stored: &[Part]) {
        for part in parts {
            let is_typed = part.index.is_some_and(|it| stored[it as usize].typed);
            let is_told = match part.kind {
                PartKind::Past | PartKind::Trace | PartKind::Tenant => false,
                PartKind::Person | PartKind::Occupants => {
                    part.index.is_some() && self.stagings[0].is("stock")
                }
                PartKind::Clue => part.clue.as_ref().is_some_and(|it| self.is_keyed(it)),
                _ => true,
            };
            if is_typed || is_told {
                self.add_part(topic, part);
            }
        }
    }

    fn add_part(&mut self, topic: &mut Topic, part: &KeyedPart) {
        let name = part.lead.split(" ×").next().unwrap_or("");
        let count = Some(part.count.min(self.roster.heroes.count + 1));
        let band = Opponent::Band(name.trim_end_matches('.'), "");
        let is_band = part.kind == PartKind::Occupants && part.count > 0;
        let fight = is_band.then(|| self.roster.fight(band, count, SKIRMISH));
        let lead = fight.map_or(part.lead.clone(), |it| sentence(&self.roster.describe(it)));
        let test = match part.kind {
            PartKind::Trap => "test_trap",
            PartKind::Puzzle => "test_puzzle",
            _ => "test_hazard",
        };
        // A monster's look and weakness are with the finale.
        let more = if part.monster.is_some() {
            ""
        } else {
            &part.more
        };
        let terms = self.terms(test, part.difficulty, part.harm);
        topic.plain(
            &part.label,
            &joined(&[&lead, &part.text, more, &terms], " "),
        );
        topic.fights.extend(fight);
    }

    pub(super) fn tick_victory(&mut self, hook: Hook) {
        if let Some(monster) = hook.monster.filter(|_| hook.quest.is_open()) {
            let label = self.say("they_beat", &[&monster.name]);
            let deed = Deed::Beat(hook.quest.id.clone(), monster.id.clone());
            let is_done = self.world.party.has_beaten(hook.quest);
            self.tick("beaten".into(), TickGroup::Spoils, label, deed)
                .is_done = is_done;
        }
    }
}
