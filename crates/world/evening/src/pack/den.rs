//! The main hook in its lair: the clues on the way in, the means against its monster, and the
//! finale in the den.

use plans::sketch;
use world::model::*;

use super::{Hook, Writer};
use crate::content::{joined, sentences};
use crate::numbers::{CLIMAX, Opponent, SKIRMISH, means_against};
use crate::outline::{LineKind, Topic};

impl<'w> Writer<'w> {
    /// Writes the hook into `topics`, of which the first is the outside and the rest are the rooms.
    pub(super) fn weave(
        &mut self,
        hook: Hook<'w>,
        plan: &SitePlan,
        topics: &mut [Topic],
        finale: Topic,
    ) {
        let mut way = plans::way_to_den(plan);
        way.retain(|&it| (it as usize) < topics.len());
        let den = way.pop().unwrap_or(0);
        let staging = self.stagings[0].clone();
        let (clues, meanings) = (sentences(&hook.quest.clues), staging.each("tells"));
        let label = self.say("hook", &[hook.letter]);
        // The first clue is at the door, and the last just before the den, or else in it.
        let mut stops = [&[0], &way[..]].concat();
        stops.extend(staging.is("proof").then_some(den));
        let stop = |rank: usize| match clues.len() {
            ..2 => 0,
            count => stops[rank * (stops.len() - 1) / (count - 1)] as usize,
        };
        for (rank, clue) in clues.iter().enumerate() {
            let meaning = meanings
                .get(rank)
                .filter(|_| !hook.quest.is_typed("pistas"));
            let text = joined(&[clue, meaning.map_or("", |it| it.1)], " ");
            topics[stop(rank)].plain(&label, &text);
        }
        if clues.is_empty() {
            let before = way.last().map_or(0, |&it| it as usize);
            topics[before].plain(&label, &staging.text("lead"));
        }

        // The means lie off the way, so that the other rooms are worth a look.
        let monster = hook.monster.filter(|it| !it.weakness.is_empty());
        if let Some(means) = monster.and_then(|it| means_against(self.world, it)) {
            let mut open = plans::open_rooms(plan);
            open.retain(|&it| it != den && (it as usize) < topics.len());
            let aside = open.iter().rfind(|it| !way.contains(it)).or(open.last());
            self.means_room = aside.copied();
            let topic = &mut topics[aside.map_or(0, |&it| it as usize)];
            topic.plain(&self.word("for_the_weakness"), &self.say("means", &[means]));
        }
        let topic = &mut topics[den as usize];
        let after = topic.lines.len().min(1);
        topic.lines.splice(after..after, finale.lines);
        topic.tag = joined(&[&topic.tag, &self.word("finale")], " · ");
        let room = self.say("room", &[&den.to_string()]).to_lowercase();
        self.climax = finale.fights.first().map(|&it| (it, room));
        topic.fights.splice(..0, finale.fights);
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
        let number = match fight.count {
            1 => String::new(),
            count => self.say("so_many", &[&(count - 1).to_string()]),
        };
        topic.aloud(&joined(&[&staging.text("see"), &number], " "));
        let letters = ["X", "Y", "Z"];
        let letters = letters.map(|it| {
            if it == "X" || staging.mentions(&format!("({it})")) {
                it
            } else {
                ""
            }
        });
        let inset = self
            .ink
            .and_then(|is_grey| sketch::den(plan, letters, is_grey));
        topic.add(
            LineKind::Inset,
            &self.word("den_caption"),
            &inset.unwrap_or_default(),
        );

        let (look, nature) = hook
            .monster
            .map_or(("", &Nature::Human), |it| (&*it.description, &it.nature));
        let speech = match nature {
            Nature::Beast => self.word("is_mute"),
            Nature::Uncanny => self.word("is_terse"),
            _ => self.say("is_fluent", &[&staging.chief]),
        };
        // The lore's obstacle says only that there are several, or repeats the script.
        let obstacle = Some(&*hook.quest.obstacle).filter(|_| hook.quest.is_typed("obstaculo"));
        let key = if fight.count > 1 {
            "foes_together"
        } else {
            "foe_alone"
        };
        let foes = self.say(key, &[&self.roster.describe(fight)]);
        let text = [
            &foes,
            look,
            &speech,
            &staging.text("foe"),
            obstacle.unwrap_or(""),
        ];
        topic
            .plain(&self.word("foes_at"), &joined(&text, " "))
            .fights
            .push(fight);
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
        if let Some((scheme, villain)) = scheme.zip(villain) {
            let fight = self
                .roster
                .fight(Opponent::Villain(villain), Some(1), SKIRMISH * 0.6);
            self.give_part(Some(villain), "part_villain", "");
            topic.plain(&self.say("villain_at", &[&villain.name]), &scheme.motive);
            topic
                .plain(&self.word("terms"), &scheme.terms)
                .fights
                .push(fight);
        }
        self.add_extras(hook, &mut topic);
        topic.plain(&self.word("run_it"), &staging.text("run"));
        topic
    }

    /// Whether the main hook leads to the base of its own scheme.
    fn is_at_base(&self) -> bool {
        let Hook { quest, lair, .. } = self.hooks[0];
        let scheme = lair.and_then(|it| self.world.scheme_based_at(&it.id));
        scheme.is_some_and(|it| quest.scheme.as_ref() == Some(&it.id))
    }
}
