//! Quests that come from the state of a city, and what their endings do to the world.

use rng::Dice;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Scene;
use super::roles::Roles;
use super::state::StoryState;
use crate::lore::{OutcomeRule, QuestRule, Slot, Slots};
use crate::model::*;
use crate::text::SetGenerated;

/// How many of a city's latest events can give a quest.
const FRESH_EVENTS: usize = 8;
/// How many turns after a quest's deadline its city can offer it again.
const COOLDOWN_TURNS: u32 = 52;
/// One copy of a quest can be open for each this many cities.
const CITIES_PER_OPEN_COPY: usize = 16;

/// How the party's attempt at a quest ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "world/")]
pub enum Ending {
    /// A position in the quest's choices, from 0. A quest with no choices takes 0.
    Choice(u32),
    Failed,
}

impl StoryState<'_> {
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

    /// Offers the least used of the quests that fit `city`. If `about` is an event's row, only a
    /// quest that arises from that event.
    pub fn offer(&mut self, city: usize, about: Option<usize>, dice: &mut Dice) -> Option<usize> {
        let (rules, facts) = (&self.lore.quest, self.facts(city));
        if self.world.cities[city].ruined {
            return None;
        }
        let events: Vec<usize> = match about {
            Some(event) => vec![event],
            None => self.city_indexes[city]
                .active
                .iter()
                .rev()
                .take(FRESH_EVENTS)
                .copied()
                .collect(),
        };
        let choice = |(index, rule): (usize, &QuestRule)| {
            let triggers_quest = |&row: &usize| {
                let event = &self.world.events[row];
                !event.marks.hidden && rule.during.contains(&event.template)
            };
            let cause = events.iter().copied().find(triggers_quest);
            let fits = cause.is_some() || rule.during.is_empty() && about.is_none();
            (fits && rule.weight > 0.0 && rule.needs.met(&facts) && !self.is_stale(city, index))
                .then_some((index, cause))
        };
        let mut choices: Vec<_> = rules.iter().enumerate().filter_map(choice).collect();
        loop {
            let least = choices
                .iter()
                .map(|choice| self.quest_uses[choice.0])
                .min()?;
            let weight = |choice: &(usize, _)| {
                rules[choice.0].weight * f32::from(self.quest_uses[choice.0] == least)
            };
            let (rule, cause) = *dice.pick_weighted(&choices, weight)?;
            if let Some(quest) = self.add_quest(rule, Roles::at(city), cause, dice) {
                return Some(quest);
            }
            choices.retain(|choice| choice.0 != rule);
        }
    }

    /// Whether this quest was offered too recently or is open too often. It is never true while
    /// forging, which must reach its counts.
    fn is_stale(&self, city: usize, rule: usize) -> bool {
        let turn = self.world.turn();
        let recent = self
            .last_asked
            .get(&(city, rule))
            .is_some_and(|&asked| turn < asked.saturating_add(COOLDOWN_TURNS));
        turn > 0
            && (recent
                || self.quests_open[rule] as usize * CITIES_PER_OPEN_COPY
                    >= self.city_indexes.len())
    }

    pub(super) fn add_quest(
        &mut self,
        index: usize,
        roles: Roles,
        cause: Option<usize>,
        dice: &mut Dice,
    ) -> Option<usize> {
        let (lore, world) = (self.lore, &*self.world);
        let rule = &lore.quest[index];
        let texts = [
            &rule.title,
            &rule.motive,
            &rule.objective,
            &rule.complication,
            &rule.reward,
        ];
        let endings = rule
            .outcomes()
            .flat_map(|outcome| [&outcome.action, &outcome.result]);
        let mut scene = Scene {
            who: Some(&rule.who),
            threat: Some(&rule.threat),
            bond: rule.bond.as_ref(),
            stand_in: rule.who.is_empty(),
            ..Scene::for_texts(
                texts.into_iter().chain(endings),
                rule.outcomes().flat_map(|o| &o.effects.0),
            )
        };
        scene.slots = scene.slots | Slots::of(&[Slot::Npc, Slot::Lair]);
        let cause = cause.map(|row| &world.events[row]);
        let near = cause.and_then(|event| world.cities.position(event.other_city.as_ref()?));
        let roles = self.cast(&scene, Roles { near, ..roles }, dice)?;
        let outcome = |rule: &OutcomeRule| Outcome {
            effects: rule
                .effects
                .0
                .iter()
                .filter_map(|&effect| self.plan(effect, &roles))
                .flatten()
                .collect(),
            sequel: rule.sequel.clone().unwrap_or_default(),
            ..Outcome::default()
        };
        let (city, monster) = (&world.cities[roles.city], roles.monster(world)?);
        let npc = |row: usize| world.npcs[row].id.clone();
        let mut quest = Quest {
            city: city.id.clone(),
            kingdom: city.kingdom.clone(),
            threat: monster.name.clone(),
            level: monster.level,

            state: QuestState::Available,
            giver: roles.npc.map(npc),

            place: roles.lair.map(|row| world.places[row].id.clone()),

            opponent: roles.other.map(npc),
            choices: rule.choice.iter().map(outcome).collect(),
            neglect: Some(outcome(&rule.ignored)),
            deadline: Some(
                world.turn() + dice.between(rule.turns[0].into()..=rule.turns[1].into()),
            ),
            cause: cause.map(|event| event.id.clone()),
            relation: roles.relation.map(|row| world.relations[row].id.clone()),
            template: rule.key.clone(),
            marks: Marks::generated(),
            ..Quest::default()
        };
        quest.set_generated("recompensa", roles.phrase(world, lore, &rule.reward));
        let mut say =
            |field: &str, text| quest.set_generated(field, roles.sentence(world, lore, text));
        say("titulo", &rule.title);
        say("motivo", &rule.motive);
        say("objetivo", &rule.objective);
        say("complicacao", &rule.complication);
        for (choice, rule) in (0..)
            .map(Some)
            .zip(&rule.choice)
            .chain([(None, &rule.ignored)])
        {
            say(&Quest::outcome_field(choice, "escolha"), &rule.action);
            say(&Quest::outcome_field(choice, "resultado"), &rule.result);
        }
        let row = self.world.quests.add(quest);
        self.note_quest(row);
        Some(row)
    }
}
