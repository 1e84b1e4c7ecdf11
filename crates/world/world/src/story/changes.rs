//! Turns the lore's effects into changes, and makes those that locks and authorship allow.

use rng::Dice;

use super::reputation::MOST_REPUTATION;
use super::roles::{Roles, give_trade};
use super::state::StoryState;
use crate::lore::{Effect, Scope, Tags};
use crate::model::*;
use crate::text::nouns::is_feminine;
use crate::text::{GeneratedText, SetGenerated};

/// An effect on a whole kingdom is felt in this many of its cities.
const REALM_REACH: usize = 12;
const REASONS_PER_STAT: usize = 3;

impl StoryState<'_> {
    /// What `effect` would do with this cast.
    pub fn plan(&self, effect: Effect, roles: &Roles) -> Option<Vec<Change>> {
        let world = &*self.world;
        let city = &world.cities[roles.city];
        let near = || roles.near.map(|row| &world.cities[row]);
        let npc = |row: Option<usize>| row.map(|row| world.npcs[row].id.clone());
        let turn_into = |kind: Option<RelationKind>, intensity: fn(i32) -> i32| {
            let relation = &world.relations[roles.relation?];
            // Kin may quarrel, but they stay kin.
            let kind = kind
                .filter(|_| relation.kind != RelationKind::Kinship)
                .unwrap_or(relation.kind.clone());
            Some(Change::Relation {
                relation: relation.id.clone(),
                kind,
                intensity: intensity(relation.intensity),
            })
        };
        Some(vec![match effect {
            Effect::Stat(scope, stat, by) => {
                let cities = match scope {
                    Scope::City => vec![city],
                    Scope::Near => vec![near()?],
                    Scope::Realm => {
                        let ids = roles.kingdom(world)?.cities.iter().take(REALM_REACH);
                        ids.filter_map(|id| world.cities.get(id)).collect()
                    }
                };
                let change = |city: &City| {
                    let share = i64::from(city.population) * i64::from(by) / 100;
                    let by = if stat == Stat::Population {
                        share.clamp(-1 << 30, 1 << 30) as i32
                    } else {
                        by
                    };
                    Change::Stat {
                        city: city.id.clone(),
                        stat,
                        by,
                    }
                };
                return Some(cities.into_iter().map(change).collect());
            }
            Effect::Close => Change::Route {
                city: city.id.clone(),
                other: near()?.id.clone(),
            },
            Effect::Crown => Change::Ruler {
                kingdom: city.kingdom.clone(),
                heir: npc(roles.heir)?,
            },
            Effect::RulerDies => {
                let death = Change::Death {
                    npc: roles.ruler(world)?.id.clone(),
                };
                return Some([vec![death], self.plan(Effect::Crown, roles)?].concat());
            }
            Effect::Annex => Change::Border {
                city: city.id.clone(),
                kingdom: near()?.kingdom.clone(),
            },
            Effect::Stance(_) | Effect::Peace => return self.plan_stance(effect, roles),
            Effect::Kill => Change::Death {
                npc: npc(roles.npc)?,
            },
            Effect::Feud => turn_into(Some(RelationKind::Rivalry), |now| (now + 1).clamp(3, 5))?,
            Effect::Befriend => turn_into(Some(RelationKind::Friendship), |_| 3)?,
            Effect::Distrust => turn_into(Some(RelationKind::Distrust), |_| 3)?,
            Effect::Deepen => turn_into(None, |now| (now + 1).min(5))?,
            Effect::Clear => Change::Lair {
                place: world.places[roles.lair?].id.clone(),
                was: Some(roles.monster(world)?.id.clone()),
                now: None,
            },
            Effect::Ruin | Effect::Resettle => Change::Ruin {
                city: city.id.clone(),
                ruined: effect == Effect::Ruin,
            },
        }])
    }

    /// Whether `effect` can happen with this cast. A change of stats simply skips a locked city.
    /// Any other effect that was refused would make the event's text untrue.
    pub fn can_play_out(&self, effect: Effect, roles: &Roles) -> bool {
        matches!(effect, Effect::Stat(Scope::City | Scope::Realm, ..))
            || self.plan(effect, roles).is_some_and(|changes| {
                changes
                    .iter()
                    .all(|change| self.may_tell_of(change) == Some(true))
            })
    }

    pub fn allows(&self, change: &Change) -> Option<bool> {
        let world = &*self.world;
        Some(match change {
            Change::Stat { city, .. } => !world.cities.get(city)?.marks.locked,
            Change::Route { city, other } => {
                let route = &world.routes[self.route(city, other)?];
                !route.marks.locked && route.closed_by.is_none()
            }
            Change::Ruler { kingdom, heir } => {
                let (kingdom, heir) = (world.kingdoms.get(kingdom)?, world.npcs.get(heir)?);
                let ruler = kingdom.ruler.as_ref().and_then(|id| world.npcs.get(id));
                !kingdom.marks.locked
                    && heir.is_at_large()
                    && heir.kingdom == kingdom.id
                    && !self.rules(heir)
                    && ruler
                        .into_iter()
                        .chain([heir])
                        .all(|npc| npc.marks.can_be_rewritten_by_turns())
            }
            Change::Border { city, kingdom } => {
                let row = world.cities.position(city)?;
                let (from, to) = (
                    world.kingdoms.get(&world.cities[row].kingdom)?,
                    world.kingdoms.get(kingdom)?,
                );
                // A much larger kingdom never annexes a city, so no kingdom ever disappears.
                from.id != to.id
                    && to.cities.len() <= from.cities.len() + 1
                    && from.capital.as_ref().is_some_and(|capital| capital != city)
                    && !(from.marks.locked || to.marks.locked || world.cities[row].marks.locked)
                    && (world.cities[row]
                        .npcs
                        .iter()
                        .filter_map(|id| world.npcs.get(id)))
                    .all(|npc| npc.marks.can_be_rewritten_by_turns() && !self.rules(npc))
            }
            Change::Stance { kingdom, other, .. } => {
                let pair = [world.kingdoms.get(kingdom)?, world.kingdoms.get(other)?];
                let is_free = |it: &Marks| it.can_be_rewritten_by_turns() && it.is_public();
                kingdom != other && pair.iter().all(|it| is_free(&it.marks))
            }
            Change::Death { npc } => {
                let row = world.npcs.position(npc)?;
                let npc = &world.npcs[row];
                npc.marks.can_be_rewritten_by_turns()
                    && npc.died.is_none()
                    && self.open_quest_counts[row] == 0
            }
            Change::Jail { npc, jailed } => {
                let npc = world.npcs.get(npc)?;
                npc.marks.can_be_rewritten_by_turns()
                    && npc.died.is_none()
                    && npc.jailed.is_some() != *jailed
                    && !self.rules(npc)
            }
            Change::Lair { place, was, now } => {
                let place = world.places.get(place)?;
                !place.marks.locked && place.monster == *was && was != now
            }
            Change::Reputation { city, .. } | Change::Free { city } => {
                !world.cities.get(city)?.marks.locked
            }
            Change::Favour { faction, .. } => !world.factions.get(faction)?.marks.locked,
            Change::Hold { city, npc } => {
                !world.cities.get(city)?.marks.locked && world.npcs.get(npc)?.is_at_large()
            }
            Change::Keeper { place, .. } => {
                world.places.get(place)?.marks.can_be_rewritten_by_turns()
            }
            Change::Leader { faction, .. } => {
                (world.factions.get(faction)?.marks).can_be_rewritten_by_turns()
            }
            Change::Scheme { scheme, .. } => {
                let scheme = world.schemes.get(scheme)?;
                !scheme.marks.locked && !scheme.is_over()
            }
            Change::Relation { relation, .. } => {
                let relation = world.relations.get(relation)?;
                let unlocked = |id| world.npcs.get(id).is_some_and(|npc| !npc.marks.locked);
                relation.marks.can_be_rewritten_by_turns()
                    && unlocked(&relation.a)
                    && unlocked(&relation.b)
            }
            Change::Ruin { city, ruined } => {
                let city = world.cities.get(city)?;
                let capital = world.kingdoms.get(&city.kingdom)?.capital.as_ref() == Some(&city.id);
                city.ruined != *ruined
                    && city.marks.can_be_rewritten_by_turns()
                    && !(capital && *ruined)
            }
        })
    }

    pub fn route(&self, city: &CityId, other: &CityId) -> Option<usize> {
        let (city, other) = (
            self.world.cities.position(city)?,
            self.world.cities.position(other)?,
        );
        self.city_indexes[city]
            .routes
            .iter()
            .find(|route| route.1 == other)
            .map(|route| route.0)
    }

    /// Applies a change for `event`, and returns the change as it really happened.
    pub fn make(&mut self, mut change: Change, event: &EventId, dice: &mut Dice) -> Option<Change> {
        if self.allows(&change) != Some(true) {
            return None;
        }
        let turn = self.world.turn();
        match &mut change {
            Change::Stat { city, stat, by } => {
                *by = shift(self.world.cities.get_mut(city)?, *stat, *by, event)?;
            }
            Change::Route { city, other } => {
                let route = self.route(city, other)?;
                self.world.routes[route].closed_by = Some(event.clone());
            }
            Change::Stance {
                kingdom,
                other,
                stance,
            } => self.take_stance([kingdom, other], *stance, dice),
            Change::Ruler { kingdom, heir } => self.crown(kingdom, heir)?,
            Change::Border { city, kingdom } => {
                let row = self.world.cities.position(city)?;
                let from = std::mem::replace(&mut self.world.cities[row].kingdom, kingdom.clone());
                self.world
                    .kingdoms
                    .get_mut(&from)?
                    .cities
                    .retain(|id| id != city);
                self.world
                    .kingdoms
                    .get_mut(kingdom)?
                    .cities
                    .push(city.clone());
                for npc in self.world.cities[row].npcs.clone() {
                    self.world.npcs.get_mut(&npc)?.kingdom = kingdom.clone();
                }
                for quest in 0..self.world.quests.len() {
                    let record = &self.world.quests[quest];
                    if record.city == *city && !record.marks.locked {
                        self.world.quests[quest].kingdom = kingdom.clone();
                    }
                }
            }
            Change::Death { npc } => {
                self.world.npcs.get_mut(npc)?.died = Some(turn);
                self.relist(npc)?;
            }
            Change::Jail { npc, jailed } => {
                self.world.npcs.get_mut(npc)?.jailed = jailed.then_some(turn);
                self.relist(npc)?;
            }
            Change::Lair { place, was, now } => {
                self.mentions.note_change(place);
                was.iter().for_each(|it| self.mentions.note_change(it));
                self.world.places.get_mut(place)?.monster = now.clone();
            }
            Change::Reputation { city, by } => {
                *by = sway(&mut self.world.cities.get_mut(city)?.reputation, *by)?;
            }
            Change::Favour { faction, by } => {
                *by = sway(&mut self.world.factions.get_mut(faction)?.reputation, *by)?;
            }
            Change::Hold { city, .. } => {
                self.world.cities.get_mut(city)?.held_by = Some(event.clone());
            }
            Change::Free { city } => {
                let hold = self.world.cities.get_mut(city)?.held_by.take()?;
                self.cut_short(&hold);
            }
            Change::Keeper { place, npc } => {
                self.world.places.get_mut(place)?.keeper = Some(npc.clone());
            }
            Change::Leader { faction, npc } => {
                self.world.factions.get_mut(faction)?.leader = Some(npc.clone());
            }
            // The scheme answers once the whole event is on record.
            Change::Scheme { .. } => {}
            Change::Relation {
                relation,
                kind,
                intensity,
            } => {
                *intensity = (*intensity).clamp(1, 5);
                self.turn_relation(
                    self.world.relations.position(relation)?,
                    kind,
                    *intensity,
                    dice,
                )?;
            }
            Change::Ruin { city, ruined } => self.world.cities.get_mut(city)?.ruined = *ruined,
        }
        Some(change)
    }

    /// Takes a character off their city's list of residents, or puts them back in their place.
    fn relist(&mut self, npc: &NpcId) -> Option<()> {
        let row = self.world.npcs.position(npc)?;
        self.mentions.note_change(npc);
        self.mentions.reread(row);
        let npc = &self.world.npcs[row];
        let index = &mut self.city_indexes[self.world.cities.position(&npc.city)?];
        match (index.residents.binary_search(&row), npc.is_at_large()) {
            (Ok(at), false) => {
                index.residents.remove(at);
                index.vacancies += 1;
            }
            (Err(at), true) => {
                index.residents.insert(at, row);
                index.vacancies -= 1;
            }
            _ => {}
        }
        Some(())
    }

    fn crown(&mut self, kingdom: &KingdomId, heir: &NpcId) -> Option<()> {
        let (world, lore) = (&mut *self.world, self.lore);
        let (language, row) = (world.language(), world.npcs.position(heir)?);
        let realm = world.kingdoms.position(kingdom)?;
        let government = (lore.government.iter()).find(|it| it.key == world.kingdoms[realm].regime);
        let ruler = world.kingdoms[realm].ruler.as_ref();
        if let Some(deposed) = ruler.and_then(|id| world.npcs.position(id)) {
            // Players do not forget a ruler who has left the throne.
            let is_known = world.is_known(Collection::Npcs, deposed);
            let deposed = &mut world.npcs[deposed];
            self.mentions.note_change(&deposed.id);
            deposed.marks.revealed = deposed.marks.revealed.or(is_known.then_some(true));
            if deposed.died.is_none() {
                let former = |trade: &str| lore.phrase(language, "former", &[trade]);
                deposed.set_generated("papel", GeneratedText::of(deposed, "papel").within(former));
            }
        }
        world.kingdoms[realm].ruler = Some(heir.clone());
        match government.filter(|_| is_feminine(&world.npcs[row]).is_some()) {
            Some(government) => give_trade(world, lore, row, &government.title),
            None => world.npcs[row]
                .set_generated("papel", lore.word(language, "regent").to_owned().into()),
        }
        world.npcs[row].template.clear();
        self.trades[row] = Tags::default();
        Some(())
    }

    fn turn_relation(
        &mut self,
        row: usize,
        kind: &RelationKind,
        intensity: i32,
        dice: &mut Dice,
    ) -> Option<()> {
        let (world, relation) = (&*self.world, &self.world.relations[row]);
        if relation.kind == *kind && relation.intensity == intensity {
            return None;
        }
        let roles = Roles {
            npc: world.npcs.position(&relation.a),
            other: world.npcs.position(&relation.b),
            ..Roles::default()
        };
        let description = dice.pick_weighted(&self.lore.relation, |rule| {
            f32::from(rule.turned && rule.kind == *kind)
        });
        let description = description
            .filter(|_| relation.kind != *kind)
            .map(|rule| roles.sentence(world, self.lore, &rule.text));
        let relation = &mut self.world.relations[row];
        (relation.kind, relation.intensity) = (kind.clone(), intensity);
        description
            .into_iter()
            .for_each(|generated| relation.set_generated("descricao", generated));
        Some(())
    }
}

