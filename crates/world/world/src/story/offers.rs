//! Chooses the quest that a city offers: from an event, a character's want, a relation, or just the
//! place.

use rng::Dice;

use super::roles::Roles;
use super::state::StoryState;
use crate::lore::{Hook, Line};
use crate::model::*;

/// How many of a city's latest events can give a quest.
const FRESH_EVENTS: usize = 8;
/// How many of a city's people are asked what they want.
const MAX_ASKED: usize = 24;
/// How many turns after a quest's deadline its city can offer it again.
const COOLDOWN_TURNS: u32 = 52;
/// One copy of a quest can be open for each this many cities.
const CITIES_PER_OPEN_COPY: usize = 16;
/// How much likelier a hook is for answering an event or a want.
const ANSWER_WEIGHT: f32 = 4.0;

/// One of the lore's quests, and how it would begin.
#[derive(Clone, Copy)]
pub struct Offer<'a> {
    pub rule: usize,
    pub hook: Option<&'a Hook>,
    /// The row of the event that it arises from.
    pub cause: Option<usize>,
    /// The row of the character whose want it is.
    pub wanter: Option<usize>,
    weight: f32,
}

impl<'a> StoryState<'a> {
    /// Offers `count` quests, beginning in the cities where something is happening.
    pub fn open_quests(&mut self, count: u32, mut dice: Dice) {
        let mut cities: Vec<usize> = (0..self.city_indexes.len()).collect();
        dice.shuffle(&mut cities);
        let (troubled, calm): (Vec<_>, Vec<_>) = cities
            .iter()
            .partition(|&&city| !self.city_indexes[city].active.is_empty());
        let cities: Vec<usize> = [troubled, calm].concat();
        for &city in cities.iter().cycle().take(count as usize) {
            self.offer(city, None, &mut dice);
        }
    }

    /// Offers the least used of the quests that fit `city`, of the kind that is most due. If `about`
    /// is an event's row, only a quest that arises from that event.
    pub fn offer(&mut self, city: usize, about: Option<usize>, dice: &mut Dice) -> Option<usize> {
        if self.world.cities[city].ruined {
            return None;
        }
        let active = self.city_indexes[city].active.iter().rev();
        let events: Vec<usize> = match about {
            Some(event) => vec![event],
            None => active.take(FRESH_EVENTS).copied().collect(),
        };
        let (rules, facts) = (&self.lore.quest, self.facts(city));
        let no_lair = about.is_some() && self.plots.has_many_lairs();
        let fits = |&index: &usize| {
            let rule = &rules[index];
            rule.weight > 0.0
                && rule.needs.met(&facts)
                && !(no_lair && rule.kind == QuestKind::Lair)
                && !self.is_stale(city, index)
        };
        let mut offers: Vec<Offer> = ((0..rules.len()).filter(fits))
            .flat_map(|rule| self.beginnings(rule, city, &events))
            .filter(|it| it.weight > 0.0 && (about.is_none() || it.cause.is_some()))
            .collect();
        loop {
            let rank = |it: &Offer| {
                let kind = self.plots.rank(&rules[it.rule].kind);
                (kind, self.quest_uses[it.rule])
            };
            let first = offers.iter().map(rank).min()?;
            let positions: Vec<usize> = (0..offers.len())
                .filter(|&at| rank(&offers[at]) == first)
                .collect();
            let offer = offers.remove(*dice.pick_weighted(&positions, |&at| offers[at].weight)?);
            if let Some(quest) = self.write_quest(offer, Roles::at(city), dice) {
                return Some(quest);
            }
        }
    }

    /// Offers the lore's quest at `index` as the sequel that the event `cause` leads to.
    pub(super) fn add_quest(
        &mut self,
        index: usize,
        roles: Roles,
        cause: Option<usize>,
        dice: &mut Dice,
    ) -> Option<usize> {
        if self.plots.is_quest_spent(index, self.world.turn()) {
            return None;
        }
        let facts = self.facts(roles.city);
        let is_free =
            |it: &&Hook| it.during.is_empty() && it.want.is_none() && it.needs.met(&facts);
        let hooks = &self.lore.quest[index].hook;
        let mut free: Vec<_> = hooks.iter().filter(is_free).map(Some).collect();
        free.extend(hooks.is_empty().then_some(None));
        dice.shuffle(&mut free);
        free.into_iter().find_map(|hook| {
            let offer = Offer {
                rule: index,
                hook,
                cause,
                wanter: None,
                weight: 1.0,
            };
            self.write_quest(offer, roles.clone(), dice)
        })
    }

    /// The ways in which one of the lore's quests could begin in `city`, during `events`.
    pub(super) fn beginnings(&self, index: usize, city: usize, events: &[usize]) -> Vec<Offer<'a>> {
        let (rule, facts) = (&self.lore.quest[index], self.facts(city));
        let begin = |hook: Option<&'a Hook>| {
            let own = hook.map(|it| &it.during).filter(|it| !it.is_empty());
            let during = own.unwrap_or(&rule.during);
            let is_cause = |&row: &usize| {
                let event = &self.world.events[row];
                !event.marks.hidden && during.contains(&event.template)
            };
            let cause = match during.is_empty() {
                true => None,
                false => Some(events.iter().copied().find(is_cause)?),
            };
            let wanter = match hook.and_then(|it| it.want.as_ref()) {
                Some(want) => Some(self.wanter(want, index, city)?),
                None => None,
            };
            let weight = match own.is_some() || wanter.is_some() {
                true => rule.weight * ANSWER_WEIGHT,
                false => rule.weight,
            };
            hook.is_none_or(|it| it.needs.met(&facts)).then_some(Offer {
                rule: index,
                hook,
                cause,
                wanter,
                weight: weight / rule.hook.len().max(1) as f32,
            })
        };
        let hooks = rule.hook.iter().map(Some);
        let hooks = hooks.chain(rule.hook.is_empty().then_some(None));
        hooks.filter_map(begin).collect()
    }

    /// Someone in `city` who has this want, and has not yet asked for help with it.
    fn wanter(&self, want: &Line, rule: usize, city: usize) -> Option<usize> {
        let wordings = want.text.genders(self.world.language());
        let mut residents = self.city_indexes[city].residents.iter().take(MAX_ASKED);
        let wants_it = |&&row: &&usize| {
            let npc = &self.world.npcs[row];
            wordings.contains(&npc.want) && !self.plots.has_offered(rule, &npc.id)
        };
        residents.find(wants_it).copied()
    }

    /// Whether this quest was offered too recently or is open too often. It is never true while
    /// forging, which must reach its counts.
    fn is_stale(&self, city: usize, rule: usize) -> bool {
        let turn = self.world.turn();
        let asked = self.last_asked.get(&(city, rule));
        let open = self.quests_open[rule] as usize;
        turn > 0
            && (asked.is_some_and(|&it| turn < it.saturating_add(COOLDOWN_TURNS))
                || open * CITIES_PER_OPEN_COPY >= self.city_indexes.len()
                || self.plots.is_quest_spent(rule, turn))
    }
}
