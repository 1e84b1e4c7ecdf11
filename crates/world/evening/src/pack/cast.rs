//! The evening's people, each with a voice and a want, and the numbers of all who may be fought.

use world::Reveal;
use world::model::*;

use super::Writer;
use crate::content::{joined, record, sentence, word};
use crate::numbers::{Opponent, SKIRMISH};
use crate::outline::{LineKind, Topic};
use crate::played::{Deed, TickGroup};

const MAX_PEOPLE: usize = 7;
const NAME_TRIES: usize = 20;

/// What it takes to play someone: how they look and speak, and what they want and hide.
pub fn portrayal(world: &world::World, npc: &Npc, part: &str) -> Topic {
    let age = Some(npc.age.to_string()).filter(|_| npc.age > 0);
    let trade = joined(&[&npc.trade, &age.unwrap_or_default()], ", ");
    let mut topic = Topic::new(&npc.name, &joined(&[&trade, part], " · "));
    topic.plain("", &sentence(&npc.look));
    let voice = sentence(&joined(&[&npc.temper, &npc.manner], "; "));
    topic.plain(&word(world, "voice"), &voice);
    topic.plain(&word(world, "wants"), &sentence(&npc.want));
    topic.spare(
        LineKind::Plain,
        &word(world, "hides"),
        &sentence(&npc.secret),
    );
    topic
}

impl Writer<'_> {
    pub(super) fn people(&mut self) -> Vec<Topic> {
        self.cast.truncate(MAX_PEOPLE);
        let mut topics = Vec::new();
        for (number, (npc, part)) in (1..).zip(self.cast.clone()) {
            let home = Some(self.city_name(&npc.city)).filter(|_| npc.city != self.town().id);
            let home = home
                .map(|it| self.say("lives_in", &[it]))
                .unwrap_or_default();
            let mut schemes = self.world.schemes.iter().filter(|it| !it.is_over());
            let serves = schemes.find_map(|it| match it.villain.as_ref() == Some(&npc.id) {
                true => Some(self.say("leads_scheme", &[&it.title])),
                false => (it.lieutenants.contains(&npc.id))
                    .then(|| self.say("serves_scheme", &[&it.title])),
            });
            let part = if part == self.word("part_villain") && serves.is_some() {
                ""
            } else {
                &part
            };
            let tag = joined(&[&home, part, &serves.unwrap_or_default()], " · ");
            let mut topic = portrayal(self.world, npc, &tag);
            let id = record(Collection::Npcs, &npc.id);
            let row = self.world.row_of(id.list, &id.id).unwrap_or_default();
            let is_known = self.world.is_known(id.list, row);
            let deed = Deed::Learn(Reveal::Records(vec![id.clone()]));
            self.tick(
                format!("met{number}"),
                TickGroup::People,
                npc.name.clone(),
                deed,
            )
            .is_done = is_known;
            topic.record = Some(id);
            topics.push(topic);
        }
        let (mut dice, mut others) = (self.dice("names"), Topic::default());
        let mut name = self.world.local_names(self.lore, &self.town().id);
        let names = [true, true, false, false].map(|feminine| {
            let is_taken = |name: &String| {
                let given = name.split(' ').next();
                self.cast
                    .iter()
                    .any(|it| it.0.name.split(' ').next() == given)
            };
            let mut tries = (0..NAME_TRIES).map(|_| name(feminine, &mut dice));
            tries.find(|it| !is_taken(it)).unwrap_or_default()
        });
        let names = self.say("spare_names", &names.each_ref().map(|it| &**it));
        others.plain(&self.word("anyone_unnamed"), &names);
        topics.push(others);
        topics
    }

    pub(super) fn numbers(&mut self) -> Vec<Topic> {
        let roster = &self.roster;
        let checks =
            [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard].map(|it| roster.check(it));
        let harms = [Harm::Light, Harm::Serious, Harm::Deadly].map(|it| roster.harm(it));
        let mut rules = Topic::default();
        rules.plain(
            &self.word("checks"),
            &self.say("checks_are", &checks.each_ref().map(|it| &**it)),
        );
        rules.plain(
            &self.word("harm"),
            &self.say("harm_is", &harms.each_ref().map(|it| &**it)),
        );

        // Most people share a block with others of their kind, which lists them.
        let mut users: Vec<(usize, Vec<&str>)> = Vec::new();
        let kinds = ["arms", ""].map(|tag| (None, tag));
        let people = self
            .cast
            .iter()
            .map(|it| (Some(&*it.0.name), self.roster.kind_of(it.0)));
        let parts = self.sheet.rooms.iter().flat_map(|it| &it.parts);
        let met = parts.filter(|it| it.kind == PartKind::Person && it.npc.is_none());
        let met = met.map(|it| (Some(it.lead.trim_end_matches('.')), ""));
        let people: Vec<_> = people.chain(met.filter(|it| it.0 != Some(""))).collect();
        for (name, tag) in people.into_iter().chain(kinds) {
            if self
                .roster
                .foes
                .iter()
                .any(|it| Some(&*it.block.title) == name)
            {
                continue;
            }
            let title = self.word(&format!("kind_{tag}"));
            let foe = self
                .roster
                .fight(Opponent::Extra(&title, tag), Some(1), SKIRMISH)
                .foe;
            match users.iter_mut().find(|it| it.0 == foe) {
                Some(known) => known.1.extend(name),
                None => users.push((foe, Vec::from_iter(name))),
            }
        }
        for (foe, names) in users {
            let block = &mut self.roster.foes[foe].block;
            block.tag = joined(&[&block.tag, &names.join(", ")], " · ");
        }
        let block = |(foe, it): (usize, &crate::Foe)| Topic {
            fights: vec![crate::Fight { foe, count: 1 }],
            ..it.block.clone()
        };
        let blocks = self.roster.foes.iter().enumerate().map(block);
        [rules].into_iter().chain(blocks).collect()
    }
}
