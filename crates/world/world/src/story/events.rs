//! Starts events where the state of a city calls for them, and ends them with what follows.

use rng::Dice;

use super::Scene;
use super::roles::Roles;
use super::state::StoryState;
use super::why;
use crate::lore::{Effect, EventRule, Line, Needs, Slot, Tags};
use crate::model::*;

/// Turns before a city can see the same event again.
const COOLDOWN_TURNS: u32 = 40;
/// Turns before chance can bring anything to a city that has fallen into ruin.
const DESOLATE_TURNS: u32 = 26;
const QUEST_CHANCE: f32 = 0.5;

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// The world is being forged: only mild events, and no quests from them yet.
    Forging,
    /// As `Forging`, in a city that has seen every event that fits it.
    Crowded,
    Turn,
}

impl StoryState<'_> {
    /// Starts `count` events, spread over the cities.
    pub fn open_events(&mut self, count: u32, mut dice: Dice) {
        let mut cities: Vec<usize> = (0..self.city_indexes.len()).collect();
        dice.shuffle(&mut cities);
        let count = count as usize - self.open_topics(count as usize, dice.stream("topics"));
        for &city in cities.iter().cycle().take(count) {
            let started = self.start_event(city, Occasion::Forging, &mut dice);
            started.or_else(|| self.start_event(city, Occasion::Crowded, &mut dice));
        }
    }

    /// Starts one of the ordinary events that fit `city`.
    pub fn start_event(
        &mut self,
        city: usize,
        occasion: Occasion,
        dice: &mut Dice,
    ) -> Option<usize> {
        self.start_one_of(&|it| !it.is_themed(), Roles::at(city), occasion, dice)
    }

    /// Starts one of the events that fit `roles`, of those whose conditions are `wanted`.
    pub(super) fn start_one_of(
        &mut self,
        wanted: &dyn Fn(&Needs) -> bool,
        roles: Roles,
        occasion: Occasion,
        dice: &mut Dice,
    ) -> Option<usize> {
        let rules = &self.lore.event;
        let weight = |rule: usize| match occasion {
            Occasion::Turn => self.theme.weight(&rules[rule]),
            _ if !rules[rule].effects.0.iter().all(|effect| effect.is_mild()) => 0.0,
            _ => self.theme.weight(&rules[rule]) / (1.0 + 20.0 * self.event_uses[rule] as f32),
        };
        let facts = self.facts_for(&roles);
        let fits = |&rule: &usize| rules[rule].needs.met(&facts) && wanted(&rules[rule].needs);
        let fitting = (0..rules.len()).filter(fits);
        let mut choices: Vec<(usize, f32)> = fitting.map(|rule| (rule, weight(rule))).collect();
        loop {
            let rule = dice.pick_weighted(&choices, |choice| choice.1)?.0;
            if let Some(event) = self.begin(rule, roles.clone(), None, occasion, dice) {
                return Some(event);
            }
            choices.retain(|choice| choice.0 != rule);
        }
    }

    /// The positions of the texts of `rule` that can be told of `roles`.
    pub fn tellings(&self, rule: &EventRule, roles: &Roles) -> Vec<u32> {
        let (theme, facts) = (&self.theme, self.facts_for(roles));
        let has_faith = || {
            theme
                .god(self.world, roles)
                .is_some_and(|it| it.faith.is_some())
        };
        let fits = |Line { text, needs }: &Line| {
            needs.met(&facts)
                && theme.bans.spare(text)
                && (!text.slots.has(Slot::God2) || theme.gods.len() > 1)
                && (!text.slots.has(Slot::Faith) || has_faith())
        };
        let texts = (0..).zip(&rule.text);
        texts.filter(|it| fits(it.1)).map(|it| it.0).collect()
    }

    /// Whether an event whose title names a kingdom, or two, has lately happened to the same.
    fn is_old_news(&self, index: usize, roles: &Roles) -> bool {
        let (world, title) = (&*self.world, self.lore.event[index].title.slots);
        let realm = |id: &Option<CityId>| Some(&world.cities.get(id.as_ref()?)?.kingdom);
        let [own, foe] = [roles.kingdom(world), roles.foe(world)].map(|it| it.map(|it| &it.id));
        let is_same = |event: &Event| {
            let pair = [realm(&event.city), realm(&event.other_city)];
            match title.has(Slot::Foe) {
                true => pair == [own, foe] || pair == [foe, own],
                false => pair[0] == own,
            }
        };
        let events = self.event_rows[index]
            .iter()
            .rev()
            .map(|&row| &world.events[row]);
        let mut recent =
            events.take_while(|it| world.turn() < it.start.saturating_add(COOLDOWN_TURNS));
        title.has(Slot::Realm) && recent.any(is_same)
    }

    /// Whether a scheme's victor holds `city`, or a step is still to happen there.
    fn is_schemed_against(&self, city: usize) -> bool {
        let is_held = self.world.holder(&self.world.cities[city]).is_some();
        let city = Some(&self.world.cities[city].id);
        let mut steps = self.unfinished_schemes().flat_map(|it| &it.steps);
        is_held || steps.any(|it| !it.is_over() && it.city.as_ref() == city)
    }

    fn begin(
        &mut self,
        index: usize,
        roles: Roles,
        cause: Option<EventId>,
        occasion: Occasion,
        dice: &mut Dice,
    ) -> Option<usize> {
        let (lore, turn, city) = (self.lore, self.world.turn(), roles.city);
        let (rule, record) = (&lore.event[index], &self.world.cities[city]);
        let recent = self
            .last_seen
            .get(&(city, index))
            .is_some_and(|&seen| turn < seen + COOLDOWN_TURNS);
        let texts = self.tellings(rule, &roles);
        let ruined_on = self.city_indexes[city]
            .ruined_on
            .filter(|_| record.ruined && cause.is_none());
        if record.marks.locked
            || texts.is_empty()
            || ruined_on.is_some_and(|it| turn < it.saturating_add(DESOLATE_TURNS))
            || record.ruined && !rule.needs.requires(Tags::named("ruined"))
            || is_upheaval(rule) && self.is_schemed_against(city)
            || recent && occasion != Occasion::Crowded
            || occasion == Occasion::Turn && self.plots.is_event_spent(index, texts.len(), turn)
            || !rule.needs.met(&self.facts_for(&roles))
        {
            return None;
        }
        let mut first = self.world.dice().stream("variants").stream(&rule.key);
        let variant = texts[(first.below(1 << 16) + self.event_uses[index]) as usize % texts.len()];
        let text = &rule.text[variant as usize].text;
        let scene = Scene {
            who: Some(&rule.who),
            threat: Some(&rule.threat),
            bond: rule.bond.as_ref(),
            ..Scene::for_texts([&rule.title, text, &rule.impact], &rule.effects.0)
        };
        let named = scene.slots.has(Slot::Npc) || rule.bond.is_some();
        let roles = self.cast(&scene, roles, dice)?;
        if !rule.needs.met(&self.facts_for(&roles))
            || occasion != Occasion::Crowded && self.is_old_news(index, &roles)
        {
            return None;
        }
        let world = &*self.world;
        let mut narrator = self.narrator(&rule.key, self.event_uses[index]);
        let mut passage = self.passage(&mut narrator, &roles);
        let mut templates = Templates::default();
        let mut say = |field, text| Some(templates.keep(field, passage.sentence(text)?));
        let event = Event {
            kind: rule.kind.clone(),
            title: say("titulo", &rule.title)?,
            description: say("descricao", text)?,
            impact: say("impacto", &rule.impact)?,
            npc: roles
                .npc
                .filter(|_| named)
                .or(roles.heir)
                .map(|row| world.npcs[row].id.clone()),
            other_city: roles.near.map(|row| world.cities[row].id.clone()),
            duration: dice.between(rule.turns[0]..=rule.turns[1]),
            causes: causes(world, &world.cities[city], rule, cause),
            template: rule.key.clone(),
            variant,
            marks: Marks::with_templates(templates),
            ..Event::default()
        };
        let changes = rule
            .effects
            .0
            .iter()
            .filter_map(|&effect| self.plan(effect, &roles))
            .flatten()
            .collect();
        let row = self.record(event, city, changes, dice);
        if occasion == Occasion::Turn
            && dice.chance(QUEST_CHANCE * self.trust(city))
            && self.open.len() < self.city_indexes.len() + 2
        {
            self.offer(city, Some(row), dice);
        }
        Some(row)
    }

    /// Adds `event` as starting now in `city`, with those of `changes` that took effect.
    pub fn record(
        &mut self,
        mut event: Event,
        city: usize,
        changes: Vec<Change>,
        dice: &mut Dice,
    ) -> usize {
        let id = self.world.events.next_id();
        event.city = Some(self.world.cities[city].id.clone());
        event.kingdom = Some(self.world.cities[city].kingdom.clone());
        event.start = self.world.turn();
        event.end = event.start + event.duration;
        event.state = EventState::Active;
        event.marks.generated = true;
        event.effects = changes
            .into_iter()
            .filter_map(|change| self.make(change, &id, dice))
            .collect();
        let row = self.world.events.add(event);
        self.note_event(row);
        row
    }

    /// Ends the events whose time is up, then starts whatever they lead to.
    pub fn end_events(&mut self, dice: &mut Dice) {
        let turn = self.world.turn();
        let due: Vec<usize> = self
            .active
            .extract_if(.., |row| self.world.events[*row].end <= turn)
            .collect();
        for &row in &due {
            self.world.events[row].state = EventState::Ended;
            let event = &self.world.events[row];
            for change in &event.effects {
                if let Change::Route { city, other } = change
                    && let Some(route) = self.route(city, other)
                    && !self.world.routes[route].marks.locked
                {
                    self.world.routes[route]
                        .closed_by
                        .take_if(|closer| *closer == event.id);
                }
            }
        }
        for city_index in &mut self.city_indexes {
            city_index
                .active
                .retain(|&row| self.world.events[row].end > turn);
        }
        for row in due {
            self.follow(row, dice);
        }
    }

    fn follow(&mut self, row: usize, dice: &mut Dice) -> Option<()> {
        let (world, event) = (&*self.world, &self.world.events[row]);
        let rule = &self.lore.event[self.event_rule(&event.template)?];
        let roles = Roles {
            npc: event.npc.as_ref().and_then(|id| world.npcs.position(id)),
            near: event
                .other_city
                .as_ref()
                .and_then(|id| world.cities.position(id)),
            ..Roles::at(self.city_of(row)?)
        };
        let cause = Some(event.id.clone()).filter(|id| !self.averted.contains(id))?;
        // One roll picks at most one sequel, so that an event cannot end in two ways.
        let mut roll = dice.unit();
        let (next, _) = rule.then.iter().find(|(_, chance)| {
            roll -= **chance;
            roll < 0.0
        })?;
        self.begin(
            self.event_rule(next)?,
            roles,
            Some(cause),
            Occasion::Turn,
            dice,
        )
        .map(drop)
    }
}

/// Whether an event would leave no room for a scheme's story in its city.
fn is_upheaval(rule: &EventRule) -> bool {
    let upends = |it: &Effect| matches!(it, Effect::Ruin | Effect::Crown | Effect::Annex);
    rule.key == SIEGE || rule.effects.0.iter().any(upends)
}

/// The event that led to this one, and those that brought the city to the state that it needs.
fn causes(world: &World, city: &City, rule: &EventRule, direct: Option<EventId>) -> Vec<EventId> {
    let mut causes: Vec<EventId> = direct.into_iter().collect();
    for (stat, direction) in rule.needs.stats() {
        for event in why::pushing(world, city, stat, direction) {
            if !causes.contains(&event.id) {
                causes.push(event.id.clone());
            }
        }
    }
    causes
}
