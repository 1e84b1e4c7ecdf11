//! A cleared lair stays empty until something has a reason to move in.

use foldhash::HashMap;
use rng::Dice;

use crate::geography::sites::Terrain;
use crate::lore::Species;
use crate::model::*;
use crate::story::roles::Roles;
use crate::story::state::{StoryState, land_tags};
use crate::story::telling::Cast;
use crate::story::why::pushing;

/// A lair stays empty for at least this many turns.
const QUIET_TURNS: u32 = 16;
/// After this many, a creature that has outgrown its own den is reason enough.
const FORGOTTEN_TURNS: u32 = 45;
const CHANCE_WITH_A_REASON: f32 = 0.15;
const CHANCE_WHEN_FORGOTTEN: f32 = 0.04;
const UNSAFE_BELOW: i32 = 35;
const HIGHEST_LEVEL: u32 = 9;

/// What has been driven from which lairs.
#[derive(Default)]
pub struct Vacancies {
    /// Each empty lair, with the row of the event that cleared it.
    empty: Vec<(usize, usize)>,
    /// For a monster's id, the lairs that it was driven from.
    slain: HashMap<String, Vec<usize>>,
}

impl StoryState<'_> {
    /// Notes what the event in `row` did to lairs.
    pub(in crate::story) fn note_lairs(&mut self, row: usize) {
        for change in &self.world.events[row].effects {
            if let Change::Lair { place, was, now } = change
                && let Some(lair) = self.world.places.position(place)
            {
                self.vacancies.empty.retain(|it| it.0 != lair);
                self.vacancies
                    .empty
                    .extend(now.is_none().then_some((lair, row)));
                if let Some(was) = was {
                    let lairs = self.vacancies.slain.entry(was.to_string()).or_default();
                    lairs.push(lair);
                }
            }
        }
    }

    /// Whether a monster was driven out, and has no other lair near `city` or, for a city that it
    /// was not driven from, anywhere.
    pub(super) fn is_slain(&self, monster: &str, city: Option<&CityId>) -> bool {
        let Some(lairs) = self.vacancies.slain.get(monster) else {
            return false;
        };
        let places = &self.world.places;
        let city = city.filter(|&city| lairs.iter().any(|&it| places[it].city == *city));
        let holds_it = |it: &Place| it.monster.as_ref().is_some_and(|it| it.as_ref() == monster);
        match city.and_then(|id| self.world.cities.position(id)) {
            Some(city) => !self.city_indexes[city]
                .lairs
                .iter()
                .any(|&it| holds_it(&places[it])),
            None => !places.iter().any(holds_it),
        }
    }

    /// Whether the monster called `name` was driven from a lair, and has not been put back.
    pub(super) fn has_lost(&self, lair: usize, name: &str) -> bool {
        let monsters = self.world.monsters.iter();
        let mut named = monsters.filter(|it| !self.vacancies.slain.is_empty() && it.name == name);
        named.any(|monster| {
            let lairs = self.vacancies.slain.get(monster.id.as_ref());
            lairs.is_some_and(|it| it.contains(&lair))
                && self.world.places[lair].monster.as_ref() != Some(&monster.id)
        })
    }

    /// Gives each empty lair its chance of a new tenant.
    pub fn fill_lairs(&mut self, dice: &mut Dice) {
        for (lair, cleared) in self.vacancies.empty.clone() {
            self.fill_lair(lair, cleared, dice);
        }
    }

    fn fill_lair(&mut self, lair: usize, cleared: usize, dice: &mut Dice) -> Option<()> {
        let (world, place) = (&*self.world, &self.world.places[lair]);
        let city = world.cities.position(&place.city)?;
        let empty_for = world.turn().saturating_sub(world.events[cleared].start);
        if empty_for < QUIET_TURNS
            || place.monster.is_some()
            || !place.marks.can_be_rewritten_by_turns()
            || place.marks.hidden
            || world.cities[city].marks.locked
            || self.is_base(lair)
            || self.is_sought(lair)
        {
            return None;
        }
        let (reason, cause) = match self.reason_to_move(city) {
            Some(reason) if dice.chance(CHANCE_WITH_A_REASON) => reason,
            None if empty_for >= FORGOTTEN_TURNS && dice.chance(CHANCE_WHEN_FORGOTTEN) => {
                ("forgotten", None)
            }
            _ => return None,
        };
        let land = land_tags(&Terrain::of(world.map.as_deref()?), place.cell?);
        let highest = (world.premise.levels(true)).map_or(HIGHEST_LEVEL, |it| *it.end());
        let fits = |it: &&Species| {
            it.habitat.meets(land)
                && u32::from(it.level) <= highest
                && it.is_spared_by(&self.theme.bans)
        };
        let mut species = Vec::from_iter(self.lore.monster.iter().filter(fits));
        dice.shuffle(&mut species);
        let monsters = species.iter().map(|it| it.monster(self.lore, world, false));
        let known = |it: &Monster| {
            world
                .monsters
                .iter()
                .position(|known| known.name == it.name)
        };
        // What was slain never comes back, and a creature that is new to the world is best.
        let may_come = |&row: &usize| {
            let monster = &world.monsters[row];
            !monster.marks.hidden && !self.vacancies.slain.contains_key(monster.id.as_ref())
        };
        let monsters = monsters.map(|it| (known(&it), it));
        let monsters = monsters.filter(|it| it.0.as_ref().is_none_or(may_come));
        let (row, monster) = monsters.min_by_key(|it| it.0.is_some())?;
        let (place, cleared) = (place.id.clone(), world.events[cleared].id.clone());
        let row = row.unwrap_or_else(|| self.world.monsters.add(monster));
        let roles = Roles {
            lair: Some(lair),
            foes: Some(row),
            ..Roles::at(city)
        };
        let cast = Cast::of(roles).flag(reason, true);
        let mut event = self.event_from_part("new_tenant", EventKind::Threat, &cast)?;
        event.causes = cause.into_iter().chain([cleared]).collect();
        let (was, now) = (None, Some(self.world.monsters[row].id.clone()));
        self.record(event, city, vec![Change::Lair { place, was, now }], dice);
        Some(())
    }

    /// What would drive a creature to a lair of `city`, as a flag, and the event behind it.
    fn reason_to_move(&self, city: usize) -> Option<(&'static str, Option<EventId>)> {
        let (world, record) = (&*self.world, &self.world.cities[city]);
        let events = self.city_indexes[city]
            .active
            .iter()
            .map(|&it| &world.events[it]);
        let mut events = events.filter(|it| it.scheme.is_none());
        let upheaval = events.find_map(|event| {
            let does_harm = |it: &Change| {
                matches!(
                    it,
                    Change::Stat {
                        stat: Stat::Food | Stat::Safety,
                        by: ..0,
                        ..
                    }
                )
            };
            let reason = match event.kind {
                EventKind::Environmental => "weather",
                EventKind::Magical => "magic",
                _ => return None,
            };
            (event.effects.iter().any(does_harm)).then(|| (reason, Some(event.id.clone())))
        });
        upheaval.or_else(|| {
            let cause = pushing(world, record, Stat::Safety, -1).next();
            let is_unguarded = record.ruined || record.now.safety < UNSAFE_BELOW;
            is_unguarded.then(|| ("unguarded", cause.map(|it| it.id.clone())))
        })
    }
}
