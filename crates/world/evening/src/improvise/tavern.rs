//! A tavern: the city's own first, and then new ones.

use world::model::*;
use world::{Lore, Narrator, Passage, World};

use super::Improviser;
use crate::content::{PARTS, joined, meets, record, sentence, told};
use crate::outline::{LineKind, Topic};
use crate::pack::portrayal;

const MAX_GOSSIP: usize = 3;
const PATRONS: [&str; 2] = ["labour farm sailor wild", "craft merchant art arms crime"];
/// Each course's part and its usual price, in silver pieces.
const MENU: [(&str, u32); 4] = [("dish", 3), ("dish", 5), ("drink", 1), ("drink", 2)];
const BED_SILVER: u32 = 12;

/// The rows of the places in a city whose keeper is a host, and is at large.
pub fn taverns(world: &World, lore: &Lore, city: usize) -> Vec<usize> {
    let mut narrator = Narrator::new(&PARTS, world.dice());
    let is_tavern = |&row: &usize| {
        let place = &world.places[row];
        let is_open =
            place.city == world.cities[city].id && !place.is_lair() && !place.marks.hidden;
        let keeper = place.keeper.as_ref().filter(|_| is_open);
        let keeper = keeper.and_then(|id| world.row_of(Collection::Npcs, id.as_ref()));
        keeper.is_some_and(|keeper| {
            let mut passage = Passage::new(world, lore, &mut narrator);
            world.npcs[keeper].is_at_large() && meets(passage.with_npc(keeper), "host")
        })
    };
    (0..world.places.len()).filter(is_tavern).collect()
}

pub fn is_told(rumour: &Rumour, city: &City) -> bool {
    rumour.stale.is_none() && (rumour.city == city.id || rumour.heard_in.contains(&city.id))
}

impl Improviser<'_> {
    pub(super) fn tavern(&mut self) -> Vec<Topic> {
        let (world, menu, keeps) = (self.world, self.menu(), self.word("keeps_it"));
        let own = taverns(world, self.lore, self.row);
        let own = own.get(self.variant as usize).filter(|_| !self.city.ruined);
        let own = own.map(|&row| &world.places[row]);
        let (mut topics, patrons) = match own {
            Some(place) => {
                let mut topic = Topic::new(&place.name, &self.city.name);
                topic.aloud(&place.description).record =
                    Some(record(Collection::Places, &place.id));
                let keeper = place.keeper.as_ref().and_then(|id| world.npcs.get(id));
                let keeper = keeper.map(|it| self.resident(it, &keeps));
                (
                    [topic].into_iter().chain(keeper).collect(),
                    self.invent(&PATRONS),
                )
            }
            None => {
                let mut narrator = self.narrator(1);
                let mut passage = self.passage(&mut narrator);
                let (name, room) = (
                    told(&mut passage, "tavern_name"),
                    told(&mut passage, "tavern_room"),
                );
                let mut topics = vec![self.found(&name, &room, &menu)];
                let mut people = self
                    .invent(&["taverner", PATRONS[0], PATRONS[1]])
                    .into_iter();
                topics.extend(people.next().map(|it| portrayal(world, &it, &keeps)));
                (topics, people.collect())
            }
        };
        let mut narrator = self.narrator(1);
        topics[0].plain(
            &self.word("tonight"),
            &told(&mut self.passage(&mut narrator), "tavern_mood"),
        );
        topics.extend([self.patrons(&patrons, own), menu, self.gossip()]);
        topics
    }

    fn menu(&self) -> Topic {
        let (mut menu, mut narrator) = (Topic::new(&self.word("menu"), ""), self.narrator(2));
        let cost = |silver| self.say("silver", &[&self.price(silver).to_string()]);
        for (part, silver) in MENU {
            menu.plain(&cost(silver), &told(&mut self.passage(&mut narrator), part));
        }
        menu.plain(
            &cost(BED_SILVER),
            &told(&mut self.passage(&mut narrator), "bed"),
        );
        menu
    }

    /// The strangers, and one resident who has something for the party.
    fn patrons(&self, strangers: &[Npc], tavern: Option<&Place>) -> Topic {
        let (world, mut topic) = (self.world, Topic::new(&self.word("patrons"), ""));
        let mut narrator = self.narrator(2);
        for npc in strangers {
            let doing = told(&mut self.passage(&mut narrator), "patron");
            let text = joined(&[&sentence(&npc.look), &doing, &sentence(&npc.manner)], " ");
            topic.plain(&joined(&[&npc.name, &npc.trade], ", "), &text);
        }
        let is_about = |npc: &&Npc| {
            let rules = world
                .kingdoms
                .iter()
                .any(|it| it.ruler.as_ref() == Some(&npc.id));
            let is_keeper = tavern.is_some_and(|it| it.keeper.as_ref() == Some(&npc.id));
            npc.is_at_large() && !npc.marks.hidden && !is_keeper && !rules
        };
        let business = |npc: &Npc| {
            let asks = |it: &&Quest| {
                it.state == QuestState::Available && it.giver.as_ref() == Some(&npc.id)
            };
            let clue = world
                .leads_from(&npc.id)
                .into_iter()
                .find(|it| !it.clue.found);
            let text = (world
                .quests
                .iter()
                .find(asks)
                .map(|it| self.say("patron_asks", &[&it.title])))
            .or_else(|| Some(self.say("patron_knows", &[&clue?.clue.text])))?;
            Some((
                joined(&[&npc.name, &npc.trade], ", "),
                joined(&[&sentence(&npc.look), &text], " "),
            ))
        };
        let residents = self.city.npcs.iter().filter_map(|id| world.npcs.get(id));
        let residents: Vec<_> = residents.filter(is_about).filter_map(business).collect();
        if let Some((name, text)) = residents.get(self.variant as usize % residents.len().max(1)) {
            topic.plain(name, text);
        }
        topic
    }

    /// The city's own rumours and news, and small talk if there are too few.
    fn gossip(&self) -> Topic {
        let rumours = self
            .world
            .rumours
            .iter()
            .rev()
            .filter(|it| is_told(it, self.city) && !it.marks.hidden);
        let mut talk: Vec<_> = rumours.map(|it| (it.text.clone(), &*it.truth)).collect();
        talk.extend(self.news().map(|it| (it.description.clone(), "")));
        let first = (self.variant as usize).wrapping_mul(MAX_GOSSIP - 1) % talk.len().max(1);
        talk.rotate_left(first);
        talk.truncate(MAX_GOSSIP - 1);
        let (mut topic, mut narrator) = (Topic::new(&self.word("gossip"), ""), self.narrator(1));
        for (text, truth) in &talk {
            topic
                .add(LineKind::Aloud, "", text)
                .plain(&self.word("truth"), truth);
        }
        for _ in talk.len()..MAX_GOSSIP {
            let mut passage = self.passage(&mut narrator);
            topic.aloud(&told(&mut passage, "small_talk"));
            topic.plain(&self.word("truth"), &told(&mut passage, "small_talk.truth"));
        }
        topic
    }
}
