//! The key to the mapped site, with the main hook woven in: a lair's rooms.

use plans::{KeyedPart, KeyedRoom, KeyedWay};
use world::model::*;

use super::{Hook, Writer};
use crate::content::{joined, sentence, sentences, told};
use crate::numbers::{CLIMAX, Opponent, SIDE_FIGHT, SKIRMISH, means_against};
use crate::outline::Topic;
use crate::played::{Deed, TickGroup};

/// In bytes.
const SHORTEST_CLAUSE: usize = 28;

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
        // A den beside the entrance would end the evening at its start, so the hook ends deeper in.
        let plan = self.world.plan(sheet.record.list, &sheet.record.id);
        let deeper = plan.and_then(|it| deeper_than(it, den as u32 + 1));
        let deeper = deeper.filter(|&it| it as usize <= rooms.len());
        if let Some(number) = deeper {
            rooms[den].plain(&label, &self.say("falls_back", &[&number.to_string()]));
        }
        let (home, den) = (den, deeper.map_or(den, |it| it as usize - 1));
        // The hook's clues lie along the way in, from the first room to the one before its end.
        let truth = &hook.quest.complication;
        let mut clues = sentences(&hook.quest.clues);
        let mut narrator = self.narrator("page");
        let mut passage = self.passage(&mut narrator);
        let page = told(
            passage.words("truth", &format!("“{}…”", beginning(truth))),
            "torn_page",
        );
        if clues.is_empty() && !truth.is_empty() {
            clues.push(&page);
        }
        let witness = holding(PartKind::Person).filter(|&it| it != den && !truth.is_empty());
        if let Some(room) = witness {
            let mut parts = sheet.rooms[room].parts.iter();
            let name = parts
                .find(|it| it.kind == PartKind::Person)
                .map_or("", |it| &it.lead);
            rooms[room].plain(&label, &self.say("witness", &[name.trim_end_matches('.')]));
        }
        // The last of several is the proof, at the hook's end.
        let proof = if clues.len() > 1 { clues.pop() } else { None };
        let before: Vec<usize> = (0..rooms.len())
            .filter(|&it| it != den && it != home)
            .collect();
        for (rank, clue) in clues.iter().enumerate() {
            let room = before.get(rank * before.len() / clues.len());
            room.map_or(&mut notes, |&it| &mut rooms[it])
                .plain(&label, clue);
        }
        // The means lie where the party can reach them before the monster: beside the door.
        let tenant = hook.monster.filter(|it| !it.weakness.is_empty());
        if let Some(means) = tenant.and_then(|it| means_against(self.world, it)) {
            let room = before.first().map_or(&mut notes, |&it| &mut rooms[it]);
            room.plain(&self.word("for_the_weakness"), &self.say("means", &[means]));
        }
        let end = rooms.get_mut(den).unwrap_or(&mut notes);
        let mut text = self.goal(hook, proof);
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
        let [prize, _] = self.prize();
        end.plain(&self.word("treasure"), &self.say("prize_here", &[&prize]));
        self.climax = self.climax.map(|(fight, room)| (fight, end.room.or(room)));
        self.tick_victory(hook);
        [notes].into_iter().chain(rooms).collect()
    }

    /// The end of the hook, staged: where its goal lies, who is there, and what proves its truth.
    fn goal(&self, hook: Hook, proof: Option<&str>) -> String {
        let quest = hook.quest;
        let mut narrator = self.narrator("goal");
        let mut passage = self.passage(&mut narrator);
        let spot = told(&mut passage, "goal");
        let named = quest
            .strangers
            .iter()
            .filter(|it| quest.complication.contains(&it.name));
        let names: Vec<&str> = named.map(|it| &*it.name).collect();
        let people = match names.is_empty() {
            true => {
                let (mut dice, mut name) = (
                    self.dice("goal"),
                    self.world.local_names(self.lore, &quest.city),
                );
                let names = [true, false, true].map(|feminine| name(feminine, &mut dice));
                self.say(
                    "goal_names",
                    &names
                        .each_ref()
                        .map(|it| it.split(' ').next().unwrap_or("")),
                )
            }
            false => self.say(
                "goal_people",
                &[&names.join(", "), &told(&mut passage, "goal.refuge")],
            ),
        };
        let proof = proof
            .map(|it| self.say("goal_proof", &[it]))
            .unwrap_or_default();
        joined(
            &[&quest.complication, &spot, &people, &proof, &quest.obstacle],
            " ",
        )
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
            Barrier::None => "test_way",
        };
        let text = joined(&[&way.text, &self.terms(test, way.difficulty, None)], " ");
        match text.is_empty() {
            true => topic.plain("", &sentence(&way.label)),
            false => topic.plain(&way.label, &text),
        };
    }

    fn add_part(&mut self, topic: &mut Topic, part: &KeyedPart) {
        // A note that points to some other scheme would be a name that nothing here explains.
        let is_note = part.kind == PartKind::Clue && part.clue.is_none() && !part.more.is_empty();
        if is_note
            && self
                .scheme()
                .is_none_or(|it| !part.more.contains(&it.title))
        {
            return;
        }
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
        let test = match (part.kind, part.harm) {
            (PartKind::Trap, _) => "test_trap",
            (PartKind::Puzzle, _) => "test_puzzle",
            (_, Some(_)) => "test_hazard",
            (_, None) => "test_other",
        };
        // A scheme's clue says itself how it is found, and may not fit the room's hiding place.
        let own = if part.clue.is_some() { "" } else { &part.text };
        let terms = self.terms(test, part.difficulty, part.harm);
        let text = joined(&[&lead, own, more, &terms], " ");
        topic.plain(&part.label, &text);
        topic.fights.extend(fight);
        if monster.is_some() || villain.is_some() {
            self.climax = self.climax.or(fight.map(|it| (it, topic.room)));
        }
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

/// The first clause of `text`, as on a page whose rest is torn off.
fn beginning(text: &str) -> &str {
    let ends = text.match_indices([':', ',', '.', ';']).map(|it| it.0);
    let mut ends = ends.filter(|&at| at >= SHORTEST_CLAUSE);
    &text[..ends.next().unwrap_or(text.len())]
}

/// The room that is furthest from the entrances by ways that are not secret, if the room `den` is
/// within one room of an entrance and there is a further one.
fn deeper_than(plan: &SitePlan, den: u32) -> Option<u32> {
    let mut reached = vec![(0, 0)];
    let mut next = 0;
    while let Some(&(room, depth)) = reached.get(next) {
        for way in plan.ways.iter().filter(|it| it.barrier != Barrier::Secret) {
            let far = [(way.from, way.to), (way.to, way.from)];
            for (_, far) in far.into_iter().filter(|it| it.0 == room) {
                if reached.iter().all(|it| it.0 != far) {
                    reached.push((far, depth + 1));
                }
            }
        }
        next += 1;
    }
    let own = reached.iter().find(|it| it.0 == den)?.1;
    let &(room, depth) = reached.last()?;
    (own <= 2 && depth > own).then_some(room)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hook_ends_deeper_in_only_if_the_den_is_near_an_entrance() {
        let way = |(from, to, barrier)| Way {
            from,
            to,
            barrier,
            ..Way::default()
        };
        let (open, secret) = (Barrier::None, Barrier::Secret);
        let ways = [
            (0, 1, open),
            (1, 2, open),
            (3, 2, open),
            (3, 4, open),
            (4, 5, secret),
        ];
        let plan = SitePlan {
            ways: ways.map(way).into(),
            ..SitePlan::default()
        };
        assert_eq!([2, 3].map(|den| deeper_than(&plan, den)), [Some(4), None]);
    }
}
