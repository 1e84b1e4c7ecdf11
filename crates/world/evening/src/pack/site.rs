//! The key to the mapped site, with the main hook woven in: a lair's rooms, or a town's places.

use plans::{KeyedPart, KeyedRoom, KeyedWay};
use world::model::*;

use super::{Hook, Writer};
use crate::content::{joined, record, sentence, sentences, told};
use crate::numbers::{CLIMAX, Opponent, SIDE_FIGHT, SKIRMISH};
use crate::outline::{Fight, LineKind, Topic};
use crate::played::{Deed, TickGroup};

/// How many things may happen in the streets, as on a d4.
const STREET_EVENTS: usize = 4;

impl<'w> Writer<'w> {
    pub(super) fn site(&mut self) -> Vec<Topic> {
        match self.hooks[0].lair {
            Some(_) => self.lair(self.hooks[0]),
            None => self.streets(self.hooks[0]),
        }
    }

    fn lair(&mut self, hook: Hook<'w>) -> Vec<Topic> {
        let sheet = self.sheet.clone();
        let mut notes = Topic::default();
        notes.aloud(&sheet.description);
        sheet
            .notes
            .iter()
            .for_each(|part| self.add_part(&mut notes, part));
        sheet
            .entrances
            .iter()
            .for_each(|way| self.add_way(&mut notes, way));
        let mut rooms: Vec<Topic> = sheet.rooms.iter().map(|room| self.room(room)).collect();

        let holding = |kind| {
            sheet
                .rooms
                .iter()
                .rposition(|room| room.parts.iter().any(|it| it.kind == kind && it.count > 0))
        };
        let den = holding(PartKind::Tenant).unwrap_or(rooms.len().saturating_sub(1));
        let label = self.say("hook", &[hook.letter]);
        // The hook's clues lie along the way in, from the first room to the one before its end.
        let clues = sentences(&hook.quest.clues);
        let before: Vec<usize> = (0..rooms.len()).filter(|&it| it != den).collect();
        for (rank, clue) in clues.iter().enumerate() {
            let room = before.get(rank * before.len() / clues.len());
            room.map_or(&mut notes, |&it| &mut rooms[it])
                .plain(&label, clue);
        }
        let end = rooms.get_mut(den).unwrap_or(&mut notes);
        let mut text = joined(&[&self.word("ends_here"), &hook.quest.obstacle], " ");
        // Its monster is not the lair's own, as when a scheme's hirelings hold an empty lair.
        let is_visitor = hook.monster.is_some_and(|it| {
            hook.lair
                .is_some_and(|lair| lair.monster.as_ref() != Some(&it.id))
        });
        if is_visitor
            && hook.quest.is_open()
            && let Some(fight) = self.threat(hook, SIDE_FIGHT)
        {
            text = joined(&[&text, &sentence(&self.roster.describe(fight))], " ");
            end.fights.push(fight);
            self.climax.get_or_insert((fight, end.room));
        }
        end.plain(&label, &text);
        self.tick_victory(hook);
        [notes].into_iter().chain(rooms).collect()
    }

