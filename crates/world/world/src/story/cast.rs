//! Finds the people and places that a piece of lore needs, so that what it says is true.

use rng::Dice;

use super::roles::Roles;
use super::state::StoryState;
use super::theme::God;
use crate::forge::fill::is_crowned;
use crate::lore::{Effect, Facts, Needs, Slot, Slots, Tags, Text};
use crate::model::*;
use crate::text::nouns::is_feminine;

/// Casting tries at most this many of a list, so a crowded city costs no more than a small one.
const MAX_CANDIDATES: usize = 24;
/// Younger people never come to rule, and get a part only when nobody else fits it.
const ADULT: u32 = 21;
/// The age that is assumed of somebody whose record gives none.
const USUAL_AGE: u32 = 35;
/// How often the weakest monster that fits is chosen, so that a new party finds work.
const GENTLE_SHARE: f32 = 0.5;

/// What a piece of lore asks for.
#[derive(Default)]
pub struct Scene<'a> {
    pub slots: Slots,
    pub who: Option<&'a Needs>,
    pub threat: Option<&'a Needs>,
    pub bond: Option<&'a RelationKind>,
    pub effects: Vec<Effect>,
    /// Whether an unnamed innkeeper may take the leading part when no character fits it.
    pub stand_in: bool,
    /// The lair of the quest before this one. A sequel goes somewhere new when it can.
    pub avoided_lair: Option<usize>,
}

impl Scene<'_> {
    pub fn for_texts<'t>(
        texts: impl IntoIterator<Item = &'t Text>,
        effects: impl IntoIterator<Item = &'t Effect>,
    ) -> Self {
        let effects: Vec<Effect> = effects.into_iter().copied().collect();
        let slots = texts
            .into_iter()
            .map(|text| text.slots)
            .chain(effects.iter().map(|e| e.slots()));
        Self {
            slots: slots.fold(Slots::default(), |all, more| all | more),
            effects,
            ..Self::default()
        }
    }
}

/// Up to [`MAX_CANDIDATES`] items, from a random start.
fn some_of<'a, T: Copy>(
    items: &'a [T],
    dice: &mut Dice,
) -> impl Iterator<Item = T> + Clone + use<'a, T> {
    let (before, after) = items.split_at(dice.below(items.len() as u32) as usize);
    after.iter().chain(before).take(MAX_CANDIDATES).copied()
}

