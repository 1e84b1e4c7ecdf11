//! A world with the indexes that generating events and quests needs. Each index follows from the
//! world alone, so saving and reopening changes no result.

use std::collections::{HashMap, HashSet};

use super::memory::{Mentions, Vacancies};
use super::plots::PlotLog;
use super::roles::Roles;
use super::schemes::QUEST_KEY;
use super::theme::Theme;
use crate::forge::fill::Kept;
use crate::geography::sites::Terrain;
use crate::lore::{Facts, Lore, Tags};
use crate::model::*;

const COLD_BELOW: i16 = 7;
const HOT_FROM: i16 = 20;
/// For how long, and for how many of the latest schemes, people keep the parts that they had.
const DISGRACE_TURNS: u32 = 60;
const REMEMBERED_SCHEMES: usize = 10;

/// Rows of what belongs to one city.
#[derive(Clone, Default)]
pub struct CityIndex {
    pub tags: Tags,
    /// Those who are alive and out of jail.
    pub residents: Vec<usize>,
    pub places: Vec<usize>,
    /// Some may be empty.
    pub lairs: Vec<usize>,
    pub factions: Vec<usize>,
    /// Each route, and the city at its other end.
    pub routes: Vec<(usize, usize)>,
    pub active: Vec<usize>,
    /// How many more people it has lost than have arrived.
    pub vacancies: i32,
    /// The turn on which it last fell into ruin.
    pub ruined_on: Option<u32>,
}

pub struct StoryState<'a> {
    pub world: &'a mut World,
    pub lore: &'a Lore,
    pub city_indexes: Vec<CityIndex>,
    pub kept: Kept,
    pub theme: Theme<'a>,
    /// The next three are indexed by a character's row: its relations, its trade's tags, and the
    /// number of open quests that it is in.
    pub bonds: Vec<Vec<usize>>,
    pub trades: Vec<Tags>,
    pub open_quest_counts: Vec<u32>,
    pub active: Vec<usize>,
    pub open: Vec<usize>,
    /// Events whose quest was done, so that nothing follows from them.
    pub averted: HashSet<EventId>,
    /// The turn on which each city last saw each of the lore's events.
    pub last_seen: HashMap<(usize, usize), u32>,
    /// How often each of the lore's events, and each of its quests, has been used.
    pub event_uses: Vec<u32>,
    pub quest_uses: Vec<u32>,
    /// For each of the lore's events, the rows of its uses.
    pub(super) event_rows: Vec<Vec<usize>>,
    pub plots: PlotLog,
    /// How many copies of each of the lore's quests are open.
    pub quests_open: Vec<u32>,
    /// For a city and one of the lore's quests, the deadline of its latest copy there.
    pub last_asked: HashMap<(usize, usize), u32>,
    /// For each place that has any, the number of open quests that lead there.
    sought: HashMap<usize, u32>,
    /// The schemes that are unfinished, or whose place another has yet to take.
    pub live_schemes: Vec<usize>,
    /// The active events that keep a city under an antagonist's heel.
    pub holds: Vec<usize>,
    /// The turns on which each plot that is no ordinary event or quest came up, by its key.
    pub(super) told: HashMap<String, Vec<u32>>,
    pub(super) mentions: Mentions,
    pub(super) vacancies: Vacancies,
    /// The rumours that turns may still carry, and let go stale.
    pub(super) rumours: Vec<usize>,
    /// Every character's name, folded, once a newcomer has needed one.
    pub(super) names: Option<HashSet<String>>,
}

/// The tags of a spot on the map.
pub fn land_tags(terrain: &Terrain, cell: Cell) -> Tags {
    let warmth = terrain.map.temperature[cell];
    let beside = |biome| Tags::biome(biome).when(terrain.touches(cell, biome));
    Tags::biome(terrain.map.biome(cell))
        | beside(Biome::Sea)
        | beside(Biome::Lake)
        | beside(Biome::Mountains)
        | Tags::named("river").when(terrain.has_river(cell))
        | Tags::named("cold").when(warmth < COLD_BELOW)
        | Tags::named("hot").when(warmth >= HOT_FROM)
}

pub fn is_live(scheme: &Scheme) -> bool {
    !scheme.is_over() || scheme.succession.is_some()
}