/// Moves a reputation within its range, and returns how far it moved.
fn sway(reputation: &mut i32, by: i32) -> Option<i32> {
    let before = *reputation;
    *reputation = (before.saturating_add(by)).clamp(-MOST_REPUTATION, MOST_REPUTATION);
    Some(reputation.saturating_sub(before)).filter(|&moved| moved != 0)
}

/// Moves a stat within its range, notes the reason, and returns how far it moved.
fn shift(city: &mut City, stat: Stat, by: i32, event: &EventId) -> Option<i32> {
    let (before, normal) = (city.stat(stat), city.normal_stat(stat));
    let mut after = before + i64::from(by);
    if stat == Stat::Population {
        after = after.clamp(before.min(normal / 20 + 1), before.max(normal * 2));
    }
    city.set_stat(stat, after);
    let moved = Some((city.stat(stat) - before) as i32).filter(|&moved| moved != 0)?;
    let reason = Reason {
        stat,
        event: event.clone(),
    };
    if !city.reasons.contains(&reason) {
        city.reasons.push(reason);
    }
    if city
        .reasons
        .iter()
        .filter(|reason| reason.stat == stat)
        .count()
        > REASONS_PER_STAT
    {
        city.reasons
            .remove(city.reasons.iter().position(|reason| reason.stat == stat)?);
    }
    Some(moved)
}