impl StoryState<'_> {
    /// Completes `roles`, or finds that the scene cannot be played in their city.
    pub fn cast(&self, scene: &Scene, mut roles: Roles, dice: &mut Dice) -> Option<Roles> {
        let (world, city_index, slots) =
            (&*self.world, &self.city_indexes[roles.city], scene.slots);
        let kingdom = roles.kingdom(world)?;
        if slots.has(Slot::Name) || slots.has(Slot::Good) && kingdom.resource.is_empty() {
            return None;
        }
        if slots.has(Slot::Near) || slots.has(Slot::Foe) {
            let fits = |near: usize| {
                let city = &world.cities[near];
                city.marks.is_public()
                    && !city.ruined
                    && (!slots.has(Slot::Foe) || city.kingdom != kingdom.id)
            };
            let neighbours = some_of(&city_index.routes, dice).map(|(_, near)| near);
            roles.near = Some(
                roles
                    .near
                    .into_iter()
                    .chain(neighbours)
                    .find(|&near| fits(near))?,
            );
        }
        if slots.has(Slot::Lair) || slots.has(Slot::Monster) {
            roles.lair = Some(self.cast_lair(scene, &roles, dice)?);
        }
        if slots.has(Slot::God) || slots.has(Slot::God2) || slots.has(Slot::Faith) {
            let god = self.theme.god(world, &roles)?;
            (roles.god, roles.faith) = (Some(god.row), god.faith);
        }
        if slots.has(Slot::God2) {
            let is_other = |it: &God| f32::from(Some(it.row) != roles.god);
            roles.god2 = Some(dice.pick_weighted(&self.theme.gods, is_other)?.row);
        }
        if slots.has(Slot::Folk) {
            let main = self.theme.main_people(world, kingdom);
            let others = |&row: &usize| f32::from(Some(row) != main);
            roles.folk = Some(*dice.pick_weighted(&self.theme.peoples, others)?);
        }
        if slots.has(Slot::Faction) {
            roles.faction = Some(
                some_of(&city_index.factions, dice)
                    .find(|&row| world.factions[row].marks.is_public())?,
            );
        }
        if slots.has(Slot::Ruler) {
            roles
                .ruler(world)
                .filter(|ruler| can_play(ruler, slots, Slot::Ruler))?;
        }
        if slots.has(Slot::Heir) {
            let capital = world.cities.position(kingdom.capital.as_ref()?)?;
            let worthy =
                |&row: &usize| self.is_free(row, slots, Slot::Heir) && world.npcs[row].age >= ADULT;
            let residents = some_of(&self.city_indexes[capital].residents, dice);
            let courtly = Tags::named("noble") | Tags::named("court") | Tags::named("arms");
            let is_common = |&row: &usize| !self.trades[row].meets(courtly);
            roles.heir = Some(residents.filter(worthy).min_by_key(is_common)?);
        }
        if slots.has(Slot::Npc) || slots.has(Slot::Other) {
            match self.cast_people(scene, &roles, dice) {
                Some((npc, bond)) => {
                    roles.npc = Some(npc);
                    (roles.relation, roles.other) = bond.unzip();
                }
                None if scene.stand_in && !slots.has(Slot::Other) => roles.npc = None,
                None => return None,
            }
        }
        if slots.has(Slot::Place) {
            let lead = roles.npc.map(|row| &world.npcs[row].id);
            let places = (roles.place.into_iter()).chain(some_of(&city_index.places, dice));
            let places = places.filter(|&row| self.can_host(row));
            let is_own = |row: usize| lead.is_some() && world.places[row].keeper.as_ref() == lead;
            roles.place = Some(places.min_by_key(|&row| (Some(row) != roles.place, is_own(row)))?);
        }
        scene
            .effects
            .iter()
            .all(|&effect| self.can_play_out(effect, &roles))
            .then_some(roles)
    }

    /// Whether a place in a city can fill `{place}`.
    pub fn can_host(&self, place: usize) -> bool {
        let record = &self.world.places[place];
        record.marks.is_public() && !record.outdoors && !self.is_base(place)
    }

    /// A lair that has a monster. One that is spoken for serves only while forging, which must reach
    /// its counts.
    fn cast_lair(&self, scene: &Scene, roles: &Roles, dice: &mut Dice) -> Option<usize> {
        let world = &*self.world;
        let is_taken = |lair| self.is_base(lair) || self.is_sought(lair);
        let lairs = some_of(&self.city_indexes[roles.city].lairs, dice);
        let lairs = (roles.lair.into_iter().chain(lairs)).filter(|&lair| {
            self.threatens(lair, scene.threat) && (world.turn() == 0 || !is_taken(lair))
        });
        let gentle = dice.chance(GENTLE_SHARE);
        lairs.min_by_key(|&lair| {
            let monster = world.places[lair].monster.as_ref();
            let level = monster.and_then(|id| Some(world.monsters.get(id)?.level));
            (
                is_taken(lair),
                Some(lair) != roles.lair,
                Some(lair) == scene.avoided_lair,
                level.filter(|_| gentle),
            )
        })
    }

    /// The leading character and, if the scene has two, their relation and the other one.
    fn cast_people(
        &self,
        scene: &Scene,
        roles: &Roles,
        dice: &mut Dice,
    ) -> Option<(usize, Option<(usize, usize)>)> {
        let world = &*self.world;
        let suits = |&row: &usize| {
            self.is_free(row, scene.slots, Slot::Npc)
                && Some(row) != roles.heir
                && scene.who.is_none_or(|who| who.met(&self.person(row)))
        };
        let partner = |npc: usize, row: usize| {
            let relation = &world.relations[row];
            let leads = relation.a == world.npcs[npc].id;
            let mutual = matches!(
                relation.kind,
                RelationKind::Friendship | RelationKind::Rivalry | RelationKind::Kinship
            );
            let other = world
                .npcs
                .position(if leads { &relation.b } else { &relation.a })?;
            let is_pupil = scene.bond == Some(&RelationKind::Mentorship);
            let fits = scene
                .bond
                .is_none_or(|kind| *kind == relation.kind && (leads || mutual))
                && world.npcs[other].city == world.npcs[npc].city
                && (is_pupil || age(&world.npcs[other]) >= ADULT);
            (fits && relation.marks.is_public() && self.is_free(other, scene.slots, Slot::Other))
                .then_some((row, other))
        };
        let residents = some_of(&self.city_indexes[roles.city].residents, dice);
        let candidates = roles.npc.into_iter().chain(residents).filter(suits);
        let parts = candidates.filter_map(|npc| match scene.slots.has(Slot::Other) {
            true => self.bonds[npc]
                .iter()
                .find_map(|&row| partner(npc, row))
                .map(|bond| (npc, Some(bond))),
            false => Some((npc, None)),
        });
        parts.min_by_key(|&(npc, _)| {
            (
                Some(npc) != roles.npc,
                self.is_engaged(npc),
                age(&world.npcs[npc]) < ADULT,
                self.open_quest_counts[npc],
                // The game master's own people come first.
                world.npcs[npc].marks.generated,
            )
        })
    }

    pub fn person(&self, npc: usize) -> Facts {
        let record = &self.world.npcs[npc];
        let male = Tags::named("male").when(record.gender == Gender::Male);
        Facts::default()
            .and(self.trades[npc] | male)
            .aged(age(record))
    }

    pub fn rules(&self, npc: &Npc) -> bool {
        let kingdom = self.world.kingdoms.get(&npc.kingdom);
        kingdom.is_some_and(|it| it.ruler.as_ref() == Some(&npc.id)) || is_crowned(npc)
    }

    /// Whether a character has lost a throne.
    pub fn has_ruled(&self, npc: &Npc) -> bool {
        let former = self.lore.word(self.world.language(), "former");
        npc.trade.starts_with(former.trim_end_matches("{}"))
    }

    /// Whether a character can take this slot. A ruler takes only the ruler's slot.
    fn is_free(&self, npc: usize, slots: Slots, slot: Slot) -> bool {
        let record = &self.world.npcs[npc];
        // A new world is short of people, so any but an antagonist may ask for help.
        let leads = |it: &Scheme| it.villain.as_ref() == Some(&record.id);
        let may_double = || self.world.turn() == 0 && !self.world.schemes.iter().any(leads);
        can_play(record, slots, slot)
            && !self.rules(record)
            && !self.is_notorious(npc)
            && (!self.is_engaged(npc) || slot == Slot::Npc && may_double())
    }

    fn threatens(&self, lair: usize, threat: Option<&Needs>) -> bool {
        let lair = &self.world.places[lair];
        let monster = lair
            .monster
            .as_ref()
            .and_then(|id| self.world.monsters.get(id));
        monster.is_some_and(|monster| {
            let nature = Tags::nature(&monster.nature);
            lair.marks.is_public()
                && monster.marks.is_public()
                && threat.is_none_or(|threat| threat.met(&Facts::default().and(nature)))
        })
    }
}

fn age(npc: &Npc) -> u32 {
    if npc.age == 0 { USUAL_AGE } else { npc.age }
}

fn can_play(npc: &Npc, slots: Slots, slot: Slot) -> bool {
    npc.is_at_large()
        && npc.marks.is_public()
        && (!slots.agrees_with(slot) || is_feminine(npc).is_some())
}
