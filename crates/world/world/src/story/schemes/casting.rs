//! Finds a scheme that suits the world, and the people to carry it out.

use rng::Dice;

use crate::lore::{Effect, Fit, SchemeRule, Slot, Slots};
use crate::model::*;
use crate::story::roles::Roles;
use crate::story::state::StoryState;
use crate::text::nouns::is_feminine;

/// A world with at least this many cities has three antagonists, and a smaller one two.
const CITIES_FOR_THREE: usize = 9;
pub(super) const YOUNGEST_VILLAIN: u32 = 28;
const YOUNGEST_PLOTTER: u32 = 18;
const LIEUTENANTS: usize = 2;
/// The antagonist, two lieutenants, a mark and a witness.
const FULL_CAST: usize = 5;
/// The same, without the witness and a lieutenant.
const RECRUITS: usize = 3;
/// Casting looks at no more than this many cities, or people of one city.
const MAX_CANDIDATES: usize = 24;
const MAX_NEIGHBOURS: usize = 5;
/// A base is the lair whose monster is nearest to this level.
const BASE_LEVEL: u32 = 6;
/// How many times likelier a scheme is in a world whose premise it suits.
const SUITED: f32 = 8.0;
/// Those who asked for the party's help in any of this many quests are no plotters.
const REMEMBERED_QUESTS: usize = 50;

/// What is asked of a new scheme.
#[derive(Clone, Copy, Default)]
pub struct Wanted {
    /// The city that it is aimed at.
    pub city: Option<usize>,
    /// Whether newcomers and a lair may be added, if the world has too few.
    pub may_add: bool,
    /// Whether newcomers may be added, but no plot repeated sooner than is usual.
    pub may_recruit: bool,
    /// How many turns longer its first step takes, so that schemes do not move in step.
    pub delay: u32,
    pub heir: Option<Heir>,
    /// It carries the premise's central threat.
    pub is_central: bool,
}

/// Somebody who takes over from an earlier antagonist.
#[derive(Clone, Copy)]
pub struct Heir {
    pub npc: usize,
    pub predecessor: usize,
    /// The flag by which the part `scheme_origin` tells how.
    pub tie: &'static str,
}

/// Rows of those who have a part in a scheme.
pub(super) struct Company {
    pub city: usize,
    pub near: Option<usize>,
    pub villain: usize,
    pub lieutenants: Vec<usize>,
    pub mark: Option<usize>,
    pub base: usize,
    pub god: Option<usize>,
}

impl Company {
    pub fn has(&self, npc: usize) -> bool {
        self.villain == npc || self.mark == Some(npc) || self.lieutenants.contains(&npc)
    }
}

pub(super) fn key_of(rule: &SchemeRule) -> String {
    format!("scheme/{}", rule.key)
}