impl<'a> StoryState<'a> {
    pub fn new(world: &'a mut World, lore: &'a Lore) -> Self {
        let terrain = world.map.as_deref().map(Terrain::of);
        let city_index = |city: &City| {
            let land = terrain
                .as_ref()
                .zip(city.cell)
                .map(|(terrain, cell)| land_tags(terrain, cell));
            CityIndex {
                tags: land.unwrap_or_default() | Tags::of_city(city, world),
                ..CityIndex::default()
            }
        };
        let mut city_indexes: Vec<CityIndex> = world.cities.iter().map(city_index).collect();
        let city = |id| world.cities.position(id);
        let mut file = |id, row, list: fn(&mut CityIndex) -> &mut Vec<usize>| {
            city(id)
                .into_iter()
                .for_each(|city| list(&mut city_indexes[city]).push(row));
        };
        for (row, npc) in (world.npcs.iter().enumerate()).filter(|it| it.1.is_at_large()) {
            file(&npc.city, row, |city_index| &mut city_index.residents);
        }
        for (row, place) in world.places.iter().enumerate() {
            match place.is_lair() {
                true => file(&place.city, row, |city_index| &mut city_index.lairs),
                false => file(&place.city, row, |city_index| &mut city_index.places),
            }
        }
        for (row, faction) in world.factions.iter().enumerate() {
            file(&faction.city, row, |city_index| &mut city_index.factions);
        }
        for npc in world.npcs.iter() {
            if let Some(city) = city(&npc.city) {
                let has_arrived = npc.arrived.is_some();
                city_indexes[city].vacancies +=
                    i32::from(!npc.is_at_large()) - i32::from(has_arrived);
            }
        }
        for (row, route) in world.routes.iter().enumerate() {
            if let Some((a, b)) = city(&route.a).zip(city(&route.b)) {
                city_indexes[a].routes.push((row, b));
                city_indexes[b].routes.push((row, a));
            }
        }
        let mut bonds = vec![Vec::new(); world.npcs.len()];
        for (row, relation) in world.relations.iter().enumerate() {
            for npc in [&relation.a, &relation.b]
                .into_iter()
                .filter_map(|id| world.npcs.position(id))
            {
                bonds[npc].push(row);
            }
        }
        let trades: HashMap<_, _> = lore
            .trade
            .iter()
            .map(|trade| (&trade.key, trade.tags))
            .collect();
        let trade = |npc: &Npc| trades.get(&npc.template).copied().unwrap_or_default();
        let mut story = Self {
            trades: world.npcs.iter().map(trade).collect(),
            open_quest_counts: vec![0; world.npcs.len()],
            active: Vec::new(),
            open: Vec::new(),
            averted: HashSet::new(),
            last_seen: HashMap::new(),
            event_uses: vec![0; lore.event.len()],
            event_rows: vec![Vec::new(); lore.event.len()],
            quest_uses: vec![0; lore.quest.len()],
            quests_open: vec![0; lore.quest.len()],
            plots: PlotLog::new(world, lore),
            last_asked: HashMap::new(),
            sought: HashMap::new(),
            live_schemes: (0..world.schemes.len())
                .filter(|&row| is_live(&world.schemes[row]))
                .collect(),
            holds: Vec::new(),
            told: HashMap::new(),
            mentions: Mentions::default(),
            vacancies: Vacancies::default(),
            rumours: Vec::new(),
            names: None,
            kept: Kept::default(),
            theme: Theme::of(world, lore),
            world,
            lore,
            city_indexes,
            bonds,
        };
        (0..story.world.events.len()).for_each(|row| story.note_event(row));
        (0..story.world.quests.len()).for_each(|row| story.note_quest(row));
        (0..story.world.schemes.len()).for_each(|row| story.note_scheme(row));
        (0..story.world.rumours.len()).for_each(|row| story.note_rumour(row));
        story
    }

    pub fn facts(&self, city: usize) -> Facts {
        self.facts_for(&Roles::at(city))
    }

    /// What is true of the city, the god and the foe of `roles`.
    pub fn facts_for(&self, roles: &Roles) -> Facts {
        let (world, record) = (&*self.world, &self.world.cities[roles.city]);
        let ruined = Tags::named("ruined").when(record.ruined);
        let tags = self.city_indexes[roles.city].tags | ruined | Tags::season(world.season());
        (self.theme).raise(world, roles, Facts::default().and(tags).in_city(record))
    }

    pub(super) fn unfinished_schemes(&self) -> impl Iterator<Item = &Scheme> {
        let schemes = self
            .live_schemes
            .iter()
            .map(|&row| &self.world.schemes[row]);
        schemes.filter(|it| !it.is_over())
    }

    /// Whether a character has a part in a scheme, or holds a city. Nothing else may cast them.
    pub fn is_engaged(&self, npc: usize) -> bool {
        let id = &self.world.npcs[npc].id;
        let has_part = |scheme: &Scheme| {
            let mut parts = (scheme.villain.iter().chain(&scheme.mark)).chain(&scheme.lieutenants);
            parts.any(|it| it == id)
        };
        self.unfinished_schemes().any(has_part)
            || (self.holds.iter()).any(|&row| self.world.events[row].npc.as_ref() == Some(id))
    }

    /// The schemes that go on, or whose end people still remember.
    pub(super) fn recent_schemes(&self) -> impl Iterator<Item = &Scheme> {
        let turn = self.world.turn();
        let latest = self.world.schemes.iter().rev().take(REMEMBERED_SCHEMES);
        latest.filter(move |it| {
            it.end
                .is_none_or(|end| turn < end.saturating_add(DISGRACE_TURNS))
        })
    }

    /// Whether a character had a part in a scheme that has lately ended. It would be odd to meet
    /// them in another part, unless as its heir.
    pub fn is_notorious(&self, npc: usize) -> bool {
        let id = &self.world.npcs[npc].id;
        self.recent_schemes()
            .filter(|it| it.is_over())
            .any(|scheme| {
                let agents = scheme.steps.iter().flat_map(|it| &it.agent);
                (agents.chain(&scheme.villain).chain(&scheme.mark)).any(|it| it == id)
            })
    }