    fn room(&mut self, room: &KeyedRoom) -> Topic {
        let mut topic = Topic::new(&room.name, &room.floor);
        (topic.mark, topic.room) = (room.number.to_string(), Some(room.number));
        topic.aloud(&room.aloud);
        room.parts
            .iter()
            .for_each(|part| self.add_part(&mut topic, part));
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

    /// "(DC 12; 2d6)".
    fn terms(&self, difficulty: Option<Difficulty>, harm: Option<Harm>) -> String {
        let check = difficulty
            .map(|it| self.roster.check(it))
            .unwrap_or_default();
        let harm = harm.map(|it| self.say("damage", &[&self.roster.harm(it)]));
        match joined(&[&check, &harm.unwrap_or_default()], "; ") {
            terms if terms.is_empty() => terms,
            terms => format!("({terms})"),
        }
    }

    fn add_way(&self, topic: &mut Topic, way: &KeyedWay) {
        let text = joined(&[&way.text, &self.terms(way.difficulty, None)], " ");
        match text.is_empty() {
            true => topic.plain("", &sentence(&way.label)),
            false => topic.plain(&way.label, &text),
        };
    }

    fn add_part(&mut self, topic: &mut Topic, part: &KeyedPart) {
        let world = self.world;
        let name = part
            .lead
            .split(" ×")
            .next()
            .unwrap_or("")
            .trim_end_matches('.');
        let monster = part.monster.as_ref().and_then(|id| world.monsters.get(id));
        let villain = part.npc.as_ref().and_then(|id| world.npcs.get(id));
        let opponent = match (monster, villain) {
            _ if part.count == 0 => None,
            (Some(monster), _) => Some((Opponent::Monster(monster), CLIMAX)),
            (None, Some(npc)) => Some((Opponent::Villain(npc), SIDE_FIGHT)),
            _ if part.kind == PartKind::Occupants => Some((Opponent::Band(name), SKIRMISH)),
            _ => None,
        };
        self.give_part(villain, "part_villain", "");
        let count = Some(part.count.min(self.roster.heroes.count + 1));
        let fight = opponent.map(|(opponent, strain)| self.roster.fight(opponent, count, strain));
        let lead = fight.map_or(part.lead.clone(), |it| sentence(&self.roster.describe(it)));
        // A monster's weakness is in its block.
        let more = monster
            .filter(|_| fight.is_some())
            .map_or(&part.more, |it| &it.description);
        let text = joined(
            &[
                &lead,
                &part.text,
                more,
                &self.terms(part.difficulty, part.harm),
            ],
            " ",
        );
        topic.plain(&part.label, &text);
        topic.fights.extend(fight);
        if monster.is_some() || villain.is_some() {
            self.climax = self.climax.or(fight.map(|it| (it, topic.room)));
        }
    }

    fn tick_victory(&mut self, hook: Hook) {
        if let Some(monster) = hook.monster.filter(|_| hook.quest.is_open()) {
            let label = self.say("they_beat", &[&monster.name]);
            let deed = Deed::Beat(hook.quest.id.clone(), monster.id.clone());
            let is_done = self.world.party.has_beaten(hook.quest);
            self.tick("beaten".into(), TickGroup::Spoils, label, deed)
                .is_done = is_done;
        }
    }

    /// A hook with no lair is a trail of clues through a town, and a showdown.
    fn streets(&mut self, hook: Hook<'w>) -> Vec<Topic> {
        let (world, quest) = (self.world, hook.quest);
        let mut trail = Topic::new(&self.word("the_trail"), "");
        for clue in sentences(&quest.clues) {
            trail.add(LineKind::Tick, "", clue);
        }
        let check = self.roster.check(Difficulty::Medium);
        let key = if trail.lines.is_empty() {
            "no_trail"
        } else {
            "trail_rule"
        };
        trail.plain("", &self.say(key, &[&check]));

        let mut events = Topic::new(&self.word("street_events"), "d4");
        let mut narrator = self.narrator("streets");
        for number in 1..=STREET_EVENTS {
            let event = told(&mut self.passage(&mut narrator), "street_event");
            events.plain(&number.to_string(), &event);
        }

        let place = quest.place.as_ref().and_then(|id| world.places.get(id));
        let mut showdown = Topic::new(&self.word("showdown"), place.map_or("", |it| &it.name));
        showdown.plain("", &quest.obstacle);
        let fight: Option<Fight> = self.threat(hook, CLIMAX);
        self.climax = fight.map(|it| (it, None));
        let foes = fight.map(|it| sentence(&self.roster.describe(it)));
        let foes = joined(
            &[
                &foes.unwrap_or_default(),
                hook.monster.map_or("", |it| &it.description),
            ],
            " ",
        );
        showdown
            .plain(&self.word("if_fought"), &foes)
            .fights
            .extend(fight);
        let mut passage = self.passage(&mut narrator);
        showdown.plain(&self.word("the_ground"), &told(&mut passage, "ground"));
        for feature in ["ground.first", "ground.second"] {
            showdown.add(LineKind::Item, "", &told(&mut passage, feature));
        }
        self.tick_victory(hook);

        let mut topics = vec![trail, events, showdown];
        for room in self.sheet.rooms.clone() {
            let place = room.place.as_ref().and_then(|id| world.places.get(id));
            let keeper = place.and_then(|it| world.npcs.get(it.keeper.as_ref()?));
            let keeper = keeper.filter(|it| it.is_at_large());
            let keeper = keeper.map(|it| joined(&[&it.name, &it.trade], ", "));
            let mut topic = Topic::new(&room.name, &keeper.unwrap_or_default());
            topic.mark = room.number.to_string();
            topic.record = place.map(|it| record(Collection::Places, &it.id));
            topic.aloud(&room.aloud);
            topics.push(topic);
        }
        topics
    }
}
