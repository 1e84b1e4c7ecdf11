//! The mapped hook when it has no lair: a way to run its kind of quest, a showdown, and the town's
//! places.

use world::model::*;

use super::{Hook, Writer};
use crate::content::{joined, record, sentence, sentences, told};
use crate::numbers::CLIMAX;
use crate::outline::{LineKind, Topic};

/// How many things may happen in the streets, as on a d4.
const STREET_EVENTS: usize = 4;

impl Hook<'_> {
    /// The end of the keys of the words for its kind, which is also a flag for the parts.
    pub(super) fn kind(&self) -> &'static str {
        match self.quest.kind {
            QuestKind::Heist => "heist",
            QuestKind::Escort => "escort",
            QuestKind::Negotiation => "talks",
            _ if self.quest.clues.is_empty() && self.quest.scheme.is_none() => "search",
            _ => "trail",
        }
    }
}

impl<'w> Writer<'w> {
    /// The checks by which a hook in town is played.
    pub(super) fn how_to_run(&self, hook: Hook) -> String {
        let check = self.roster.check(Difficulty::Medium);
        self.say(&format!("run_{}", hook.kind()), &[&check])
    }

    pub(super) fn streets(&mut self, hook: Hook<'w>) -> Vec<Topic> {
        let (world, quest) = (self.world, hook.quest);
        let mut trail = Topic::new(&self.word("running_it"), "");
        trail.plain(
            "",
            &joined(
                &[&self.how_to_run(hook), &self.word("roll_the_street")],
                " ",
            ),
        );
        for clue in sentences(&quest.clues) {
            trail.add(LineKind::Tick, "", clue);
        }

        self.add_scheme_clues(hook, &mut trail);

        let mut events = Topic::new(&self.word("street_events"), "d4");
        let mut narrator = self.narrator("streets");
        for number in 1..=STREET_EVENTS {
            let event = told(&mut self.passage(&mut narrator), "street_event");
            events.plain(&number.to_string(), &event);
        }

        let place = quest.place.as_ref().and_then(|id| world.places.get(id));
        let mut showdown = Topic::new(&self.word("showdown"), place.map_or("", |it| &it.name));
        showdown.plain("", &quest.obstacle);
        let fight = self.threat(hook, CLIMAX);
        self.climax = fight.map(|it| (it, None));
        let foes = fight.map(|it| sentence(&self.roster.describe(it)));
        let look = hook.monster.map_or("", |it| &it.description);
        showdown.plain(
            &self.word("if_fought"),
            &joined(&[&foes.unwrap_or_default(), look], " "),
        );
        showdown.fights.extend(fight);
        let mut passage = self.passage(&mut narrator);
        passage.flag(hook.kind());
        showdown.plain(&self.word("the_ground"), &told(&mut passage, "ground"));
        for feature in ["ground.first", "ground.second"] {
            showdown.add(LineKind::Item, "", &told(&mut passage, feature));
        }
        self.tick_victory(hook);

        let mut topics = vec![trail, events, showdown];
        for room in &self.sheet.rooms {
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