impl StoryState<'_> {
    /// Begins schemes until the world has its two or three, and says how many began.
    pub fn begin_schemes(&mut self, may_add: bool, mut dice: Dice) -> usize {
        let wanted = 2 + usize::from(self.city_indexes.len() >= CITIES_FOR_THREE);
        let is_first = self.world.schemes.is_empty();
        let central = is_first.then(|| self.begin_threat(&mut dice)).flatten();
        let ranks = self.live_schemes.len()..wanted;
        let began = ranks.filter_map(|rank| {
            let wanted = Wanted {
                may_add,
                delay: 4 * rank as u32,
                ..Wanted::default()
            };
            self.begin_scheme(wanted, &mut dice)
        });
        began.count() + usize::from(central.is_some())
    }

    /// Adds a scheme, and returns its row.
    pub fn begin_scheme(&mut self, wanted: Wanted, dice: &mut Dice) -> Option<usize> {
        let scheme = self.draft_scheme(wanted, dice)?;
        let row = self.world.schemes.add(scheme);
        self.live_schemes.push(row);
        self.note_scheme(row);
        Some(row)
    }

    /// A new scheme, which is not yet in the world.
    pub fn draft_scheme(&mut self, wanted: Wanted, dice: &mut Dice) -> Option<Scheme> {
        let cities = self.targets(wanted, dice);
        // An antagonist whose trade suits the scheme is better, but any will do.
        let mut passes = [true, false].into_iter().skip(wanted.is_central.into());
        let found = passes.find_map(|strict| self.search(&cities, wanted, strict, dice));
        if found.is_some() || !wanted.may_add && !wanted.may_recruit {
            return found;
        }
        // Turns add people only where they are short, and never a lair.
        let is_short =
            |&&it: &&usize| self.city_indexes[it].vacancies >= 0 && self.free_lair(it).is_some();
        let city = *cities.iter().find(|it| wanted.may_add || is_short(it))?;
        if self.free_lair(city).is_none() {
            let first = self.world.places.len();
            crate::forge::add_lairs(self.world, self.lore, city, dice.stream("lairs"));
            (self.city_indexes[city].lairs).extend(first..self.world.places.len());
        }
        for _ in 0..if wanted.may_add { FULL_CAST } else { RECRUITS } {
            self.add_newcomer(city, None, YOUNGEST_VILLAIN, dice);
        }
        self.search(&[city], wanted, false, dice)
    }

    /// The cities that a new scheme may be aimed at, first those of kingdoms that have none.
    fn targets(&self, wanted: Wanted, dice: &mut Dice) -> Vec<usize> {
        let world = &*self.world;
        let schemes = self.live_schemes.iter().map(|&row| &world.schemes[row]);
        let taken = Vec::from_iter(schemes.filter_map(|it| world.cities.get(it.city.as_ref()?)));
        let mut cities = match (wanted.city, wanted.heir) {
            (Some(city), _) => return vec![city],
            (_, Some(heir)) => {
                let home = world.cities.position(&world.npcs[heir.npc].city);
                Vec::from_iter(home.into_iter().flat_map(|it| self.cities_around(it)))
            }
            _ => {
                let count = world.cities.len();
                let first = dice.below(count.max(1) as u32) as usize;
                Vec::from_iter((first..count).chain(0..first).take(MAX_CANDIDATES))
            }
        };
        cities.retain(|&row| {
            let city = &world.cities[row];
            let mut active = self.city_indexes[row].active.iter();
            self.is_open_to_news(row)
                && !active.any(|&it| world.events[it].is_siege())
                && city.marks.is_public()
                && world.holder(city).is_none()
                && (wanted.may_add || taken.iter().all(|it| it.id != city.id))
        });
        dice.shuffle(&mut cities);
        cities.sort_by_key(|&row| {
            let city = &world.cities[row];
            let is_taken = taken.iter().any(|it| it.id == city.id);
            (is_taken, taken.iter().any(|it| it.kingdom == city.kingdom))
        });
        cities
    }

    /// The least used of the lore's schemes that can be cast in one of `cities`.
    fn search(
        &self,
        cities: &[usize],
        wanted: Wanted,
        strict: bool,
        dice: &mut Dice,
    ) -> Option<Scheme> {
        let is_under_way = |key: &str| {
            let mut schemes = self
                .live_schemes
                .iter()
                .map(|&row| &self.world.schemes[row]);
            schemes.any(|it| it.template == key)
        };
        // A new world's first antagonists leave the gods alone, unless the game master wrote some.
        let spares_gods = self.world.turn() == 0 && self.theme.gods.iter().all(|it| !it.is_own);
        let rules = self.lore.scheme.iter().filter(|rule| {
            let key = key_of(rule);
            rule.weight > 0.0
                && self.theme.fit(&rule.needs, true) != Fit::Unfit
                && !(spares_gods && rule.needs.asks("god_"))
                && !is_under_way(&key)
                && (wanted.may_add || !self.is_worn(&key))
        });
        let mut rules = match wanted.is_central {
            true => Vec::from_iter(self.threat_schemes().into_iter().zip(0..)),
            false => Vec::from_iter(rules.map(|rule| (rule, self.uses(&key_of(rule))))),
        };
        let fewest = rules.iter().map(|it| it.1).min()?;
        // An heir is no reason to tell a scheme again while others are untold.
        rules.retain(|it| wanted.heir.is_none() || it.1 == fewest);
        loop {
            let least = rules.iter().map(|it| it.1).min()?;
            let weight = |&(rule, uses): &(&SchemeRule, u32)| match () {
                _ if uses > least => 0.0,
                _ if wanted.is_central => 1.0,
                _ if rule.suits.meets(self.theme.tags) => rule.weight * SUITED,
                _ => rule.weight,
            };
            let rule = dice.pick_weighted(&rules, weight)?.0;
            let mut fitting = cities.iter().filter_map(|&it| self.setting_for(rule, it));
            let found = fitting.find_map(|roles| {
                let company = self.gather(rule, roles, wanted.heir, strict, dice)?;
                self.write_scheme(rule, &company, wanted, dice)
            });
            if found.is_some() {
                return found;
            }
            rules.retain(|it| it.0.key != rule.key);
        }
    }

    /// `city` with a god, if the scheme can be about them. The game master's own come first.
    fn setting_for(&self, rule: &SchemeRule, city: usize) -> Option<Roles> {
        let gods = self.theme.gods.iter().filter(|_| rule.needs.asks("god_"));
        let own = gods.clone().filter(|it| it.is_own).map(|it| Some(it.row));
        let gods = own.chain([None]).chain(gods.map(|it| Some(it.row)));
        let mut roles = gods.map(|god| Roles {
            god,
            ..Roles::at(city)
        });
        roles.find(|it| rule.needs.met(&self.facts_for(it)))
    }

    fn gather(
        &self,
        rule: &SchemeRule,
        setting: Roles,
        heir: Option<Heir>,
        strict: bool,
        dice: &mut Dice,
    ) -> Option<Company> {
        let (world, city) = (&*self.world, setting.city);
        let target = &world.cities[city];
        let effects =
            || (rule.step.iter()).flat_map(|it| it.effects.0.iter().chain(&it.pressure.0));
        let slots = (rule.texts().map(|it| it.slots)).chain(effects().map(|it| it.slots()));
        let slots = slots.fold(Slots::default(), |all, more| all | more);
        let mut neighbours = Vec::from_iter(self.cities_around(city).skip(1));
        dice.shuffle(&mut neighbours);
        let near = neighbours.into_iter().find(|&row| {
            let near = &world.cities[row];
            let roles = Roles {
                near: Some(row),
                ..setting.clone()
            };
            self.is_open_to_news(row)
                && near.marks.is_public()
                && rule.needs.met(&self.facts_for(&roles))
                && (!slots.has(Slot::Foe) || near.kingdom != target.kingdom)
        });
        let needs_near = slots.has(Slot::Near) || rule.step.iter().any(|it| it.near);
        let has_ruler = Roles::at(city).offered(world).has(Slot::Ruler);
        if (needs_near || slots.has(Slot::Foe)) && near.is_none()
            || slots.has(Slot::Ruler) && !has_ruler
        {
            return None;
        }
        let base = self.free_lair(city)?;
        let mut free = self.people_around(city, dice);
        free.retain(|&npc| self.can_plot(npc));
        let leads = |&npc: &usize| {
            let record = &world.npcs[npc];
            record.kingdom == target.kingdom
                && record.age >= YOUNGEST_VILLAIN
                && (!strict || rule.who.met(&self.person(npc)))
        };
        let villain = match heir {
            Some(heir) => Some(heir.npc).filter(leads)?,
            None => free.iter().copied().find(leads)?,
        };
        free.retain(|&npc| npc != villain);
        let needs_mark =
            rule.texts().any(|it| it.names("mark")) || effects().any(|it| *it == Effect::Kill);
        let surname = |row: usize| world.npcs[row].name.rsplit(' ').next();
        let locals = (0..free.len()).filter(|&at| world.npcs[free[at]].city == target.id);
        let local = locals.min_by_key(|&at| surname(free[at]) == surname(villain));
        let mark = match needs_mark {
            true => Some(free.remove(local?)),
            false => None,
        };
        // Lieutenants come from out of town if they can, which leaves the locals to be witnesses.
        free.reverse();
        free.sort_by_key(|&npc| !self.partners(villain).any(|it| it.0 == npc));
        free.truncate(LIEUTENANTS.min(free.len().saturating_sub(1)).max(1));
        (!free.is_empty()).then_some(Company {
            city,
            near,
            villain,
            lieutenants: free,
            mark,
            base,
            god: setting.god,
        })
    }

    /// A city, and then its nearest neighbours.
    pub(in crate::story) fn cities_around(&self, city: usize) -> impl Iterator<Item = usize> {
        let neighbours = self.city_indexes[city].routes.iter().map(|it| it.1);
        [city].into_iter().chain(neighbours.take(MAX_NEIGHBOURS))
    }

    /// Those of a city, and then of its neighbours, whom a scheme's text may name.
    pub(super) fn people_around(&self, city: usize, dice: &mut Dice) -> Vec<usize> {
        let people = |city: usize| {
            let residents = self.city_indexes[city].residents.iter().copied();
            let free = residents.rev().take(MAX_CANDIDATES).filter(|&row| {
                let npc = &self.world.npcs[row];
                npc.marks.is_public()
                    && is_feminine(npc).is_some()
                    && !self.rules(npc)
                    && !self.has_ruled(npc)
                    && !self.is_engaged(row)
                    && !self.is_notorious(row)
            });
            let mut free: Vec<usize> = free.collect();
            dice.shuffle(&mut free);
            free
        };
        let cities = self.cities_around(city);
        let open = cities.filter(|&it| !self.world.is_hidden(Collection::Cities, it));
        open.flat_map(people).collect()
    }

    /// Whether a scheme may make a villain, a prisoner or a corpse of a character.
    pub(super) fn can_plot(&self, npc: usize) -> bool {
        let record = &self.world.npcs[npc];
        let mut quests = self.world.quests.iter().rev().take(REMEMBERED_QUESTS);
        let has_asked_for_help = quests.any(|it| {
            it.giver.as_ref() == Some(&record.id)
                && (it.scheme.is_some() || it.state != QuestState::Expired)
        });
        record.marks.can_be_rewritten_by_turns()
            && !has_asked_for_help
            && !self.has_ruled(record)
            && record.age >= YOUNGEST_PLOTTER
            && self.open_quest_counts[npc] == 0
    }

    /// The lair of a city that would make the best base.
    fn free_lair(&self, city: usize) -> Option<usize> {
        let lairs = self.city_indexes[city].lairs.iter().copied();
        let free = lairs.take(MAX_CANDIDATES).filter(|&row| {
            self.world.places[row].marks.is_public() && !self.is_base(row) && !self.is_sought(row)
        });
        let best = (self.world.premise.levels(true)).map_or(BASE_LEVEL, |it| *it.end());
        free.min_by_key(|&row| {
            let monster = self.world.places[row].monster.as_ref();
            let monster = monster.and_then(|id| self.world.monsters.get(id));
            monster.map_or(0, |it| it.level).abs_diff(best)
        })
    }
}
