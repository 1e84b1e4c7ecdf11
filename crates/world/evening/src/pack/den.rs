//! The main hook in its lair: its scenes in the rooms, the means against its monster, and the
//! finale in the den.

use plans::sketch;
use world::model::*;

use super::staging::Said;
use super::{Hook, Writer};
use crate::content::joined;
use crate::numbers::{CLIMAX, Opponent, SKIRMISH, means_against};
use crate::outline::{LineKind, Topic};
use crate::script::Script;

impl<'w> Writer<'w> {
    /// The room for each line of a script that begins a scene in one, and otherwise 0.
    ///
    /// Each `way` is further in than the last. An `aside` lies off the way, so that the other rooms
    /// are worth a look.
    pub(super) fn rooms_for(&self, script: &Script) -> Vec<u32> {
        let before_den = self.way.split_last().map_or(&[][..], |it| it.1);
        let mut ways_left = script.lines.iter().filter(|it| it.key == "way").count();
        let (mut rooms, mut passed) = (Vec::new(), 0);
        for line in &script.lines {
            let room = match line.key {
                "way" => {
                    ways_left -= 1;
                    let last = before_den.len().saturating_sub(1);
                    let free =
                        passed.min(last)..=last.saturating_sub(ways_left).max(passed.min(last));
                    let free = free.rev().filter(|&it| it < before_den.len());
                    let at = free.min_by_key(|&it| self.clutter(before_den[it]));
                    passed = at.map_or(0, |it| it + 1);
                    at.map(|it| before_den[it])
                }
                "aside" => self.aside(&rooms),
                _ => None,
            };
            rooms.push(room.unwrap_or(0));
        }
        rooms
    }

    /// How much a room has to do already. Nobody would sit down beside a trap.
    fn clutter(&self, number: u32) -> usize {
        let room = self.sheet.rooms.iter().find(|it| it.number == number);
        let weight = |part: &plans::KeyedPart| match part.kind {
            PartKind::Trap => 4,
            PartKind::Puzzle => 2,
            PartKind::Key | PartKind::Hint | PartKind::Treasure => 1,
            _ => 0,
        };
        room.map_or(0, |it| it.parts.iter().map(weight).sum())
    }

    /// A room that is open before the finale, and that is neither on the way nor `taken` if that can be.
    fn aside(&self, taken: &[u32]) -> Option<u32> {
        let rooms = self.open_rooms.iter().copied();
        rooms.min_by_key(|it| (taken.contains(it), self.way.contains(it), self.clutter(*it)))
    }

    /// Writes the hook into `topics`, of which the first is the outside and the rest are the rooms.
    pub(super) fn weave(&mut self, hook: Hook<'w>, topics: &mut [Topic], finale: Topic) {
        let scenes = self.stagings[0].scenes.clone();
        for scene in &scenes {
            let (topic, mut own) = (&mut topics[scene.room as usize], Topic::default());
            self.add_said(&mut own, scene.lines.iter());
            let mark = self.word("part_of_a");
            if scene.room > 0 && !topic.tag.ends_with(&mark) {
                topic.tag = joined(&[&topic.tag, &mark], " · ");
            }
            topic.add_scene(own);
        }
        let monster = hook.monster.filter(|it| !it.weakness.is_empty());
        if let Some(means) = monster.and_then(|it| means_against(self.world, it)) {
            self.means_room = self.aside(&Vec::from_iter(scenes.iter().map(|it| it.room)));
            let topic = &mut topics[self.means_room.unwrap_or(0) as usize];
            topic.plain(&self.word("for_the_weakness"), &self.say("means", &[means]));
        }
        let den = self.way.last().copied().unwrap_or(0);
        let room = self.say("room", &[&den.to_string()]).to_lowercase();
        self.climax = finale.fights.first().map(|&it| (it, room));
        let topic = &mut topics[den as usize];
        topic.tag = joined(&[&topic.tag, &self.word("finale")], " · ");
        topic.add_scene(finale);
        self.tick_victory(hook);
    }

    /// The lines that the hook adds to the den.
    pub(super) fn finale(&mut self, hook: Hook<'w>, plan: &SitePlan) -> Topic {
        let (world, staging, mut topic) = (self.world, self.stagings[0].clone(), Topic::default());
        let scheme = self.scheme.filter(|_| self.is_at_base());
        let villain = scheme.and_then(|it| world.npcs.get(it.villain.as_ref()?));
        let villain = villain.filter(|it| it.is_at_large());
        // Two foes in one room are one fight.
        let strain = if villain.is_some() { SKIRMISH } else { CLIMAX };
        let fight = self.threat(hook, strain);
        topic.aloud(&staging.text("see"));
        let recipe = staging.text("map");
        let draw = |is_grey| sketch::den(plan, &self.way, &recipe, is_grey);
        let inset = self.ink.and_then(draw);
        let den = self.way.last().and_then(|&it| plan.room(it));
        let mut parts = den.iter().flat_map(|it| &it.parts);
        let caption = match parts.any(|it| it.kind == PartKind::Treasure) {
            true => self.word("den_caption"),
            false => self.word("square_caption"),
        };
        topic.add(LineKind::Inset, &caption, &inset.unwrap_or_default());
        topic.plain(&self.word("the_ground"), &staging.text("ground"));

        let (look, nature) = hook
            .monster
            .map_or(("", &Nature::Human), |it| (&*it.description, &it.nature));
        let speech = match nature {
            Nature::Beast => self.word("is_mute"),
            Nature::Uncanny => self.word("is_terse"),
            _ => self.say("is_fluent", &[&staging.chief]),
        };
        let key = match fight.count {
            1 => "foe_at_x",
            _ => "foes_at_x",
        };
        let (stand, wants) = (self.word(key), staging.text("foe"));
        let text = joined(&[look, &stand, &speech, &wants, self.obstacle(hook)], " ");
        topic.plain(&self.roster.describe(fight), &text);
        topic.fights.push(fight);
        let tenant = hook
            .lair
            .and_then(|it| world.monsters.get(it.monster.as_ref()?));
        if let Some(tenant) = tenant.filter(|it| Some(&it.id) != hook.monster.map(|it| &it.id)) {
            let fight = self
                .roster
                .fight(Opponent::Monster(tenant), Some(1), SKIRMISH);
            let text = self.say("tenant_is_out", &[&self.roster.describe(fight)]);
            topic.plain("", &text).fights.push(fight);
        }
        let mut reasons = Vec::new();
        if let Some((scheme, villain)) = scheme.zip(villain) {
            let fight = self
                .roster
                .fight(Opponent::Villain(villain), Some(1), SKIRMISH * 0.6);
            self.give_part(Some(villain), "part_villain", "");
            topic.fights.push(fight);
            let heading = self.say("villain_at", &[&villain.name]);
            reasons.push(Said::plain(&heading, &scheme.motive));
        }
        let rest = ["who", "band", "run"].map(|it| staging.each(it));
        self.add_said(&mut topic, reasons.iter().chain(rest.into_iter().flatten()));
        topic
    }

    /// Whether the main hook leads to the base of its own scheme.
    pub(super) fn is_at_base(&self) -> bool {
        let Hook { quest, lair, .. } = self.hooks[0];
        let scheme = lair.and_then(|it| self.world.scheme_based_at(&it.id));
        scheme.is_some_and(|it| quest.scheme.as_ref() == Some(&it.id))
    }
}
