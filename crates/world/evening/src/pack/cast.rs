//! The evening's people, each with a voice and a want, and the numbers of all who may be fought.

use world::Reveal;
use world::model::*;

use super::Writer;
use crate::content::{joined, record, sentence, told, word};
use crate::numbers::{Opponent, SKIRMISH};
use crate::outline::{LineKind, Topic};
use crate::played::{Deed, TickGroup};

const MAX_PEOPLE: usize = 10;

/// What it takes to play someone: how they look and speak, and what they want and hide.
pub fn portrayal(world: &world::World, npc: &Npc, part: &str) -> Topic {
    let age = Some(npc.age.to_string()).filter(|_| npc.age > 0);
    let trade = joined(&[&npc.trade, &age.unwrap_or_default()], ", ");
    let mut topic = Topic::new(&npc.name, &joined(&[&trade, part], " · "));
    topic.spare(LineKind::Plain, "", &sentence(&npc.look));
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
            // Any other scheme is another story.
            let is_told = |it: &&Scheme| {
                let mut hooked = self.hooks.iter().flat_map(|it| &it.quest.scheme);
                self.scheme.is_some_and(|own| own.id == it.id) || hooked.any(|id| *id == it.id)
            };
            let schemes = self.world.schemes.iter().filter(|it| !it.is_over());
            let serves =
                schemes
                    .filter(is_told)
                    .find_map(|it| match it.villain.as_ref() == Some(&npc.id) {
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
            // A secret is another story, which these pages do not tell.
            topic.lines.retain(|it| it.label != self.word("hides"));
            if self.seems_to_know_the_site(npc)
                && let Some(want) = topic.lines.last_mut()
            {
                want.text = joined(&[&want.text, &self.word("an_old_matter")], " ");
            }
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
        let mut narrator = self.narrator("voices");
        let spare = [true, false, true, false].map(|is_feminine| {
            let name = self.new_name(&self.town().id, is_feminine);
            let mut passage = self.passage(&mut narrator);
            let voice = told(&mut passage, "voice").to_lowercase();
            format!("{name} {voice}")
        });
        let mut others = Topic::default();
        let more = [true, false].repeat(3).into_iter();
        let more = Vec::from_iter(more.map(|it| self.new_name(&self.town().id, it)));
        let names = sentence(&format!("{}; {}", spare.join("; "), more.join(", ")));
        others.plain(&self.word("anyone_unnamed"), &names);
        topics.push(others);
        topics
    }

    /// Whether someone's want names the mapped lair or its monster.
    fn seems_to_know_the_site(&self, npc: &Npc) -> bool {
        let main = self.hooks[0];
        let mut names = (main.lair.map(|it| &it.name).into_iter())
            .chain(main.monster.map(|it| &it.name))
            .filter(|it| !it.is_empty());
        names.any(|it| npc.want.contains(it))
    }

    pub(super) fn numbers(&mut self) -> Vec<Topic> {
        for tag in ["arms", ""] {
            let title = self.word(&format!("kind_{tag}"));
            self.roster
                .fight(Opponent::Extra(&title, tag), Some(1), SKIRMISH);
        }
        let block = |(foe, it): (usize, &crate::Foe)| Topic {
            fights: vec![crate::Fight { foe, count: 1 }],
            ..it.block.clone()
        };
        let blocks = self.roster.foes.iter().enumerate().map(block);
        blocks.collect()
    }
}