    /// Whether a place is the base of an unfinished scheme, or of one whose victor holds a city.
    pub fn is_base(&self, place: usize) -> bool {
        let id = &self.world.places[place].id;
        let holds = self.holds.iter().map(|&row| &self.world.events[row]);
        let won = holds.filter_map(|it| self.world.schemes.get(it.scheme.as_ref()?));
        (self.unfinished_schemes().chain(won)).any(|it| it.base.as_ref() == Some(id))
    }

    /// Whether an open quest leads to a place.
    pub fn is_sought(&self, place: usize) -> bool {
        self.sought.get(&place).is_some_and(|&count| count > 0)
    }

    pub fn event_rule(&self, key: &str) -> Option<usize> {
        self.lore.event.iter().position(|rule| rule.key == key)
    }

    pub fn quest_rule(&self, key: &str) -> Option<usize> {
        self.lore.quest.iter().position(|rule| rule.key == key)
    }

    pub fn city_of(&self, event: usize) -> Option<usize> {
        self.world
            .cities
            .position(self.world.events[event].city.as_ref()?)
    }

    pub fn note_event(&mut self, row: usize) {
        let (event, city) = (&self.world.events[row], self.city_of(row));
        if event.state == EventState::Active {
            self.active.push(row);
            if (event.effects.iter()).any(|it| matches!(it, Change::Hold { .. })) {
                self.holds.push(row);
            }
            city.into_iter()
                .for_each(|city| self.city_indexes[city].active.push(row));
        }
        let is_ruin = |it: &Change| matches!(it, Change::Ruin { ruined: true, .. });
        if let Some(city) = city.filter(|_| event.effects.iter().any(is_ruin)) {
            self.city_indexes[city].ruined_on = Some(event.start);
        }
        if let Some(rule) = self.event_rule(&event.template) {
            self.event_uses[rule] += 1;
            self.event_rows[rule].push(row);
            self.plots.note_event(rule, event);
            self.last_seen
                .extend(city.map(|city| ((city, rule), event.start)));
        } else if event.template.contains('/') {
            self.note_told(event.template.clone(), event.start);
        }
        self.note_lairs(row);
    }

    pub fn note_quest(&mut self, row: usize) {
        let quest = &self.world.quests[row];
        let rule = self.quest_rule(&quest.template);
        self.plots.note_quest(rule, quest);
        if let Some(rule) = rule {
            self.quest_uses[rule] += 1;
            let asked = self.world.cities.position(&quest.city).zip(quest.deadline);
            self.last_asked
                .extend(asked.map(|(city, deadline)| ((city, rule), deadline)));
        }
        if quest.state == QuestState::Done {
            self.averted.extend(quest.cause.clone());
        }
        let cause = quest
            .cause
            .as_ref()
            .and_then(|id| self.world.events.get(id));
        let turn = cause.map_or(0, |it| it.start);
        // A reprisal is counted by its event.
        let key = match quest.template.split_once('/') {
            Some(("uprising", _)) => Some(quest.template.clone()),
            Some(("reprisal", _)) => None,
            _ => quest.scheme.as_ref().map(|_| QUEST_KEY.into()),
        };
        if quest.is_open() {
            self.open.push(row);
            self.count_open(row, 1);
        }
        key.into_iter().for_each(|key| self.note_told(key, turn));
    }

    pub(super) fn note_scheme(&mut self, row: usize) {
        let scheme = &self.world.schemes[row];
        let ploys = scheme.steps.iter().map(|it| &it.template);
        let keys = ploys
            .filter(|it| it.starts_with("ploy/"))
            .chain([&scheme.template]);
        for key in keys {
            self.told.entry(key.clone()).or_default().push(scheme.start);
        }
    }

    pub(super) fn note_rumour(&mut self, row: usize) {
        let rumour = &self.world.rumours[row];
        if rumour.stale.is_none() && rumour.marks.can_be_rewritten_by_turns() {
            self.rumours.push(row);
        }
        if rumour.event.is_some() {
            self.note_told("part/hearsay".into(), rumour.turn);
        }
    }

    /// Counts a quest among the open ones (`by` 1), or no longer (-1).
    pub fn count_open(&mut self, quest: usize, by: i32) {
        let quest = &self.world.quests[quest];
        if let Some(rule) = self.quest_rule(&quest.template) {
            self.quests_open[rule] = self.quests_open[rule].saturating_add_signed(by);
        }
        if let Some(place) = (quest.place.as_ref()).and_then(|id| self.world.places.position(id)) {
            let count = self.sought.entry(place).or_default();
            *count = count.saturating_add_signed(by);
        }
        for npc in quest
            .giver
            .iter()
            .chain(&quest.opponent)
            .filter_map(|id| self.world.npcs.position(id))
        {
            self.open_quest_counts[npc] = self.open_quest_counts[npc].saturating_add_signed(by);
        }
    }
}
